import re

from playwright.sync_api import expect

from tests.integration.product.farming import add_plot, days_ago, report, spray, story_plot
from tests.integration.product.using import new_user, ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import MARKUP, Visits, assert_accessible, launch
from tests.integration.web.offline.phoning import (
    go,
    log_spray,
    open_phone,
    reconnect,
    sign_in,
    sprays,
    stored,
    strip,
)


def answer(page, treatment, reply):
    go(page, f"followup/{treatment['id']}")
    page.get_by_role("button", name=reply, exact=True).click()
    expect(page.get_by_role("heading", name="Kept on this phone")).to_be_visible()
    go(page, "")


def verdict(page, product, target="whitefly"):
    go(page, "")
    expect(page.locator(".verdict-banner")).to_have_count(0)
    go(page, f"check/{target}/{product}/500")
    return page.locator(".verdict-banner").get_by_role("heading")


def test_offline_reload_reconnect_and_one_record_whatever_is_lost(visit, mast, farmer):
    plot = add_plot(farmer)
    page = open_phone(visit, mast)
    sign_in(page, farmer)
    mast.turn("hanging")
    log_spray(page, "flonicamid", ago=2)
    mast.turn("down")
    log_spray(page, "acephate")
    go(page, "record")
    page.reload()
    expect(strip(page)).to_contain_text(re.compile("No network.*2 to send"))
    expect(page.get_by_text("Not sent yet")).to_have_count(2)
    assert sprays(farmer, plot) == []

    mast.mishaps = [503, 429, "lose reply", "hold reply"]
    wait_for(lambda: reconnect_gently(mast, page) or len(mast.writes) == 2)
    page.reload()
    other_tab = page.context.new_page()
    other_tab.goto("/")
    reconnect(mast, page, other_tab)
    for tab in (page, other_tab):
        expect(tab.get_by_role("heading", level=1)).to_be_visible()
        expect(strip(tab)).to_be_empty()
    recorded = [(one["product"], one["applied_on"]) for one in sprays(farmer, plot)]
    assert recorded == [("flonicamid", days_ago(2)), ("acephate", days_ago(1))]
    first, *_, second = mast.writes
    assert mast.writes[:3] == [first] * 3
    assert first not in mast.writes[mast.writes.index(second) :]
    assert stored(page, "outbox") == []


def reconnect_gently(mast, page):
    """A reply that is held stays so."""
    mast.state = "up"
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_write_on_which_the_server_keeps_failing_steps_aside(visit, mast, farmer):
    plot = add_plot(farmer)
    treatment = spray(farmer, plot)
    page = open_phone(visit, mast)
    sign_in(page, farmer)
    mast.turn("down")
    answer(page, treatment, "Worked")
    log_spray(page, "acephate")
    mast.rewrite = lambda path, status, body: (500 if "outcome" in path else status, body)
    wait_for(lambda: reconnect(mast, page) or len(sprays(farmer, plot)) == 2)
    assert mast.writes[:5] == mast.writes[:1] * 5
    expect(strip(page)).to_have_text("1 to send")


def test_a_recording_outlives_a_reload_and_a_lost_reply(playwright, stack, mast, farmer):
    add_plot(farmer)
    beeping = launch(playwright, "--use-fake-device-for-media-stream")
    with beeping as browser, Visits(browser, stack) as visit:
        page = open_phone(visit, mast, permissions=["microphone"])
        sign_in(page, farmer)
        mast.turn("down")
        go(page, "talk")
        page.get_by_role("button", name="Speak", exact=True).click()
        wait_for(lambda: int(page.get_by_role("timer").inner_text()[2:]) > 1)
        page.get_by_role("button", name="Done").click()
        expect(strip(page)).to_contain_text("1 to send")
        page.reload()
        expect(strip(page)).to_contain_text("1 to send")
        mast.mishaps = ["lose reply"]
        wait_for(lambda: reconnect(mast, page) or not stored(page, "outbox"))
    [note] = ok(farmer.get("/v1/voice-notes"))["items"]
    assert note["cause"] == "offline"
    assert len(mast.writes) > 1
    assert note["seconds"] > 1


