import re

import httpx
from playwright.sync_api import expect

from tests.integration.web.browsing import assert_accessible


def test_the_app_needs_no_key_and_may_load_only_its_own_files(stack):
    with httpx.Client(base_url=stack.url, trust_env=False) as nobody:
        page = nobody.get("/")
        script = nobody.get(re.search(r'src="(/assets/.+?)"', page.text)[1])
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
