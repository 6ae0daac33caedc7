"""A real Prometheus scrapes `fieldnote up`, and a second replica of four of its services."""

import json
import math
import re
import subprocess

import pytest
import yaml

from benchmarks.pictures import analyse, upload
from fieldnote.cli.stack.processes import Command, answers, free_port
from fieldnote.common.runtime.status import SERVICES
from tests.integration.operating.breaking import eventually, letters, send_rubbish
from tests.integration.operating.prometheus import CONFIGURATION, DEPLOY, program, scraping
from tests.integration.product.farming import add_plot, check, spray, story_plot
from tests.integration.product.using import Conversation, new_user, ok
from tests.integration.servers import blocking
from tests.integration.stack import FIELDNOTE, isolated_environment
from tests.unit.imagery.town import HOUSES, town

DASHBOARDS = [json.loads(path.read_text()) for path in DEPLOY.glob("grafana/dashboards/*.json")]
PANELS = [panel for each in DASHBOARDS for panel in each["panels"] if panel["type"] != "row"]
RULES = [
    rule
    for group in yaml.safe_load((DEPLOY / "prometheus/alerts.yml").read_text())["groups"]
    for rule in group["rules"]
]
VARIABLES = {"$__rate_interval": "1h", "$__range": "1h", "$service": ".*"}


def queries(panel):
    for target in panel["targets"]:
        yield re.sub(r"\$\w+", lambda name: VARIABLES[name[0]], target["expr"]), target


@pytest.fixture(scope="module")
def replica(stack, tmp_path_factory):
    """The address of its metrics."""
    address = f"127.0.0.1:{(port := free_port())}"
    names = ("database_url", "nats_url", "hindsight_url", "hindsight_key")
    settings = {name: getattr(stack, name) for name in names}
    settings |= {"objects": stack.home / "objects", "port": free_port(), "metrics_port": port}
    variables = {f"FIELDNOTE_{name.upper()}": str(value) for name, value in settings.items()}
    process = subprocess.Popen(
        [*FIELDNOTE, "serve", "gateway", "guard", "memory", "scheduler"],
        **Command("replica", (), isolated_environment(**variables)).options(),
    )
    try:
        eventually(lambda: blocking(answers(f"http://{address}/readyz")))
        yield address
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def ask(stack, replica, tmp_path_factory):
    """Asks Prometheus, after a run in which each thing happened just once."""
    addresses = [stack.url.removeprefix("http://"), replica]
    with (
        scraping(tmp_path_factory.mktemp("prometheus"), addresses) as ask,
        stack.client() as admin,
        new_user(stack) as user,
    ):
        eventually(lambda: ask("count(count by (instance) (fieldnote_ready)) == 2"))
        assert check(user, story_plot(user))["verdict"] == "block"
        spray(user, add_plot(user), ago=20)
        asked = Conversation(user).say("Show vegetation loss in Blue Valley")
        assert asked["status"] == "needs_clarification"
        scene = upload(user, town(HOUSES).transpose(2, 0, 1), 0.3, acquired="2022-06-01")
        analyse(user, "detect", "buildings", scene)
        user.delete(f"/v1/scenes/{scene.id}").raise_for_status()
        assert admin.delete(f"/v1/dead-letters/{scene.id}").status_code == 404
        send_rubbish(stack, b"rubbish")
        letters(admin, 1)
        yield ask
        ok(admin.delete("/v1/dead-letters"))


def figures(ask, title):
    """Of a panel's first query."""
    query, _ = next(queries(next(panel for panel in PANELS if panel["title"] == title)))
    return [value for _, value in ask(query)]


def test_every_query_of_every_panel_has_data(ask):
    def has_data(query, target):
        named = set(re.findall(r"{{(\w+)}}", target.get("legendFormat", "")))
        return any(math.isfinite(value) and named <= set(labels) for labels, value in ask(query))

    def all_have():
        empty = [each[0] for panel in PANELS for each in queries(panel) if not has_data(*each)]
        print(empty)
        return not empty

    assert len(PANELS) > 30
    eventually(all_have)


@pytest.mark.parametrize("title", ["Sprays blocked", "Asked back", "Megapixels a second"])
def test_the_first_of_a_kind_is_seen(ask, title):
    eventually(lambda: any(value > 0 for value in figures(ask, title)))


@pytest.mark.parametrize(
    ("title", "gauge"),
    [("Dead letters", "dead_letters_waiting"), ("Overdue follow-ups", "overdue_follow_ups")],
)
def test_what_two_replicas_report_is_shown_once(ask, title, gauge):
    eventually(lambda: ask(f"count(fieldnote_{gauge} == 1) == 2"))
    eventually(lambda: figures(ask, title) == [1])


def test_every_series_that_an_alert_reads_exists(ask):
    selector = re.compile(r"fieldnote_\w+(?:{[^}]*})?")
    for series in {found for rule in RULES for found in selector.findall(rule["expr"])}:
        eventually(lambda series=series: print(series) or ask(f"count({series})"))


def test_no_query_adds_up_the_replicas_of_a_shared_gauge(ask):
    gauges = {labels["__name__"] for labels, _ in ask('{__name__=~"fieldnote_.*"}')}
    gauges = {name for name in gauges if not re.search("_(total|bucket|sum|count)$", name)}
    assert "fieldnote_backlog" in gauges
    asked = [rule["expr"] for rule in RULES] + [q for p in PANELS for q, _ in queries(p)]
    for query in asked:
        rest = re.sub(r"(absent|max( by \(\w+\) )?)\(\w+\)", "", query)
        assert not gauges & set(re.findall(r"\w+", rest)), query


def test_promtool_accepts_the_configuration_and_every_rule_fires_only_when_it_should():
    cases = CONFIGURATION.with_name("alerts.test.yml")
    for arguments in (["check", "config", CONFIGURATION], ["test", "rules", cases]):
        subprocess.run([program("promtool"), *arguments], check=True)
    tested = {
        (case["alertname"], bool(case["exp_alerts"]))
        for test in yaml.safe_load(cases.read_text())["tests"]
        for case in test["alert_rule_test"]
    }
    assert tested == {(rule["alert"], fires) for rule in RULES for fires in (True, False)}
    assert all(rule["annotations"].keys() == {"summary", "action"} for rule in RULES)


def test_prometheus_seeks_every_service_and_grafana_asks_prometheus():
    (job,) = yaml.safe_load(CONFIGURATION.read_text())["scrape_configs"]
    assert sorted(job["dns_sd_configs"][0]["names"]) == sorted(SERVICES)
    provided = DEPLOY / "grafana/provisioning/datasources/prometheus.yml"
    (source,) = yaml.safe_load(provided.read_text())["datasources"]
    assert {panel["datasource"]["uid"] for panel in PANELS} == {source["uid"]}
