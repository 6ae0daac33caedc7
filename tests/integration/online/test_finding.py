import numpy as np
import pytest

from tests.integration.product.using import Conversation, analyse, new_user, ok
from tests.integration.tiles import Tile

LOST = 30, 30, 20, 20
"""Four hectares."""


def place(analyst, name, longitude, box=(20, 20, 80, 80)):
    tile = Tile.at(longitude, 51.3, size=128)
    region = ok(analyst.post("/v1/regions", json={"name": name, "geometry": tile.box(*box)}))
    return tile, region["id"]


def cleared(tile):
    return np.where(tile.patch(*LOST), 0.2, 0.8)


def upload(analyst, tile, day, ndvi=0.8, cloud=None):
    bands = tile.bands(ndvi, cloud)
    files = [("file", (f"{name}.tif", tile.cog(bands[name]))) for name in ("red", "nir", "scl")]
    return ok(analyst.post("/v1/scenes", files=files, data={"acquired": day}))["id"]


def answered(turn):
    assert turn["status"] == "answered", turn["text"]
    return turn["interpretation"]["dates"], turn["evidence"][0]["measures"]


def test_a_change_finds_clear_scenes_of_one_season_and_follow_ups_stay_off_the_network(
    stac, analyst
):
    tile, _ = place(analyst, "Alder Carr", 61.1)
    stac.add(tile, "2021-01-10", 0.3)
    stac.add(tile, "2021-07-25")
    stac.add(tile, "2021-07-20", cloud=True)
    stac.add(tile, "2023-07-18", cleared(tile), added=1000, offset=-0.1)
    stac.add(tile, "2023-12-20", 0.3, added=1000, offset=-0.1)
    chat, question = (
        Conversation(analyst),
        "Where did vegetation decrease in Alder Carr between 2021 and 2023?",
    )
    first = chat.say(question)
    dates, measures = answered(first)
    assert (dates, measures["decrease_ha"]) == (["2021-07-25", "2023-07-18"], pytest.approx(4))
    assert "catalogue" in first["text"]

    asked = len(stac.asked)
    for turn in (chat.say("How much?"), Conversation(analyst).say(question)):
        assert turn["evidence"][0]["id"] == first["evidence"][0]["id"]
    assert len(stac.asked) == asked

    sent = stac.sent.copy()
    assert answered(chat.say("How did water change there?"))[0] == dates
    assert {path[-7:] for path in stac.sent - sent} == {"B03.tif"}


def test_with_no_dates_the_latest_is_set_against_its_season_in_an_earlier_year(stac, analyst):
    tile, _ = place(analyst, "Bittern Fen", 61.2)
    for day in ("2021-05-12", "2022-11-01"):
        stac.add(tile, day)
    stac.add(tile, "2023-05-02", cleared(tile))
    chat = Conversation(analyst)
    assert answered(chat.say("How green was Bittern Fen in 2021?"))[0] == ["2021-05-12"]
    turn = Conversation(analyst).say("Where did vegetation decrease in Bittern Fen?")
    assert answered(turn)[0] == ["2021-05-12", "2023-05-02"]


def test_cloudy_days_make_a_composite_that_says_so(stac, analyst):
    tile, _ = place(analyst, "Curlew Moss", 61.3)
    stac.add(tile, "2023-07-15", 0.8, cloud=tile.patch(0, 0, 40, 128))
    stac.add(tile, "2023-07-10", 0.6, cloud=tile.patch(60, 0, 68, 128))
    turn = Conversation(analyst).say("How green was Curlew Moss in July 2023?")
    dates, measures = answered(turn)
    assert (dates, measures["valid_ha"]) == (["2023-07-15"], pytest.approx(64))
    assert measures["mean"] == pytest.approx(0.75, abs=0.002)
    assert "25% from 2023-07-10, 75% from 2023-07-15" in turn["text"]


def test_a_trend_fetches_many_dates(stac, analyst):
    tile, _ = place(analyst, "Dunlin Marsh", 61.4)
    for month in range(1, 13):
        stac.add(tile, f"2022-{month:02}-10", cloud=month == 6)
    turn = Conversation(analyst).say("Show the vegetation trend in Dunlin Marsh during 2022")
    assert answered(turn)[1]["dates_used"] == 11


def test_forest_loss_fetches_a_date_that_confirms_it(stac, analyst):
    tile, _ = place(analyst, "Elk Wood", 61.5)
    stac.add(tile, "2021-07-20", 0.85)
    for day in ("2022-07-20", "2023-07-20"):
        stac.add(tile, day, cleared(tile))
    turn = Conversation(analyst).say("How much forest was lost in Elk Wood between 2021 and 2022?")
    assert answered(turn)[1]["confirmed_ha"] == pytest.approx(4)


