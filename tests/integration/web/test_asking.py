import json
import re

import pytest
from playwright.sync_api import expect

from tests.integration.market.markets import Desk
from tests.integration.product.farming import add_plot, story_plot
from tests.integration.product.using import FIRST_QUESTION, FOREST, Conversation, ok
from tests.integration.stack import wait_for
from tests.integration.web.asking import (
    answer_to,
    ask,
    expect_chips,
    part_of_forest,
    question_box,
    send,
    stored_turns,
    tab_to,
)
from tests.integration.web.browsing import MARKUP, PHONE, assert_accessible
from tests.integration.web.test_map import VERMILION, screen, settled, where

NARROW = {"viewport": {"width": 700, "height": 900}}
"""The map is not loaded, which spares drawing it in software."""
YEAR = "1 Jul 2018 – 1 Jul 2019"


@pytest.fixture
def add_region(analyst, sample):
    added = []

    def add(name, rows=1):
        added.append(part_of_forest(analyst, sample, name, rows))
        return added[-1]

    yield add
    for region in added:
        analyst.delete(f"/v1/regions/{region['id']}")


def test_answers_are_drawn_open_their_evidence_and_are_kept(visit, analyst):
    page = visit(analyst, "ask", reduced_motion="reduce")
    expect(page.get_by_role("button", name="Where did vegetation decrease in")).to_be_visible()
    assert_accessible(page)

    first = ask(page, FIRST_QUESTION)
    (evidence,) = stored_turns(page, analyst)[0]["evidence"]
    lost = f"{evidence['measures']['decrease_ha']:.2f} ha"
    first.get_by_role("button", name=f"{lost} Decrease").click()
    dialog = page.get_by_role("dialog", name="Evidence")
    expect(dialog.locator("[aria-current=true]")).to_have_text(f"Decrease{lost}")
    expect(dialog).to_contain_text(evidence["method"])
    with page.expect_download() as download:
        dialog.get_by_role("link", name="GeoJSON").click()
    assert json.loads(download.value.path().read_text())["features"]
    assert_accessible(page)
    page.keyboard.press("Escape")

    def overlay():
        page.get_by_role("region", name="Legend").get_by_label("Opacity").fill("100")
        return where(screen(page), VERMILION, 20).sum()

    # Of all that is painted, the major patches are the share that their evidence says.
    wait_for(lambda: overlay() > 5000)
    whole = where(settled(page), VERMILION, 20).sum()
    major = ask(page, "Show only the major changes")
    expect(major.get_by_role("button", name="On the map")).to_be_visible()
    kept = stored_turns(page, analyst)[1]["evidence"][0]["measures"]["decrease_ha"]
    share = kept / evidence["measures"]["decrease_ha"]
    assert share < 0.8
    wait_for(lambda: overlay() / whole == pytest.approx(share, abs=0.1))
    first.get_by_role("button", name="Show on map").click()
    wait_for(lambda: overlay() / whole == pytest.approx(1, abs=0.1))
    expect(first.get_by_role("button", name="On the map")).to_be_visible()
    assert_accessible(page)

    report = page.get_by_role("link", name="Report").get_attribute("href")
    assert "Show only the major changes" in page.request.get(report).text()
    page.get_by_role("link", name="New conversation").click()
    expect(page.get_by_role("article")).to_have_count(0)
    page.get_by_role("button", name="Conversations").click()
    page.get_by_role("button", name=FIRST_QUESTION).click()
    expect(page.get_by_role("article")).to_have_count(2)
    assert len(ok(analyst.get("/v1/conversations"))["items"]) == 1


