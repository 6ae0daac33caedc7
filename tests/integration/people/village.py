"""People who use every feature, and leave marker words wherever they can."""

from contextlib import ExitStack
from io import BytesIO

from PIL import Image

from tests.integration.market.markets import Desk
from tests.integration.product import fields
from tests.integration.product.farming import add_plot, check, days_ago, spray, village_name
from tests.integration.product.purchasing import buy, send_photo
from tests.integration.product.sheets import send
from tests.integration.product.signing_in import sign_in
from tests.integration.product.using import Conversation, new_user, ok, sql
from tests.integration.product.voices import post_sound
from tests.integration.stack import wait_for
from tests.sounds import encoded, hiss

FARMER, OFFICER, OTHERS = "qzfarm", "qzstaff", "qzkept"
"""How the marker words of each begin. Only the first two are erased."""
PHONE = "9123456780"


def photo(shade):
    jpeg = BytesIO()
    Image.new("L", (64, 64), shade).save(jpeg, "JPEG")
    return jpeg.getvalue()


def note(client, plot, text, kind="observation"):
    return ok(client.post(f"/v1/plots/{plot['id']}/notes", json={"kind": kind, "text": text}))


def talk(client, *texts, **fields):
    chat = Conversation(client)
    chat.said = [chat.say(text, **fields) for text in texts]
    return chat


