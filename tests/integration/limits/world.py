"""Six users, and one of everything that the API can name."""

import json
from contextlib import ExitStack
from io import BytesIO
from uuid import uuid4

from PIL import Image
from shapely import box
from shapely.geometry import mapping

from tests.integration.market.markets import Desk
from tests.integration.product import fields
from tests.integration.product.farming import add_plot, check, days_ago, limit, spray, village_name
from tests.integration.product.purchasing import buy, send_photo
from tests.integration.product.pushing import subscribe
from tests.integration.product.signing_in import invite, sign_in
from tests.integration.product.using import Conversation, analyse, new_user, ok, sql
from tests.integration.product.voices import post_sound
from tests.integration.stack import wait_for
from tests.own_models import harbour_file, parts_of, ship_model
from tests.sounds import encoded, hiss

PLACE = "Vetapalem"
TOPIC = "quince prices"


def unique(word):
    return f"{word} {uuid4().hex[:8]}"


def photo():
    Image.new("RGB", (64, 64), "white").save(file := BytesIO(), "JPEG")
    return file.getvalue()


class World:
    """`ids` holds what all tests read. A `new_` method makes another, which one may destroy.

    The farmer and the neighbour farm in the officer's village, and the outsider is posted to
    another. The colleague is staff in every village.
    """

    def __init__(self, stack, folder, site, push):
        self.stack, self.folder, self.site, self.push = stack, folder, site, push
        self.ids, self.words, self._open = {}, {}, ExitStack()

    def __enter__(self):
        self._add_people()
        self._add_record()
        self._add_imagery()
        self._add_markets()
        self.settle()
        return self

    def __exit__(self, *_):
        self._open.close()

    def settle(self):
        """Until nothing is at work. A push waits for ever, as its service is not trusted."""
        owed = """SELECT 1 FROM log.deliveries d JOIN log.events e ON e.id = d.event_id
            WHERE e.type <> 'push.queued' AND d.service <> 'memory'"""
        wait_for(lambda: not sql(self.stack.database_url, owed), 600)

    def _add_people(self):
        join, ids = self._open.enter_context, self.ids
        self.admin = self._open.enter_context(self.stack.client())
        self.admin.user = ok(self.admin.get("/v1/users/me"))
        self.officer, self.colleague, self.outsider = (self._user("staff") for _ in range(3))
        self.neighbour, self.village = self._user("farmer"), village_name()
        ids["village"] = ok(self.admin.post("/v1/villages", json={"name": self.village}))["id"]
        limit(self.stack, self.officer, [ids["village"]])
        limit(self.stack, self.outsider, [self.new_village(served=False)])

        self.words |= {"name": unique("Lakshmi"), "phone": f"9{str(uuid4().int)[-9:]}"}
        ids["farmer"] = self.new_farmer(name=self.words["name"], phone=self.words["phone"])
        farmer = ok(self.officer.post(f"/v1/farmers/{ids['farmer']}/keys"))
        self.farmer = join(self.stack.client(farmer["key"]))
        self.farmer.user = farmer
        ids |= {"officer": self.officer.user["id"], "session": self.new_session()}
        ids["key"] = self.new_key()

    def _user(self, role):
        client = new_user(self.stack, role)
        self._open.callback(client.close)
        return client

    def _add_record(self):
        ids, words = self.ids, self.words
        words |= {"plot": unique("Hillside"), "note": unique("Whitefly"), "said": unique("Hello")}
        self.plot = add_plot(
            self.farmer, self.village, name=words["plot"], geometry=fields.outline(0)
        )
        add_plot(self.neighbour, self.village)
        ids["plot"] = self.plot["id"]
        ids["treatment"] = spray(self.farmer, self.plot, ago=10, outcome="failed")["id"]
        ids["open treatment"] = spray(self.farmer, self.plot, "flonicamid", ago=9)["id"]
        ids["check"] = check(self.farmer, self.plot)["id"]
        ids["note"] = self.new_note(words["note"])
        digest = ok(send_photo(self.farmer, self.plot, photo()))["photo"]
        ids["purchase"] = ok(buy(self.farmer, self.plot, photo=digest))["id"]
        sound = encoded(hiss())
        note = post_sound(self.farmer, "/v1/voice-notes", sound, plot_id=ids["plot"])
        ids["voice note"] = ok(note)["id"]
        turn = Conversation(self.farmer).say(words["said"], wait=600)
        ids |= {"farmer's conversation": turn["conversation_id"], "farmer's turn": turn["id"]}
        subscribe(self.neighbour, self.push)

    def _add_imagery(self):
        ids, officer = self.ids, self.officer
        ids["earlier scene"], _, _, ids["scene"] = fields.add_scenes(self.admin)
        self.words["region"] = name = unique("Rimu")
        stands = [
            {"type": "Feature", "properties": {}, "geometry": fields.outline(place)}
            for place in (1, 2)
        ]
        file = json.dumps({"type": "FeatureCollection", "features": stands})
        added = officer.post("/v1/regions", files={"file": (f"{name}.geojson", file)})
        ids["region"] = ok(added)["id"]
        ids["plot's region"] = ok(officer.put(f"/v1/plots/{ids['plot']}/region"))["id"]
        ids["place"] = ok(officer.get("/v1/places", params={"name": PLACE}))["items"][0]["id"]
        ids["model"] = ok(officer.get("/v1/models"))["items"][0]["id"]

        turn = Conversation(officer).say("How green is it?", wait=600, region_id=ids["region"])
        assert turn["status"] == "answered", turn["text"]
        ids |= {"conversation": turn["conversation_id"], "turn": turn["id"]}
        ids["evidence"] = turn["evidence"][0]["id"]
        table = ok(analyse(officer, [ids["scene"]], "state", region_id=ids["region"], by_zone=True))
        ids |= {"analysis": table["id"], "table": table["evidence"]["id"]}
        ids["memory"] = wait_for(lambda: ok(officer.get("/v1/memory"))["items"], 300)[0]["id"]
        ids["watch"] = self.new_watch(ids["region"])

    def _add_markets(self):
        ids, desk = self.ids, Desk(self.officer)
        ids["source"] = desk.rise("quince", "2021-03-01")["id"]
        ids["run"] = desk.research(TOPIC, wait=600, as_of="2021-03-02", stored_only=True)["id"]
        ids["belief"] = desk.beliefs(TOPIC, as_of="2021-03-02")[0]["id"]
        ids |= {"series": self.new_series("quince"), "feed": self.new_feed()}
        ids |= {"decision": self.new_decision(), "schedule": self.new_schedule(TOPIC)}

    def new_user(self):
        return self._user("staff").user["id"]

    def new_erasure(self):
        user = self.new_user()
        self.admin.delete(f"/v1/users/{user}", headers={"Prefer": "wait=0"}).raise_for_status()
        return user

    def new_key(self):
        return ok(self.farmer.post(f"/v1/users/{self.ids['farmer']}/keys"))["id"]

    def new_village(self, *, served=True):
        village = ok(self.admin.post("/v1/villages", json={"name": village_name()}))["id"]
        if served:
            limit(self.stack, self.officer, [self.ids["village"], village])
        return village

    def new_farmer(self, name="Ramesh", **details):
        body = {"name": name, "village": self.village, **details}
        return ok(self.officer.post("/v1/farmers", json=body))["id"]

    def new_session(self):
        browser, _ = sign_in(self.stack, invite(self.farmer))
        sessions = ok(browser.get("/v1/sessions"))["items"]
        browser.close()
        return next(session["id"] for session in sessions if session["current"])

    def new_plot(self):
        return add_plot(self.farmer, self.village, name=unique("Spare"))["id"]

    def new_treatment(self):
        return spray(self.farmer, self.plot, "acephate", ago=1)["id"]

    def new_note(self, text="Aphids"):
        return ok(self.farmer.post(f"/v1/plots/{self.ids['plot']}/notes", json={"text": text}))[
            "id"
        ]

    def new_purchase(self):
        return ok(buy(self.farmer, self.plot, "urea", again=True))["id"]

    def new_scene(self):
        files, day = {"file": ("harbour.tif", harbour_file())}, {"acquired": days_ago(700)}
        return ok(self.officer.post("/v1/scenes", files=files, data=day))["id"]

    def new_region(self):
        body = {"name": unique("Spare"), "geometry": mapping(box(1, 1, 1.01, 1.01))}
        return ok(self.officer.post("/v1/regions", json=body))["id"]

    def model_files(self):
        name = f"ships-{uuid4().hex[:8]}"
        return parts_of(ship_model(self.folder / name, name=name))

    def new_model(self):
        return ok(self.admin.post("/v1/models", files=self.model_files()))["id"]

    def new_watch(self, region_id=None):
        body = {"region_id": region_id or self.new_region()}
        watch = f"/v1/watches/{ok(self.officer.post('/v1/watches', json=body))['id']}"
        wait_for(lambda: ok(self.officer.get(watch))["checked_at"], 600)
        return watch.rpartition("/")[2]

    def new_source(self):
        return Desk(self.officer).add("2021-01-01", unique("Rain"), "It rained in the hills.")["id"]

    def feed_url(self):
        return self.site.serve_feed(f"/{uuid4().hex}.xml", "Prices", [])

    def new_feed(self):
        return ok(self.officer.post("/v1/feeds", json={"url": self.feed_url()}))["id"]

    def new_series(self, subject="medlar"):
        files = {"file": ("prices.csv", "date,price\n2021-02-24,80\n2021-03-01,95\n")}
        ok(self.officer.post("/v1/prices", files=files, data={"subject": subject}))
        return ok(self.officer.get("/v1/prices", params={"subject": subject}))["items"][0]["id"]

    def new_decision(self):
        body = {"belief_id": self.ids["belief"], "note": "Bought ahead"}
        return ok(self.officer.post("/v1/decisions", json=body))["id"]

    def new_schedule(self, topic="medlar prices"):
        body = {"topic": topic, "starts_at": f"{days_ago(-20)}T00:00:00Z"}
        return ok(self.officer.post("/v1/schedules", json=body))["id"]

    def new_dead_letter(self):
        """As if the guard had failed on the latest spray. Retrying that does no harm."""
        park = """INSERT INTO log.dead_letters (service, event_id, error)
            SELECT 'guard', id, 'Parked()' FROM log.events WHERE type = 'treatments.recorded'
            ORDER BY position DESC LIMIT 1 RETURNING id::text"""
        return sql(self.stack.database_url, park)[0][0]
