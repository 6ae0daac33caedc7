"""Export and replay against Postgres alone."""

import asyncio
import io
import json
import subprocess
from contextlib import aclosing
from datetime import timedelta
from itertools import islice
from uuid import uuid4

import asyncpg
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fieldnote.common.contracts.erasure import ErasureBegun, UserErased
from fieldnote.common.contracts.messages import Envelope, Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.users import UserRegistered
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.migrations import migrate
from fieldnote.common.runtime.replay import batches
from fieldnote.common.runtime.replay.cuts import Span
from fieldnote.common.runtime.replay.exporting import export_events
from fieldnote.common.runtime.replay.replaying import replaying
from fieldnote.common.runtime.replay.statements import Pipeline, Step
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.tables import events
from tests.grown_logs import SAMPLE_LOG, START, STEP, grown
from tests.integration.product.everything import contents
from tests.integration.product.using import sql
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for
from tests.services import SERVICES

SAMPLES = SAMPLE_LOG.read_text("utf-8").splitlines()
LINES = list(islice(grown(), 120))
OTHERS = [line.replace('{"id":"', f'{{"id":"{uuid4()}","was":"', 1) for line in LINES]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_EVENTS", 25)


async def replay(database_url, lines, **span):
    log = io.BytesIO("\n".join(lines).encode(errors="surrogateescape"))
    await asyncio.to_thread(wait_for, lambda: is_alone(database_url))
    async with replaying(database_url, SERVICES.values()) as replay:
        return await replay.run(log, Span(**span))


async def export(database_url, **span):
    output = io.StringIO()
    await export_events(database_url, output, Span(**span))
    return output.getvalue().splitlines()


def is_alone(database_url):
    """A connection that has been closed lingers for a moment, and would pass for a service's."""
    sessions = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
    return len(sql(database_url, sessions)) == 1


def ids(lines):
    return [json.loads(line)["id"] for line in lines]


def logged(database_url):
    return [str(id_) for (id_,) in sql(database_url, "SELECT id FROM log.events ORDER BY position")]


def moment(kind):
    """Just after the first event of a type."""
    return START + STEP * next(n for n, line in enumerate(LINES) if f'"{kind}"' in line) + STEP / 2


async def test_batches_leave_what_the_appliers_leave_one_by_one(postgres_server, monkeypatch):
    plain, batched = postgres_server.new_database(), postgres_server.new_database()
    async with aclosing(Database(plain)) as database:
        await migrate(database)
        async with database.transaction() as db:
            for envelope in map(Envelope.model_validate_json, SAMPLES):
                event: Event = envelope.unwrap()
                await db.execute(events.insert(), dict(envelope))
                for statement in SERVICES[event.owner].applying(event, envelope.time):
                    await db.execute(statement)
    monkeypatch.delattr(batches.Writer, "_write_alone")  # It would hide a fault of the quick way.
    assert await replay(batched, SAMPLES) == len(SAMPLES)
    assert await replay(batched, SAMPLES) == 0
    assert contents(batched) == contents(plain)


@pytest.mark.parametrize(("name", "finished"), [("Asha", False), ("", True)])
async def test_an_erasure_stays_due_in_a_home_that_took_the_persons_words_before_it(
    database_url, name, finished
):
    user_id = uuid4()
    registered = UserRegistered(user_id=user_id, name=name, role="farmer")
    story = registered, ErasureBegun(user_id=user_id), UserErased(user_id=user_id)
    lines = [Envelope.wrap(event).model_dump_json() for event in story]
    await replay(database_url, lines[:1])
    await replay(database_url, lines)
    [(is_finished,)] = sql(database_url, "SELECT finished_at IS NOT NULL FROM gateway.erasures")
    assert is_finished == finished


def test_any_text_reaches_its_table_as_it_is(database_url):
    texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"))
    with asyncio.Runner() as runner:
        driver = runner.run(asyncpg.connect(database_url))
        runner.run(driver.execute("CREATE TABLE said (one text, many text[])"))
        pipeline = Pipeline(driver)

        @given(st.none() | texts, st.none() | st.lists(st.none() | texts))
        @example("'); DROP TABLE said; -- $1 $body$ \\", ['"', "NULL", "{a,b}"])
        def check(one, many):
            runner.run(pipeline.run([Step("INSERT INTO said VALUES ($1, $2)", (one, many))]))
            assert tuple(runner.run(driver.fetchrow("DELETE FROM said RETURNING *"))) == (one, many)

        check()
        runner.run(driver.close())


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINES[3][:50], "is not a valid event: Invalid JSON"),
        (LINES[0], "cannot be applied: duplicate key"),
        (OTHERS[0].replace("user.registered", "user.cloned"), "unknown message type"),
        (OTHERS[0].replace('"role":"', '"role":"x'), "is not a valid event: role"),
        (OTHERS[0].replace('"name":"', '"name":"\udcff'), "is not a valid event"),
    ],
    ids=["cut", "twice", "unknown", "invalid", "not-utf-8"],
)
async def test_a_bad_line_is_named_and_the_run_goes_on_once_it_is_mended(database_url, bad, cause):
    with pytest.raises(Refusal, match=f"Line 62 .*{cause}"):
        await replay(database_url, ["", *LINES[:60], bad, *LINES[60:]])
    assert await replay(database_url, LINES) == len(LINES) - 50
    assert logged(database_url) == ids(LINES)


