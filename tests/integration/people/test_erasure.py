import json
import os
import signal
from contextlib import contextmanager

import nats

from fieldnote.common.contracts.calls import Call
from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.plots import Viewer
from fieldnote.common.contracts.register import AddPlot
from fieldnote.common.runtime.bus import call_subject, encode
from fieldnote.common.runtime.replay.replaying import replaying
from tests.integration.people.searching import banks, search
from tests.integration.people.village import FARMER, OFFICER, OTHERS, Village, note
from tests.integration.product.erasing import erase
from tests.integration.product.everything import contents, settle
from tests.integration.product.farming import add_plot, check, village_name
from tests.integration.product.using import FIRST_QUESTION, Conversation, new_user, ok, sql
from tests.integration.servers import blocking
from tests.integration.stack import wait_for
from tests.services import SERVICES


@contextmanager
def frozen(stack, child):
    pid = stack.pid(child)
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def others_view(village):
    """What people who are not erased can read, and what the guard tells them."""
    v = village
    kept, failures = v.kept_plot["id"], {"village_id": v.plot["village_id"]}
    verdict = check(v.neighbour, v.next_door)
    return {
        "verdict": (verdict["verdict"], verdict["reasons"]),
        "failures": ok(v.colleague.get("/v1/failures", params=failures)),
        "plot": ok(v.colleague.get(f"/v1/plots/{kept}")),
        "timeline": ok(v.colleague.get(f"/v1/plots/{kept}/timeline")),
        "turns": [ok(v.colleague.get(v.visits.turns))["items"][n] for n in (0, 3)],
        "photo": v.neighbour.get(v.kept_purchase["photo_url"]).content,
        "article": ok(v.colleague.get(f"/v1/sources/{v.article['id']}")),
        "region": ok(v.colleague.get(f"/v1/regions/{v.region['id']}")),
        "scenes": [ok(v.colleague.get(f"/v1/scenes/{scene}")) for scene in v.scenes],
    }


async def replay(log, database_url):
    async with replaying(database_url, SERVICES.values()) as empty:
        with log.open("rb") as lines:
            await empty.run(lines)


def test_erased_people_leave_no_word_anywhere_and_others_lose_nothing(
    stack, admin, database_url, tmp_path
):
    with Village(stack) as village:
        settle(stack)
        farmer, officer = village.farmer, village.officer
        traces, bank = village.farmers_traces, f"fieldnote-user-{officer.user['id']}"
        wait_for(lambda: bank in banks(stack))
        assert {"log.events", "hindsight", "objects", "gateway.inquiries"} <= {
            *search(stack, FARMER)
        }
        assert [trace for trace in (*traces, OFFICER) if not search(stack, trace)] == []
        before, kept_places = others_view(village), {*search(stack, OTHERS)}

        assert erase(farmer, farmer.user).status_code == 204
        assert search(stack, *traces) == {}
        assert erase(admin, officer.user, with_plots=True).status_code == 204
        assert search(stack, OFFICER) == {}
        assert bank not in banks(stack)

        assert [client.get("/v1/users/me").status_code for client in (farmer, officer)] == [401] * 2
        assert others_view(village) == before
        assert "hindsight" in kept_places & {*search(stack, OTHERS)}
        [advice] = ok(village.neighbour.get(village.advised.turns))["items"]
        tip = f"For whitefly, scatter {FARMER}ash"
        assert advice["text"] == village.advised.said[0]["text"].replace(tip, "…")
        assert admin.get(f"/v1/plots/{village.plot['id']}").status_code == 404
        assert (
            village.colleague.get(f"/v1/evidence/{village.measured}/raster.tif").status_code == 404
        )
        assert village.visits.say(f"How green is {OTHERS} Block?")["status"] == "answered"
        for path in (
            "users",
            "farmers",
            "plots",
            "treatments",
            "voice-notes",
            "research",
            "memory",
        ):
            assert farmer.user["id"] not in json.dumps(ok(admin.get(f"/v1/{path}")))
        ok(village.colleague.get("/v1/memory"))

    log = tmp_path / "events.jsonl"

    def export():
        """Unless something was logged meanwhile, such as a timer's notice."""
        settle(stack)
        held = contents(stack.database_url)
        assert stack.run("events", "export", log).returncode == 0
        return held["log.events"] == contents(stack.database_url)["log.events"] and held

    held = wait_for(export, 300)
    exported = log.read_text("utf-8").lower()
    assert [word for word in (*traces, OFFICER, OTHERS) if word in exported] == [OTHERS]
    blocking(replay(log, database_url))
    assert contents(database_url) == held
    assert sql(stack.database_url, "SELECT error FROM log.dead_letters") == []


