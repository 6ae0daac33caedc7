import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import patch

import numpy as np
import pytest

from tests.integration.geocoder import place
from tests.integration.product.using import Conversation, new_user, ok, sql
from tests.integration.stac import Tile
from tests.integration.stack import wait_for

SIZE = 96
FIRST_CUT, SECOND_CUT, OLD_CUT = (10, 10, 20, 10), (50, 50, 20, 16), (60, 10, 14, 14)
OVERDUE = "UPDATE scheduler.watches SET due_at = now() WHERE id = $1"


class Wood:
    """A forest of 64 ha at a place of its own. A cut is a column, a row, a width and a height."""

    def __init__(self, stac, client, name, longitude):
        self.stac, self.client, self.name = stac, client, name
        self.tile = Tile.at(longitude, -41.5, SIZE)
        outline = {"name": name, "geometry": self.tile.box(8, 8, 80, 80)}
        self.region_id = ok(client.post("/v1/regions", json=outline))["id"]

    def ndvi(self, *cuts):
        bare = np.any([self.tile.patch(*cut) for cut in (*cuts, (0, 0, 0, 0))], axis=0)
        return np.where(bare, 0.15, 0.85)

    def publish(self, day, *cuts, cloud=None):
        self.stac.add(self.tile, day, self.ndvi(*cuts), cloud)

    def upload(self, day, *cuts):
        bands = self.tile.bands(self.ndvi(*cuts))
        file = self.tile.cog(np.stack([bands[name] for name in ("blue", "red", "nir")]))
        fields = {"acquired": day, "bands": "blue,red,nir"}
        ok(self.client.post("/v1/scenes", files={"file": ("wood.tif", file)}, data=fields))

    def watch(self, **terms):
        body = {"region_id": self.region_id, "limit_ha": 1, **terms}
        return self.client.post("/v1/watches", json=body)


def notices(client):
    return ok(client.get("/v1/notices"))["items"]


def findings(client):
    return [notice["watch"]["look"]["finding"] for notice in notices(client)]


def check(client):
    [watch] = ok(client.get("/v1/watches"))["items"]
    return ok(client.post(f"/v1/watches/{watch['id']}/check"))


def test_a_forest_is_watched_through_cloud_loss_and_confirmation(stac, webhook, analyst):
    wood, chat = Wood(stac, analyst, "Rimu Forest", 172.1), Conversation(analyst)
    wood.publish("2023-01-10")
    wood.publish("2024-01-05", OLD_CUT)
    text = "Tell me if this forest loses more than a hectare"
    started = chat.say(text, region_id=wood.region_id)
    assert "forest loss in Rimu Forest" in started["text"], started["text"]

    wood.publish("2024-01-25", cloud=True)
    hidden = chat.say("Check now")["text"]
    assert "not seen since 5 January 2024" in hidden
    assert "within your limit" not in hidden

    wood.publish("2024-02-04", OLD_CUT, FIRST_CUT)
    with ThreadPoolExecutor() as replicas:
        assert {each["status"] for each in replicas.map(check, [analyst] * 2)} == {"provisional"}
    wood.publish("2024-02-09", OLD_CUT, FIRST_CUT)
    wood.publish("2024-02-14", OLD_CUT, FIRST_CUT)
    assert check(analyst)["status"] == "within"
    assert findings(analyst) == ["unseen", "provisional", "confirmed"]

    _, provisional, confirmed = notices(analyst)
    look = provisional["watch"]["look"]
    assert look["moved_ha"] - look["known_ha"] == pytest.approx(2, rel=0.01)
    evidence = ok(analyst.get(f"/v1/evidence/{confirmed['evidence_ids'][0]}"))
    assert evidence["measures"]["confirmed_ha"] == confirmed["watch"]["look"]["moved_ha"]

    def posted():
        own = [b for b in webhook.taken if b["data"]["user_id"] == analyst.user["id"]]
        return len(own) == 3 and {body["type"] for body in own}

    assert wait_for(posted) == {"watch.unseen", "watch.provisional", "watch.confirmed"}
    later = Conversation(analyst)
    assert confirmed["text"] in later.say("Thanks")["text"]
    assert later.say("Thanks")["text"] == "You are welcome."
    assert ok(analyst.get("/v1/memory"))["items"] == []


def test_an_upload_is_looked_at_unasked_and_only_further_loss_is_told_again(stac, analyst):
    wood = Wood(stac, analyst, "Totara Flat", 172.3)
    wood.upload("2023-01-10")
    watch = ok(wood.watch(direction="decrease", unit="acres"))

    def seen(day, *cuts):
        wood.upload(day, *cuts)
        return wait_for(lambda: ok(analyst.get(f"/v1/watches/{watch['id']}"))["seen_on"] == day)

    seen("2024-01-10", FIRST_CUT)
    seen("2024-01-20", FIRST_CUT)
    assert findings(analyst) == ["passed"]
    seen("2024-01-30", FIRST_CUT, SECOND_CUT)
    first, second = notices(analyst)
    assert "4.94 acres of vegetation loss between 10 January 2023 and 10 January" in first["text"]
    assert "4.94 acres is not new" in second["text"]


