"""What is over a limit is refused with its cause, in little memory and computing time."""

import json
import socket
import tarfile
from contextlib import closing
from http.client import HTTPResponse
from io import BytesIO

import pytest
import xlsxwriter

from tests.integration.limits import swollen
from tests.integration.limits.processes import capped
from tests.integration.product.farming import add_plot
from tests.integration.product.using import Conversation, ok
from tests.sounds import encoded, silence

GIB = 2**30
BANDS = "blue,green,red,nir,swir16,swir22"
CPU_SECONDS = 60
"""The first request of a kind loads its libraries, and the services may still be compiling."""


@pytest.fixture(scope="module")
def admin(stack):
    with stack.client() as admin:
        yield admin


def far_cell():
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ("date", "product", "pest"))
        sheet.write(1_048_575, 16_383, "stray")
    return file.getvalue()


FILES = [
    ("scenes", "wide.tif", lambda: swollen.sparse_raster(190_000), "2,500,000,000 pixels"),
    ("scenes", "deep.tif", lambda: swollen.sparse_raster(45_000, 6), "16 GB"),
    ("scenes", "a.zip", lambda: swollen.zip_of_spaces("B04.tif", 3000, 6), "unpacks to over"),
    ("scenes", "lying.zip", lambda: swollen.zip_of_spaces("B04.tif", 3000, 1, 9), "damaged"),
    ("scenes", "many.zip", lambda: swollen.zip_of_spaces("B04.tif", 0, 3000), "2,000 files"),
    ("scenes", "a.tar.gz", lambda: swollen.tar_declaring(100 * GIB), "unpacks to over"),
    ("scenes", "pax.tar.gz", lambda: swollen.tar_declaring(7 * GIB, tarfile.XHDTYPE), "damaged"),
    ("regions", "a.kmz", lambda: swollen.zip_of_spaces("doc.kml", 3000), "unpacks to over 256"),
    ("regions", "a.zip", lambda: swollen.zipped_outline(10**7), "2,000,000 vertices"),
    ("regions", "b.kmz", lambda: swollen.zipped_kml(15 * 10**6), "2,000,000 vertices"),
    ("regions", "a.geojson", lambda: f'{{"a":{swollen.nested(10**6)}}}', "recursion depth"),
    ("regions", "a.kml", swollen.laughing_kml, "not plain, valid XML"),
    ("imports", "a.xlsx", lambda: swollen.zip_of_spaces("xl/workbook.xml", 3000), "unpacks to"),
    ("prices", "a.xlsx", lambda: swollen.zip_of_spaces("xl/workbook.xml", 3000), "unpacks to"),
    ("imports", "far.xlsx", far_cell, "too many cells"),
    ("sources", "a.docx", lambda: swollen.zip_of_spaces("word/document.xml", 3000), "20 MiB"),
    ("bills", "a.png", lambda: swollen.png_declaring(12_000), "52,000,000 pixels"),
    ("bills", "b.png", lambda: swollen.png_declaring(2**30), "52,000,000 pixels"),
    ("voice-notes", "a.ogg", lambda: encoded(silence(130), "ogg"), "120"),
]


@pytest.mark.parametrize(
    ("path", "name", "make", "cause"), FILES, ids=[f"{row[0]} {row[1]}" for row in FILES]
)
def test_a_small_file_that_swells_is_refused(stack, admin, path, name, make, cause):
    fields = {
        "scenes": {"acquired": "2020-01-01", "bands": BANDS if name == "deep.tif" else ""},
        "bills": {"plot_id": path == "bills" and add_plot(admin)["id"]},
        "voice-notes": {"language": "en"},
    }
    with capped(stack, 500, CPU_SECONDS):
        response = admin.post(f"/v1/{path}", files={"file": (name, make())}, data=fields.get(path))
    assert response.status_code in (413, 422), response.text
    assert cause in response.json()["detail"]


def _plot(geometry):
    return f'{{"name": "A", "village": "B", "crop": "rice", "geometry": {geometry}}}'


