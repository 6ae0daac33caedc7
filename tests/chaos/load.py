"""The mixed load: each user does one kind of task again and again."""

import asyncio
import json
import time
from contextlib import suppress
from datetime import date, timedelta

import numpy as np
from rasterio import MemoryFile
from rasterio.transform import from_origin

from tests.chaos.clients import Abandoned
from tests.integration.product.farming import days_ago
from tests.integration.product.using import FOREST, SAMPLE

_CROPS = ("onion", "cotton", "tomato", "wheat", "rice", "maize", "potato", "soybean")
_VILLAGES = ("Kondapur", "Rampur", "Bellary", "Ujjain", "Sangli", "Hisar")


async def add_forest(client):
    """The shipped sample, which the turns about imagery ask about."""
    for path in SAMPLE.glob("*.tif"):
        await client.write("/v1/scenes", files={"file": (path.name, path.read_bytes())})
        client.history.expect("scene", path.stem).acknowledged = True
    outline = json.loads((SAMPLE / "region.geojson").read_text())
    await client.write("/v1/regions", json={"name": FOREST, "geometry": outline})


async def keep_a_record(client):
    """A spray fails, so the guard must block its group."""
    plot_id, expect = await _add_plot(client), client.history.expect
    cost, price = next(client.history.numbers), next(client.history.numbers)
    whitefly = {"plot_id": plot_id, "target": "whitefly"}
    spray = whitefly | {"product": "imidacloprid", "applied_on": days_ago(10), "cost": cost}
    sprayed = (await client.write("/v1/treatments", expect("treatment", cost), json=spray))["id"]
    await client.write(
        f"/v1/treatments/{sprayed}/outcome",
        expect("outcome", sprayed),
        method="PUT",
        json={"outcome": "failed"},
    )
    offer = whitefly | {"product": "thiamethoxam", "price": price}
    check = await client.write("/v1/guard/checks", expect("check", price), json=offer)
    cited = any(sprayed in reason["treatment_ids"] for reason in check["reasons"])
    client.require(check["verdict"] == "block" and cited, f"the guard missed {sprayed}: {check}")


async def import_a_diary(client):
    plot_id = await _add_plot(client)
    costs = [next(client.history.numbers) for _ in range(5)]
    rows = [f"{days_ago(ago)},acephate,aphids,{cost}" for ago, cost in enumerate(costs, 1)]
    await client.write(
        "/v1/imports",
        *(client.history.expect("treatment", cost) for cost in costs),
        files={"file": ("diary.csv", "\n".join(["date,product,pest,cost", *rows]).encode())},
        data={"plot_id": plot_id},
    )


async def talk_about_a_plot(client):
    plot_id, say = await _add_plot(client), await _converse(client, "farm turn")
    cost, expect = next(client.history.numbers), client.history.expect
    note = {"text": f"Whitefly on {cost} plants of the east side"}
    await client.write(f"/v1/plots/{plot_id}/notes", expect("note", note["text"]), json=note)
    spray = expect("treatment", cost)
    record = f"Sprayed Confidor on {days_ago(9)} for whitefly, {cost} rupees"
    await say(record, plot_id=plot_id, status="needs_clarification")
    await say("Yes")
    spray.acknowledged = True
    sprays = await client.items("/v1/treatments", plot_id=plot_id)
    client.require(len(sprays) == 1, f"a spoken spray was recorded {len(sprays)} times")
    outcome = expect("outcome", sprays[0]["id"])
    await say("It didn't work")
    outcome.acknowledged = True
    await say("Is Actara OK for whitefly?")
    verdicts = [each["verdict"] for each in await client.items("/v1/guard/checks", plot_id=plot_id)]
    client.require(verdicts == ["block"], f"after a spoken failure, the guard said {verdicts}")


async def talk_about_imagery(client):
    say = await _converse(client, "imagery turn")
    start, end = sorted(client.random.sample(range(2016, 2021), 2))
    await say(f"Where did vegetation decrease in {FOREST} between {start} and {end}?")
    await say("Show only the major changes.")


async def analyse_a_new_scene(client):
    number, expect = next(client.history.numbers), client.history.expect
    scene = await client.write(
        "/v1/scenes",
        expect("scene", f"scene-{number}"),
        files={"file": (f"scene-{number}.tif", _scene(number))},
        data={"acquired": "2024-05-01", "bands": "red,green,blue,nir"},
    )
    # Greenness is measured by imagery alone. Trees are counted by inference.
    for body in ({"analysis": "state", "target": "vegetation"}, {"analysis": "detect"}):
        write = expect("analysis", f"{body['analysis']} {scene['id']}")
        request = {"target": "trees", "scene_ids": [scene["id"]]} | body
        await client.inquire("analysis", "/v1/analyses", write, **request)


async def research_a_market(client):
    number, crop = next(client.history.numbers), client.random.choice(_CROPS)
    move = client.random.choice(("jumped", "fell"))
    source = {
        "title": f"Market report {number}",
        "text": f"Wholesale {crop} prices {move} {number % 30 + 2}% in {number} auctions.",
        "published_on": str(date.fromisoformat(days_ago(1)) - timedelta(days=number % 20)),
    }
    await client.write("/v1/sources", client.history.expect("source", source["title"]), json=source)
    say = await _converse(client, "market turn")
    await say(f"Research {crop} prices")


TASKS = (
    keep_a_record,
    keep_a_record,
    import_a_diary,
    talk_about_a_plot,
    talk_about_imagery,
    analyse_a_new_scene,
    research_a_market,
)


async def work(client, task, stopping):
    while not stopping.is_set():
        with suppress(Abandoned):
            await task(client)
        client.doing, client.since = None, time.monotonic()
        await asyncio.sleep(client.random.uniform(0, 1))
    client.since = float("inf")


async def _add_plot(client):
    name = f"Field {next(client.history.numbers)}"
    plot = {"name": name, "village": client.random.choice(_VILLAGES), "crop": "cotton"}
    return (await client.write("/v1/plots", client.history.expect("plot", name), json=plot))["id"]


async def _converse(client, kind):
    conversation_id = (await client.write("/v1/conversations"))["id"]
    client.history.expect("conversation", conversation_id).acknowledged = True

    async def say(text, **fields):
        write = client.history.expect("turn", f"{conversation_id} {text}")
        path = f"/v1/conversations/{conversation_id}/turns"
        return await client.inquire(kind, path, write, text=text, **fields)

    return say


def _scene(number):
    """Noise, so that no result can be reused, and far from the forest that turns ask about."""
    pixels = np.random.default_rng(number).integers(30, 200, (4, 160, 160), np.uint8)
    place = from_origin(500_000, 1_900_000 + number * 100, 0.5, 0.5)
    layout = {
        "crs": "EPSG:32643",
        "transform": place,
        "dtype": "uint8",
        "photometric": "MINISBLACK",
    }
    with MemoryFile() as file:
        with file.open(driver="GTiff", width=160, height=160, count=4, **layout) as tif:
            tif.write(pixels)
        return file.read()
