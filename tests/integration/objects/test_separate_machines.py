"""Services that share only a bucket, and keep no copy that they are not using."""

import io
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from benchmarks import bill_photos, pictures
from fieldnote.cli.stack.processes import answers
from fieldnote.common.runtime.objects import permanent_key
from tests.integration.inference.cluster import Cluster
from tests.integration.objects.stores import opened
from tests.integration.product import sheets
from tests.integration.product.farming import add_plot, check, days_ago
from tests.integration.product.purchasing import buy, send_photo, story_bill
from tests.integration.product.using import FOREST, SAMPLE, analyse, ok, upload
from tests.integration.servers import NatsServer, blocking
from tests.integration.stack import FIELDNOTE, isolated_environment, wait_for
from tests.own_models import SHIPS, harbour_file, parts_of, ship_model
from tests.unit.imagery.showing import tile_place
from tests.unit.imagery.town import HOUSES, town

MACHINES = (
    ["gateway", "router", "explainer", "guard"],
    ["plots", "analyst"],
    ["imagery"],
    ["inference"],
)


@pytest.fixture(scope="module")
def variables(s3):
    return s3.new_prefix()


@pytest.fixture(scope="module")
def nats(tmp_path_factory):
    server = NatsServer(tmp_path_factory.mktemp("nats"))
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, variables, postgres_server, nats):
    folder, database_url = tmp_path_factory.mktemp("machines"), postgres_server.new_database()
    chosen = {"FIELDNOTE_S3_CACHE_BYTES": "0", "FIELDNOTE_LEASE_S": "60"}
    cluster = Cluster(folder, database_url, nats.url, **variables | chosen)
    try:
        cluster.serve(*MACHINES)
        wait_for(lambda: blocking(answers(f"{cluster.url}/healthz")), 300)
        yield cluster
    finally:
        cluster.kill()


@pytest.fixture
def admin(cluster):
    with cluster.client() as client:
        yield client


@pytest.fixture
def store(tmp_path, variables):
    return opened(tmp_path / "own", variables)


def content(client, path):
    response = client.get(path)
    assert response.is_success, response.text
    return response.content


def test_a_change_is_measured_drawn_and_exported(admin, store):
    scenes = [ok(upload(admin, day)) for day in ("2018-07-01", "2019-07-01")]
    outline = {"file": ("forest.geojson", (SAMPLE / "region.geojson").read_bytes())}
    region = ok(admin.post("/v1/regions", files=outline, data={"name": FOREST}))
    assert len(ok(admin.get("/v1/regions/outlines.geojson"))["features"]) == 1

    answer = ok(analyse(admin, [scene["id"] for scene in scenes], region_id=region["id"]))
    links = answer["evidence"]["links"]
    for name, link in links.items():
        assert name == "tiles" or content(admin, link)
    patches = ok(admin.get(links["features"]))["features"]
    x, y = tile_place(*(patches[0]["properties"][each] for each in ("longitude", "latitude")), 15)
    tile = content(admin, links["tiles"].format(z=15, x=int(x), y=int(y)))
    assert Image.open(io.BytesIO(tile)).getbbox()
    assert list(store.keys("scratch")) == []


def test_a_detection_passes_between_imagery_and_inference_and_leaves_no_work(admin, store):
    scene = pictures.upload(admin, town(HOUSES[:-1]).transpose(2, 0, 1), 0.3)
    assert pictures.analyse(admin, "detect", "buildings", scene).evidence["measures"]["count"] == 3
    assert list(store.keys("cache"))
    wait_for(lambda: not store.inquiries_at_work(), 120)


def test_an_uploaded_model_is_run(admin, tmp_path):
    ok(admin.post("/v1/models", files=parts_of(ship_model(tmp_path))))
    fields = {"acquired": "2024-05-02", "bands": "red,green,blue"}
    scene = ok(admin.post("/v1/scenes", files={"file": harbour_file()}, data=fields))
    found = ok(analyse(admin, [scene["id"]], "detect", target="ships"))
    assert found["evidence"]["measures"]["count"] == SHIPS


def test_a_bill_is_read_and_its_photo_served_until_it_is_removed(admin, store):
    bill_photos.printed(story_bill()).save(photo := io.BytesIO(), "JPEG")
    draft = ok(send_photo(admin, plot := add_plot(admin), photo.getvalue()))
    assert [line["price"] for line in draft["lines"]] == [944, 767, 1260]
    link = ok(buy(admin, plot, photo=draft["photo"]))["photo_url"]
    key = permanent_key(draft["photo"])
    assert content(admin, link) == store.read(key)
    store.remove(key)
    assert admin.get(link).status_code == 404


def test_sheets_and_articles_are_imported(admin):
    diary = f"plot,date,product,pest\nNorth,{days_ago(3)},Confidor,whitefly"
    village = add_plot(admin, name="North")["village"]
    report = ok(sheets.send(admin, diary, village=village))
    assert (report["rows"], report["rejected"]) == (1, 0)
    note = {"file": ("note.txt", b"Cotton prices rose sharply in Warangal as arrivals fell.")}
    assert ok(admin.post("/v1/sources", files=note, data={"title": "Cotton"}))["title"] == "Cotton"


def test_a_stalled_bucket_refuses_uploads_and_stops_no_guard_check(admin, s3, cluster):
    plot = add_plot(admin)
    with ThreadPoolExecutor() as thread, s3.stalled():
        sending = thread.submit(upload, admin, "2019-07-16")
        assert check(admin, plot)["verdict"] == "allow"
        refusal = sending.result()
    assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
    assert "object store" in refusal.json()["detail"]
    ok(upload(admin, "2019-07-16"))

    logs = "".join(log.read_text() for log in cluster.folder.glob("*.log"))
    assert "the object store failed" in logs
    assert s3.secret not in logs
    assert s3.key_id not in logs


@pytest.mark.parametrize("command", [("up", "--port", "0"), ("serve", "guard")])
def test_a_wrong_secret_stops_the_start(cluster, nats, variables, tmp_path, command):
    environment = isolated_environment(
        FIELDNOTE_HOME=str(tmp_path),
        FIELDNOTE_OBJECTS=str(tmp_path),
        FIELDNOTE_DATABASE_URL=cluster.database_url,
        FIELDNOTE_NATS_URL=nats.url,
        **variables | {"FIELDNOTE_S3_SECRET": "mistyped"},
    )
    options = {"env": environment, "capture_output": True, "text": True, "timeout": 300}
    ended = subprocess.run([*FIELDNOTE, *command], **options)
    assert ended.returncode == 1
    assert "Check FIELDNOTE_S3_KEY_ID and FIELDNOTE_S3_SECRET" in ended.stderr
    assert "Traceback" not in ended.stderr
    assert "mistyped" not in ended.stderr
