"""Each feature joins `use_everything`, so that its events are replayed and its tables compared."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from shapely import box
from shapely.geometry import mapping

from tests.integration.inference.strips import add_strip
from tests.integration.market.internet import Site
from tests.integration.market.markets import Desk
from tests.integration.market.scripted_model import ScriptedModel
from tests.integration.product.erasing import use_erasure
from tests.integration.product.farming import add_plot, days_ago, spray, use_plots, village_name
from tests.integration.product.fields import use_across
from tests.integration.product.purchasing import use_purchases
from tests.integration.product.pushing import use_push
from tests.integration.product.sheets import use_sheets
from tests.integration.product.signing_in import use_sessions
from tests.integration.product.using import (
    FIRST_QUESTION,
    FOREST,
    Conversation,
    analyse,
    load_sample,
    new_user,
    ok,
    sql,
    upload,
)
from tests.integration.product.voices import use_voice_notes
from tests.integration.stac import StacStandIn, Tile
from tests.integration.stack import Stack, wait_for
from tests.own_models import parts_of, ship_model
from tests.services import SERVICES

FEEDS_ON_LOOPBACK = {"FIELDNOTE_ALLOWED_NETWORKS": "127.0.0.1"}
TABLES = [
    table.fullname
    for service in SERVICES.values()
    if service.tables
    for table in service.tables.tables.values()
    if not table.info.get("working")
]


def use_village(stack):
    """Four owners' failures raise an alert and prolong it, and the last owner talks it over."""
    village = village_name()
    with ExitStack() as clients:
        farmers = [clients.enter_context(new_user(stack, "farmer")) for _ in range(4)]
        plots = [add_plot(farmer, village) for farmer in farmers]
        for farmer, plot, ago in zip(farmers, plots, (12, 11, 10, 9), strict=True):
            spray(farmer, plot, ago=ago, outcome="failed")
            settle(stack)
        chat = Conversation(farmer)
        for text in ("Hello", "Is Actara OK?", "whitefly", "I feel dizzy after spraying"):
            chat.say(text)


def use_models(stack):
    """A user's own model counts the ships of a scene that is large enough to be split."""
    with stack.client() as admin, TemporaryDirectory() as folder:
        model = ok(
            admin.post("/v1/models", files=parts_of(ship_model(Path(folder), "segmentation")))
        )
        body = {"analysis": "detect", "target": "ships", "scene_ids": [add_strip(admin)]}
        counted = ok(admin.post("/v1/analyses", json=body, headers={"Prefer": "wait=120"}))
        assert counted["status"] == "answered"
        admin.delete(f"/v1/models/{model['id']}")
        admin.delete(f"/v1/scenes/{body['scene_ids'][0]}")


def use_markets(analyst):
    """A schedule forms a belief, and a conversation turns it. Of each thing, one is removed."""
    desk, topic = Desk(analyst), "quince prices"

    def make_two(path, body_of):
        first, _ = (ok(analyst.post(path, json=body_of(name))) for name in ("medlar", "quince"))
        analyst.delete(f"{path}/{first['id']}")

    analyst.delete(f"/v1/sources/{desk.rise('medlar', '2021-03-01')['id']}")
    desk.rise("quince", "2021-03-01")
    for crop in ("medlar", "quince"):
        series = {"file": ("prices.csv", b"date,price\n2021-02-24,80\n2021-03-01,95\n")}
        ok(analyst.post("/v1/prices", files=series, data={"subject": crop}))
    analyst.delete("/v1/prices", params={"subject": "medlar"})
    make_two("/v1/schedules", lambda crop: {"topic": f"{crop} prices"})
    wait_for(lambda: desk.items("/v1/notices"))
    [belief] = desk.beliefs(topic)
    make_two("/v1/decisions", lambda crop: {"belief_id": belief["id"], "note": f"Bought {crop}"})

    desk.fall("quince", "2021-05-01")
    chat = Conversation(analyst)
    for text in ("What is the market outlook?", f"Research {topic}", "Has that call held up?"):
        chat.say(text)
    with Site() as site:
        make_two("/v1/feeds", lambda crop: {"url": site.serve_feed(f"/{crop}.xml", crop, [])})


def use_catalogue(analyst, stac):
    tile = Tile.at(172, -41.5, 64)
    stac.add(tile, "2024-01-10")
    region = ok(
        analyst.post("/v1/regions", json={"name": "Rimu", "geometry": tile.box(8, 8, 40, 40)})
    )
    assert ok(analyst.post("/v1/scenes/find", json={"region_id": region["id"]}))["scenes"]


