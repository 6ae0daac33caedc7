"""The farmer's app on a 360 px phone."""

import re
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.integration.product.farming import (
    add_plot,
    check,
    days_ago,
    ledger,
    spray,
    story_plot,
    village_name,
)
from tests.integration.product.using import ok
from tests.integration.web.browsing import MARKUP, PHONE, assert_accessible

MISFITS = """() => [...document.querySelectorAll(".phone :is(a, button, summary, input, h1)")]
  .filter((one) => one.checkVisibility())
  .filter((one) => {
    const { width, height } = one.getBoundingClientRect();
    const isSmall = one.localName !== "h1" && Math.min(width, height) < 47.5;
    return isSmall || (one.localName !== "input" && one.scrollWidth > one.clientWidth + 1);
  })
  .map((one) => one.outerHTML)"""
OPEN_PAGE = """(path) => new Promise((drawn) => {
  addEventListener("hashchange", () => requestAnimationFrame(drawn), { once: true });
  location.hash = `#/farm/${path}`;
})"""
RECORD_BUZZES = "() => { navigator.vibrate = (pattern) => (window.buzzed = pattern) }"


def assert_fits(page):
    """Every target is 48 px each way and holds its words, and help is one tap away."""
    expect(page.locator(".spinner")).to_have_count(0)
    assert page.evaluate(MISFITS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("nav a[href='tel:108']")).to_be_in_viewport()


def assert_usable(page):
    assert_fits(page)
    assert_accessible(page)


def tap(page, *names):
    """Whatever has these words at the start of its name, one after another."""
    for name in names:
        words = re.compile(rf"^\s*{re.escape(name)}(\s|$)")
        target = page.get_by_role("link", name=words).or_(page.get_by_role("button", name=words))
        target.first.tap()


def open_page(page, path):
    page.evaluate(OPEN_PAGE, path)
    expect(page.locator("h1")).to_be_focused()


@pytest.fixture
def enrolled(stack, admin):
    """A Telugu speaker, on a phone that is set to English."""
    village = village_name()
    fields = {"name": "Lakshmi", "village": village, "language": "te"}
    farmer = ok(admin.post("/v1/farmers", json=fields))
    with stack.client(ok(admin.post(f"/v1/farmers/{farmer['id']}/keys"))["key"]) as client:
        client.village = village
        yield client


def log_imidacloprid(page, ago, cost):
    tap(page, "మందు కొట్టాను", "తెల్లదోమ", "ఇమిడాక్లోప్రిడ్")
    day = days_ago(ago)
    if day[:7] not in page.locator(".pick-calendar time").first.get_attribute("datetime"):
        tap(page, "గత నెల")
    assert_fits(page)
    page.locator(f"time[datetime='{day}']").tap()
    tap(page, *cost, "తరువాత")
    expect(page.get_by_role("main")).to_contain_text(f"₹{cost}")
    assert_usable(page)
    tap(page, "అవును, నమోదు చేయి", "సరే")


def test_the_story_of_plot_14_is_told_in_telugu_by_taps_alone(visit, enrolled):
    plot = add_plot(enrolled, enrolled.village, name="PLOT-14", area_acres=2.5)
    key = enrolled.headers["Authorization"].split()[1]
    # The phone's clock is a day or so behind the record's.
    page = visit(None, f"join/{key}", PHONE, timezone_id="Etc/GMT+12")
    expect(page.get_by_role("heading", name="PLOT-14")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "te")
    page.evaluate(RECORD_BUZZES)
    assert_usable(page)

    def outcomes():
        listed = ok(enrolled.get("/v1/treatments", params={"plot_id": plot["id"]}))["items"]
        return [one["outcome"] for one in listed]

    log_imidacloprid(page, 24, "700")
    expect(page.get_by_role("heading", name="పని చేసిందా?")).to_be_visible()
    assert_usable(page)
    tap(page, "పని చేసింది")
    expect(page.get_by_role("heading", name="నమోదైంది")).to_be_visible()
    assert outcomes() == ["worked"]
    tap(page, "రద్దు చేయి")
    expect(page.get_by_role("heading", name="పని చేసిందా?")).to_be_visible()
    assert outcomes() == [None]
    tap(page, "పని చేయలేదు")
    expect(page.get_by_role("heading", name="నమోదైంది")).to_be_visible()
    assert_usable(page)
    tap(page, "సరే")
    log_imidacloprid(page, 12, "750")
    tap(page, "పని చేయలేదు", "సరే")
    assert outcomes() == ["failed", "failed"]

    tap(page, "మందు తనిఖీ")
    assert_usable(page)
    tap(page, "తెల్లదోమ")
    assert_usable(page)
    tap(page, "థ", "థయోమిథాక్సామ్", *"850")
    assert_usable(page)
    tap(page, "తరువాత")
    verdict = page.locator("[data-verdict=block]")
    expect(verdict.get_by_role("heading", name="కొట్టవద్దు")).to_be_in_viewport()
    expect(verdict.locator(".verdict-saved")).to_contain_text("₹850")
    [judged] = ok(enrolled.get(f"/v1/guard/checks?plot_id={plot['id']}&language=te"))["items"]
    assert judged["reasons"][0]["rule"] == "suspected_resistance"
    expect(verdict).to_contain_text(judged["reasons"][0]["text"])
    assert verdict.locator(".verdict-banner").bounding_box()["width"] == 360
    assert sum(page.evaluate("window.buzzed")) > 1000
    assert_usable(page)
    assert ledger(enrolled, plot)["provisional"] == 850

    verdict.locator("summary").last.tap()
    assert_fits(page)
    tap(page, "ఇది వాడాను", "ఈ రోజు", *"600", "తరువాత", "అవును, నమోదు చేయి", "సరే", "రికార్డు")
    expect(page.get_by_role("listitem")).to_have_count(4)
    assert not re.search("[A-Za-z]", page.get_by_role("main").inner_text())
    assert_usable(page)
    page.get_by_role("main").get_by_role("link").first.tap()
    assert_usable(page)
    tap(page, "పని చేసింది", "సరే", "డబ్బు")
    expect(page.locator(".record-total strong")).to_have_text(["₹2,050", "₹1,450", "₹850"])
    assert_usable(page)
    assert outcomes() == ["failed", "failed", "worked"]
    assert ledger(enrolled, plot)["provisional"] == 0


