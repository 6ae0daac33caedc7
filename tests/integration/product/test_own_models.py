import json

import pytest

from tests.integration.product.using import analyse, new_user, ok, sql
from tests.integration.stack import wait_for
from tests.own_models import SHIPS, harbour_file, parts_of, ship_model

PORT = "Porto Vela"


@pytest.fixture(scope="module")
def harbour(stack):
    """The id of a scene of ships, which the region `PORT` covers."""
    with stack.client() as admin:
        fields = {"acquired": "2024-05-02", "bands": "red,green,blue"}
        scene = ok(admin.post("/v1/scenes", files={"file": harbour_file()}, data=fields))
        region = ok(admin.post("/v1/regions", json={"name": PORT, "box": scene["bounds"]}))
        yield scene["id"]
        admin.delete(f"/v1/scenes/{scene['id']}")
        admin.delete(f"/v1/regions/{region['id']}")


@pytest.fixture
def admin(stack):
    with stack.client() as admin:
        yield admin
        for model in added(admin):
            admin.delete(f"/v1/models/{model['id']}")


def added(client):
    return [m for m in ok(client.get("/v1/models"))["items"] if m["origin"] == "added"]


@pytest.mark.parametrize(("output", "word"), [("boxes", "ships"), ("segmentation", "boats")])
def test_a_model_added_from_a_folder_answers_in_conversation(
    stack, admin, harbour, chat, tmp_path, output, word
):
    folder = ship_model(tmp_path, output, synonyms={"ship": ["boat"]})
    adding = stack.run("models", "add", folder, "--json")
    assert adding.returncode == 0, adding.stderr
    assert json.loads(adding.stdout)["classes"] == ["ships"]

    turn = chat.say(f"How many {word} are in {PORT}?")
    assert turn["status"] == "answered", turn["text"]
    assert turn["evidence"][0]["measures"]["count"] == SHIPS
    assert f"{SHIPS} ships" in turn["text"]


def test_a_target_is_found_however_it_is_written(admin, harbour, tmp_path):
    fields = {"classes": ["Cargo_Ship"], "synonyms": {"cargo ship": "freighter"}}
    ok(admin.post("/v1/models", files=parts_of(ship_model(tmp_path, **fields))))
    found = [
        ok(analyse(admin, [harbour], "detect", target=target))["evidence"]
        for target in ("cargo ships", "CARGO-SHIP", "Freighters")
    ]
    assert {(each["id"], each["measures"]["count"]) for each in found} == {(found[0]["id"], SHIPS)}


def test_a_name_added_again_replaces_the_model_and_its_results(admin, harbour, tmp_path):
    counts = []
    for least_m2 in (0, 10_000, 0):
        files = parts_of(ship_model(tmp_path, min_area_m2=least_m2))
        model = ok(admin.post("/v1/models", files=files))
        assert added(admin) == [model]
        found = ok(analyse(admin, [harbour], "detect", target="ships"))["evidence"]
        counts.append(found["measures"]["count"])
    assert counts == [SHIPS, 0, SHIPS]


def test_removal_spoils_neither_a_running_job_nor_its_evidence(
    stack, admin, harbour, paused, tmp_path
):
    files = parts_of(ship_model(tmp_path, threshold=0.91))
    model = ok(admin.post("/v1/models", files=files))
    body = {"analysis": "detect", "target": "ships", "scene_ids": [harbour]}
    with paused("imagery"):
        pending = admin.post("/v1/analyses", json=body, headers={"Prefer": "wait=0"})
        planned = "SELECT 1 FROM log.events WHERE type = 'step.planned' AND correlation_id = $1"
        wait_for(lambda: sql(stack.database_url, planned, ok(pending)["id"]))
        assert stack.run("models", "remove", "Ships").stdout == "Removed ships\n"
    evidence = wait_for(lambda: ok(admin.get(pending.headers["location"]))["evidence"])

    assert (
        len(ok(admin.get(f"/v1/evidence/{evidence['id']}/features.geojson"))["features"]) == SHIPS
    )
    assert admin.get(f"/v1/models/{model['id']}").status_code == 404
    assert ok(analyse(admin, [harbour], "detect", target="ships"))["status"] == "unsupported"


def test_a_repeated_request_adds_nothing(admin, tmp_path):
    def post(**fields):
        files = parts_of(ship_model(tmp_path, **fields))
        return admin.post("/v1/models", files=files, headers={"Idempotency-Key": "first model"})

    first = ok(post())
    admin.delete(f"/v1/models/{first['id']}")
    assert (ok(post()), added(admin)) == (first, [])
    assert post(threshold=0.8).status_code == 422


def test_staff_list_every_model_in_pages_and_only_an_admin_changes_them(stack, admin, tmp_path):
    files = parts_of(ship_model(tmp_path))
    model = ok(admin.post("/v1/models", files=files))
    with new_user(stack) as staff, new_user(stack, "farmer") as farmer:
        first = ok(staff.get("/v1/models", params={"limit": 3}))
        rest = ok(staff.get("/v1/models", params={"cursor": first["next"]}))
        refused = [
            staff.post("/v1/models", files=files),
            staff.delete(f"/v1/models/{model['id']}"),
            farmer.get("/v1/models"),
        ]
    listed = first["items"] + rest["items"]
    assert listed == json.loads(stack.run("models", "list", "--json").stdout)
    assert listed[-1] == model
    assert {response.status_code for response in refused} == {403}
    trees = next(each for each in listed if each["name"] == "trees")
    assert admin.delete(f"/v1/models/{trees['id']}").status_code == 409


def test_the_command_says_why_a_model_is_not_added(stack, tmp_path):
    ship_model(tmp_path / "models/ships", colour="grey")
    for source, cause in [
        ("models/ships", "colour: there is no such field"),
        ("models/shps", "There is no folder models/shps"),
        ("port/ships", "FIELDNOTE_OFFLINE"),
    ]:
        refused = stack.run("models", "add", source, cwd=tmp_path)
        assert (refused.returncode, cause in refused.stderr) == (1, True), refused.stderr