BODIES = [
    ("plots", _plot(swollen.outline(10_002)), "10,000 vertices"),
    ("plots", _plot(f'{{"a": {swollen.nested(150)}}}'), "100 levels"),
    ("plots", _plot(swollen.nested(200_000)), "100 levels"),
    ("regions", f'{{"name": "A", "geometry": {{"a": {swollen.nested(150)}}}}}', "100 levels"),
    ("regions", f"[{'[],' * 10**7}[]]", "3,000,000 vertices"),
    ("regions", swollen.nested(10**6), "recursion limit"),
    ("plots", f'{{"area_acres": {"9" * 100_000}}}', "digits"),
    ("plots", b'{"name": "\xff"}', "not JSON"),
    ("users", json.dumps({"name": "x" * 201, "role": "staff"}), "200 characters"),
    ("speech/script", json.dumps({"text": "x" * 10_001, "language": "en"}), "10000 characters"),
    ("sources", json.dumps({"text": "x " * 475_000, "published_on": "2021-01-01"}), "900,000"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("path", "body", "cause"), BODIES, ids=[f"{n} {row[0]}" for n, row in enumerate(BODIES)]
)
def test_json_that_is_too_deep_or_too_long_is_refused(stack, admin, path, body, cause):
    with capped(stack, 500, CPU_SECONDS):
        headers = {"Content-Type": "application/json"}
        response = admin.post(f"/v1/{path}", content=body, headers=headers)
    assert response.status_code in (413, 422), response.text
    assert cause in response.json()["detail"]


def declaring(admin, path, kind, length):
    """Sends the head of a request alone."""
    url, key = admin.base_url, admin.headers["Authorization"]
    head = f"Host: {url.host}\r\nAuthorization: {key}\r\nContent-Type: {kind}\r\n"
    with socket.create_connection((url.host, url.port), 300) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\n{head}Content-Length: {length}\r\n\r\n".encode())
        with closing(HTTPResponse(line)) as response:
            response.begin()
            return response.status, response.read().decode()


FORM, JSON = "multipart/form-data; boundary=x", "application/json"


@pytest.mark.parametrize(
    ("path", "kind", "limit"),
    [
        ("scenes", FORM, 8 * GIB),
        ("regions", FORM, 2**28),
        ("regions", JSON, 2**25),
        ("models", FORM, GIB + 2**16),
        ("models", JSON, 2**16),
        ("imports", FORM, 2**25),
        ("prices", FORM, 2**25),
        ("sources", FORM, 10 * 2**20 + 2**16),
        ("bills", FORM, 10 * 2**20 + 2**16),
        ("voice-notes", FORM, 2**23),
        ("speech/transcripts", FORM, 2**23),
        ("plots", JSON, 2**19),
        ("treatments", JSON, 2**16),
    ],
)
def test_a_body_that_is_declared_too_large_is_refused_before_it_is_sent(admin, path, kind, limit):
    status, text = declaring(admin, f"/v1/{path}", kind, limit + 1)
    assert (status, f"{limit:,} bytes" in text) == (413, True)


@pytest.mark.parametrize("length", ["-1", "ten", "1, 2", "9" * 5000])
def test_a_length_that_is_no_length_is_refused(admin, length):
    assert declaring(admin, "/v1/plots", JSON, length)[0] == 400


def test_a_body_of_no_declared_length_is_cut_off_at_the_limit(stack, admin):
    with capped(stack, 150, CPU_SECONDS):
        endless = (b" " * 2**20 for _ in range(250))
        response = admin.post("/v1/regions", content=endless, headers={"Content-Type": JSON})
    assert "33,554,432 bytes" in response.json()["detail"]


def test_many_small_files_of_one_upload_are_not_held_in_memory(stack, admin):
    files = [("file", (f"{number}.txt", bytes(2**19))) for number in range(500)]
    with capped(stack, 150, CPU_SECONDS):
        assert admin.post("/v1/scenes", files=files).status_code == 422


def test_the_longest_question_is_answered_and_a_longer_one_is_refused(admin):
    chat = Conversation(admin)
    assert ok(chat.post("where " * 333, wait=600))["status"] != "pending"
    assert "2000 characters" in chat.post("x" * 2001).json()["detail"]
