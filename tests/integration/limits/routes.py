"""Who may call each route, and a request to it that its owner is granted."""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter

from tests.integration.limits.world import PLACE, TOPIC, World, photo, unique
from tests.integration.product.farming import days_ago, village_name
from tests.own_models import harbour_file
from tests.sounds import encoded, hiss, silence

# The first of each is the owner, or the least of those who may.
ADMIN = ("admin",)
OFFICER = ("officer",)
FARMER = ("farmer",)
OFFICER_OR_ADMIN = ("officer", "admin")
FARMER_OR_ADMIN = ("farmer", "admin")
VILLAGE_STAFF = ("officer", "colleague", "admin")
STAFF = (*VILLAGE_STAFF, "outsider")
PLOT = ("farmer", *VILLAGE_STAFF)
VILLAGE = (*PLOT, "neighbour")
USERS = (*VILLAGE, "outsider")
ANYONE = ("nobody", "wrong key", *USERS)

TILE = {"z": 14, "x": 11848, "y": 7436}
"""It shows the world's fields."""


@dataclass(frozen=True)
class Route:
    """`given` has the path's parameters, and `params`, `json`, `data` and `files` for httpx.

    A text such as "@plot" stands for that id of the world. A function is called with the world.
    A parameter that is not given is the id of its name: `plot_id` is "@plot".
    """

    method: str
    path: str
    may: tuple[str, ...]
    given: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    def request(self, world):
        names = [name for _, name, _, _ in Formatter().parse(self.path) if name]
        usual = {name: f"@{name.removesuffix('_id')}" for name in names}
        given = _filled(usual | self.given, world)
        return {name: given.pop(name) for name in names}, given

    def built(self, world):
        """The arguments of `Client.request`."""
        in_path, rest = self.request(world)
        return {"method": self.method, "url": self.path.format(**in_path), **rest}


def _filled(value, world):
    match value:
        case Callable():
            return value(world)
        case dict():
            return {name: _filled(part, world) for name, part in value.items()}
        case list():
            return [_filled(part, world) for part in value]
        case str() if value.startswith("@"):
            return world.ids[value[1:]]
    return value


def route(operation, may, **given):
    method, path = operation.split()
    return Route(method, path, may, given)


def _file(name, content):
    return {"file": (name, content)}


def _village(world):
    return world.village


def _name(_):
    return unique("Made")


def _subscription(world):
    key = world.farmer.get("/v1/push/key").json()["public_key"]
    return world.push.subscriber(key).subscription


def _subject_with_prices(world):
    world.new_series("sloe")
    return "sloe"


_SPRAY = {"plot_id": "@plot", "product": "Confidor", "target": "whitefly"}
_OF_PLOT, _OF_VILLAGE = {"plot_id": "@plot"}, {"village_id": "@village"}
_SPOKEN = {"text": "Do not spray.", "language": "en"}
_STATE = {"analysis": "state", "target": "vegetation", "scene_ids": ["@scene"]}
_DIARY = f"date,product,pest\n{days_ago(40)},Ulala,aphid\n"
_THEN = {"topic": TOPIC, "as_of": "2021-03-02"}
_PRICES = _file("prices.csv", "date,price\n2021-02-24,80\n")

PEOPLE = [
    route("GET /healthz", ANYONE),
    route("GET /readyz", ANYONE),
    route("GET /metrics", ANYONE),
    route("GET /emergency.json", ANYONE),
    route("POST /v1/users", ADMIN, json={"name": "Asha", "role": "admin"}),
    route("GET /v1/users", ADMIN),
    route("GET /v1/users/me", USERS),
    route("DELETE /v1/users/{user_id}", ADMIN, user_id=World.new_user),
    route("GET /v1/erasures", ADMIN),
    route("GET /v1/erasures/{user_id}", ADMIN, user_id=World.new_erasure),
    route("GET /v1/users/{user_id}/keys", FARMER_OR_ADMIN, user_id="@farmer"),
    route("POST /v1/users/{user_id}/keys", FARMER_OR_ADMIN, user_id="@farmer", json={}),
    route("DELETE /v1/users/{user_id}/keys", ADMIN, user_id=World.new_user),
    route(
        "DELETE /v1/users/{user_id}/keys/{key_id}",
        FARMER_OR_ADMIN,
        user_id="@farmer",
        key_id=World.new_key,
    ),
    route("GET /v1/users/{user_id}/villages", ADMIN, user_id="@officer"),
    route(
        "PUT /v1/users/{user_id}/villages",
        ADMIN,
        user_id=World.new_user,
        json={"village_ids": ["@village"]},
    ),
    route("POST /v1/invitations", USERS, json={}),
    route("POST /v1/invitations", VILLAGE_STAFF, json={"user_id": World.new_farmer}),
    route("POST /v1/invitations", ADMIN, json={"user_id": World.new_user}),
    route("POST /v1/sessions", USERS, json={"device": "Android"}),
    route("GET /v1/sessions", USERS),
    route("GET /v1/sessions", USERS, params={"user_id": "@farmer"}),
    route("DELETE /v1/sessions/current", USERS),
    route("DELETE /v1/sessions/{session_id}", PLOT, session_id=World.new_session),
    route("GET /v1/push/key", USERS),
    route("PUT /v1/push/subscription", USERS, json=_subscription),
    route("DELETE /v1/push/subscription", USERS),
]

