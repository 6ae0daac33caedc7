"""An upload can make nothing read another file or a URL, nor use resources without bound."""

import json
import select
import socket
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest
import rasterio
from shapely import box

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake import regions
from tests.unit.imagery.intake.making import (
    GRID,
    NIR,
    RED,
    image,
    jp2,
    red_and_nir,
    tarred,
    write_vector,
    zipped,
)


class Listener:
    """A loopback port of our own, which notes whether anything called."""

    def __init__(self, server):
        self._server = server
        self.url = f"http://127.0.0.1:{server.getsockname()[1]}/x.tif"

    @property
    def was_called(self):
        return bool(select.select([self._server], [], [], 0)[0])


@pytest.fixture
def listener(monkeypatch):
    monkeypatch.setenv("GDAL_HTTP_TIMEOUT", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield Listener(server)


def vrt(source):
    return f"""<VRTDataset rasterXSize="50" rasterYSize="40"><SRS>EPSG:32633</SRS>
        <GeoTransform>500000,10,0,5000000,0,-10</GeoTransform>
        <VRTRasterBand dataType="UInt16" band="1"><SimpleSource>
        <SourceFilename>{source}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"""


def with_overview_file(url):
    return red_and_nir(tags={"OVERVIEWS": {"OVERVIEW_FILE": f"/vsicurl/{url}"}})


def test_unguarded_gdal_does_call_the_listener(listener, tmp_path):
    (tmp_path / "a.tif").write_bytes(with_overview_file(listener.url))
    with rasterio.open(tmp_path / "a.tif", driver="GTiff") as file:
        file.overviews(1)
    assert listener.was_called


def test_a_tiff_that_names_an_overview_file_is_refused(add_scene, listener):
    with pytest.raises(Refusal, match="refers to another file"):
        add_scene({"2020.tif": with_overview_file(listener.url)})
    assert not listener.was_called


@pytest.mark.parametrize("disguise", ["", "II*\0"])
def test_a_vrt_under_a_tiffs_name_is_refused(add_scene, listener, tmp_path, disguise):
    (tmp_path / "private.tif").write_bytes(image(RED))
    for source in (tmp_path / "private.tif", f"/vsicurl/{listener.url}"):
        with pytest.raises(Refusal, match=r"not a GeoTIFF|cannot be read"):
            add_scene({"2020_red.tif": disguise + vrt(source)})
    assert not listener.was_called


def test_sidecars_and_names_are_never_opened(add_scene, pixels, listener):
    remote = f"/vsicurl/{listener.url}"
    sidecars = {f"{remote}{suffix}": vrt(remote) for suffix in (".ovr", ".msk", ".aux.xml")}
    files = {remote: red_and_nir(), **sidecars}
    for upload in (files, {"all.zip": zipped(files)}):
        assert np.array_equal(pixels(add_scene(upload, acquired="2020"), "red"), RED)
    assert not listener.was_called


def test_a_sidecars_crs_cannot_be_a_link(add_scene, listener):
    aux = f"<PAMDataset><SRS>{listener.url}</SRS></PAMDataset>"
    with pytest.raises(Refusal, match="not a known one"):
        add_scene({"2020.tif": red_and_nir(crs=None), "2020.tif.aux.xml": aux})
    assert not listener.was_called


def test_a_jp2_cannot_fetch_its_crs(add_scene, listener):
    content, urn = jp2(RED, geojp2=False), b"urn:ogc:def:crs:EPSG::32633"
    # The same length keeps the file's boxes intact.
    url = listener.url.encode().ljust(len(urn), b"f")[: len(urn)]
    assert urn in content
    with pytest.raises(Refusal, match="no CRS"):
        add_scene({"2020_red.jp2": content.replace(urn, url)})
    assert not listener.was_called


def test_an_archive_neither_follows_links_nor_writes_outside(add_scene, tmp_path):
    (tmp_path / "private.tif").write_bytes(image(NIR))
    climbing = {"../../../2020_red.tif": image(RED)}
    archive = tarred(climbing, links={"2020_nir.tif": tmp_path / "private.tif"})
    assert [band.name for band in add_scene({"a.tgz": archive}).bands] == ["red"]
    assert not list(tmp_path.rglob("2020_red.tif"))


def test_xml_entities_are_refused(add_scene, add_region, listener):
    declaration = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{listener.url}">]>'
    with pytest.raises(Refusal, match="not plain, valid XML"):
        add_scene({"2020.tif": red_and_nir(), "a.xml": f"{declaration}<espa_metadata>&e;"})
    with pytest.raises(Refusal, match="not plain, valid XML"):
        add_region({"a.kml": f"{declaration}<kml>&e;</kml>"})
    assert not listener.was_called


@pytest.mark.parametrize("name", ["a.geojson", "a.kml", "a.gpkg", "a.shp", "a.vrt", "a.gml"])
def test_a_region_file_cannot_link_elsewhere(add_region, listener, name):
    url = listener.url
    linked_crs = {"crs": {"type": "link", "properties": {"href": url, "type": "proj4"}}}
    for content in (
        f"<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>/vsicurl/{url}</SrcDataSource>"
        "</OGRVRTLayer></OGRVRTDataSource>",
        f"<kml><NetworkLink><Link><href>{url}</href></Link></NetworkLink></kml>",
        f"<FeatureCollection xmlns:gml='http://www.opengis.net/gml' schemaLocation='a {url}'/>",
        json.dumps(box(0, 0, 1, 1).__geo_interface__ | linked_crs),
    ):
        with pytest.raises(Refusal):
            add_region({name: content})
    assert not listener.was_called


@pytest.mark.parametrize(
    ("kind", "statement"),
    [
        ("table", "CREATE VIRTUAL TABLE other USING VirtualOGR('/vsicurl/{url}')"),
        (
            "view",
            "CREATE VIEW other AS SELECT ogr_geocode('a', 'QUERY_TEMPLATE={url}')",
        ),
    ],
)
def test_a_geopackage_with_computed_tables_is_refused(
    add_region, listener, tmp_path, kind, statement
):
    path = tmp_path / "a.gpkg"
    write_vector(path, box(0, 0, 1, 1), "EPSG:4326")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA writable_schema = ON")
        row = (kind, statement.format(url=listener.url))
        database.execute("INSERT INTO sqlite_master VALUES (?, 'other', 'other', 0, ?)", row)
    with pytest.raises(Refusal, match="view or virtual table"):
        add_region({"a.gpkg": path.read_bytes()})
    assert not listener.was_called


@pytest.mark.parametrize("crs", ["+init={}:1", "+proj=longlat +ellps=GRS80 +nadgrids=@null,{}"])
def test_a_crs_cannot_name_a_file(add_region, tmp_path, crs):
    with pytest.raises(Refusal, match="refers to another file"):
        add_region(box=(0, 0, 1, 1), crs=crs.format(tmp_path / "private"))


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ({"width": 60_000, "height": 60_000, "count": 1}, "pixels"),
        ({"width": 9, "height": 9, "count": 65}, "65 bands"),
        ({"width": 40_000, "height": 40_000, "count": 12}, "GB of pixels"),
    ],
)
def test_a_small_file_that_claims_a_huge_raster_is_refused(add_scene, tmp_path, size, cause):
    layout = {"tiled": True, "sparse_ok": True, "crs": "EPSG:32633", "transform": GRID}
    rasterio.open(tmp_path / "a.tif", "w", dtype="uint16", **size, **layout).close()
    with pytest.raises(Refusal, match=cause) as refused:
        add_scene({"2020.tif": (tmp_path / "a.tif").read_bytes()})
    assert refused.value.kind == "too_large"


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_that_expands_too_far_is_refused(add_region, monkeypatch, pack):
    monkeypatch.setattr(regions, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        add_region({"a": pack({"a.kml": bytes(2**21)})})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({str(n): b"" for n in range(2001)}), "more than 2,000 files"),
        (lambda: zipped({"a.tif": b"a"}, zipfile.ZIP_BZIP2), "rare compression"),
        (lambda: zipped({"a.tif": image(RED)})[:-30], "damaged"),
        (lambda: tarred({"a" * 2**23: b""}), "damaged"),
    ],
)
def test_an_archive_that_cannot_be_unpacked_safely_is_refused(add_scene, make, cause):
    with pytest.raises(Refusal, match=cause):
        add_scene({"a.zip": make()})


def test_oversized_metadata_is_refused(add_scene):
    with pytest.raises(Refusal, match="limit of 8 MB"):
        add_scene({"2020.tif": red_and_nir(), "a.xml": "<espa_metadata>" + " " * 2**23})