def test_a_rejected_write_is_kept_with_its_reason_and_blocks_no_other(visit, mast, farmer):
    plot = add_plot(farmer)
    withdrawn, overtaken = spray(farmer, plot, MARKUP), spray(farmer, plot, "Ulala")
    page = open_phone(visit, mast)
    sign_in(page, farmer)
    mast.turn("down")
    # Until the next reload, it is an hour ago.
    page.evaluate("() => { const now = Date.now; Date.now = () => now() - 3600e3; }")
    answer(page, withdrawn, "Worked")
    answer(page, overtaken, "Worked")
    log_spray(page, "acephate")
    farmer.delete(f"/v1/treatments/{withdrawn['id']}")
    report(farmer, overtaken, "failed")

    page.reload()
    reconnect(mast, page)
    expect(strip(page)).to_have_text("2 not accepted")
    assert [one["outcome"] for one in sprays(farmer, plot)] == ["failed", None]
    page.reload()
    strip(page).get_by_role("button").click()
    gone, late = (page.get_by_role("dialog").get_by_role("listitem").nth(n) for n in (0, 1))
    expect(gone).to_contain_text(re.compile(f"{re.escape(MARKUP)}.*There is no treatment"))
    expect(late).to_contain_text("since reported as “failed”")
    assert_accessible(page)
    late.get_by_role("button", name="Send again").click()
    expect(late).to_have_count(0)
    gone.get_by_role("button", name="Discard").click()
    gone.get_by_role("button", name="Yes, discard").click()
    expect(strip(page)).to_be_empty()
    assert [one["outcome"] for one in sprays(farmer, plot)] == ["worked", None]


def test_offline_it_never_allows_and_a_queued_failure_counts(visit, mast, farmer):
    plot = story_plot(farmer)
    latest = spray(farmer, plot, "Polo", ago=8)
    page = open_phone(visit, mast)
    sign_in(page, farmer)
    expect(verdict(page, "flonicamid")).to_have_text("Nothing against it")
    go(page, "")
    mast.turn("down")
    page.reload()

    go(page, "record")
    expect(page.get_by_text("imidacloprid")).to_have_count(2)
    go(page, "avoid")
    expect(page.get_by_text("thiamethoxam", exact=True)).to_be_visible()
    expect(page.get_by_text(re.compile(rf"List of .*{days_ago(0)[:4]}"))).to_be_visible()
    assert_accessible(page)
    for product in ("flonicamid", "diafenthiuron", "Zorvex"):
        expect(verdict(page, product)).to_have_text("Cannot check now")
    expect(verdict(page, "Actara", "aphid")).to_have_text("Cannot check now")
    assert_accessible(page)
    for product in ("Actara", "endosulfan"):
        expect(verdict(page, product)).to_have_text("Do not spray")
    assert_accessible(page)

    answer(page, latest, "Failed")
    expect(verdict(page, "diafenthiuron")).to_have_text("Do not spray")

    # The failure gets through, and the list that would hold it does not.
    go(page, "")
    mast.rewrite = lambda path, status, body: (503 if "do-not-spray" in path else status, body)
    reconnect(mast, page)
    expect(strip(page)).to_be_empty()
    mast.turn("down")
    expect(verdict(page, "diafenthiuron")).to_have_text("Do not spray")
    assert len(ok(farmer.get("/v1/guard/checks", params={"plot_id": plot["id"]}))["items"]) == 1


def test_a_queue_waits_for_its_own_user_and_signing_out_wipes_it(stack, visit, mast, farmer):
    plot = add_plot(farmer)
    page = open_phone(visit, mast)
    sign_in(page, farmer)
    mast.turn("down")
    log_spray(page, "flonicamid")
    go(page, "")
    [session] = ok(farmer.get("/v1/sessions"))["items"]
    farmer.delete(f"/v1/sessions/{session['id']}")
    reconnect(mast, page)
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    wait_for(lambda: not stored(page, "kept"))

    with new_user(stack, "farmer") as sister:
        hers = add_plot(sister, name="East")
        sign_in(page, sister)
        expect(page.get_by_role("heading", name="East")).to_be_visible()
        expect(strip(page)).to_be_empty()
        mast.turn("down")
        log_spray(page, "acephate")
        go(page, "menu")
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        assert (stored(page, "kept"), len(stored(page, "outbox"))) == ([], 1)
        reconnect(mast, page)
        wait_for(lambda: not ok(sister.get("/v1/sessions"))["items"])
        assert sprays(sister, hers) == sprays(farmer, plot) == []

    sign_in(page, farmer)
    wait_for(lambda: not stored(page, "outbox"))
    assert [one["product"] for one in sprays(farmer, plot)] == ["flonicamid"]