_FARMERS = {"conversation_id": "@farmer's conversation"}
TALK = [
    route("POST /v1/conversations", USERS),
    route("GET /v1/conversations", USERS),
    route("GET /v1/conversations/{conversation_id}", FARMER, **_FARMERS),
    route("GET /v1/conversations/{conversation_id}", OFFICER),
    route("GET /v1/conversations/{conversation_id}/turns", FARMER, **_FARMERS),
    route("GET /v1/conversations/{conversation_id}/turns", OFFICER),
    route("GET /v1/conversations/{conversation_id}/report.html", OFFICER),
    route(
        "POST /v1/conversations/{conversation_id}/turns",
        FARMER,
        json={"text": "When did I last spray?", **_OF_PLOT},
        **_FARMERS,
    ),
    route(
        "POST /v1/conversations/{conversation_id}/turns",
        OFFICER,
        json={"text": "Again", "correction": {"turn_id": "@turn", "dates": [days_ago(13)]}},
    ),
    route("GET /v1/turns/{inquiry_id}", FARMER, inquiry_id="@farmer's turn"),
    route("GET /v1/turns/{inquiry_id}/events", FARMER, inquiry_id="@farmer's turn"),
    route("GET /v1/turns/{inquiry_id}/choices", OFFICER, inquiry_id="@turn"),
    route("GET /v1/memory", USERS),
    route("DELETE /v1/memory/{item_id}", OFFICER, item_id="@memory"),
    route("DELETE /v1/memory", USERS),
    route("POST /v1/speech/script", USERS, json=_SPOKEN),
    route("POST /v1/speech/audio", USERS, json=_SPOKEN),
    route(
        "POST /v1/speech/transcripts",
        PLOT,
        files=_file("a.wav", encoded(silence())),
        data={"language": "en", **_OF_PLOT},
    ),
    route(
        "POST /v1/voice-notes",
        PLOT,
        files=_file("a.wav", encoded(hiss(seed=1))),
        data={"language": "en", **_OF_PLOT},
    ),
    route("GET /v1/voice-notes", USERS, params=_OF_VILLAGE),
    route("GET /v1/voice-notes/{note_id}", PLOT, note_id="@voice note"),
    route("GET /v1/voice-notes/{note_id}/audio.mp3", PLOT, note_id="@voice note"),
    route(
        "PATCH /v1/voice-notes/{note_id}",
        VILLAGE_STAFF,
        note_id="@voice note",
        json={"handled": True},
    ),
]

