"""What must be true once the faults are over. Each check yields the violations that it finds."""

import hashlib
import re
from collections import Counter
from contextlib import asynccontextmanager
from decimal import Decimal
from io import BytesIO
from secrets import token_hex

import asyncpg
import httpx
from rasterio import MemoryFile
from rasterio.errors import RasterioError
from sqlalchemy import select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.replay.replaying import replaying
from fieldnote.memory.shelves import INSIGHTS, USERS, VILLAGES
from tests.chaos.faults import POISON
from tests.integration.product.everything import TABLES
from tests.services import SERVICES

_IN_LOG = {
    "plot": ("plot.added", "data #>> '{plot,name}'"),
    "treatment": ("treatments.recorded", "jsonb_path_query(data, '$.treatments.cost') #>> '{}'"),
    "outcome": ("outcomes.reported", "data #>> '{treatments,0,id}'"),
    "check": ("spray.judged", "data #>> '{judgement,price}'"),
    "note": ("plot.noted", "data #>> '{note,text}'"),
    "scene": ("scene.added", "data #>> '{scene,name}'"),
    "source": ("source.added", "data #>> '{source,title}'"),
    "conversation": ("conversation.opened", "data ->> 'conversation_id'"),
    "turn": ("turn.asked", "concat(key, ' ', data #>> '{utterance,text}')"),
    "analysis": (
        "analysis.requested",
        "concat(data #>> '{request,analysis}', ' ', data #>> '{request,scene_ids,0}')",
    ),
}
_ASKED = ("turn.asked", "analysis.requested", "research.requested")


@asynccontextmanager
async def connected(url):
    db = await asyncpg.connect(url)
    try:
        yield db
    finally:
        db.terminate()