def test_every_screen_fits_in_three_languages_and_verdicts_differ_in_shape(visit, farmer):
    plot = story_plot(farmer)
    due = spray(farmer, plot, "Zorvex " + MARKUP, "pink bollworm", cost=125_000)
    ok(farmer.post(f"/v1/plots/{plot['id']}/notes", json={"text": MARKUP}))
    check(farmer, plot, "flonicamid")
    products = {"block": "Actara", "caution": "sulfoxaflor", "unknown": "Zorvex", "allow": "Ulala"}
    pages = (
        *("", "check", "check/whitefly", "check/whitefly/Actara", "advice/whitefly"),
        *("log/thrips/Ulala", f"log/thrips/Ulala/{days_ago(0)}/none", "saved", "queued"),
        *("record", "money", f"followup/{due['id']}", "avoid", "plots", "add", "add/rice"),
        *("emergency", "emergency/exposure", "emergency/self_harm"),
    )
    page = visit(farmer, "farm", PHONE)
    for language in ("తెలుగు", "हिन्दी", "English"):
        open_page(page, "menu")
        tap(page, language)
        assert_fits(page)
        for path in pages:
            open_page(page, path)
            assert_fits(page)

    signs = set()
    for verdict, product in products.items():
        open_page(page, f"check/whitefly/{product}/none")
        sign = page.locator(f"[data-verdict={verdict}] .verdict-sign path")
        signs |= {sign.first.get_attribute("d"), sign.last.get_attribute("d")}
        assert_usable(page)
    assert len(signs) == 8

    open_page(page, "record")
    expect(page.get_by_text(MARKUP)).to_have_count(2)
    expect(page.get_by_text("Nothing against it")).to_have_count(0)


def test_help_needs_no_sign_in_and_outlasts_the_network(visit, stack):
    page = visit(None, "farm/emergency", PHONE)
    expect(page.get_by_role("link", name="Poison helpline")).to_have_attribute(
        "href", "tel:1800116117"
    )
    assert_usable(page)
    page.context.set_offline(True)
    tap(page, "हिन्दी", "पी ली")
    served = httpx.get(f"{stack.url}/emergency.json", trust_env=False).json()
    first, *steps = served["steps"]["swallowed"]["hi"]
    assert "108" in first
    expect(page.get_by_role("listitem")).to_have_text(steps)
    assert_usable(page)

    page.context.set_offline(False)
    page.route("**/emergency.json", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("listitem")).to_have_text(steps)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("link", name="Ambulance")).to_have_attribute("href", "tel:112")


def received(sizes):
    return sizes["responseHeadersSize"] + sizes["responseBodySize"]


def test_the_first_screen_is_light(visit, farmer, stack):
    plot = story_plot(farmer)
    for ago in range(8, 48):
        spray(farmer, plot, "Confidor" if ago % 2 else "Ulala", "aphid", ago, cost=500 + ago)
    context = visit(farmer, "", PHONE).context
    context.pages[0].close()
    page, fetched = context.new_page(), []
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    devtools.send(
        "Storage.clearDataForOrigin",
        {"origin": stack.url, "storageTypes": "indexeddb,local_storage"},
    )
    page.on("request", lambda request: fetched.append(request))
    with page.expect_request_finished(lambda request: request.url.endswith("/v1/choices")):
        page.goto("/")
    expect(page.get_by_role("heading", name="Did it work?")).to_be_visible()
    page.wait_for_load_state("networkidle")

    sizes = [(urlsplit(one.url).path, received(one.sizes())) for one in fetched]
    total = sum(size for _, size in sizes)
    print(f"The first screen took {total:,} bytes:", *sizes, sep="\n")
    assert 30_000 < total < 150_000
    assert not [path for path, _ in sizes if re.search(r"(?i)map|desk|\.(woff2?|ttf)", path)]