def test_each_chip_tells_its_origin_and_is_corrected_by_keyboard(
    visit, analyst, sample, add_region
):
    # Were a correction read as words, this name would ask for another target and year.
    region = add_region(f"{MARKUP} flood in 2017")
    page = visit(analyst, f"ask/new/region/{sample[FOREST]}", NARROW)
    expect(page.get_by_text(f"Selected: {FOREST}")).to_be_visible()

    def press(target, key="Tab"):
        tab_to(page, target, key)
        page.keyboard.press("Enter")

    def correct(part):
        expect(question_box(page)).to_be_focused()
        press(page.get_by_role("button", name=f"{part}:"), "Shift+Tab")
        return page.get_by_role("dialog")

    turn = ask(page, "Where did vegetation decrease here between 2018 and 2019?")
    expect_chips(
        turn,
        f"Place: {FOREST} your selection",
        f"Dates: {YEAR} your words",
        "Target: Vegetation decrease your words",
    )

    option = correct("Place").get_by_role("button", name=region["name"])
    option.wait_for()
    assert_accessible(page)
    turn = answer_to(page, lambda: press(option))
    expect_chips(
        turn,
        f"Place: {region['name']} your correction",
        f"Dates: {YEAR} this conversation",
        "Target: Vegetation decrease this conversation",
    )
    expect(turn).to_contain_text(f"In {region['name']}, between 1 July 2018")
    expect(page.locator("main img[src=x]")).to_have_count(0)
    expect(page.get_by_text("Selected:")).to_have_count(0)

    dialog = correct("Dates")
    tab_to(page, dialog.get_by_label("From"))
    page.keyboard.type("5 Aug 2016")
    turn = answer_to(page, lambda: press(dialog.get_by_role("button", name="Ask again")))
    expect(turn).to_contain_text("Dates: 5 Aug 2016 – 1 Jul 2019 your correction")

    option = correct("Target").get_by_role("button", name="Any change")
    turn = answer_to(page, lambda: press(option))
    expect(turn).to_contain_text("Target: Any change your correction")
    last = stored_turns(page, analyst)[-1]
    reading = last["interpretation"]
    assert last["correction"]["target"] == "any"
    assert reading["region"]["id"] == region["id"]
    assert (reading["target"], reading["dates"]) == ("any", ["2016-08-05", "2019-07-01"])


def test_a_correction_that_cannot_apply_is_refused_with_the_cause(analyst):
    chat = Conversation(analyst)
    thanks, measured = chat.say("Thanks")["id"], chat.say(FIRST_QUESTION)["id"]
    for correction, status, cause in (
        ({"turn_id": measured}, 422, "give `region_id`, `dates` or `target`"),
        ({"turn_id": measured, "dates": ["2019-07-01"]}, 422, "a `change` takes 2"),
        ({"turn_id": measured, "dates": ["2019-07-01", "2018-07-01"]}, 422, "before the second"),
        ({"turn_id": measured, "target": "vehicles"}, 422, "give one of vegetation"),
        ({"turn_id": thanks, "target": "water"}, 409, "one measurement"),
    ):
        response = chat.post("I meant that", correction=correction)
        assert (response.status_code, cause in response.json()["detail"]) == (status, True)
    elsewhere = Conversation(analyst).post("No", correction={"turn_id": measured, "target": "any"})
    assert elsewhere.status_code == 404


def test_a_selection_that_is_made_again_beats_the_conversation(analyst, sample, add_region):
    chat, selected = Conversation(analyst), {"region_id": sample[FOREST]}
    add_region("Heron Marsh")
    chat.say("How green is Heron Marsh?", **selected)
    assert chat.say("In acres", **selected)["interpretation"]["region"]["name"] == "Heron Marsh"
    again = chat.say("In acres", **selected, just_selected=True)["interpretation"]
    assert (again["region"]["name"], again["origins"]["place"]) == (FOREST, "selection")


def test_a_plot_keeps_its_true_origin_when_it_is_measured(analyst, add_region):
    outline = ok(analyst.get(f"/v1/regions/{add_region('Wren Lea')['id']}/geometry.geojson"))
    add_plot(analyst, name="PLOT-907", geometry=outline)
    chat = Conversation(analyst)
    for text, origin in (
        ("What has been sprayed on PLOT-907?", "text"),
        ("How much was spent?", "conversation"),
        ("Where did vegetation decrease there?", "conversation"),
    ):
        assert chat.say(text)["interpretation"]["origins"]["place"] == origin