class Oracle:
    def __init__(self, system, history, admin, users):
        self.system, self._history, self._admin, self._users = system, history, admin, users
        self.checks = {
            check.__name__: check
            for check in (
                self.writes_are_logged_once,
                self.writes_are_listed_once,
                self.inquiries_end_once,
                self.each_message_has_one_effect,
                self.cited_files_are_whole,
                self.memory_has_caught_up,
                self.only_poison_is_parked,
                self.tables_equal_the_log,
            )
        }

    async def sql(self, query, *arguments):
        async with connected(self.system.database_url) as db:
            return [tuple(row) for row in await db.fetch(query, *arguments)]

    async def is_settled(self):
        """Nothing is owed to any service, and every note is marked as retained."""
        if await self.sql("SELECT FROM log.deliveries"):
            return False
        marked = {note_id for (note_id,) in await self.sql("SELECT note_id FROM memory.retained")}
        return all(note_id in marked for _, note_id in await self.notes())

    async def writes_are_logged_once(self):
        for kind, (event_type, mark) in _IN_LOG.items():
            rows = await self.sql(f"SELECT {mark} FROM log.events WHERE type = $1", event_type)
            for violation in self._compare(kind, [mark for (mark,) in rows]):
                yield violation

    async def writes_are_listed_once(self):
        for kind, marks in (await self._listed()).items():
            for violation in self._compare(kind, marks):
                yield violation

    async def inquiries_end_once(self):
        endings = await self.sql(
            "SELECT asked.correlation_id::text,"
            " array_remove(array_agg(ended.data #>> '{answer,status}'), NULL)"
            " FROM log.events asked LEFT JOIN log.events ended"
            " ON ended.correlation_id = asked.correlation_id AND ended.type = 'inquiry.ended'"
            " WHERE asked.type = ANY($1) GROUP BY 1",
            _ASKED,
        )
        for inquiry_id, statuses in endings:
            if len(statuses) != 1 or "failed" in statuses:
                yield f"inquiry {inquiry_id} ended as {statuses}"

    async def each_message_has_one_effect(self):
        for twice in await self.sql(
            "SELECT type, causation_id::text FROM log.events WHERE causation_id IS NOT NULL"
            " GROUP BY type, causation_id, data HAVING count(*) > 1"
        ):
            yield "{} was caused twice by {}".format(*twice)

    async def cited_files_are_whole(self):
        """A file that a full disk cut short has the right hash too, so each raster is read."""
        for key in await self.cited_files():
            try:
                content = (self.system.home.objects / key).read_bytes()
                if not key.endswith(hashlib.sha256(content).hexdigest()):
                    yield f"{key} has other content"
                if not content or content.startswith(b"II"):
                    with MemoryFile(content) as file, file.open() as raster:
                        raster.read()
            except (OSError, RasterioError, ValueError) as error:
                yield f"{key} cannot be read: {error}"

    async def memory_has_caught_up(self):
        banks = {}
        async with self.hindsight() as hindsight:
            for bank, note_id in await self.notes():
                if bank not in banks:
                    banks[bank] = await _documents(hindsight, bank)
                if str(note_id) not in banks[bank]:
                    yield f"Hindsight lacks {note_id} in {bank}"

    async def only_poison_is_parked(self):
        letters = "SELECT service, event_id::text, error, unreadable FROM log.dead_letters"
        for *letter, unreadable in await self.sql(letters):
            if POISON not in (unreadable or ""):
                yield "{} parked {}: {}".format(*letter)

    async def tables_equal_the_log(self):
        async with (
            connected(self.system.database_url) as db,
            db.transaction(isolation="repeatable_read"),
        ):
            log = await db.fetch("SELECT to_jsonb(e)::text FROM log.events e ORDER BY position")
            tables = await _contents(db)
        url = await self.system.postgres.create_database(f"replay_{token_hex(4)}", token_hex())
        try:
            async with replaying(url, SERVICES.values()) as replay:
                await replay.run(BytesIO("".join(f"{line}\n" for (line,) in log).encode()))
        except Refusal as refusal:
            yield f"the log does not replay: {refusal}"
            return
        async with connected(url) as db:
            for name, rows in (await _contents(db)).items():
                if differing := rows ^ tables[name]:
                    yield f"{name} differs from its replay in {len(differing)} rows"

    async def cited_files(self):
        events = await self.sql("SELECT data::text FROM log.events")
        return sorted({key for (data,) in events for key in re.findall(r"sha256/\w\w/\w+", data)})

    async def notes(self):
        """Each as the bank that should hold it, and its id."""
        database = Database(self.system.database_url)
        try:
            async with database.connect() as db:
                return [
                    (shelf.bank_of(row.owner_id), row.id)
                    for shelf in (USERS, VILLAGES, INSIGHTS)
                    for row in await db.execute(select(*shelf.entries.c["owner_id", "id"]))
                ]
        finally:
            await database.aclose()

    def hindsight(self):
        server = self.system.hindsight
        return httpx.AsyncClient(
            base_url=f"{server.url}/v1/default/banks",
            headers={"Authorization": f"Bearer {server.key}"},
            timeout=None,
            trust_env=False,
        )

    def _compare(self, kind, marks):
        """An acknowledged write happened once, another at most once, and nothing else at all."""
        found = Counter(_plain(mark) for mark in marks if mark)
        for write in self._history.writes:
            if write.kind == kind:
                times = found.pop(write.mark, 0)
                if times > 1 or times < write.acknowledged:
                    yield f"{kind} {write.mark} happened {times} times"
        for mark in found:
            yield f"{kind} {mark} was never asked for"

    async def _listed(self):
        items = self._admin.items
        plots, treatments = await items("/v1/plots"), await items("/v1/treatments")
        listed = {
            "plot": [plot["name"] for plot in plots],
            "treatment": [treatment["cost"] for treatment in treatments],
            "outcome": [treatment["id"] for treatment in treatments if treatment["outcome"]],
            "check": [
                check["price"]
                for plot in plots
                for check in await items("/v1/guard/checks", plot_id=plot["id"])
            ],
            "scene": [scene["name"] for scene in await items("/v1/scenes")],
            "source": [source["title"] for source in await items("/v1/sources")],
            "conversation": [],
            "turn": [],
        }
        for user in self._users:
            for conversation in await user.items("/v1/conversations"):
                listed["conversation"].append(conversation["id"])
                turns = await user.items(f"/v1/conversations/{conversation['id']}/turns")
                listed["turn"] += [f"{conversation['id']} {turn['question']}" for turn in turns]
        return listed


def _plain(mark):
    """Money is a number in the API, and a string in the log."""
    return str(int(Decimal(mark))) if re.fullmatch(r"[\d.]+", str(mark)) else mark


async def _documents(hindsight, bank):
    response = await hindsight.get(f"/{bank}/documents", params={"limit": 100_000})
    return {document["id"] for document in response.json().get("items", ())}


async def _contents(db):
    return {
        name: {row for (row,) in await db.fetch(f"SELECT t::text FROM {name} t")} for name in TABLES
    }