def test_an_erasure_outlasts_an_outage_and_a_crash_and_stops_a_running_turn(
    stack, admin, officer, sample
):
    word, status = "qzflight", f"/v1/erasures/{officer.user['id']}"
    note(officer, add_plot(officer), f"Whitefly by the {word}")
    wait_for(lambda: "hindsight" in search(stack, word))
    with frozen(stack, "hindsight"):
        with frozen(stack, "imagery"):
            Conversation(officer).post(f"{FIRST_QUESTION} For {word}.", wait=0)
            wait_for(lambda: "jetstream's files" in search(stack, word))
            begun = erase(admin, officer.user, wait=0, with_plots=True)
            assert (begun.status_code, begun.headers["location"]) == (202, status)
            assert officer.get("/v1/users/me").status_code == 401
            wait_for(lambda: ok(admin.get(status))["waiting_for"] == ["memory", "imagery"], 300)
            core = stack.pid("core")
            os.kill(core, signal.SIGKILL)
            wait_for(lambda: stack.pid("core") != core)
        wait_for(stack.readiness, 300)
        wait_for(lambda: ok(admin.get(status))["waiting_for"] == ["memory"], 300)
        assert list(search(stack, word)) == ["hindsight"]
    wait_for(lambda: ok(admin.get(status))["status"] == "erased", 300)
    settle(stack)
    assert search(stack, word) == {}


def test_a_write_that_was_let_in_earlier_and_lands_later_is_erased_too(stack, admin, officer):
    by = Viewer(user_id=officer.user["id"], role="staff")
    late = AddPlot(by=by, owner_id=by.user_id, name="qzlate", village=village_name(), crop="okra")
    call = Call(envelope=Envelope.wrap(late, actor=by.user_id))

    async def send():
        async with await nats.connect(stack.nats_url) as client:
            await client.publish(call_subject(late.type), encode(call), reply=client.new_inbox())

    assert erase(admin, officer.user).status_code == 204
    blocking(send())
    logged = "SELECT 1 FROM log.events WHERE type = 'user.erased' AND key = $1 OFFSET 1"
    wait_for(lambda: sql(stack.database_url, logged, by.user_id), 300)
    assert search(stack, "qzlate") == {}
    given = {
        "name": "North",
        "village": village_name(),
        "crop": "okra",
        "owner_id": str(by.user_id),
    }
    assert admin.post("/v1/plots", json=given).status_code == 422


def test_an_officers_plots_are_not_erased_unasked_and_can_be_handed_on(stack, admin, officer):
    plots = [add_plot(officer, name=f"Field {number}") for number in range(12)]
    for client in (admin, officer):
        refused = erase(client, officer.user)
        assert refused.status_code == 409
        assert "Field 0, " in refused.text
        assert "Field 9 and 2 more" in refused.text
    erasing = "users", "erase", officer.user["id"], "--yes"
    assert "--with-plots" in stack.run(*erasing).stderr
    ok(officer.get("/v1/users/me"))

    heir = ok(admin.get("/v1/users/me"))["id"]
    assert stack.run(*erasing, "--plots-to", heir).returncode == 0
    assert erase(admin, officer.user).status_code == 204
    for plot in plots:
        kept = ok(admin.get(f"/v1/plots/{plot['id']}"))
        assert (kept["name"], kept["owner_id"]) == (plot["name"], heir)


def test_only_an_admin_erases_another_and_the_built_in_admin_stays(stack, admin, officer):
    enrolled = ok(officer.post("/v1/farmers", json={"name": "qzroll", "village": village_name()}))
    with new_user(stack, "farmer") as farmer:
        assert {erase(officer, each).status_code for each in (enrolled, farmer.user)} == {404}
    assert erase(admin, ok(admin.get("/v1/users/me"))).status_code == 409
    assert officer.get("/v1/erasures").status_code == 403

    assert stack.run("users", "erase", "qzroll", input="n\n").returncode == 1
    ok(admin.get(f"/v1/farmers/{enrolled['id']}"))
    assert "Erased" in stack.run("users", "erase", "qzroll", input="y\n").stdout
    assert admin.post("/v1/invitations", json={"user_id": enrolled["id"]}).status_code == 404
    assert erase(admin, enrolled).status_code == 204
    assert search(stack, "qzroll") == {}
