"""A user of the conversation on the desk."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.integration.product.using import FOREST, ok


def question_box(page):
    return page.get_by_role("textbox", name="Question")


def answer_to(page, act):
    """The turn that `act` adds, once it has ended."""
    turns = page.get_by_role("article")
    count = turns.count()
    act()
    expect(turns).to_have_count(count + 1)
    expect(turns.last.get_by_role("progressbar")).to_have_count(0)
    return turns.nth(count)


def send(page, text):
    expect(page.get_by_role("button", name="Send")).to_have_attribute("aria-busy", "false")
    question_box(page).fill(text)
    page.keyboard.press("Enter")


def ask(page, text):
    expect(page.get_by_role("button", name="Send")).to_have_attribute("aria-busy", "false")
    return answer_to(page, lambda: send(page, text))


def expect_chips(turn, *chips):
    expect(turn.get_by_role("list", name="Understood as").get_by_role("listitem")).to_have_text(
        list(chips)
    )


def stored_turns(page, client):
    conversation = re.search(r"#/ask/([\da-f-]{36})", page.url)[1]
    return ok(client.get(f"/v1/conversations/{conversation}/turns"))["items"]


def tab_to(page, target, key="Tab"):
    target.wait_for()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard never reaches {target}")


def part_of_forest(client, sample, name, rows=1):
    """A region in the sample's scenes that no other test has measured, in `rows` compartments."""
    west, south, east, north = ok(client.get(f"/v1/regions/{sample[FOREST]}"))["bounds"]
    inset = 0.001 + uuid4().int % 10**6 / 10**10
    west, east, south = west + inset, east - inset, south + inset
    step = (north - inset - south) / rows

    def strip(row):
        low, high = south + row * step, south + (row + 1) * step
        ring = [[west, low], [east, low], [east, high], [west, high], [west, low]]
        outline = {"type": "Polygon", "coordinates": [ring]}
        return {"type": "Feature", "properties": {"name": f"Strip {row + 1}"}, "geometry": outline}

    geometry = {"type": "FeatureCollection", "features": [strip(row) for row in range(rows)]}
    return ok(client.post("/v1/regions", json={"name": name, "geometry": geometry}))
