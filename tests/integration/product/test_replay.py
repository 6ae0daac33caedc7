import json
import shutil

import httpx
import pytest

from fieldnote.memory.shelves import USERS
from tests.integration.product.everything import contents, settle
from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import FOREST, Conversation, new_user, ok, sql
from tests.integration.stack import Stack, wait_for
from tests.integration.webhook import WebhookStandIn
from tests.services import EVENTS

RECALLING = "How green is the place where I saw vegetation loss?"


@pytest.fixture(scope="module")
def webhook():
    with WebhookStandIn() as webhook:
        webhook.variables = {
            "FIELDNOTE_WEBHOOK_URL": webhook.url,
            "FIELDNOTE_WEBHOOK_SECRET": webhook.secret,
        }
        yield webhook


@pytest.fixture(scope="module")
def rebuilt(used, webhook, tmp_path_factory):
    """Its `contents` are from before any test has used it."""
    new = Stack(tmp_path_factory.mktemp("rebuilt") / "home", webhook.variables)
    replayed = new.run("replay", used.log, "--files-from", used.home)
    assert replayed.returncode == 0, replayed.stderr
    shutil.copy(used.home / "admin.key", new.home)
    with new:
        new.contents = contents(new.database_url)
        yield new


def sent_with_one_new_notice(stack, webhook):
    """What the webhook gets once nothing is owed, besides a new notice that shows it to work."""
    settle(stack)
    with new_user(stack, "farmer") as farmer:
        spray(farmer, add_plot(farmer), ago=9)
        [new] = wait_for(lambda: ok(farmer.get("/v1/notices"))["items"])
    wait_for(lambda: new["id"] in webhook.tries)
    settle(stack)
    others, webhook.tries = set(webhook.tries) - {new["id"]}, []
    return others


def test_using_everything_logs_every_event_and_fills_every_table(used):
    logged = {json.loads(line)["type"] for line in used.log.read_text("utf-8").splitlines()}
    assert logged == {event.type for event in EVENTS}
    # A job has a row only while it runs.
    assert [name for name, rows in used.contents.items() if not rows] == ["inference.jobs"]


def test_an_empty_home_is_rebuilt_from_the_log_table_for_table(used, rebuilt):
    assert rebuilt.contents == used.contents
    with rebuilt.client(used.analyst["key"]) as analyst:
        assert ok(analyst.get(used.turns_path)) == used.turns
        question = {"text": f"How green was {FOREST} in July 2019?"}
        answer = ok(analyst.post(used.turns_path, json=question, headers={"Prefer": "wait=120"}))
    assert "acres" in answer["text"]


def test_no_old_notice_goes_out_again(used, rebuilt, webhook):
    assert used.contents["scheduler.notices"]
    assert not sent_with_one_new_notice(rebuilt, webhook)


def test_hindsight_is_rebuilt_after_a_replay_and_on_request(used, rebuilt):
    rebuilt.wait_for_hindsight()
    bank = USERS.bank_of(used.analyst["id"])
    key = {"Authorization": f"Bearer {rebuilt.hindsight_key}"}
    banks = f"{rebuilt.hindsight_url}/v1/default/banks"
    with (
        httpx.Client(base_url=banks, headers=key, timeout=120, trust_env=False) as hindsight,
        rebuilt.client() as admin,
        rebuilt.client(used.analyst["key"]) as analyst,
    ):

        def is_level():
            level = ok(admin.get("/v1/memory/rebuild"))
            return not level["emptying"] and 0 < level["notes"] == level["retained"]

        def remembered():
            return " ".join(m["text"] for m in ok(hindsight.get(f"{bank}/memories/list"))["items"])

        wait_for(is_level, 300)
        emptied = "SELECT emptied_at > finished_at FROM memory.emptied, log.replay"
        assert sql(rebuilt.database_url, emptied) == [(True,)]
        assert "acres" in remembered()

        [unit] = (i for i in ok(analyst.get("/v1/memory"))["items"] if i["kind"] == "preference")
        analyst.delete(f"/v1/memory/{unit['id']}").raise_for_status()
        for name in (bank, "fieldnote-user-nobody", "another-programs"):
            ok(hindsight.put(name, json={"retain_extraction_mode": "chunks"}))
        ok(hindsight.post(f"{bank}/memories", json={"items": [{"content": "A stray."}]}))

        assert analyst.post("/v1/memory/rebuild").status_code == 403
        finished = rebuilt.run("memory", "rebuild")
        assert "Rebuilt long-term memory" in finished.stdout, finished.stderr
        assert FOREST in remembered()
        assert "acres" not in remembered()
        assert "stray" not in remembered()
        names = {each["bank_id"] for each in ok(hindsight.get(banks))["banks"]}
        assert names & {"fieldnote-user-nobody", "another-programs"} == {"another-programs"}

        recalled = Conversation(analyst).say(RECALLING)["text"]
        assert FOREST in recalled
        assert "earlier work" in recalled


def test_a_running_home_takes_a_log_that_ends_midway_and_sends_nothing_old(used, tmp_path, webhook):
    """The log ends with a turn running, and a follow-up due that its old home went on to send."""
    events = list(map(json.loads, used.log.read_text("utf-8").splitlines()))
    started = next(event for event in events if event["type"] == "turn.started")
    notices = (event for event in events if event["type"] == "notices.raised")
    raised = next(event for event in notices if event["data"]["notices"][0]["follow_up"])
    cut = next(e for e in events if e["causation_id"] == raised["causation_id"])
    kept = events[: events.index(started) + 1] + [
        event
        for event in events[events.index(started) : events.index(cut)]
        if event["correlation_id"] != started["correlation_id"]
        and not event["type"].startswith("watch")  # What a watch finds would be new.
    ]
    (log := tmp_path / "log").write_text("\n".join(map(json.dumps, kept)), "utf-8")

    no_deadline = {"FIELDNOTE_INQUIRY_DEADLINE_S": "3e9"}
    with Stack(tmp_path / "home", no_deadline | webhook.variables) as stack:
        replayed = stack.run("replay", log)
        assert replayed.returncode == 0, replayed.stderr
        ended = "SELECT 1 FROM gateway.published_answers WHERE answer ->> 'text' ~ 'interrupted'"
        wait_for(lambda: sql(stack.database_url, ended))
        listed = "SELECT 1 FROM scheduler.notices WHERE id::text = $1"
        wait_for(lambda: sql(stack.database_url, listed, raised["data"]["notices"][0]["id"]))
        assert not sent_with_one_new_notice(stack, webhook)
        assert "already in use" in stack.run("replay", used.log).stderr
