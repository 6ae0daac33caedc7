import json
import pickle
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import onnx
import pytest
from huggingface_hub import constants

from fieldnote.common.contracts.models import AddModel, HubFolder
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.inference.engine import Job
from fieldnote.inference.intake.models import read_model
from fieldnote.inference.manifest import SHIPPED
from fieldnote.inference.model import Model
from fieldnote.inference.registry import assembled, card_of
from fieldnote.inference.scene import Scene
from tests.own_models import PIXEL_M, SHIPS, harbour, ship_model

COMMIT = "c0ffee" + "0" * 34


@pytest.fixture
def store(tmp_path):
    return ObjectStore(tmp_path / "objects")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "ships"


@pytest.fixture
def add(store, tmp_path):
    settings = Settings(database_url="", nats_url="", objects=tmp_path, offline=True)

    def add(source):
        if isinstance(source, HubFolder):
            return read_model(AddModel(hub=source), store, settings)
        with store.scratch() as scratch:
            files = []
            for file in source.iterdir():
                with file.open("rb") as content:
                    files.append(store.stage(file.name, content, scratch))
            return read_model(AddModel(files=files), store, settings)

    return add


def count_ships(added, store):
    with assembled(added.files, store) as folder:
        model = Model(folder)
    return len(Job(model, Scene.of(harbour(), PIXEL_M, ["red", "green", "blue"])).detect())


def move_weights_out(folder, location="weights.bin"):
    graph = onnx.load(folder / "model.onnx")
    options = {"location": "weights.bin", "size_threshold": 100}
    onnx.save(graph, folder / "model.onnx", save_as_external_data=True, **options)
    for tensor in graph.graph.initializer:
        for entry in tensor.external_data:
            if entry.key == "location":
                entry.value = location
    (folder / "model.onnx").write_bytes(graph.SerializeToString())
    return graph


@pytest.mark.parametrize("output", ["boxes", "segmentation"])
def test_an_added_model_runs_from_the_store_alone(add, store, folder, output):
    (ship_model(folder, output) / "notes.txt").write_text("Not named, so not kept.")
    added = add(folder)
    assert set(added.files) == {"manifest.json", "model.onnx"}
    assert count_ships(added, store) == SHIPS


def test_what_training_writes_can_be_added_beside_the_shipped_model(add):
    shipped, own = card_of(SHIPPED / "landcover", "shipped"), add(SHIPPED / "landcover").card
    assert (own.digest, own.classes) == (shipped.digest, shipped.classes)
    assert own.id != shipped.id


def test_a_manifest_is_read_as_people_write_it(add, folder):
    fields = {"classes": "Cargo_Ship", "synonyms": {"cargo ships": ["Boat", "vessels"]}, "mean": 0}
    manifest = ship_model(folder, bands=["Red", "Green", "Blue"], **fields) / "manifest.json"
    manifest.write_text(manifest.read_text() + "\r\n", "utf-8-sig")
    card = add(folder).card
    assert (card.classes, card.coarsest_m) == (("cargo ships",), 2 * PIXEL_M)
    assert card.synonyms == {"boats": "cargo ships", "vessels": "cargo ships"}