_PLOTS_REGION = {"region_id": "@plot's region"}
_PRODUCTS = ("features.geojson", "features.gpkg", "features.kml", "table.csv", "raster.tif")
IMAGERY = [
    route(
        "POST /v1/scenes",
        STAFF,
        files=_file("harbour.tif", harbour_file()),
        data={"acquired": "2020-01-01"},
    ),
    route("POST /v1/scenes/find", STAFF, json={"region_id": "@region"}),
    route("POST /v1/file-groups", STAFF, json={"names": ["B04.tif"]}),
    route("GET /v1/scenes", STAFF),
    route("GET /v1/scenes/{scene_id}", STAFF),
    route("GET /v1/scenes/{scene_id}/backdrop", STAFF),
    route(
        "GET /v1/scenes/{scene_id}/tiles/{z}/{x}/{y}.webp",
        STAFF,
        params={"beside": "@earlier scene"},
        **TILE,
    ),
    route("DELETE /v1/scenes/{scene_id}", STAFF, scene_id=World.new_scene),
    route("GET /v1/map", USERS),
    route("GET /v1/map/backdrops", STAFF, params={"region_id": "@region"}),
    route("GET /v1/map/backdrops", VILLAGE_STAFF, params=_PLOTS_REGION),
    route("POST /v1/regions", STAFF, json={"name": _name, "box": [2, 2, 2.01, 2.01]}),
    route("GET /v1/regions", STAFF),
    route("GET /v1/regions", STAFF, params={"parent_id": "@region"}),
    route("GET /v1/regions/outlines.geojson", STAFF),
    route("GET /v1/regions/outlines.geojson", STAFF, params={"parent_id": "@region"}),
    route("GET /v1/regions/{region_id}", STAFF),
    route("GET /v1/regions/{region_id}", VILLAGE_STAFF, **_PLOTS_REGION),
    route("GET /v1/regions/{region_id}/geometry.geojson", VILLAGE_STAFF, **_PLOTS_REGION),
    route("DELETE /v1/regions/{region_id}", STAFF, region_id=World.new_region),
    route("POST /v1/regions/{region_id}/names", STAFF, json={"name": _name}),
    route("POST /v1/regions/{region_id}/parts", STAFF, json={"side": "north"}),
    route(
        "POST /v1/regions/{region_id}/buffers", VILLAGE_STAFF, json={"metres": 50}, **_PLOTS_REGION
    ),
    route(
        "POST /v1/regions/{region_id}/buffers",
        VILLAGE_STAFF,
        json={"metres": 500, "inside_id": "@plot's region"},
    ),
    route("GET /v1/places", STAFF, params={"name": PLACE}),
    route("POST /v1/places/{place_id}/region", STAFF, json={"name": _name}),
    route("POST /v1/models", ADMIN, files=World.model_files),
    route("GET /v1/models", STAFF),
    route("GET /v1/models/{model_id}", STAFF),
    route("DELETE /v1/models/{model_id}", ADMIN, model_id=World.new_model),
    route("POST /v1/analyses", STAFF, json=_STATE | {"region_id": "@region"}),
    route("POST /v1/analyses", VILLAGE_STAFF, json=_STATE | _PLOTS_REGION),
    route(
        "POST /v1/analyses",
        OFFICER,
        json={
            "analysis": "compare",
            "sides": [{"evidence_id": "@evidence"}, {"scene_ids": ["@earlier scene"]}],
        },
    ),
    route("GET /v1/analyses", STAFF),
    route("GET /v1/analyses/{inquiry_id}", OFFICER, inquiry_id="@analysis"),
    route("GET /v1/analyses/{inquiry_id}/events", OFFICER, inquiry_id="@analysis"),
    route("GET /v1/evidence/{evidence_id}", OFFICER),
    route("GET /v1/evidence/{evidence_id}", STAFF, evidence_id="@belief"),
    *(
        route("GET /v1/evidence/{evidence_id}/{product}", OFFICER, product=product)
        for product in (*_PRODUCTS, "picture.png")
    ),
    route("GET /v1/evidence/{evidence_id}/tiles/{z}/{x}/{y}.png", OFFICER, **TILE),
    route("GET /v1/evidence/{evidence_id}/map", OFFICER),
    route("GET /v1/evidence/{evidence_id}/map/features", OFFICER),
    route("GET /v1/evidence/{evidence_id}/table/rows", OFFICER, evidence_id="@table"),
    route("POST /v1/evidence/{evidence_id}/regions", OFFICER, json={"name": _name}),
    route("POST /v1/watches", VILLAGE_STAFF, json=_PLOTS_REGION),
    route("GET /v1/watches", STAFF),
    route("GET /v1/watches/{watch_id}", OFFICER_OR_ADMIN),
    route("POST /v1/watches/{watch_id}/check", OFFICER_OR_ADMIN),
    route("DELETE /v1/watches/{watch_id}", OFFICER_OR_ADMIN, watch_id=World.new_watch),
]