def test_a_new_farmer_adds_a_plot_and_logs_a_spray_by_keyboard(visit, farmer):
    page = visit(farmer, "", PHONE)

    def press(name):
        expect(page.locator("a, button").filter(has_text=name).last).to_be_visible()
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.innerText").strip().startswith(name):
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab does not reach {name}.")

    expect(page.get_by_text("You have no plot yet.")).to_be_visible()
    assert_usable(page)
    press("Add a plot")
    press("Cotton")
    page.get_by_label("Village").fill(village_name())
    assert_usable(page)
    press("Yes, save")
    expect(page.get_by_role("heading", name="Plot 1")).to_be_visible()
    for name in ("I sprayed", "Whitefly", "Imidacloprid", "Today"):
        press(name)
    expect(page.get_by_role("status").filter(has_text="₹")).to_be_visible()
    page.keyboard.type("4509")
    page.keyboard.press("Backspace")
    for name in ("Next", "Whitefly", "Aphid", "Yes, save", "OK"):
        press(name)
    [saved] = ok(farmer.get("/v1/treatments"))["items"]
    assert (saved["pests"], saved["applied_on"], saved["cost"]) == (["aphid"], days_ago(0), 450)

    open_page(page, f"followup/{saved['id']}")
    press("Entered by mistake")
    press("Yes, remove")
    expect(page.get_by_text("Nothing is recorded yet.")).to_be_visible()
    assert_usable(page)


def test_with_no_network_nothing_is_allowed_and_a_sign_out_warns(visit, farmer):
    plot = story_plot(farmer)
    spray(farmer, plot, "Ulala", "aphid")
    page = visit(farmer, "farm/check", PHONE)
    tap(page, "Whitefly")
    expect(page.get_by_role("button", name="Ulala").first).to_be_visible()
    tap(page, "Home")
    expect(page.get_by_role("heading", name="Did it work?")).to_be_visible()
    page.context.set_offline(True)

    expect(page.get_by_text("As it was on")).to_be_visible()
    tap(page, "Partly")
    expect(page.get_by_role("heading", name="Kept on this phone")).to_be_visible()
    assert_usable(page)
    tap(page, "Check a spray", "Whitefly", "Ulala", "Don't know")
    expect(page.get_by_role("heading", name="Cannot check now")).to_be_visible()
    assert_usable(page)
    tap(page, "Home")
    expect(page.get_by_role("link", name="Money")).to_be_visible()
    expect(page.get_by_text("Did it work?")).to_have_count(0)
    tap(page, "Language and more", "Sign out")
    expect(page.get_by_role("dialog")).to_contain_text("Not sent yet: 1.")
    assert_usable(page)


def test_a_purchase_becomes_a_spray_and_is_paid_for_once(visit, farmer):
    plot = add_plot(farmer)
    bought = {"plot_id": plot["id"], "product": "Ulala", "bought_on": days_ago(1), "price": 640}
    ok(farmer.post("/v1/purchases", json=bought))
    page = visit(farmer, "farm/money", PHONE)
    totals = page.locator(".record-total strong")
    expect(totals).to_have_text(["₹0", "₹0", "₹0", "₹640"])
    page.locator("summary").tap()
    assert_usable(page)
    tap(page, "I sprayed this", "Aphid", "Today", "Yes, save", "OK", "Money")
    expect(totals).to_have_text(["₹640", "₹0", "₹0"])


def test_staff_open_a_farmers_plot_and_a_reminder_finds_its_own(visit, admin, farmer):
    first = add_plot(farmer, name="By the well")
    due = spray(farmer, add_plot(farmer, name="By the road"), ago=2)
    page = visit(admin, f"farm/plot/{first['id']}", PHONE)
    expect(page.get_by_role("heading", name="By the well")).to_be_visible()
    open_page(page, f"followup/{due['id']}")
    expect(page.get_by_role("banner")).to_contain_text("By the road")
    tap(page, "Failed")
    page.get_by_text("Was there a reason?").tap()
    tap(page, "It rained after spraying")
    expect(page.get_by_role("button", pressed=True)).to_be_visible()
    assert ok(farmer.get(f"/v1/treatments/{due['id']}"))["cause"] == "rain"
    assert_usable(page)
    tap(page, "OK", "Language and more", "Back to the desk")
    expect(page.get_by_role("navigation", name="Pages")).to_be_visible()
