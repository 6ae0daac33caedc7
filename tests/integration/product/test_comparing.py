"""Comparisons and zonal tables, on two estates of their own in Uruguay."""

import csv
import json
from datetime import date

import numpy as np
import pytest
import shapely
from affine import Affine
from rasterio.io import MemoryFile

from tests.integration.product.using import Conversation, new_user, ok
from tests.unit.imagery.land import SOIL, ground, pixel_box

CRS, GRID = "EPSG:32721", Affine(10, 0, 600_000, 0, -10, 6_400_000)
BOXES = {"Quebrada": (0, 0, 40, 60), "Lomita": (60, 0, 100, 20)}
LOTS = {"=Alto": (0, 0, 20, 30), "Bajo": (20, 0, 40, 30), "Lejos": (200, 0, 220, 30)}


def outline(box):
    return json.loads(shapely.to_geojson(pixel_box(*box, CRS, GRID)))


def add_scene(client, day, *patches):
    pixels = ground(size=(60, 100))
    for where, cover in patches:
        pixels[where] = cover
    layout = {"width": 100, "height": 60, "count": 3, "dtype": "uint16", "nodata": 0}
    with MemoryFile() as memory:
        with memory.open(driver="GTiff", crs=CRS, transform=GRID, **layout) as file:
            file.write(np.moveaxis(pixels, 2, 0))
        fields = {"acquired": day, "bands": "blue,red,nir", "scale": "0.0001"}
        files = {"file": ("scene.tif", memory.read())}
        return ok(client.post("/v1/scenes", files=files, data=fields))["id"]


@pytest.fixture(scope="module")
def ids(stack):
    """Quebrada loses 2 ha and then 1 ha, Lomita 1 ha. The last date has no data for Lomita."""
    first = [(np.s_[:10, :20], SOIL), (np.s_[:10, 60:70], SOIL)]
    second = [*first, (np.s_[:10, 20:30], SOIL)]
    days = {
        "2021-01-10": [],
        "2022-01-10": first,
        "2023-01-10": second,
        "2023-01-20": [*second, (np.s_[:, 50:], 0)],
    }
    lots = [
        {"type": "Feature", "properties": {"name": name}, "geometry": outline(box)}
        for name, box in LOTS.items()
    ]
    with stack.client() as admin:
        scenes = {day: add_scene(admin, day, *patches) for day, patches in days.items()}
        shapes = {name: outline(box) for name, box in BOXES.items()}
        shapes["Nublada"] = outline((300, 0, 320, 20))
        shapes["Estancia"] = {"type": "FeatureCollection", "features": lots}
        regions = {
            name: ok(admin.post("/v1/regions", json={"name": name, "geometry": shape}))["id"]
            for name, shape in shapes.items()
        }
        yield scenes | regions
        for kind, added in (("scenes", scenes), ("regions", regions)):
            for each in added.values():
                admin.delete(f"/v1/{kind}/{each}")


@pytest.fixture
def user(stack):
    with new_user(stack) as client:
        yield client


def post(client, analysis="compare", **body):
    body = {"analysis": analysis, **body}
    return client.post("/v1/analyses", json=body, headers={"Prefer": "wait=120"})


def years(ids, *wanted):
    return [ids[str(date(year, 1, 10))] for year in wanted]


def test_two_regions_are_measured_on_the_last_day_that_shows_both(user, ids):
    found = ok(post(user, region_ids=[ids["Lomita"], ids["Quebrada"]]))
    assert found["evidence"]["inputs"]["dates"] == ["2023-01-10"]
    assert found["evidence"]["measures"]["difference_area_ha"] == pytest.approx(21 - 7)
    assert found["interpretation"]["analysis"] == "compare"


def test_three_scenes_are_two_changes_whatever_their_order(user, ids):
    scene_ids = years(ids, 2023, 2021, 2022)
    evidence = ok(post(user, scene_ids=scene_ids, region_id=ids["Quebrada"]))["evidence"]
    figures = [
        evidence["measures"][f"{name}_ha"] for name in ("first_area", "second_area", "overlap")
    ]
    assert figures == pytest.approx([2, 1, 0])
    for name, link in evidence["links"].items():
        assert name == "tiles" or user.get(link).is_success, name


def test_results_are_compared_by_their_ids_only_by_who_may_read_them(stack, user, ids):
    results = [
        ok(post(user, "change", scene_ids=years(ids, 2021, last)))["evidence"]["id"]
        for last in (2022, 2023)
    ]
    evidence = ok(post(user, evidence_ids=results, direction="decrease"))["evidence"]
    assert evidence["comparison"]["evidence_ids"] == results
    assert evidence["measures"]["overlap_ha"] == pytest.approx(3)
    with new_user(stack) as stranger:
        assert post(stranger, evidence_ids=results).status_code == 404
        assert stranger.get(f"/v1/evidence/{evidence['id']}/table/rows").status_code == 404


@pytest.mark.parametrize("pinned", [True, False])
def test_a_ranking_goes_on_without_a_region_that_cannot_be_measured(user, ids, pinned):
    regions = [ids[name] for name in ("Lomita", "Nublada", "Quebrada")]
    scenes = {"scene_ids": years(ids, 2021, 2022)} if pinned else {}
    found = ok(post(user, region_ids=regions, direction="decrease", **scenes))
    assert "Quebrada has more vegetation loss than Lomita" in found["text"]
    assert "I left out Nublada." in found["text"]