def test_a_failing_catalogue_is_named_and_asked_again_next_time(stac, analyst):
    tile, _ = place(analyst, "Fulmar Head", 61.6)
    stac.add(tile, "2023-07-15")
    stac.faults["/search"] = [403] * 2
    chat, question = Conversation(analyst), "How green was Fulmar Head in July 2023?"
    turn = chat.say(question)
    assert turn["status"] == "no_imagery"
    assert "catalogue could not be searched" in turn["text"]
    assert answered(chat.say(question))[0] == ["2023-07-15"]
    assert "no imagery of Fulmar Head from 2019-01-01" in chat.say("And in 2019?")["text"]


def test_uploaded_tiles_of_one_day_are_a_mosaic_with_no_search(stac, analyst):
    west, region_id = place(analyst, "Gannet Rock", 61.7, box=(20, 20, 200, 80))
    east, searches = west.shifted(128), len(stac.searches)
    ids = [upload(analyst, tile, "2021-07-20") for tile in (west, east)]
    ids += [upload(analyst, tile, "2022-07-20", cleared(tile)) for tile in (west, east)]
    turn = Conversation(analyst).say("Where did vegetation decrease in Gannet Rock?")
    _, measures = answered(turn)
    assert (measures["valid_ha"], measures["decrease_ha"]) == pytest.approx((160, 8))
    assert "mosaic" in turn["text"]
    assert len(stac.searches) == searches

    for fields, valid_ha in (({"region_id": region_id}, 160), ({}, 327.68)):
        measures = ok(analyse(analyst, ids, **fields))["evidence"]["measures"]
        assert (measures["valid_ha"], measures["decrease_ha"]) == pytest.approx((valid_ha, 8))


def test_cloudy_uploads_make_a_composite(analyst):
    tile, _ = place(analyst, "Jackdaw Scar", 62.0)
    upload(analyst, tile, "2023-07-15", 0.8, cloud=tile.patch(0, 0, 50, 128))
    upload(analyst, tile, "2023-07-10", 0.6, cloud=tile.patch(60, 0, 68, 128))
    turn = Conversation(analyst).say("How green was Jackdaw Scar in July 2023?")
    assert answered(turn)[1]["valid_ha"] == pytest.approx(64)
    assert "composite" in turn["text"]


def test_a_flood_is_caught_on_its_wettest_day(stac, analyst):
    tile, _ = place(analyst, "Kittiwake Ings", 62.1)
    for day in ("2022-09-15", "2023-08-20", "2023-09-15", "2023-09-25"):
        stac.add(tile, day)
    stac.add(tile, "2023-09-02", np.where(tile.patch(*LOST), -0.5, 0.8))
    turn = Conversation(analyst).say("How much of Kittiwake Ings was flooded in September 2023?")
    assert answered(turn)[0] == ["2023-08-20", "2023-09-02"]


def test_a_cloudy_upload_gives_way_to_the_catalogue(stac, analyst):
    tile, _ = place(analyst, "Heron Pool", 61.8)
    upload(analyst, tile, "2023-07-15", cloud=True)
    stac.add(tile, "2023-07-05")
    turn = Conversation(analyst).say("How green was Heron Pool in July 2023?")
    assert answered(turn)[0] == ["2023-07-05"]


def test_scenes_are_fetched_ahead_by_the_api_and_the_command_line(stack, stac, analyst):
    tile, region_id = place(analyst, "Ibis Flats", 61.9)
    for day in ("2023-03-01", "2023-06-01", "2023-09-01"):
        stac.add(tile, day, cloud=day == "2023-09-01")
    body = {"region_id": region_id, "from": "2023-01-01", "to": "2023-12-31", "limit": 5}
    found = ok(analyst.post("/v1/scenes/find", json=body))
    assert [scene["acquired"] for scene in found["scenes"]] == ["2023-03-01", "2023-06-01"]
    assert (found["cloudy"], found["shortfall"]) == (["2023-09-01"], None)
    assert ok(analyse(analyst, [scene["id"] for scene in found["scenes"]]))["status"] == "answered"

    assert "2023-06-01" in stack.run("scenes", "find", "Ibis Flats").stdout
    assert analyst.post("/v1/scenes/find", json=body | {"to": "2022-01-01"}).status_code == 422
    with new_user(stack, "farmer") as farmer:
        assert farmer.post("/v1/scenes/find", json=body).status_code == 403
