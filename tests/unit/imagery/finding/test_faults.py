import json
import socket
from ipaddress import ip_address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.finding import search, web
from fieldnote.imagery.finding.items import read_item
from tests.integration.stac import StacStandIn
from tests.integration.tiles import Tile

TILE = Tile.at(22.1, 45.2, size=64)
FIELD = TILE.box(10, 10, 40, 40)
DAY = "2023-12-04"


@pytest.fixture
def other():
    """A second server of ours, at a private address that is not the catalogue's."""
    with StacStandIn("127.0.0.2") as server:
        yield server


def failure(seeker):
    found = seeker.find(FIELD)
    assert (found.scenes, found.shortfall.kind) == ((), "failed")
    return found.shortfall.detail


def page(*links, features=({},)):
    return json.dumps({"features": features, "links": links}).encode()


def test_passing_faults_are_tried_again(stac, seeker):
    stac.add(TILE, DAY)
    stac.faults = {"/search": [503, 429], "B04": [500, 502]}
    assert seeker.days(FIELD) == [DAY]


@pytest.mark.parametrize("status", [400, 403, 405, 501])
def test_a_server_that_declines_a_post_is_searched_by_get(stac, seeker, status):
    stac.add(TILE, DAY)
    stac.faults = {"/search": [status]}
    assert seeker.days(FIELD) == [DAY]
    assert any(path.startswith("/v1/search?") for path in stac.asked)


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([503] * 3, "status 503"),
        ([403] * 2, "status 403"),
        ([b"<html>Sign in</html>"], "not that of a STAC API"),
        ([b"[]"], "not that of a STAC API"),
        ([b'{"features": 7}'], "not that of a STAC API"),
    ],
)
def test_a_failing_catalogue_is_named_as_the_cause(stac, seeker, replies, words):
    stac.add(TILE, DAY)
    stac.faults = {"/search": replies}
    assert words in failure(seeker)


def test_a_silent_server_is_given_up_on(seeker):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with web.Web(seeker.settings, 0.05) as way, pytest.raises(Refusal, match="in time"):
            way.ask("GET", url, 100)


@pytest.mark.parametrize("href", ["?token=2", "search?token=2", "/v1/search?token=2"])
def test_a_next_link_may_be_relative_to_the_search(stac, seeker, href):
    second = page(features=[stac.add(TILE, DAY)])
    stac.faults = {"/v1/search": [page({"rel": "next", "href": href}), second]}
    assert seeker.days(FIELD, first="2023-12-01") == [DAY]


def test_pages_that_never_end_are_cut_off(stac, seeker, monkeypatch):
    monkeypatch.setattr(search, "MOST_PAGES", 3)
    stac.faults = {"/search": [page({"rel": "next", "href": f"{stac.url}/search"})] * 9}
    seeker.find(FIELD, first="2023-12-01")
    assert len(stac.faults["/search"]) == 6


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: b"<VRTDataset/>" * 9, "not a GeoTIFF"),
        (lambda content: content[:100], "cut short"),
        (lambda content: content[:-60] + bytes(60), "damaged"),
    ],
)
def test_a_damaged_file_costs_only_its_own_day(stac, seeker, spoil, words):
    stac.add(TILE, "2023-11-24")
    href = stac.add(TILE, DAY)["assets"]["red"]["href"]
    stac.put(href, lambda: spoil(TILE.cog(TILE.bands(noise=9)["red"])))
    found = seeker.find(FIELD)
    assert [str(scene.acquired) for scene in found.scenes] == ["2023-11-24"]
    assert words in found.shortfall.detail


def test_a_server_without_ranges_is_not_read_whole(stac, seeker):
    stac.add(TILE, DAY)
    stac.takes_ranges = False
    assert "does not send parts of files" in failure(seeker)


def test_an_item_cannot_name_a_local_file(stac, seeker, tmp_path):
    (tmp_path / "red.tif").write_bytes(TILE.cog(TILE.bands()["red"]))
    stac.add(TILE, DAY)["assets"]["red"]["href"] = (tmp_path / "red.tif").as_uri()
    assert seeker.find(FIELD).shortfall.kind == "unsuitable"


def test_a_next_link_cannot_name_a_local_file(stac, seeker, tmp_path):
    (tmp_path / "page.json").write_bytes(page(features=[stac.add(TILE, DAY)]))
    stac.faults = {"/search": [page({"rel": "next", "href": (tmp_path / "page.json").as_uri()})]}
    assert "could not be searched" in failure(seeker)


@pytest.mark.parametrize("way", ["asset", "redirect", "next"])
def test_a_private_address_is_called_only_if_the_operator_allows_it(stac, other, seeker, way):
    there = other.add(TILE, DAY)["assets"]["red"]["href"]
    item = stac.add(TILE, DAY)
    if way == "asset":
        item["assets"]["red"]["href"] = there
    elif way == "redirect":
        stac.faults = {"B04": [there] * 2}
    else:
        onward = {"rel": "next", "href": f"{other.url}/search", "method": "POST", "merge": True}
        stac.faults = {"/search": [page(onward)] * 2}
    assert "127.0.0.2 is a private address" in failure(seeker)
    assert other.asked == []

    seeker.options["allowed_networks"] = "127.0.0.2/32"
    assert seeker.days(FIELD) == [DAY]
    assert other.asked


def test_an_address_is_checked_again_once_connected(other, seeker, monkeypatch):
    monkeypatch.setattr(web, "_addresses_of", lambda host: {ip_address("127.0.0.1")})
    with web.Web(seeker.settings) as way, pytest.raises(Refusal, match="private address"):
        way.ask("GET", other.url, 10_000)
    assert other.asked == []


def test_what_offline_forbids_is_not_called(stac, other, seeker, monkeypatch):
    seeker.options["allowed_networks"] = "127.0.0.2/32"
    stac.add(TILE, DAY)["assets"] = other.add(TILE, DAY)["assets"]
    kind = type(seeker.settings)
    monkeypatch.setattr(kind, "may_call", lambda _, url: url.startswith(stac.origin))
    assert "offline" in failure(seeker)
    assert other.asked == []


_JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.data(), _JUNK)
def test_a_malformed_item_is_read_or_left_out(data, junk):
    feature = TILE.item(DAY, "http://127.0.0.1/files")
    part = data.draw(st.sampled_from([feature, feature["properties"], feature["assets"]["red"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = junk
    item = read_item(feature, "http://127.0.0.1/")
    assert item is None or all(asset.url.startswith("http") for asset in item.assets.values())