async def test_half_a_replay_is_not_served_exported_or_finished_by_another_log(settings):
    url = settings.database_url.get_secret_value()
    with pytest.raises(Refusal, match="Line 61"):
        await replay(url, [*LINES[:60], "{"])
    with pytest.raises(Refusal, match="only part of a log"):
        async with running([SERVICES["explainer"]], settings):
            pass
    with pytest.raises(Refusal, match="only part of a log"):
        await export(url)
    for other in (OTHERS, [LINES[0].replace('"name":"', '"name":"x'), *LINES[1:]], []):
        with pytest.raises(Refusal, match="part of another log"):
            await replay(url, other)
    await replay(url, LINES)
    async with running([SERVICES["explainer"]], settings):
        pass


async def test_beside_a_running_service_it_is_all_or_nothing(database_url):
    service = await asyncpg.connect(database_url)
    async with replaying(database_url, SERVICES.values()) as replay:
        with pytest.raises(Refusal, match="Line 121"):
            await replay.run(io.BytesIO("\n".join([*LINES, "{"]).encode()))
    await service.close()
    assert logged(database_url) == []


async def test_until_keeps_a_commit_whole_and_since_goes_on_from_it(postgres_server):
    whole, parts = postgres_server.new_database(), postgres_server.new_database()
    await replay(whole, LINES)
    midway, later = moment("focus.moved"), START + STEP * 90
    first = await export(whole, until=midway)
    assert json.loads(first[-2])["type"] == "focus.moved"
    assert await replay(parts, LINES, until=midway) == len(first)

    with pytest.raises(Refusal, match="gap"):
        await replay(parts, await export(whole, since=later))
    with pytest.raises(Refusal, match="gap"):
        await replay(parts, LINES, since=later)
    with pytest.raises(Refusal, match="another home's"):
        await replay(parts, OTHERS)
    await replay(parts, await export(whole, since=midway, until=later))
    with pytest.raises(Refusal, match="from after --until"):
        await replay(parts, LINES, until=midway)
    overlapping = await export(whole, since=later - timedelta(minutes=5))
    assert 0 < await replay(parts, overlapping) < len(overlapping)
    assert contents(parts) == contents(whole)

    with pytest.raises(Refusal, match="Line 1 leaves a gap"):
        await replay(postgres_server.new_database(), overlapping)


async def test_an_export_waits_for_a_position_that_commits_late(database_url):
    await replay(database_url, LINES[:2])
    slow, quick = (dict(Envelope.model_validate_json(line)) for line in LINES[2:4])
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'log.events'::regclass"
    async with aclosing(Database(database_url)) as database:
        async with database.transaction() as first:
            await first.execute(events.insert(), slow)
            async with database.transaction() as second:
                await second.execute(events.insert(), quick)
            exported = asyncio.create_task(export(database_url))
            await asyncio.to_thread(wait_for, lambda: exported.done() or sql(database_url, waiting))
        assert ids(await exported) == ids(LINES[:4])
    with pytest.raises(Refusal, match="already in use"):
        await replay(database_url, LINES)


def test_after_kill_9_the_same_command_goes_on(database_url, tmp_path):
    """The log is a pipe that stays open, so the kill surely comes before the end."""
    lines = list(islice(grown(), 2100))
    log = "".join(f"{line}\n" for line in lines).encode()
    environment = isolated_environment(FIELDNOTE_DATABASE_URL=database_url)
    command = [*FIELDNOTE, "replay", "/dev/stdin", "--home", tmp_path / "home", "--json"]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE) as first:
        try:
            first.stdin.write(log)
            first.stdin.flush()
            taken = len(wait_for(lambda: logged(database_url), 300))
        finally:
            first.kill()
    again = subprocess.run(command, env=environment, input=log, capture_output=True)
    assert again.returncode == 0, again.stderr
    assert json.loads(again.stdout) == {"replayed": len(lines) - taken}
    assert logged(database_url) == ids(lines)