def test_a_watch_polls_when_due_skips_another_season_and_ends_with_its_region(stack, stac, analyst):
    wood = Wood(stac, analyst, "Kahika Bush", 172.5)
    wood.publish("2023-01-10")
    watch = ok(wood.watch())
    wood.publish("2023-07-10", FIRST_CUT)
    wood.publish("2024-01-10", FIRST_CUT)
    sql(stack.database_url, OVERDUE, watch["id"])
    [notice] = wait_for(lambda: notices(analyst))
    assert notice["watch"]["look"]["day"] == "2024-01-10"

    assert analyst.delete(f"/v1/regions/{wood.region_id}").is_success
    wait_for(lambda: len(notices(analyst)) == 2)
    assert "because the region was removed" in notices(analyst)[1]["text"]
    assert ok(analyst.get("/v1/watches"))["items"] == []


def test_a_catalogue_that_fails_is_named_and_never_taken_for_no_loss(stac, analyst):
    wood = Wood(stac, analyst, "Miro Gully", 172.7)
    wood.publish("2023-01-10")
    ok(wood.watch())
    stac.faults["/v1/search"] = [400] * 50
    try:
        assert "The last check was not complete" in check(analyst)["text"]
    finally:
        del stac.faults["/v1/search"]
    assert "not complete" not in check(analyst)["text"]


def test_the_past_is_no_news_to_a_watch_that_began_while_the_catalogue_was_down(stac, analyst):
    wood = Wood(stac, analyst, "Kauri Spur", 173.1)
    wood.publish("2022-01-10")
    wood.publish("2023-01-10", OLD_CUT)
    stac.faults["/v1/search"] = [400] * 2
    assert "could not be searched" in ok(wood.watch())["text"]
    assert (check(analyst)["seen_on"], findings(analyst)) == ("2023-01-10", [])


def test_a_buffer_a_plot_and_a_geocoded_place_can_be_watched(stac, geocoder, analyst):
    wood = Wood(stac, analyst, "Tawa Ridge", 173.3)
    wood.publish("2023-01-10")
    outline = wood.tile.box(8, 8, 40, 40)
    plot = {"name": "PLOT-731", "village": "Tawa", "crop": "cotton", "geometry": outline}
    ok(analyst.post("/v1/plots", json=plot))
    geocoder.places.append(place("Waiomio, Northland", wood.tile.box(4, 4, 30, 30)))
    for where in ("within 50 m of Tawa Ridge", "in PLOT-731", "in Waiomio"):
        chat = Conversation(analyst)
        turn = chat.say(f"Tell me if vegetation {where} drops by more than a hectare")
        turn = chat.say("yes") if "Waiomio" in where else turn
        assert "now watching for vegetation loss" in turn["text"], turn["text"]
        assert where.removeprefix("in ") in turn["text"]
    assert "vegetation loss in Waiomio" in (amended := chat.say("Make that 3 acres")["text"])
    assert "more than 3 acres" in amended
    wood.publish("2024-01-10", FIRST_CUT)
    chat.say("Check my watches")
    moved = [notice["watch"]["look"]["moved_ha"] for notice in notices(analyst)]
    assert moved == pytest.approx([2] * 3, rel=0.01)


def test_a_check_that_dies_with_its_process_is_finished_and_told_once(stack, stac, analyst):
    wood = Wood(stac, analyst, "Nikau Dell", 173.5)
    wood.publish("2023-01-10")
    watch = ok(wood.watch())
    wood.publish("2024-01-10", FIRST_CUT)
    reached, killed, search = Event(), Event(), stac.search

    def stalled(query):
        reached.set()
        killed.wait(60)
        return search(query)

    with patch.object(stac, "search", stalled):
        sql(stack.database_url, OVERDUE, watch["id"])
        assert reached.wait(60)
        os.kill(stack.pid("core"), signal.SIGKILL)
        killed.set()
    ended = "SELECT 1 FROM scheduler.watches WHERE id = $1 AND checking_since IS NULL"
    wait_for(lambda: sql(stack.database_url, ended, watch["id"]) and stack.readiness(), 120)
    assert findings(analyst) == ["passed"]


def test_a_watch_is_its_owners_alone_and_bad_terms_are_refused(stack, stac, analyst):
    wood = Wood(stac, analyst, "Matai Stand", 172.9)
    watch = ok(wood.watch())
    assert ok(wood.watch(limit_ha=2))["id"] == watch["id"]
    for terms, cause in (
        ({"limit_ha": 100}, "could never be passed"),
        ({"target": "cars"}, "I can watch only"),
        ({"limit_percent": 5}, "not both"),
        ({"every_hours": 0}, "every_hours"),
    ):
        refused = wood.watch(**terms)
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    with new_user(stack) as other, new_user(stack, "farmer") as farmer:
        assert other.delete(f"/v1/watches/{watch['id']}").status_code == 404
        assert farmer.get("/v1/watches").status_code == 403

    def run(*arguments):
        done = stack.run("watches", *arguments, env={"FIELDNOTE_KEY": analyst.user["key"]})
        assert done.returncode == 0, done.stderr
        return done.stdout

    [added] = json.loads(run("add", "Matai Stand", "--target", "water", "--limit", "5%", "--json"))
    assert added["limit_ha"] == pytest.approx(3.2, rel=0.01)
    assert "Stopped watching water change in Matai Stand" in run("remove", added["id"][:8])
    assert (
        "stopped watching vegetation change" in Conversation(analyst).say("Stop watching")["text"]
    )