FARMING = [
    route("POST /v1/villages", ("colleague", "admin"), json={"name": lambda _: village_name()}),
    route("GET /v1/villages", USERS),
    route("GET /v1/villages/{village_id}", VILLAGE),
    route("PATCH /v1/villages/{village_id}", VILLAGE_STAFF, json={"aliases": [_name]}),
    route(
        "POST /v1/villages/{village_id}/merge",
        VILLAGE_STAFF,
        village_id=World.new_village,
        json={"into_id": "@village"},
    ),
    route("GET /v1/villages/{village_id}/failures", VILLAGE_STAFF),
    route("GET /v1/failures", STAFF),
    route("GET /v1/failures", VILLAGE_STAFF, params=_OF_VILLAGE),
    route("POST /v1/farmers", VILLAGE_STAFF, json={"name": "Sita", "village": _village}),
    route("GET /v1/farmers", USERS, params=_OF_VILLAGE),
    route("GET /v1/farmers/{farmer_id}", PLOT),
    route("PATCH /v1/farmers/{farmer_id}", PLOT, json={"language": "en"}),
    route("POST /v1/farmers/{farmer_id}/keys", VILLAGE_STAFF, farmer_id=World.new_farmer),
    route(
        "POST /v1/plots",
        PLOT,
        json={"name": _name, "village": _village, "crop": "cotton", "owner_id": "@farmer"},
    ),
    route("GET /v1/plots", USERS),
    route("GET /v1/plots", USERS, params={"id": "@plot", "owner_id": "@farmer", **_OF_VILLAGE}),
    route("GET /v1/plots/{plot_id}", PLOT),
    route("PATCH /v1/plots/{plot_id}", PLOT, json={"sown_on": days_ago(90)}),
    route("DELETE /v1/plots/{plot_id}", PLOT, plot_id=World.new_plot),
    route("PUT /v1/plots/{plot_id}/region", VILLAGE_STAFF),
    route("POST /v1/plots/{plot_id}/seasons", PLOT, plot_id=World.new_plot, json={"crop": "rice"}),
    *(
        route(f"GET /v1/plots/{{plot_id}}/{part}", PLOT)
        for part in ("notes", "timeline", "ledger", "window", "do-not-spray", "choices", "overview")
    ),
    route("POST /v1/plots/{plot_id}/notes", PLOT, json={"text": "Leaves are curling"}),
    route("DELETE /v1/plots/{plot_id}/notes/{note_id}", PLOT, note_id=World.new_note),
    route("PUT /v1/plots/{plot_id}/advice/{check_id}", PLOT, json={"did": "nothing"}),
    route("GET /v1/choices", USERS),
    route("POST /v1/treatments", PLOT, json=_SPRAY | {"applied_on": days_ago(30)}),
    route("GET /v1/treatments", USERS),
    route("GET /v1/treatments", PLOT, params=_OF_PLOT),
    route("GET /v1/treatments/{treatment_id}", PLOT),
    route("PATCH /v1/treatments/{treatment_id}", PLOT, json={"cost": 850}),
    route("DELETE /v1/treatments/{treatment_id}", PLOT, treatment_id=World.new_treatment),
    route("PUT /v1/treatments/{treatment_id}/outcome", PLOT, json={"outcome": "failed"}),
    route("POST /v1/treatments/{treatment_id}/satellite", PLOT),
    route(
        "PUT /v1/outcomes",
        PLOT,
        json={"items": [{"treatment_id": World.new_treatment, "outcome": "failed"}]},
    ),
    route("POST /v1/imports", PLOT, files=_file("diary.csv", _DIARY), data=_OF_PLOT),
    route("GET /v1/diary.{kind}", USERS, kind="csv"),
    route("GET /v1/diary.{kind}", VILLAGE, kind="csv", params=_OF_VILLAGE),
    route("GET /v1/diary.{kind}", PLOT, kind="xlsx", params=_OF_PLOT),
    route("GET /v1/followups", USERS),
    route("GET /v1/followups", PLOT, params=_OF_PLOT),
    route("GET /v1/notices", USERS),
    route("GET /v1/worklist", STAFF),
    route("GET /v1/worklist", STAFF, params=_OF_VILLAGE),
    route("POST /v1/guard/checks", PLOT, json=_SPRAY),
    route("POST /v1/guard/advice", PLOT, json={"target": "whitefly", **_OF_PLOT}),
    route("POST /v1/guard/screenings", PLOT, json={"product": "Actara", **_OF_PLOT}),
    route("GET /v1/guard/checks", PLOT, params=_OF_PLOT),
    route("GET /v1/guard/checks/{check_id}", PLOT),
    route("GET /v1/guard/checks/{check_id}/card", PLOT),
    route("POST /v1/bills", PLOT, files=_file("bill.jpg", photo()), data=_OF_PLOT),
    route(
        "POST /v1/purchases",
        PLOT,
        json={"product": "Actara", "bought_on": days_ago(1), "again": True, **_OF_PLOT},
    ),
    route("GET /v1/purchases", PLOT, params=_OF_PLOT),
    route("GET /v1/purchases/{purchase_id}", PLOT),
    route("GET /v1/purchases/{purchase_id}/photo.jpg", PLOT),
    route("DELETE /v1/purchases/{purchase_id}", PLOT, purchase_id=World.new_purchase),
]

