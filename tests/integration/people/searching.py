"""Looks for text in everything that a running home keeps."""

import asyncio
import json
import re

import nats
from nats.js.errors import NotFoundError
from sqlalchemy import make_url

from fieldnote.common.runtime.bus import STREAM
from tests.integration.product.using import sql
from tests.integration.servers import blocking

_TABLES = """
SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
WHERE schemaname NOT IN ('pg_catalog', 'information_schema')
"""


def secrets_of(stack):
    return json.loads((stack.home / "secrets.json").read_text())


def _rows(database_url):
    each = (f"SELECT '{name}', t::text FROM {name} t" for (name,) in sql(database_url, _TABLES))
    return sql(database_url, " UNION ALL ".join(each))


def _hindsight_url(stack):
    login = {"username": "hindsight", "password": secrets_of(stack)["hindsight_database"]}
    url = make_url(stack.database_url).set(**login, database="hindsight")
    return url.render_as_string(hide_password=False)


def banks(stack):
    return {name for (name,) in sql(_hindsight_url(stack), "SELECT bank_id FROM banks")}


async def _queued(stack):
    async with await nats.connect(stack.nats_url) as client:
        jetstream = client.jetstream(timeout=60)
        state = (await jetstream.stream_info(STREAM)).state
        numbers = range(state.first_seq, state.last_seq + 1) if state.messages else ()
        asked = (jetstream.get_msg(STREAM, number) for number in numbers)
        replies = await asyncio.gather(*asked, return_exceptions=True)
    held = [reply for reply in replies if not isinstance(reply, NotFoundError)]
    return [("jetstream", message.data.decode()) for message in held]


def _files(place, folder):
    found = []
    for path in folder.rglob("*"):
        try:
            found.append((place, f"{path.name} {path.read_bytes().decode('latin-1')}"))
        except (IsADirectoryError, FileNotFoundError):
            continue
    return found


def search(stack, *words):
    """By place, the first passage that holds one of the words, in any case."""
    pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    found = {}
    for place, text in (
        *_rows(stack.database_url),
        *(("hindsight", row) for _, row in _rows(_hindsight_url(stack))),
        *blocking(_queued(stack)),
        *_files("jetstream's files", stack.home / "nats"),
        *_files("objects", stack.home / "objects"),
        *_files("logs", stack.home / "logs"),
        ("logs", stack.output.read_text()),
    ):
        if place not in found and (hit := pattern.search(text)):
            found[place] = f"{text[:90]} … {text[max(hit.start() - 120, 0) : hit.end() + 60]}"
    return found