def test_work_survives_a_lost_reply_and_a_reload_and_can_be_cancelled(
    visit, analyst, add_region, paused
):
    add_region("Otter Bank")
    page = visit(analyst, "ask", PHONE)
    unknown = ask(page, "Where did vegetation decrease in Otter Hill between 2018 and 2019?")
    reply = unknown.get_by_role("group", name="Replies").get_by_role("button", name="Otter Bank")
    expect(reply).to_be_visible()
    assert_accessible(page)

    with paused("imagery"):
        reply.tap()
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="Cancel").tap()
        expect(page.get_by_role("article").last).to_contain_text("You cancelled this.")

        def lose_the_reply(route):
            route.fetch()
            route.abort()

        page.route("**/turns", lose_the_reply, times=1)
        send(page, "How green is Otter Bank?")
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        expect(question_box(page)).to_have_value("How green is Otter Bank?")
        page.get_by_role("button", name="Try again").tap()
        expect(question_box(page)).to_have_value("")

        with page.expect_response("**/events"):
            page.reload()
        page.get_by_role("progressbar").evaluate("""() => {
            window.stages = [];
            const note = () => stages.push(document.querySelector("progress")?.ariaLabel);
            const changes = {subtree: true, childList: true, attributes: true};
            new MutationObserver(note).observe(document.body, changes);
        }""")

    expect(page.get_by_role("article").last).to_contain_text("vegetation covered")
    assert "Writing the answer" in page.evaluate("stages")
    statuses = [turn["status"] for turn in stored_turns(page, analyst)]
    assert statuses == ["needs_clarification", "failed", "answered"]
    expect(page.get_by_role("group", name="Replies")).to_have_count(0)
    assert_accessible(page)


def test_every_assistant_draws_its_evidence(visit, analyst, add_region):
    add_region("Badger Wood", rows=12)
    plot, desk = story_plot(analyst, name="PLOT-906"), Desk(analyst)
    text = f"Wholesale sunberry prices jumped 18% this week, {MARKUP} said."
    desk.add("2025-06-12", "Sunberry prices jump", text, MARKUP)
    desk.research("sunberry prices", as_of="2025-06-15", stored_only=True)
    page = visit(analyst, f"ask/new/plot/{plot['id']}", NARROW)
    expect(page.get_by_text("Selected: PLOT-906")).to_be_visible()

    verdict = ask(page, "Is thiamethoxam OK for whitefly?")
    expect_chips(verdict, "Place: PLOT-906 your selection")
    expect(verdict.get_by_role("group", name="Spray check")).to_contain_text("Do not spray")

    belief = ask(page, "What did we believe about sunberry prices in June 2025?")
    belief.get_by_text("Quotes").click()
    expect(belief.get_by_role("figure").first).to_contain_text(MARKUP)

    zones = ask(page, "Which compartments of Badger Wood lost the most vegetation?")
    zones.get_by_text("Every zone").click()
    rows = zones.get_by_role("table", name="Zones").locator("tbody tr")
    expect(rows).to_have_count(10)
    leader = re.match(r"Strip \d+", stored_turns(page, analyst)[-1]["text"])[0]
    expect(rows.first).to_contain_text(leader)
    zones.get_by_role("button", name="Next zones").click()
    expect(rows).to_have_count(2)

    trend = ask(page, f"Plot NDVI over time in {FOREST}")
    expect(trend).to_contain_text("Dates: 5 Aug 2016 – 5 Jul 2020 by default")
    chart = trend.get_by_role("slider")
    last = stored_turns(page, analyst)[-1]["evidence"][0]["trend"]["points"][-1]
    expect(chart).to_have_attribute("aria-valuetext", re.compile(f"index: {last['mean']:.2f}"))
    assert_accessible(page)
