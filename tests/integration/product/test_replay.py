import json
import shutil
from pathlib import Path

from tests.integration.product.everything import contents
from tests.integration.product.using import FOREST, Conversation, ok, sql
from tests.integration.stack import Stack, wait_for
from tests.services import EVENTS

SAMPLE_LOG = Path(__file__).parents[2] / "samples/events.jsonl"
SAMPLES = SAMPLE_LOG.read_text("utf-8").splitlines()


def test_using_everything_logs_every_event_and_fills_every_table(used):
    logged = {json.loads(line)["type"] for line in used.log.read_text("utf-8").splitlines()}
    assert logged == {event.type for event in EVENTS}
    # A job has a row only while it runs.
    assert [name for name, rows in used.contents.items() if not rows] == ["inference.jobs"]


def test_an_empty_home_is_rebuilt_from_the_log_table_for_table(used, tmp_path):
    new = Stack(tmp_path / "new")
    replayed = new.run("replay", used.log, "--files-from", used.home)
    assert replayed.returncode == 0, replayed.stderr
    shutil.copy(used.home / "admin.key", new.home)
    with new, new.client(used.analyst["key"]) as analyst:
        assert contents(new.database_url) == used.contents
        assert ok(analyst.get(used.turns_path)) == used.turns
        question = {"text": f"Vegetation loss in {FOREST} from 2017 to 2020"}
        answer = ok(analyst.post(used.turns_path, json=question, headers={"Prefer": "wait=120"}))
        assert "acres" in answer["text"]

        new.wait_for_hindsight()
        recalled = Conversation(analyst).say("How green is the place where I saw vegetation loss?")
        assert FOREST in recalled["text"]
        assert "earlier work" in recalled["text"]


def test_a_home_that_is_running_but_unused_takes_a_log_and_ends_its_open_turns(tmp_path):
    no_deadline = {"FIELDNOTE_INQUIRY_DEADLINE_S": "3e9"}
    with Stack(tmp_path / "home", no_deadline) as stack, stack.client() as admin:
        # Cut short, as if it had been exported while the first turn ran.
        running = next(n for n, line in enumerate(SAMPLES, 1) if '"turn.started"' in line)
        (tmp_path / "log").write_text("\n".join(SAMPLES[:running]), "utf-8")
        assert stack.run("replay", tmp_path / "log").returncode == 0
        ended = "SELECT answer ->> 'text' FROM gateway.published_answers"
        assert "interrupted" in str(wait_for(lambda: sql(stack.database_url, ended)))
        assert [user["name"] for user in ok(admin.get("/v1/users"))["items"]] == ["admin", "tester"]
        assert "already in use" in stack.run("replay", SAMPLE_LOG).stderr
