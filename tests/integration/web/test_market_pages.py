import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.integration.market.markets import Desk
from tests.integration.product.using import new_user, ok
from tests.integration.web.browsing import MARKUP, assert_accessible
from tests.integration.web.officers import csv_file, fill, open_page, press, section, submit

DAYS = [date(2024, 8, 1) + timedelta(days=n) for n in range(100)]
PRICES = csv_file(
    "Market,Date,Modal price",
    *(f"Pune,{day},{2000 - 20 * abs(n - 50)}" for n, day in enumerate(DAYS)),
    *(f"Delhi,{day},{2300 - 20 * abs(n - 50)}" for n, day in enumerate(DAYS[:80])),
    "Delhi,never,5",
)
# With a closing tag, a text is read as HTML and loses its tags before it is stored.
FALL = "The price of sorghum has slumped to its lowest, wrote <img src=x onerror=alert(1)> today."


def research(page, topic, **fields):
    press(page, re.compile("Research (a topic|again)"))
    fill(page, topic=topic, **fields).get_by_role("checkbox").check()
    submit(page)


def test_a_beliefs_history_shows_against_prices_with_the_quotes_that_turned_it(stack, visit):
    with new_user(stack) as analyst:
        desk = Desk(analyst)
        desk.rise("sorghum", "2024-08-12")
        desk.research("sorghum prices", as_of="2024-08-13")
        later = "Sorghum prices climbed again as mills restocked."
        desk.add("2024-09-02", "Mills restock", later, "A Third Paper")
        desk.research("sorghum prices", as_of="2024-09-03")

        page = visit(analyst, "markets")
        expect(page.get_by_role("row", name="Sorghum prices").first).to_contain_text("Rising")
        assert_accessible(page)
        press(page, "Add an article")
        submit(page, title=MARKUP, text=FALL, published_on="2024-10-14", publisher=MARKUP)
        research(page, "sorghum prices", as_of="2024-10-15")
        expect(section(page, "Finding")).to_contain_text("Turned")
        assert_accessible(page)

        press(page, "See its history", "link")
        expect(page.get_by_text("No prices of sorghum are stored")).to_be_visible()
        turn = section(page, "Why it turned on 14 Oct 2024")
        expect(turn.get_by_role("blockquote").first).to_have_text(f"“{FALL}”")
        expect(turn.locator("figcaption").first).to_contain_text(f"{MARKUP} · {MARKUP}")
        expect(section(page, "Critique")).to_contain_text("contradicts the earlier call")
        expect(page.locator("main b, main img")).to_have_count(0)

        press(page, "Add prices")
        page.get_by_label("Excel or CSV file").set_input_files(PRICES)
        press(page.get_by_role("dialog"), "Add")
        expect(page.get_by_role("dialog", name="Prices added")).to_contain_text("Line 182")
        page.keyboard.press("Escape")
        expect(section(page, "Track record")).to_contain_text("3 of 3 right")

        chart = page.get_by_role("slider", name="Beliefs about sorghum prices")
        chart.press("End")
        chart.press("ArrowLeft")
        expect(chart).to_have_attribute("aria-valuetext", "7 Nov 2024. Pune: 1,040. Falling")
        assert_accessible(page)

        press(page, "12 Aug 2024: First believed rising")
        first = section(page, "First believed on 12 Aug 2024")
        expect(first.get_by_role("blockquote")).to_contain_text(["prices jumped 18%"])
        expect(first).not_to_contain_text(later)
        expect(first).to_contain_text("held until 14 Oct 2024")

        (belief,) = desk.beliefs("sorghum prices")
        charted = ok(analyst.get(f"/v1/beliefs/{belief['id']}/prices?from=2024-10-19"))["items"]
        lengths = [(series["market"], len(series["prices"])) for series in charted]
        assert lengths == [("Pune", 21), ("Delhi", 1)]

        history = page.url
        open_page(page, "Markets")
        press(page, "Sources", "link")
        press(page, f"Remove “{MARKUP}”")
        assert_accessible(page)
        submit(page)
        page.goto(history)
        expect(page.get_by_text("Believed rising since 12 Aug 2024")).to_be_visible()


def test_research_shows_its_progress_and_can_be_cancelled(stack, visit, paused):
    with new_user(stack) as analyst:
        page = visit(analyst, "markets")
        with paused("inference"):
            research(page, "millet prices")
            expect(page.get_by_role("progressbar", name="Gather sources")).to_be_visible()
            assert_accessible(page)
            press(page, "Cancel")
            expect(page.get_by_role("alert")).to_have_text("You cancelled this.")

        open_page(page, "Markets")
        with paused("inference"):
            research(page, "millet prices")
            expect(page.get_by_role("progressbar")).to_be_visible()
        expect(section(page, "Finding")).to_contain_text("Too little to say")