def use_investigation(stack, sample):
    """Ground is made and named, a watch sees a loss, and all that was remembered is forgotten."""
    with new_user(stack) as analyst:
        chat = Conversation(analyst)
        for text in (FIRST_QUESTION, "How green is the largest patch?", "Call it Block A"):
            assert chat.say(text)["status"] == "answered"
        halves = [
            {"type": "Feature", "properties": {}, "geometry": mapping(box(x, 1, x + 1, 2))}
            for x in (1, 2)
        ]
        stands = json.dumps({"type": "FeatureCollection", "features": halves})
        ok(analyst.post("/v1/regions", files={"file": ("Stands.geojson", stands)}))

        for day in ("2019-07-01", "2020-07-05", "2020-09-03"):
            analyst.delete(f"/v1/scenes/{sample[day]}")
        terms = {"region_id": sample[FOREST], "direction": "decrease", "limit_ha": 1}
        ok(analyst.post("/v1/watches", json=terms))
        ok(analyst.post("/v1/watches", json=terms | {"target": "water", "limit_ha": 50}))
        wait_for(lambda: all(w["checked_at"] for w in ok(analyst.get("/v1/watches"))["items"]))
        ok(upload(analyst, "2019-07-01"))
        wait_for(lambda: ok(analyst.get("/v1/notices"))["items"])
        ok(upload(analyst, "2020-07-05"))
        for text in ("Always use acres", "Stop watching water", "Forget everything about me"):
            assert chat.say(text)["status"] == "answered"


def settle(stack):
    owed = "SELECT 1 FROM log.deliveries UNION SELECT 1 FROM scheduler.timers WHERE day < $1"
    yesterday = date.fromisoformat(days_ago(1))
    wait_for(lambda: not sql(stack.database_url, owed, yesterday))


def use_everything(stack, analyst, stac):
    sample = load_sample(analyst)
    chat = Conversation(analyst)
    for text in (
        "Hello",
        "Show vegetation loss in Blue Valley",
        FIRST_QUESTION,
        "Show only the major changes.",
        "Always use acres",
        f"How green was {FOREST} in September 2020?",
    ):
        chat.say(text)
    spare = ok(analyst.post("/v1/regions", json={"name": "Spare", "box": [1, 1, 2, 2]}))
    analyst.delete(f"/v1/regions/{spare['id']}")
    analyst.delete(f"/v1/scenes/{sample['2019-07-16']}")

    files = stack.home / "objects/sha256"
    hidden = files.rename(files.with_name("hidden"))
    failed = ok(analyse(analyst, [sample["2016-08-05"]], "state"))
    shutil.copytree(hidden, files, dirs_exist_ok=True)
    assert failed["status"] == "failed"
    assert "missing from the object store" in failed["text"]
    with stack.client() as admin:
        assert ok(admin.delete("/v1/dead-letters"))["count"] >= 1

    use_sessions(stack, analyst)
    use_catalogue(analyst, stac)
    use_investigation(stack, sample)
    use_across(stack)
    use_models(stack)
    use_plots(stack)
    use_purchases(stack)
    use_sheets(stack)
    use_voice_notes(stack)
    use_push(stack)
    use_village(stack)
    use_markets(analyst)
    use_erasure(stack)
    with stack.client() as admin:
        ok(admin.post("/v1/memory/rebuild"))
    settle(stack)
    return chat


def contents(database_url):
    tables = {
        name: sql(database_url, f"SELECT t::text FROM {name} t ORDER BY 1") for name in TABLES
    }
    log = "SELECT to_jsonb(e) - 'position' FROM log.events e ORDER BY position"
    return tables | {"log.events": sql(database_url, log)}


@dataclass(frozen=True)
class UsedHome:
    """A stopped home in which everything was used. Tests share it, so they change only copies."""

    home: Path
    log: Path
    contents: dict
    analyst: dict
    """The user who held the conversation, with their key."""
    turns_path: str
    turns: dict


def use_a_home(folder):
    log = folder / "events.jsonl"
    with (
        ScriptedModel() as model,
        StacStandIn() as stac,
        Stack(
            folder / "home", FEEDS_ON_LOOPBACK | model.variables | {"FIELDNOTE_STAC_URL": stac.url}
        ) as stack,
        new_user(stack) as analyst,
    ):
        chat = use_everything(stack, analyst, stac)
        exported = stack.run("events", "export", log)
        assert exported.returncode == 0, exported.stderr
        held, turns = contents(stack.database_url), ok(analyst.get(chat.turns))
        return UsedHome(stack.home, log, held, analyst.user, chat.turns, turns)