def test_a_zonal_table_comes_in_pages_and_as_csv(user, ids):
    asked = {"scene_ids": years(ids, 2021, 2023), "region_id": ids["Estancia"], "by_zone": True}
    table = f"/v1/evidence/{ok(post(user, 'change', **asked))['evidence']['id']}/table"
    query = {"sort": "decrease_ha", "order": "least", "limit": 2}
    first = ok(user.get(f"{table}/rows", params=query))
    last = ok(user.get(f"{table}/rows", params=query | {"cursor": first["next"]}))
    rows = [(r["code"], r["measures"].get("decrease_ha")) for r in first["items"] + last["items"]]
    assert (rows, last["next"]) == ([("Bajo", 1), ("=Alto", 2), ("Lejos", None)], None)
    saved = list(csv.DictReader(user.get(f"{table}.csv").content.decode("utf-8-sig").splitlines()))
    assert [row["status"] for row in saved] == ["measured", "measured", "outside"]
    assert not saved[0]["code"].startswith("=")


def test_the_command_line_ranks_zones_and_saves_their_table(stack, ids, tmp_path):
    scenes = [word for scene in years(ids, 2021, 2023) for word in ("--scene", scene)]
    done = stack.run("zones", "Estancia", "change", *scenes, "--csv", tmp_path / "lots.csv")
    assert "Alto has the most vegetation change: 2 ha" in done.stdout, done.stderr
    assert len((tmp_path / "lots.csv").read_text().splitlines()) == 1 + len(LOTS)


def test_a_conversation_compares_its_results_without_measuring_them_again(user, ids):
    chat = Conversation(user)
    earlier = [chat.say("How green was Quebrada in 2021?"), chat.say("And Lomita in 2022?")]
    turn = chat.say("Which one is greener?")
    assert {e["id"] for e in turn["evidence"][1:]} == {t["evidence"][0]["id"] for t in earlier}
    assert "Quebrada on 10 January 2021 is greener than Lomita" in turn["text"]
    assert "not of the same dates" in turn["text"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"scene_ids": ["2021-01-10"]}, "`compare` takes 2 to 50"),
        ({"scene_ids": ["2021-01-10", "2022-01-10"], "target": "any"}, "3 or 4 scenes"),
        ({"region_ids": ["Lomita", "Quebrada"], "sides": [{}, {}]}, "only one of these"),
        ({"sides": [{"analysis": "compare"}, {}], "region_id": "Lomita"}, "side of another"),
        ({"analysis": "state", "region_ids": ["Lomita", "Quebrada"]}, "only for the analysis"),
        ({"analysis": "state", "region_id": "Lomita", "by_zone": True}, "two or more polygons"),
        ({"analysis": "state", "region_id": "Lomita", "ranking": {}}, "nothing to rank"),
    ],
)
def test_a_request_that_cannot_be_meant_is_refused_with_its_cause(user, ids, body, cause):
    written = json.dumps(body)
    for name, each in ids.items():
        written = written.replace(name, each)
    response = post(user, **json.loads(written))
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)


def test_a_plots_outline_is_hidden_from_staff_who_may_not_see_the_plot(stack, user, ids):
    plot = {"name": "Chacra", "village": "Durazno", "crop": "cotton"}
    plot = ok(user.post("/v1/plots", json=plot | {"geometry": outline(BOXES["Lomita"])}))
    own = ok(user.put(f"/v1/plots/{plot['id']}/region"))["id"]
    around = ok(user.post(f"/v1/regions/{own}/buffers", json={"metres": 10}))["id"]
    with new_user(stack) as other, stack.client() as admin:
        assert other.get(f"/v1/regions/{own}").is_success
        ok(admin.put(f"/v1/users/{other.user['id']}/villages", json={"village_ids": []}))
        inside = {"metres": 10, "inside_id": own}
        replies = [
            other.get(f"/v1/regions/{own}/geometry.geojson"),
            other.get(f"/v1/regions/{around}"),
            other.post(f"/v1/regions/{own}/names", json={"name": "Mine"}),
            other.post(f"/v1/regions/{own}/parts", json={"side": "north"}),
            other.post(f"/v1/regions/{ids['Lomita']}/buffers", json=inside),
            post(other, region_ids=[own, ids["Lomita"]]),
            Conversation(other).post("How green is it?", region_id=own),
        ]
    assert [reply.status_code for reply in replies] == [404] * len(replies)
    assert user.delete(f"/v1/plots/{plot['id']}").is_success


def test_a_compartment_is_drawn_and_measured_as_any_region(user, ids):
    (lot,) = ok(user.get("/v1/regions?name=Bajo"))["items"]
    drawn = shapely.from_geojson(user.get(f"/v1/regions/{lot['id']}/geometry.geojson").text)
    assert drawn.equals(pixel_box(*LOTS["Bajo"], CRS, GRID))
    found = ok(post(user, "change", scene_ids=years(ids, 2021, 2023), region_id=lot["id"]))
    assert found["evidence"]["measures"]["decrease_ha"] == pytest.approx(1)
