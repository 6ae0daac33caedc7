"""A plot's imagery, found in the catalogue."""

import numpy as np

from tests.integration.product.farming import add_plot, days_ago, spray
from tests.integration.product.using import Conversation, new_user, ok
from tests.integration.tiles import Tile

OWN = 10, 10, 10, 10


def test_a_farmer_with_no_stored_scenes_is_shown_the_crop_and_the_spray(stack, stac, analyst):
    tile = Tile.at(76.4, 14.2, size=128)
    for ago, ndvi in {370: 0.5, 35: 0.3, 15: 0.6, 5: 0.7}.items():
        stac.add(tile, days_ago(ago), np.where(tile.patch(8, 8, 14, 14), ndvi, 0.4))
    stac.add(tile, days_ago(1), cloud=True)
    with new_user(stack, "farmer") as farmer:
        plot = add_plot(farmer, geometry=tile.box(*OWN))
        for column in (40, 60, 80):
            owner = {"name": f"Owner {column}", "village": plot["village"]}
            theirs = {"name": f"Survey {column}", "geometry": tile.box(column, 60, 10, 10)}
            owner_id = ok(analyst.post("/v1/farmers", json=owner))["id"]
            add_plot(analyst, plot["village"], owner_id=owner_id, **theirs)

        turn = Conversation(farmer).say("How is my crop doing?")
        assert turn["status"] == "answered", turn["text"]
        means = {"latest": 0.7, "earlier": 0.3, "last_season": 0.5, "village": 0.4}
        assert {name: turn["evidence"][1]["measures"][f"mean_{name}"] for name in means} == means
        mapped = next(each for each in turn["evidence"] if "tiles" in each.get("links", ()))
        shown = ok(farmer.get(f"/v1/evidence/{mapped['id']}/map"))
        assert (bool(shown["legend"]), shown["backdrops"], shown["before"]) == (True, [], None)

        sprayed = spray(farmer, plot, ago=12, outcome="failed")
        assert "0.60" in ok(farmer.post(f"/v1/treatments/{sprayed['id']}/satellite"))["text"]
