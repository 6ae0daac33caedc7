from uuid import uuid4

from playwright.sync_api import expect

from tests.integration.market.markets import Desk
from tests.integration.product.using import FIRST_QUESTION, FOREST, Conversation, ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import PHONE, assert_accessible
from tests.integration.web.officers import officer_of, open_page, press, section, submit

EMPTY = {
    "Plots": "No plots yet",
    "Worklist": "No follow-up or failure needs you",
    "Villages": "Nothing is known to be failing",
    "Notices": "No notices",
    "Memory": "Nothing is remembered",
}


def test_one_memory_is_forgotten_and_then_all(visit, analyst):
    def kinds():
        return {item["kind"] for item in ok(analyst.get("/v1/memory"))["items"]}

    conversation = Conversation(analyst)
    conversation.say("Always use acres")
    conversation.say(FIRST_QUESTION)
    wait_for(lambda: kinds() == {"preference", "place", "task"})

    page = visit(analyst, "memory")
    expect(section(page, "Places")).to_contain_text(FOREST)
    assert_accessible(page)
    forget = section(page, "Preferences").get_by_role("button", name="Forget")
    forget.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("acres")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(forget).to_be_focused()
    assert "preference" in kinds()

    page.keyboard.press("Enter")
    submit(page)
    expect(section(page, "Preferences")).to_be_hidden()
    assert kinds() == {"place", "task"}

    press(page, "Forget everything")
    submit(page)
    expect(page.get_by_text(EMPTY["Memory"])).to_be_visible()
    assert kinds() == set()


def test_watches_and_recurring_research_start_tell_and_stop(visit, analyst):
    Desk(analyst).rise("teff", "2024-08-12")
    page = visit(analyst, "notices")
    press(page, "Add a watch")
    page.get_by_label("Region").select_option(FOREST)
    submit(page, limit=2)
    expect(section(page, "Watches")).to_contain_text("Limit 2 ha")
    press(page, "Add recurring research")
    submit(page, topic="teff prices")

    wait_for(lambda: ok(analyst.get("/v1/notices"))["items"])
    page.reload()
    expect(section(page, "Latest")).to_contain_text("teff prices rising")
    for name, path in (("Watches", "/v1/watches"), ("Recurring research", "/v1/schedules")):
        press(section(page, name), "Stop")
        assert_accessible(page)
        submit(page)
        expect(section(page, name)).to_contain_text("None.")
        assert ok(analyst.get(path))["items"] == []
    assert_accessible(page)
    press(page, "See the research", "link")
    expect(section(page, "Finding")).to_contain_text("Rising")


def test_each_page_says_why_it_is_empty_or_failing_and_recovers(stack, visit):
    with officer_of(stack) as officer:
        page = visit(officer, f"plots/{uuid4()}", device=PHONE)
        expect(page.get_by_role("alert")).to_contain_text("There is no plot")
        for name, shown in (EMPTY | {"Markets": "Standing beliefs"}).items():
            page.route("**/v1/**", lambda route: route.abort())
            open_page(page, name)
            expect(page.locator(".spinner")).to_have_count(0)
            expect(page.get_by_role("alert").first).to_contain_text("cannot be reached")
            assert_accessible(page)

            page.unroute("**/v1/**")
            retries = page.get_by_role("button", name="Try again")
            for left in reversed(range(retries.count())):
                retries.first.press("Enter")
                expect(retries).to_have_count(left)
            expect(page.get_by_text(shown)).to_be_visible()
            assert_accessible(page)