MARKETS = [
    route(
        "POST /v1/sources",
        STAFF,
        json={"title": "Frost", "text": "Sloe prices rose 5%.", "published_on": "2021-01-05"},
    ),
    route("GET /v1/sources", STAFF),
    route("GET /v1/sources/{source_id}", STAFF),
    route("DELETE /v1/sources/{source_id}", STAFF, source_id=World.new_source),
    route("GET /v1/signals", STAFF, params=_THEN),
    route("POST /v1/feeds", STAFF, json={"url": World.feed_url}),
    route("GET /v1/feeds", STAFF),
    route("GET /v1/feeds/{feed_id}", STAFF),
    route("DELETE /v1/feeds/{feed_id}", STAFF, feed_id=World.new_feed),
    route("POST /v1/research", STAFF, json=_THEN | {"stored_only": True}),
    route("GET /v1/research", STAFF),
    route("GET /v1/research/{inquiry_id}", STAFF, inquiry_id="@run"),
    route("GET /v1/research/{inquiry_id}/events", STAFF, inquiry_id="@run"),
    route("GET /v1/research/{run_id}/report.md", STAFF),
    route("GET /v1/beliefs", STAFF, params=_THEN),
    route("GET /v1/beliefs/changes", STAFF),
    route("GET /v1/beliefs/{belief_id}", STAFF),
    route("GET /v1/beliefs/{belief_id}/prices", STAFF),
    route("GET /v1/track-record", STAFF),
    route("POST /v1/prices", STAFF, files=_PRICES, data={"subject": "damson"}),
    route("GET /v1/prices", STAFF),
    route("GET /v1/prices/{series_id}", STAFF),
    route("DELETE /v1/prices/{series_id}", STAFF, series_id=World.new_series),
    route("DELETE /v1/prices", STAFF, params={"subject": _subject_with_prices}),
    route("POST /v1/decisions", STAFF, json={"belief_id": "@belief", "note": "Sold"}),
    route("GET /v1/decisions", STAFF, params={"belief_id": "@belief"}),
    route("DELETE /v1/decisions/{decision_id}", OFFICER_OR_ADMIN, decision_id=World.new_decision),
    route("POST /v1/schedules", STAFF, json={"topic": "sloe prices"}),
    route("GET /v1/schedules", STAFF),
    route("GET /v1/schedules/{schedule_id}", OFFICER_OR_ADMIN),
    route("DELETE /v1/schedules/{schedule_id}", OFFICER_OR_ADMIN, schedule_id=World.new_schedule),
]

OPERATING = [
    route("GET /v1/status", ADMIN),
    route("GET /v1/traces", ADMIN),
    route("GET /v1/traces/{inquiry_id}", ADMIN, inquiry_id="@farmer's turn"),
    route("GET /v1/dead-letters", ADMIN),
    route("POST /v1/dead-letters/{letter_id}/retry", ADMIN, letter_id=World.new_dead_letter),
    route("DELETE /v1/dead-letters/{letter_id}", ADMIN, letter_id=World.new_dead_letter),
    route("POST /v1/dead-letters/retry", ADMIN),
    route("DELETE /v1/dead-letters", ADMIN),
    route("POST /v1/memory/rebuild", ADMIN),
    route("GET /v1/memory/rebuild", ADMIN),
]

CANCELLING = [
    route("POST /v1/turns/{inquiry_id}/cancel", OFFICER, inquiry_id="@turn"),
    route("POST /v1/analyses/{inquiry_id}/cancel", OFFICER, inquiry_id="@analysis"),
    route("POST /v1/research/{inquiry_id}/cancel", OFFICER, inquiry_id="@run"),
]
"""Walked apart, as the owner succeeds only while the inquiry runs."""

ROUTES = [*PEOPLE, *TALK, *IMAGERY, *FARMING, *MARKETS, *OPERATING]