def test_the_digest_follows_what_is_run_and_not_how_it_is_written(add, store, folder):
    move_weights_out(ship_model(folder, weights="weights.bin"))
    first = add(folder)
    assert count_ships(first, store) == SHIPS
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=4, sort_keys=True))
    assert add(folder).card == first.card

    cards = [first.card]
    (folder / "weights.bin").write_bytes(bytes((folder / "weights.bin").stat().st_size))
    cards.append(add(folder).card)
    cards += [add(ship_model(folder, threshold=least)).card for least in (0.8, 0.9)]
    assert len({card.digest for card in cards}) == 4
    assert len({card.id for card in cards}) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"licence": "MIT"}, "licence: there is no such field"),
        ({"resolution_m": "3 m"}, "resolution_m: 0: Input should be a valid number"),
        ({"classes": ["ship", "plane"]}, "`classes`"),
        ({"classes": ["Ship", "ships"]}, "classes has ships twice"),
        ({"classes": ["sh\0ip"]}, "classes: 0"),
        ({"classes": [f"kind {n}" for n in range(251)]}, "classes: .*at most 250"),
        ({"synonyms": {"plane": ["jet"]}}, "synonyms has planes"),
        ({"bands": ["red"]}, "`bands`"),
        ({"bands": ["r", "g", "b"]}, "bands: 0: it must be one of coastal, blue"),
        ({"expected": {"recall": 85}}, "recall in expected"),
        ({"onnx": "best.onnx"}, "onnx: there is no best.onnx"),
        ({"output": "segmentation", "activation": "none"}, "`activation`"),
    ],
)
def test_a_wrong_manifest_is_refused_by_its_field_and_nothing_is_kept(
    add, folder, tmp_path, fields, cause
):
    with pytest.raises(Refusal, match=cause) as refusal:
        add(ship_model(folder, **fields))
    assert (refusal.value.kind, "tmp" in refusal.value.detail) == ("invalid", False)
    assert not list(tmp_path.glob("objects/*/*"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("manifest.json", b'{"name": "ships",\n}', "not JSON.*line 2"),
        ("manifest.json", b"[" * 5000, "not JSON"),
        ("manifest.json", b" " * 70_000, "65,536 bytes"),
        ("model.onnx", pickle.dumps({"weights": [1.0]}), "not a whole ONNX model"),
        ("model.onnx", b"", "not a whole ONNX model"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_not_what_it_is_called_is_refused(add, folder, name, content, cause):
    (ship_model(folder) / name).write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        add(folder)


def test_a_graph_that_only_claims_to_take_any_size_is_refused(add, folder):
    graph = onnx.load(ship_model(folder) / "model.onnx")
    for side in graph.graph.input[0].type.tensor_type.shape.dim[2:]:
        side.dim_param = "side"
    onnx.save(graph, folder / "model.onnx")
    with pytest.raises(Refusal, match="that size fixed") as refusal:
        add(folder)
    assert refusal.value.kind == "invalid"


@pytest.mark.parametrize("location", ["../../../ships/weights.bin", "{folder}/weights.bin", "x"])
@pytest.mark.parametrize("nested", [False, True])
def test_a_graph_can_read_no_file_but_its_weights(add, folder, location, nested):
    ship_model(folder, weights="weights.bin")
    graph = move_weights_out(folder, location.format(folder=folder))
    if nested:
        branch = onnx.helper.make_node("If", ["yes"], ["y"], then_branch=graph.graph)
        outer = onnx.helper.make_model(onnx.helper.make_graph([branch], "outer", [], []))
        (folder / "model.onnx").write_bytes(outer.SerializeToString())
    with pytest.raises(Refusal, match=r"weights: model\.onnx keeps data in"):
        add(folder)


class Hub(BaseHTTPRequestHandler):
    """Answers `/OWNER/NAME/resolve/REVISION/FILE` with the headers that the hub's client reads."""

    def do_HEAD(self):
        _, _, name, _, revision, file = map(unquote, self.path.split("/", 5))
        path = self.server.root / file
        status, code = {
            "ships": (200, None) if path.is_file() else (404, "EntryNotFound"),
            "gated": (401, "GatedRepo"),
            "busy": (503, None),
        }.get(name, (404, "RepoNotFound"))
        if revision not in ("main", "v2", COMMIT):
            status, code = 404, "RevisionNotFound"
        content = path.read_bytes() if status == 200 else b""
        self.send_response(status)
        self.send_header(*("X-Error-Code", code) if code else ("X-Repo-Commit", COMMIT))
        self.send_header("ETag", f'"{sha1(content).hexdigest()}"')
        self.send_header("Content-Length", self.server.sizes.get(file, len(content)))
        self.end_headers()
        if self.command == "GET":
            self.server.sent.append((revision, file))
            self.wfile.write(content)

    def do_GET(self):
        self.do_HEAD()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, folder, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.root, server.sent, server.sizes = tmp_path, [], {}
        (ship_model(folder) / "best.pt").write_bytes(b"a checkpoint")
        url = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        for switch in ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_IMPLICIT_TOKEN"):
            monkeypatch.setattr(constants, switch, True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_only_what_the_manifest_names_is_downloaded_and_from_one_commit(add, hub, folder):
    added = add(HubFolder(repository="port/ships", revision="v2", subfolder="ships"))
    assert hub.sent == [(COMMIT, "ships/manifest.json"), (COMMIT, "ships/model.onnx")]
    assert added.card.hub.revision == COMMIT
    assert added.card.digest == add(folder).card.digest


@pytest.mark.parametrize(
    ("place", "cause", "kind"),
    [
        ({"repository": "port/planes"}, "the hub has no port/planes", "invalid"),
        ({"repository": "port/gated"}, "is gated.*HF_TOKEN", "invalid"),
        ({"repository": "port/ships"}, "no manifest.json", "invalid"),
        ({"repository": "port/ships", "revision": "v9"}, "revision: .* has no v9", "invalid"),
        ({"repository": "port/busy"}, "answered 503", "unavailable"),
    ],
)
def test_what_the_hub_refuses_is_explained(add, hub, place, cause, kind):
    with pytest.raises(Refusal, match=cause) as refusal:
        add(HubFolder(**place))
    assert refusal.value.kind == kind


def test_a_model_that_is_too_large_is_not_downloaded(add, hub):
    hub.sizes["ships/model.onnx"] = 2**31
    with pytest.raises(Refusal, match="1,073,741,824 bytes"):
        add(HubFolder(repository="port/ships", subfolder="ships"))
    assert hub.sent == [(COMMIT, "ships/manifest.json")]


def test_a_hub_that_is_down_is_an_outage(add, hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(Refusal, match="cannot be reached"):
        add(HubFolder(repository="port/ships"))


def test_offline_only_a_hub_on_loopback_is_called(add, hub, monkeypatch):
    # Requests would still go to the stand-in, by the URL template, were the rule to fail.
    monkeypatch.setattr(constants, "ENDPOINT", "https://hub.invalid")
    with pytest.raises(Refusal, match="FIELDNOTE_OFFLINE"):
        add(HubFolder(repository="port/ships", subfolder="ships"))
