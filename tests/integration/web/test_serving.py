import re

import httpx
from playwright.sync_api import expect

from tests.integration.product.using import FIRST_QUESTION, ok
from tests.integration.web.browsing import assert_accessible


def test_the_app_needs_no_key_and_may_load_only_its_own_files(stack):
    with httpx.Client(base_url=stack.url, trust_env=False) as nobody:
        page = nobody.get("/")
        script = nobody.get(re.search(r'src="(/assets/.+?)"', page.text)[1])
        assert "maplibre-gl" in nobody.get("/licences.txt").text
        assert nobody.get("/assets/none.js").status_code == 404
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:", policy)
    assert page.headers["cache-control"] == "no-cache"
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]


def test_an_address_that_is_no_page_says_so(visit, admin):
    page = visit(admin, "nowhere")
    expect(page.get_by_text("There is no such page.")).to_be_visible()
    assert_accessible(page)


def test_a_link_leads_on_to_a_turn_in_english_whatever_the_browser_speaks(visit, analyst):
    conversation = ok(analyst.post("/v1/conversations"))["id"]
    first, _ = (
        ok(analyst.post(f"/v1/conversations/{conversation}/turns", json={"text": text}))
        for text in (FIRST_QUESTION, "And from 2016?")
    )
    link = ok(analyst.post("/v1/invitations", json={}))["url"].partition("#/")[2]
    page = visit(None, f"{link}/ask/{conversation}/turn/{first['id']}", locale="te-IN")
    expect(page.get_by_role("region", name="Map").first).to_contain_text("1 Jul 2018")
    expect(page.get_by_role("article").first.get_by_role("heading").first).to_be_in_viewport()
    assert page.url.endswith(f"#/ask/{conversation}")
