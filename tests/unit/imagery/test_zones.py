import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from rasterio.features import rasterize
from rasterio.windows import Window

from fieldnote.common.contracts.comparisons import ReadTable
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Ranking
from fieldnote.imagery.burning import Edges
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.zones.table import page, ranks
from tests.unit.imagery.deriving import Found, by_zone, estate
from tests.unit.imagery.land import SOIL, TEN_METRES, UTM, ground, pixel_box, with_patch

SCL_CLEAR, SCL_CLOUD = 4, 9


def blobs(seed, count, side):
    """Polygons in pixels, with holes and several parts, that overlap and reach past the edges."""
    random = np.random.default_rng(seed)
    discs = shapely.buffer(
        shapely.points(random.uniform(0, side, (3 * count, 2))),
        random.uniform(0.2, side / 4, 3 * count),
        quad_segs=2,
    )
    return shapely.difference(shapely.union(discs[::3], discs[1::3]), discs[2::3])


def loss(land, zones, after=None, flags=None, **asked):
    before = land.scene(ground())
    after = land.scene(with_patch(SOIL) if after is None else after, "2021-07-01", flags=flags)
    return by_zone(Found(land, before, after, region=zones, direction="decrease", **asked))


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 2**32), st.integers(0, 20), st.integers(0, 20))
def test_runs_are_the_pixels_that_gdal_burns(seed, left, top):
    shapes, window = blobs(seed, 6, 40), Window(left, top, 25, 18)
    edges = Edges.of(shapes)
    members, found = edges.members(window), np.zeros((6, 18, 25), np.uint8)
    for zone, row, start, stop in zip(*edges.runs(members, window), strict=True):
        found[members[zone], row, start:stop] += 1
    for shape, pixels in zip(shapes, found, strict=True):
        if not shape.is_empty:
            burnt = rasterize([shape], (18, 25), transform=Affine.translation(left, top))
            assert (pixels == burnt).all()


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (UTM, TEN_METRES),
        ("EPSG:4326", Affine(1e-4, 0, 20, 0, -1e-4, 60)),
        ("EPSG:32660", Affine(10, 0, 828_500, 0, -10, 1_107_000)),
    ],
)
def test_a_row_is_the_answer_for_that_zone_as_a_region(land, crs, transform):
    random, size = np.random.default_rng(1), (1100, 40)
    scenes = [
        land.scene(
            random.integers(300, 4000, (*size, 2), np.uint16),
            day,
            bands=("red", "nir"),
            crs=crs,
            transform=transform,
        )
        for day in ("2020-07-01", "2021-07-01")
    ]
    corners = (1.3, 2.6, 30.2, 1060.1), (10.7, 1000.2, 38.1, 1090.9), (5.1, 7.7, 9.4, 12.2)
    shapes = [pixel_box(*box, crs, transform) for box in corners]
    table = by_zone(Found(land, *scenes, region=estate(land, shapes)))
    for row, shape in zip(table.rows, shapes, strict=True):
        alone = land.measure(*scenes, region=land.region(shape)).measures
        shared = row.keys() & alone.keys()
        assert {"valid_pixels", "mean_before", "mean_after", "decrease_ha", "increase_ha"} < shared
        assert {name: row[name] for name in shared} == pytest.approx(
            {name: alone[name] for name in shared}, abs=1e-6
        )


@pytest.mark.parametrize("target", ["water", "burn", "forest"])
def test_rows_have_the_means_and_grades_of_any_index(land, target):
    random, bands = np.random.default_rng(2), ("green", "red", "nir", "swir22")
    pixels = random.integers(1100, (3000, 1500, 7000, 4000), (2, 60, 60, 4), np.uint16)
    pixels[1, :5, :, 2] = 900  # Under 0 in NIR, as clear water may be.
    scenes = [
        land.scene(each, f"{year}-07-01", bands=bands, offset=-0.1)
        for year, each in enumerate(pixels, 2020)
    ]
    zones = estate(land, [pixel_box(0, 0, 25, 60), pixel_box(25, 0, 60, 60)])
    whole = land.analyse("change", target, *scenes, region=zones)
    rows = by_zone(Found(land, *scenes, region=zones, evidence=whole)).rows
    areas = [name for name in rows[0].keys() & whole.measures.keys() if name.endswith("_ha")]
    assert len(areas) > 3
    for name in areas:
        assert sum(row[name] for row in rows) == pytest.approx(whole.measures[name]), name
    total = sum(row["mean_after"] * row["valid_ha"] for row in rows)
    assert total / whole.measures["valid_ha"] == pytest.approx(whole.measures["mean_after"])


