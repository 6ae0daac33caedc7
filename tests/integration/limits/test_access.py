"""Every route, as nobody, as its owner and as each other user."""

from types import SimpleNamespace

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http.server import create_app
from fieldnote.gateway.http.web import BUILT
from tests.integration.limits.processes import frozen
from tests.integration.limits.routes import (
    ANYONE,
    CANCELLING,
    FARMER,
    OFFICER,
    OFFICER_OR_ADMIN,
    PLOT,
    ROUTES,
    STAFF,
    VILLAGE,
)
from tests.integration.limits.world import TOPIC
from tests.integration.product.using import Conversation, ok, sql

SEEN_BY = {
    FARMER: ("farmer's conversation", "farmer's turn", "said"),
    OFFICER: ("conversation", "turn", "analysis", "evidence", "table", "memory"),
    OFFICER_OR_ADMIN: ("watch", "schedule"),
    PLOT: (
        *("farmer", "name", "phone", "session", "plot", "treatment", "open treatment", "check"),
        *("note", "purchase", "voice note"),
    ),
    VILLAGE: ("village",),
    STAFF: ("region", "source", "run", "belief", "series", "feed", "decision"),
}
"""Names of the world's ids and words. A scene's id is no secret: a farmer's evidence cites it."""
TRACED = ("/v1/traces", "/v1/dead-letters", "/v1/status")
"""An admin follows anyone's inquiry there by its id, and sees none of its words."""


@pytest.fixture(scope="module")
def callers(world):
    with (
        httpx.Client(base_url=world.stack.url, trust_env=False, timeout=300) as nobody,
        world.stack.client("fn_wrong") as wrong,
    ):
        strangers = {"nobody": nobody, "wrong key": wrong}
        yield {name: strangers.get(name) or getattr(world, name) for name in ANYONE}


def refusal_fault(name, response):
    """Outcomes are saved or rejected one by one, and an unknown owner is a fault of the body."""
    if name in ("nobody", "wrong key"):
        is_refused = response.status_code == 401
    elif response.url.path == "/v1/outcomes":
        is_refused = ok(response)["saved"] == []
    else:
        is_refused = response.status_code in (403, 404) or "no user or enrolled" in response.text
    return None if is_refused else f"{name} got {response.status_code} {response.text[:200]}"


def secrets_in(world, response):
    """Less those that the request itself named."""
    sent = str(response.url) + response.request.read().decode(errors="replace")
    return {
        (name, readers)
        for readers, names in SEEN_BY.items()
        for name in names
        for secret in filter(None, (world.ids.get(name), world.words.get(name)))
        if secret in response.text and secret not in sent
    }


def leaks(world, name, response):
    is_traced = name == "admin" and response.url.path.startswith(TRACED)
    return [
        f"{name} saw the {what}"
        for what, readers in secrets_in(world, response)
        if name not in readers and not (is_traced and what in world.ids)
    ]


def events_by(world, client):
    query = "SELECT count(*) FROM log.events WHERE actor::text = $1"
    return sql(world.stack.database_url, query, client.user["id"])


def test_the_table_has_every_documented_route_and_no_other(stack):
    paths = ok(httpx.get(f"{stack.url}/openapi.json", trust_env=False, timeout=300))["paths"]
    documented = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert documented == set(map(str, ROUTES + CANCELLING))


def test_nothing_undocumented_is_served_but_the_document_and_the_web_apps_files(tmp_path):
    settings = Settings(database_url="unused", nats_url="unused", objects=tmp_path)
    app = create_app(SimpleNamespace(settings=settings))
    served = {
        (method.lower(), route.path)
        for route in iter_route_contexts(app.routes)
        for method in route.methods
    }
    paths = app.openapi()["paths"]
    files = {"/", "/openapi.json", "/assets/{name}", *(f"/{f.name}" for f in BUILT.iterdir())}
    undocumented = served - {(method, path) for path in paths for method in paths[path]}
    assert undocumented <= {(method, path) for method in ("get", "head") for path in files}


def test_each_read_is_granted_to_its_readers_alone_and_shows_nothing_of_others(world, callers):
    faults, shown = [], set()
    for route in (each for each in ROUTES if each.method == "GET"):
        request = route.built(world)
        for name, client in callers.items():
            response = client.request(**request)
            if name in route.may:
                fault = None if response.is_success else f"{name} was refused: {response.text}"
                shown |= {what for what, _ in secrets_in(world, response)}
            else:
                fault = refusal_fault(name, response)
            faults += [f"{route}: {it}" for it in (fault, *leaks(world, name, response)) if it]
    assert not faults, "\n".join(faults)
    # Or the search for leaks could not have found them.
    assert shown == {name for names in SEEN_BY.values() for name in names}


@pytest.mark.parametrize("route", [each for each in ROUTES if each.method != "GET"], ids=str)
def test_a_write_is_refused_to_others_without_a_trace_and_granted_to_its_owner(
    world, callers, route
):
    """Tables change only by events, so a refusal that logged none has changed nothing."""
    request = route.built(world)
    others = {name: client for name, client in callers.items() if name not in route.may}
    world.settle()
    for name, client in others.items():
        before = hasattr(client, "user") and events_by(world, client)
        response = client.request(**request)
        assert not refusal_fault(name, response)
        assert not leaks(world, name, response)
        assert not before or events_by(world, client) == before, name

    # An erasure would wait for Hindsight.
    prefer = {"Prefer": f"wait={600 if route.method == 'POST' else 0}"}
    response = callers[route.may[0]].request(**request, headers=prefer)
    assert response.is_success, response.text
    assert not leaks(world, route.may[0], response)
    assert '"rejected":[{' not in response.text


@pytest.mark.parametrize(
    ("name", "selected"),
    [("neighbour", "plot_id"), ("outsider", "plot_id"), ("outsider", "region_id")],
)
def test_anothers_plot_cannot_be_selected_in_ones_own_conversation(world, name, selected):
    id_ = world.ids["plot" if selected == "plot_id" else "plot's region"]
    assert Conversation(getattr(world, name)).post("Hello", **{selected: id_}).status_code == 404


def test_anothers_note_or_check_cannot_be_reached_through_ones_own_plot(world):
    [plot] = ok(world.neighbour.get("/v1/plots"))["items"]
    own, ids = f"/v1/plots/{plot['id']}", world.ids
    assert world.neighbour.delete(f"{own}/notes/{ids['note']}").status_code == 404
    answered = world.neighbour.put(f"{own}/advice/{ids['check']}", json={"did": "nothing"})
    assert answered.status_code == 404


def test_only_whoever_asked_cancels_a_running_inquiry(world, callers):
    officer, ids, at_once = world.officer, world.ids, {"Prefer": "wait=0"}
    measure = {"analysis": "state", "scene_ids": [ids["scene"]], "threshold": 0.123}
    chat = Conversation(officer)
    with frozen(world.stack, "imagery", "inference"):
        asked = [
            chat.post("How green was it a year ago?", wait=0, region_id=ids["plot's region"]),
            officer.post("/v1/analyses", json=measure, headers=at_once),
            officer.post("/v1/research", json={"topic": TOPIC}, headers=at_once),
        ]

        for route, response in zip(CANCELLING, asked, strict=True):
            path = route.path.format(inquiry_id=ok(response)["id"])
            for name, client in callers.items():
                assert name in route.may or not refusal_fault(name, client.post(path))
            assert ok(officer.post(path))["text"] == "You cancelled this."