class Village(ExitStack):
    """A farmer whom an officer enrolled, a neighbour, and a colleague of the officer."""

    def __init__(self, stack):
        super().__init__()
        self.stack, self.name = stack, village_name()
        self.admin = self.enter_context(stack.client())
        self.neighbour = self.enter_context(new_user(stack, "farmer"))
        self.colleague = self.enter_context(new_user(stack))
        user = ok(self.admin.post("/v1/users", json={"name": f"{OFFICER}name", "role": "staff"}))
        self.officer = self.enter_context(stack.client(user["key"]))
        self.officer.user = user
        self.scenes = fields.add_scenes(self.officer)
        self._enrol()
        self._farm()
        self._advise()
        self._analyse()

    def _enrol(self):
        roll = f"farmer,plot,crop,phone\n{FARMER}name,{FARMER}plot,cotton,{PHONE}\n"
        ok(send(self.officer, f"{roll}{OTHERS}name,{OTHERS}plot,cotton,", village=self.name))
        doubt = f"farmer,plot,date,product,pest\n{FARMER}name,{FARMER}plot,{days_ago(40)},"
        ok(send(self.officer, f"{doubt}{FARMER}import,aphid", village=self.name))
        [self.plot], [self.kept_plot] = (
            ok(self.officer.get("/v1/plots", params={"search": f"{whose}plot"}))["items"]
            for whose in (FARMER, OTHERS)
        )
        user = ok(self.officer.post(f"/v1/farmers/{self.plot['owner_id']}/keys"))
        self.farmer = self.enter_context(self.stack.client(user["key"]))
        self.farmer.user = user
        self.next_door = add_plot(self.neighbour, self.name, name=f"{OTHERS}field")
        fields.add_neighbours(self.admin, self.name)

    def _farm(self):
        farmer, plot = self.farmer, self.plot
        ok(farmer.patch(f"/v1/plots/{plot['id']}", json={"geometry": fields.outline(0)}))
        sign_in(self.stack, farmer.user["key"], device=f"{FARMER}device")
        ok(farmer.post(f"/v1/users/{farmer.user['id']}/keys", json={"name": f"{FARMER}key"}))
        point = {"type": "Point", "coordinates": [80.345678, 16.345678]}
        mistake = add_plot(
            farmer, self.name, name=f"{FARMER}old", crop=f"{FARMER}crop", geometry=point
        )
        check(farmer, mistake)
        farmer.delete(f"/v1/plots/{mistake['id']}").raise_for_status()

        spray(farmer, plot, ago=20, outcome="failed", dose=f"{FARMER}dose", cost=850)
        spray(farmer, plot, f"{FARMER}product", f"{FARMER}pest", ago=9)
        check(farmer, plot, f"{FARMER}offer", f"{FARMER}bug")
        note(farmer, plot, f"Whitefly on the {FARMER}side")
        note(farmer, plot, f"For whitefly, scatter {FARMER}ash", "tip")
        withdrawn = note(farmer, plot, f"Aphids near the {FARMER}well")
        self._await_retained(withdrawn["id"])
        farmer.delete(f"/v1/plots/{plot['id']}/notes/{withdrawn['id']}").raise_for_status()

        own, unsaved, shared = (
            ok(send_photo(farmer, plot, photo(n)))["photo"] for n in (9, 99, 199)
        )
        ok(buy(farmer, plot, f"{FARMER}bought", pack=f"{FARMER}pack", photo=own))
        ok(buy(farmer, plot, photo=shared))
        ok(send_photo(self.neighbour, self.next_door, photo(199)))
        self.kept_purchase = ok(buy(self.neighbour, self.next_door, photo=shared))
        voice = ok(post_sound(farmer, "/v1/voice-notes", encoded(hiss()), heard=f"{FARMER}heard"))
        audio = "SELECT audio FROM gateway.voice_notes WHERE id = $1"
        [(recording,)] = sql(self.stack.database_url, audio, voice["id"])

        chat = talk(
            farmer,
            "how is my crop?",
            f"Is {FARMER}brand OK for whitefly?",
            f"My {FARMER}child feels dizzy after spraying",
            "cotton rate?",
        )
        assert chat.said[0]["status"] == "answered"
        # Its files hold no words, so they are known by their hashes, and the plot by its corner.
        west = str(fields.outline(0)["coordinates"][0][0][0])[:8]
        self.farmers_traces = FARMER, PHONE, "80.345678", west, own, unsaved, recording[10:]
        wait_for(lambda: ok(farmer.get("/v1/notices"))["items"])

    def _advise(self):
        officer = self.officer

        def advice_with_the_tip():
            """Advice waits only briefly for Hindsight."""
            chat = talk(self.neighbour, "What should I spray for whitefly?")
            return f"{FARMER}ash" in chat.said[0]["text"] and chat

        self.advised = wait_for(advice_with_the_tip, 300)
        self.visits = talk(
            self.colleague,
            f"Is Ulala OK for jassid on {OTHERS}plot?",
            f"Is Actara OK for whitefly on {FARMER}plot? Asked by {FARMER}son",
            f"How green is {FARMER}plot?",
            f"Research {OTHERS}fruit prices",
        )
        self.measured = self.visits.said[2]["evidence"][0]["id"]
        self.colleague.get(f"/v1/evidence/{self.measured}/features.kml").raise_for_status()
        talk(self.colleague, "list my plots")
        spray(officer, self.kept_plot, ago=2, dose=f"{OTHERS}dose")
        note(officer, self.kept_plot, f"Jassids by the {OTHERS}hedge")

    def _analyse(self):
        officer, desk = self.officer, Desk(self.officer)
        sign_in(self.stack, officer.user["key"], device=f"{OFFICER}device")
        region = {"name": f"{OTHERS} Block", "geometry": fields.outline(2)}
        self.region = ok(officer.post("/v1/regions", json=region))
        ok(officer.post("/v1/watches", json={"region_id": self.region["id"]}))
        ok(post_sound(officer, "/v1/voice-notes", encoded(hiss(seed=1)), heard=f"{OFFICER}heard"))
        ok(send(officer, f"farmer,plot,crop,{OFFICER}column\nA,B,cotton,1", village=self.name))
        note(officer, add_plot(officer, self.name, name=f"{OFFICER}plot"), f"{OFFICER}note")

        self.article = desk.rise(f"{OTHERS}fruit", days_ago(3))
        hearsay = f"Tamarind prices jumped 18% this week, {OFFICER}uncle told me at the market."
        desk.add(days_ago(2), f"{OFFICER}title", hearsay)
        desk.research("tamarind prices")
        talk(self.colleague, "Research tamarind prices")
        desk.post(f"{OFFICER}topic prices")
        [belief] = desk.beliefs("tamarind prices")
        ok(
            officer.post(
                "/v1/decisions", json={"belief_id": belief["id"], "note": f"{OFFICER}deal"}
            )
        )
        ok(officer.post("/v1/schedules", json={"topic": f"{OFFICER}nut prices"}))
        talk(
            officer,
            f"How green is {OTHERS} Block? Asked by {OFFICER}boss",
            "Always use acres",
            f"Show vegetation loss in {OFFICER.title()}valley",
            f"Count the {OFFICER}things in {OTHERS} Block",
            f"What is the outlook for {OFFICER}spice prices in {OFFICER.title()}town?",
        )

    def _await_retained(self, note_id):
        retained = "SELECT 1 FROM memory.retained WHERE note_id = $1"
        wait_for(lambda: sql(self.stack.database_url, retained, note_id))
