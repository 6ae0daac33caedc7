"""`fieldnote replay --verify`, on the log of a home in which everything was used."""

import json
import os
import shutil
import socketserver
from datetime import datetime, timedelta

import pytest

from fieldnote.common.contracts.memory import PreferencesDropped
from tests.integration.loopback import LoopbackServer
from tests.integration.product.everything import contents
from tests.integration.product.using import sql
from tests.integration.stack import Stack
from tests.integration.webhook import WebhookStandIn
from tests.services import EVENTS, SERVICES

OUTSIDE = (
    "WEBHOOK",
    "WEATHER",
    "STAC",
    "GEOCODER",
    "TAVILY",
    "SEARXNG",
    "MANDI",
    "LLM",
    "HINDSIGHT",
)


class Everyone(LoopbackServer):
    """Stands for every outside service, and counts connections."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        url, self.calls = f"http://127.0.0.1:{self.server_port}", 0
        self.variables = {f"FIELDNOTE_{name}_URL": url for name in OUTSIDE} | {
            "FIELDNOTE_LLM_MODEL": "any",
            "FIELDNOTE_WEBHOOK_SECRET": WebhookStandIn.secret,
        }

    def verify_request(self, request, client_address):
        self.calls += 1
        return True


@pytest.fixture
def events(used):
    return list(map(json.loads, used.log.read_text("utf-8").splitlines()))


@pytest.fixture
def verify(events, database_url, tmp_path):
    def run(*arguments, **variables):
        (log := tmp_path / "log").write_text("\n".join(map(json.dumps, events)), "utf-8")
        with Everyone() as everyone:
            settings = everyone.variables | variables | {"FIELDNOTE_DATABASE_URL": database_url}
            done = Stack(tmp_path / "new", settings).run("replay", log, "--verify", *arguments)
        assert done.returncode in (0, 3), done.stderr
        assert everyone.calls == 0
        return done

    return run


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def verdicts(events):
    """Those that have not been erased."""
    products = ((e, e["data"]["judgement"]["product"]) for e in of_type(events, "spray.judged"))
    return [event for event, product in products if product and product["said"]]


def files_in(home):
    return {path.relative_to(home) for path in home.glob("objects/**/*") if path.is_file()}


def test_understanding_rechecks_whatever_a_turn_can_come_to():
    own = {event.type for event in EVENTS if event.owner == "understanding"}
    assert own - SERVICES["understanding"].checks.keys() == {PreferencesDropped.type}


def test_an_untouched_log_has_no_difference_and_is_replayed_as_it_is(
    used, events, verify, database_url, tmp_path
):
    done = verify("--json", "--files-from", used.home)
    report = json.loads(done.stdout)
    assert [each for each in report["findings"] if each["outcome"] == "differing"] == []
    assert done.returncode == 0
    # Nothing else that is logged is excused.
    assert set(report["reasons"]) <= {"its words were erased", "a file is missing"}
    assert report["not_checkable"] < report["same"] / 4
    seen = {name: of["same"] + of["not_checkable"] for name, of in report["services"].items()}
    assert seen["understanding"] == len(of_type(events, "turn.started"))
    assert seen["imagery"] >= len(of_type(events, "evidence.measured"))
    assert seen["guard"] > len(of_type(events, "spray.judged"))

    assert contents(database_url) == used.contents
    assert files_in(tmp_path / "new") == {f for f in files_in(used.home) if "sha256" in f.parts}
    assert sql(database_url, "SELECT 1 FROM log.findings UNION SELECT 1 FROM log.deliveries") == []


def test_just_what_was_doctored_differs_and_what_cannot_be_checked_says_why(
    used, events, verify, tmp_path
):
    misdated, *_, judged = verdicts(events)
    understood = of_type(events, "turn.understood")[0]
    # A comparison that rests on a doctored figure would rightly differ too.
    built_on = {
        id_ for e in of_type(events, "step.planned") for id_ in e["data"]["measurement"]["of"]
    }
    measured = next(
        e
        for e in of_type(events, "evidence.measured")
        if e["data"]["evidence"]["id"] not in built_on
    )
    judged["data"]["judgement"]["verdict"] = "allow"
    figures = measured["data"]["evidence"]["measures"]
    name, figure = next(iter(figures.items()))
    figures[name] += 1
    understood["data"]["request"]["target"] = "water"
    # The date must come from the log, and not from today's clock.
    for event in events:
        if event["id"] in (misdated["id"], misdated["causation_id"]):
            event["time"] = (datetime.fromisoformat(event["time"]) + timedelta(1)).isoformat()

    of_type(events, "turn.started")[-1]["data"]["utterance"]["text"] = ""
    of_type(events, "focus.moved")[1]["data"]["by_model"] = True
    old = shutil.copytree(used.home / "objects", tmp_path / "old/objects", copy_function=os.link)
    for key in of_type(events, "model.added")[0]["data"]["files"].values():
        (old / key).unlink()

    done = verify("--json", "--files-from", old.parent)
    report = json.loads(done.stdout)
    found = {
        each["event_id"]: {d["field"]: (d["logged"], d["today"]) for d in each["differences"]}
        for each in report["findings"]
        if each["outcome"] == "differing"
    }
    assert "spray.judged.judgement.day" in found.pop(misdated["id"])
    assert found == {
        judged["id"]: {"spray.judged.judgement.verdict": ("allow", "block")},
        measured["id"]: {f"evidence.measured.evidence.measures.{name}": (figure + 1, figure)},
        understood["id"]: {"turn.understood.request.target": ("water", "vegetation")},
    }
    assert (done.returncode, report["differing"]) == (3, 4)
    reasons = {"its words were erased", "a language model read it", "a file is missing"}
    assert set(report["reasons"]) == reasons


def test_a_changed_catalogue_shows_in_the_verdicts_that_it_touches(events, verify, tmp_path):
    (tmp_path / "bans.csv").write_text("active,status\nthiamethoxam,banned\n")
    done = verify(FIELDNOTE_CATALOGUE=str(tmp_path))
    touched = [
        event["id"]
        for event in verdicts(events)
        if "thiamethoxam" in json.dumps(event["data"]["judgement"]["product"])
    ]
    # Of a banned product, nobody is asked against which pest.
    touched += [
        event["id"]
        for event in of_type(events, "farm_turn.questioned")
        if event["data"]["question"]["about"] == "pest" and "Actara" in json.dumps(event)
    ]
    reported = [line.split()[3] for line in done.stdout.splitlines() if line.startswith("Line ")]
    assert (done.returncode, sorted(reported)) == (3, sorted(touched))
    assert 'today "banned"' in done.stdout
