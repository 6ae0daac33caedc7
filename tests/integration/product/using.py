"""A user of the HTTP API, and the shipped sample to ask about."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import asyncpg

SAMPLE = files("fieldnote.cli") / "sample"
FOREST = "Tarcu Forest"
FIRST_QUESTION = f"Where did vegetation decrease in {FOREST} between 2018 and 2019?"


def ok(response):
    assert response.is_success, response.text
    return response.json()


def upload(client, day, **options):
    name = f"S2_L2A_{day}.tif"
    return client.post(
        "/v1/scenes", files={"file": (name, (SAMPLE / name).read_bytes())}, **options
    )


def load_sample(client):
    """Scene ids by date, and the region's id under its name."""
    days = [path.name[7:-4] for path in SAMPLE.iterdir() if path.name.endswith(".tif")]
    ids = {day: ok(upload(client, day))["id"] for day in days}
    outline = json.loads((SAMPLE / "region.geojson").read_text())
    region = ok(client.post("/v1/regions", json={"name": FOREST, "geometry": outline}))
    return ids | {FOREST: region["id"]}


def new_user(stack, role="staff"):
    with stack.client() as admin:
        user = ok(admin.post("/v1/users", json={"name": "tester", "role": role}))
    client = stack.client(user["key"])
    client.user = user
    return client


class Conversation:
    def __init__(self, client):
        self.client = client
        self.turns = f"/v1/conversations/{ok(client.post('/v1/conversations'))['id']}/turns"

    def post(self, text, wait=120, **fields):
        headers = {"Prefer": f"wait={wait}"}
        return self.client.post(self.turns, json={"text": text, **fields}, headers=headers)

    def say(self, text, **fields):
        return ok(self.post(text, **fields))


def analyse(client, scene_ids, analysis="change", **fields):
    body = {"analysis": analysis, "target": "vegetation", "scene_ids": scene_ids, **fields}
    return client.post("/v1/analyses", json=body, headers={"Prefer": "wait=120"})


def sql(database_url, query, *arguments):
    async def fetch():
        connection = await asyncpg.connect(database_url)
        try:
            return [tuple(row) for row in await connection.fetch(query, *arguments)]
        finally:
            await connection.close()

    # Playwright may be running an event loop in this thread.
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, fetch()).result()
