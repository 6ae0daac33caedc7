import json
import math
from itertools import pairwise

import numpy as np
import pytest

from tests.integration.geocoder import LICENCE, place
from tests.integration.product.using import Conversation, new_user, ok
from tests.integration.tiles import Tile

TILE = Tile.at(-4.2, 57.3, size=300)
WOOD, LOCH = "Glenmor Wood", "Dubh Reservoir"
LOSS = f"Where did vegetation decrease in {WOOD} between 2021 and 2022?"


def add_region(client, name, geometry, **fields):
    return ok(client.post("/v1/regions", json={"name": name, "geometry": geometry, **fields}))


def stands(*rows):
    features = [
        {"type": "Feature", "properties": properties, "geometry": TILE.box(*box)}
        for box, properties in rows
    ]
    return {"type": "FeatureCollection", "features": features}


def listed(client, **only):
    return [region["name"] for region in ok(client.get("/v1/regions", params=only))["items"]]


def measures(turn):
    assert turn["status"] == "answered", turn["text"]
    return turn["evidence"][0]["measures"]


@pytest.fixture(scope="module")
def glen(stack):
    """A wood of 200 ha that lost 6 ha in its north and 2 ha in its south, beside a reservoir."""
    felled = TILE.patch(70, 60, 30, 20) | TILE.patch(110, 200, 20, 10)
    with stack.client() as admin:
        for day, ndvi in (("2021-07-01", 0.8), ("2022-07-01", np.where(felled, 0.2, 0.8))):
            bands, names = TILE.bands(ndvi), ("blue", "green", "red", "nir")
            file = TILE.cog(np.stack([bands[name] for name in names]))
            fields = {"acquired": day, "bands": ",".join(names), "scale": "0.0001"}
            ok(admin.post("/v1/scenes", files={"file": ("glen.tif", file)}, data=fields))
        wood = add_region(admin, WOOD, TILE.box(50, 50, 100, 200))
        return wood, add_region(admin, LOCH, TILE.box(160, 190, 20, 30))


@pytest.fixture
def chat(analyst, glen):
    return Conversation(analyst)


def test_an_unknown_name_is_a_region_only_once_it_is_confirmed(chat, analyst, geocoder):
    geocoder.places += [
        place("Achlorach, Highland, Scotland", TILE.box(60, 50, 50, 50)),
        place("Achlorach, Otago, New Zealand", {"type": "Point", "coordinates": [169.7, -45.2]}),
        place(
            "Achlorach Province",
            {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9], [0, 0]]]},
        ),
    ]
    question = "How much vegetation was lost in Achlorach between 2021 and 2022?"
    asked = chat.say(question)
    assert (asked["status"], len(asked["options"])) == ("needs_clarification", 2)
    assert "500 m around a point" in asked["options"][1]
    assert "Achlorach Province is too large" in asked["text"]
    assert LICENCE in asked["text"]
    assert chat.say("yes")["status"] == "needs_clarification"
    assert Conversation(analyst).say(question)["options"] == asked["options"]
    assert listed(analyst, name="Achlorach") == []

    answer = chat.say(asked["options"][0])
    assert measures(answer)["decrease_ha"] == pytest.approx(6, rel=0.01)
    assert "Achlorach, Highland, Scotland" in answer["text"]
    assert measures(Conversation(analyst).say(question)) == measures(answer)
    [request] = [each for each in geocoder.asked if "Achlorach" in each.query["q"]]
    assert (request.query["q"], request.agent.split("/")[0]) == ("Achlorach", "Fieldnote")


def test_with_nothing_from_the_geocoder_the_usual_question_keeps_the_distance(chat, geocoder):
    geocoder.status, before = 503, len(geocoder.asked)
    down = chat.say("Show vegetation loss in Tomcrasky")
    geocoder.status = 200
    unknown = chat.say("Show vegetation loss within 100 m of Balnacraw between 2021 and 2022")
    assert all("I do not know that place" in turn["text"] for turn in (down, unknown))
    assert [b.at - a.at >= 1 for a, b in pairwise(geocoder.asked[before:])] == [True]
    assert (
        chat.say(LOCH)["interpretation"]["region"]["name"] == f"the ground within 100 m of {LOCH}"
    )


def test_typed_coordinates_are_confirmed_and_measured_from_the_point(chat):
    asked = chat.say("How green was it within 300 m of 57.3 N, 4.2 W in 2021?")
    assert asked["options"] == ["57.30000° N, 4.20000° W (500 m around a point)"]
    assert measures(chat.say("yes"))["valid_ha"] == pytest.approx(9 * math.pi, rel=0.01)


