import ssl

import httpx
from playwright.sync_api import expect

from fieldnote.cli.stack.processes import free_port
from tests.certificates import write_certificate
from tests.integration.product.farming import add_plot, village_name
from tests.integration.product.using import ok
from tests.integration.stack import Stack, wait_for
from tests.integration.web.browsing import MARKUP, PHONE, Visits, assert_accessible

READABLE = (
    "JSON.stringify([document.cookie, {...localStorage}, {...sessionStorage}, location.href])"
)


def signed_in_as(page):
    return page.evaluate("fetch('/v1/users/me').then(reply => reply.json())").get("name")


def make_link(page, button):
    page.get_by_role("button", name=f"Invite {MARKUP}").click()
    page.get_by_role("button", name=button).click()
    link = page.get_by_label("Link, shown only now").input_value()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")
    return link.partition("#/")[2]


def test_a_key_signs_in_by_keyboard_and_is_kept_nowhere_that_a_script_can_read(visit, analyst):
    page, key = visit(path="people"), analyst.user["key"]
    field = page.get_by_label("Key or invitation link")
    field.fill("fn_wrong ₹")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not work")
    assert_accessible(page)

    field.fill(f" {key} ")
    field.press("Enter")
    expect(page.get_by_role("heading", name="People")).to_be_visible()
    [cookie] = page.context.cookies()
    assert not any(secret in page.evaluate(READABLE) for secret in (key, cookie["value"]))

    page.get_by_role("button", name="Sign out", exact=True).click()
    expect(field).to_be_visible()
    assert page.context.cookies() == []


def test_an_officer_invites_a_farmer_and_again_for_a_lost_phone(visit, analyst):
    desk = visit(analyst, "people")
    desk.get_by_role("button", name="Enrol a farmer").click()
    desk.get_by_label("Name", exact=True).fill(MARKUP)
    desk.get_by_label("Village", exact=True).fill(village_name())
    desk.get_by_label("Language").select_option("te")
    desk.get_by_role("button", name="Enrol", exact=True).click()

    first = make_link(desk, "Make a link")
    lost = visit(path=first, device=PHONE)
    expect(lost.locator("html")).to_have_attribute("lang", "te")
    lost.wait_for_url(lambda url: "join" not in url)
    assert signed_in_as(lost) == MARKUP
    expect(visit(path=first).get_by_role("alert")).to_contain_text("A link works once")

    second = make_link(desk, "Sign out and make a new link")
    assert signed_in_as(lost) is None

    desk.goto(f"/#/{second}")
    desk.get_by_role("button", name="Go on as tester").click()
    assert signed_in_as(desk) == "tester"


def test_an_admin_adds_a_colleague_and_limits_their_villages(visit, admin):
    village = ok(admin.post("/v1/villages", json={"name": village_name()}))
    page = visit(admin, "people")
    page.get_by_role("button", name="Add a colleague").click()
    page.get_by_label("Name", exact=True).fill("Block officer")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Invite Block officer")).to_be_visible()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Villages of Block officer").click()
    page.get_by_label("Every village").uncheck()
    page.get_by_label(village["name"]).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert_accessible(page)
    [added] = ok(admin.get("/v1/users?order=newest&limit=1"))["items"]
    assert ok(admin.get(f"/v1/users/{added['id']}/villages"))["village_ids"] == [village["id"]]


def test_an_admin_erases_a_farmer_after_confirming(visit, admin):
    name = village_name()
    farmer = ok(admin.post("/v1/farmers", json={"name": name, "village": village_name()}))
    add_plot(admin, owner_id=farmer["id"])
    page = visit(admin, "people")
    page.get_by_role("button", name=f"Erase {name}").click()
    expect(page.get_by_role("dialog")).to_contain_text("Their own plots go too: 1.")
    assert_accessible(page)
    page.get_by_role("button", name="Erase for good").click()
    assert admin.get(f"/v1/erasures/{farmer['id']}").status_code == 404

    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Erase for good").click()
    wait_for(lambda: admin.get(f"/v1/erasures/{farmer['id']}").json()["status"] == "erased", 300)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_with_a_certificate_the_printed_link_opens_the_app_over_https(browser, tmp_path):
    (certificate, key), site = write_certificate(tmp_path), f"https://127.0.0.1:{free_port()}"
    stack = Stack(tmp_path / "home", {"FIELDNOTE_TLS_HOST": "127.0.0.1"})
    keyless = stack.run("up", "--port", 0, "--public-url", site, "--certificate", certificate)
    assert "its private key" in keyless.stderr
    assert "--public-url" in stack.run("up", "--port", 0, "--certificate", certificate).stderr

    stack.arguments = "--public-url", site, "--certificate", certificate, "--private-key", key
    with stack, Visits(browser, stack) as visit:
        link = stack.run("link").stdout.strip()
        assert link.startswith(f"{site}/#/join/")
        page = visit(path=link.partition("#/")[2], base_url=site, ignore_https_errors=True)
        expect(page.get_by_role("navigation", name="Pages")).to_be_visible()
        assert page.context.cookies()[0]["secure"]

        trusted = ssl.create_default_context(cafile=certificate)
        with httpx.Client(base_url=site, verify=trusted, trust_env=False) as public:
            assert [public.get(path).status_code for path in ("/", "/metrics")] == [200, 404]