def test_a_zone_that_was_not_seen_has_no_figures_and_no_rank(land):
    flags = np.full((60, 60), SCL_CLEAR)
    flags[40:, 40:] = SCL_CLOUD
    boxes = (5, 5, 25, 25), (30, 45, 50, 55), (45, 45, 55, 55), (30.6, 5, 30.9, 9), (70, 0, 80, 9)
    table = loss(land, estate(land, [pixel_box(*box) for box in boxes]), flags=flags)
    assert [(row["status"], row["rank"], row["decrease_ha"]) for row in table.rows] == [
        ("measured", 1, 1),
        ("partly_seen", 2, 0),
        ("unseen", None, None),
        ("too_small", None, None),
        ("outside", None, None),
    ]
    assert table.rows[1]["unseen_percent"] == pytest.approx(50)
    assert table.rows[4]["zone_ha"] == pytest.approx(0.9, rel=0.01)
    assert "1 of 5 zones is hidden altogether" in table.text


def test_overlapping_zones_each_count_the_ground_they_share_and_say_so(land):
    boxes = (0, 0, 20, 20), (10, 10, 30, 30), (30, 10, 40, 30)
    table = loss(land, estate(land, [pixel_box(*box) for box in boxes]))
    assert [(row["decrease_ha"], row["shared_ha"]) for row in table.rows] == [
        (1, 1),
        (1, 1),
        (0, 0),
    ]
    assert table.measures["decrease_ha"] == 1
    assert "2 of 3 zones are overlapping" in table.text


def test_a_zone_on_the_far_side_of_the_earth_is_outside(land):
    table = loss(land, estate(land, [pixel_box(5, 5, 25, 25), shapely.box(-166, -46, -164, -44)]))
    assert [row["status"] for row in table.rows] == ["measured", "outside"]


@pytest.mark.parametrize(
    ("asked", "opening"),
    [
        ({}, "Large has the most vegetation loss: 2 ha."),
        ({"aspect": "percent"}, "Small | wet has the most vegetation loss by share: 100%."),
        ({"ranking": Ranking(order="least")}, "Spared has the least vegetation loss: 0 ha."),
    ],
)
def test_zones_are_ranked_as_asked(land, asked, opening):
    boxes = (0, 0, 10, 10), (10, 0, 30, 40), (40, 40, 50, 50)
    zones = estate(land, [pixel_box(*box) for box in boxes], ["Small | wet", "Large", "Spared"])
    text = loss(land, zones, with_patch(SOIL, np.s_[:10, :30]), **asked).text
    assert text.startswith(opening)
    assert "| Small \\| wet |" in text


def test_pages_of_a_sorted_table_hold_each_row_once_with_the_unseen_last(land):
    shapes = [pixel_box(70, 0, 80, 9), *(pixel_box(10, 10, 20, 11 + n) for n in range(5))]
    table = loss(land, estate(land, shapes))
    path, asked = land.store.path(table.evidence.table), {"evidence_id": table.evidence.id}
    pages = [page(path, ReadTable(**asked, sort="decrease_ha", skip=n, limit=4)) for n in (0, 4)]
    assert [row.row for each in pages for row in each.items] == [6, 5, 4, 3, 2, 1]
    assert "decrease_ha" not in pages[1].items[-1].measures
    with pytest.raises(Refusal, match="sort: give one of rank, zone_ha"):
        page(path, ReadTable(**asked, sort="loss"))


@given(st.lists(st.sampled_from([0.0, 1.5, 2.0, 7.0, np.nan]), min_size=1))
def test_a_rank_is_one_more_than_the_number_that_have_more(values):
    expected = [np.nan if np.isnan(v) else 1 + sum(other > v for other in values) for v in values]
    assert ranks(np.array(values)) == pytest.approx(expected, nan_ok=True)


def test_thousands_of_zones_on_top_of_each_other_are_refused():
    edges, window = Edges.of(np.full(5000, shapely.box(0, 0, 1024, 1024))), Window(0, 0, 1024, 1024)
    with pytest.raises(Obstructed, match="on top of each other"):
        edges.runs(edges.members(window), window)