def test_patches_parts_and_buffers_carry_an_investigation(chat, analyst):
    assert measures(chat.say(LOSS))["decrease_ha"] == pytest.approx(8, rel=0.01)
    near = chat.say(f"How much of that is within 600 m of {LOCH}?")
    assert measures(near)["decrease_ha"] == pytest.approx(2, rel=0.01)
    chat.say(f"Back to {WOOD}")
    north = measures(chat.say("And in the northern half?"))
    assert (north["valid_ha"], north["decrease_ha"]) == pytest.approx((100, 6), rel=0.01)
    chat.say("And the whole wood?")

    around = chat.say("How green is it within 200 m of the largest patch?")
    assert measures(around)["valid_ha"] == pytest.approx(6 + 20 + 4 * math.pi, rel=0.01)
    assert f"within 200 m of the largest patch of vegetation loss in {WOOD}" in around["text"]
    assert (
        "Coupe Nine is now a region"
        in chat.say("Save the second largest patch as Coupe Nine")["text"]
    )
    assert "already a region" in chat.say(f"Call it {WOOD}")["text"]
    later = Conversation(analyst).say("How green was Coupe Nine in 2022?")
    assert (measures(later)["valid_ha"], measures(later)["mean"]) == pytest.approx(
        (2, 0.2), rel=0.01
    )
    assert [name for name in listed(analyst, limit=500) if WOOD in name] == [WOOD]


def test_compartments_are_asked_about_by_number_and_go_with_their_parent(chat, analyst):
    east = add_region(
        analyst,
        "Corrie East",
        stands(((70, 60, 30, 30), {"STAND_NO": 412}), ((0, 0, 9, 9), {"STAND_NO": 413})),
    )
    west = add_region(
        analyst,
        "Corrie West",
        stands(((0, 20, 9, 9), {"STAND_NO": 412}), ((0, 40, 9, 9), {"STAND_NO": 414})),
    )
    assert listed(analyst, parent_id=east["id"]) == ["Stand 412", "Stand 413"]
    assert "Stand 413" not in listed(analyst, compartments=False, limit=500)
    asked = chat.say("How much vegetation was lost in stand 412 between 2021 and 2022?")
    assert asked["options"] == ["Stand 412 of Corrie East", "Stand 412 of Corrie West"]
    assert measures(chat.say("1"))["decrease_ha"] == pytest.approx(6, rel=0.01)
    assert measures(chat.say("And stand 412 of Corrie West?"))["decrease_ha"] == 0

    [stand] = ok(analyst.get("/v1/regions", params={"name": "stand 414"}))["items"]
    assert analyst.delete(f"/v1/regions/{stand['id']}").status_code == 409
    analyst.delete(f"/v1/regions/{west['id']}").raise_for_status()
    assert chat.say("What about stand 414?")["status"] == "needs_clarification"


def test_http_makes_the_same_regions_for_those_who_may_see_them(chat, analyst, stack, glen):
    wood, loch = (f"/v1/regions/{region['id']}" for region in glen)
    ring = ok(analyst.post(f"{loch}/buffers", json={"metres": 100, "hollow": True}))
    assert (ring["area_ha"], ring["listed"]) == (pytest.approx(10 + math.pi, rel=0.01), False)
    assert ok(analyst.post(f"/v1/regions/{ring['id']}/names", json={"name": "Dubh Shore"}))[
        "listed"
    ]
    assert analyst.post(f"{wood}/parts", json={"side": "west", "name": LOCH}).status_code == 409
    assert analyst.post(f"{wood}/buffers", json={"metres": -5}).status_code == 422
    patches = f"/v1/evidence/{chat.say(LOSS)['evidence'][0]['id']}/regions"
    assert ok(analyst.post(patches, json={}))["area_ha"] == pytest.approx(8, rel=0.01)
    assert "only 2 patches" in analyst.post(patches, json={"rank": 3}).json()["detail"]
    with new_user(stack) as other, new_user(stack, "farmer") as farmer:
        assert other.post(patches, json={}).status_code == 404
        assert farmer.get("/v1/places", params={"name": "Achlorach"}).status_code == 403


def test_the_command_line_asks_before_it_adds_a_place(stack, geocoder, glen, tmp_path):
    geocoder.places.append(place("Lochindarg, Highland, Scotland", TILE.box(0, 0, 10, 10)))
    found = stack.run("regions", "find", "Lochindarg", input="1\n")
    assert "1. Lochindarg, Highland, Scotland" in found.stderr
    assert "Added Lochindarg: 1.00 ha" in found.stdout
    half = stack.run("regions", "part", "lochindarg", "north", "--name", "Darg Head")
    assert "Added Darg Head: 0.50 ha" in half.stdout
    rows = [((0, row, 5, 5), {"gaelic": name}) for row, name in ((0, "Achadh"), (9, "Doire"))]
    (path := tmp_path / "crofts.geojson").write_text(json.dumps(stands(*rows)))
    assert (
        "in 2 compartments" in stack.run("regions", "add", path, "--name-column", "gaelic").stdout
    )
    assert "Doire" in stack.run("regions", "list", "--of", "crofts").stdout
