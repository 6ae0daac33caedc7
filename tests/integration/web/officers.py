"""An officer with villages of their own, and the moves that the desk's tests share."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.integration.product.using import new_user, ok


@contextmanager
def officer_of(stack, *villages):
    """They see none of the plots that other tests add."""
    with stack.client() as admin, new_user(stack) as officer:
        ids = [ok(admin.post("/v1/villages", json={"name": name}))["id"] for name in villages]
        ok(admin.put(f"/v1/users/{officer.user['id']}/villages", json={"village_ids": ids}))
        yield officer


def csv_file(*lines):
    return {"name": "sheet.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}


def press(within, name, role="button"):
    """By the keyboard, so that every story also shows that it needs no mouse."""
    within.get_by_role(role, name=name).first.press("Enter")


def open_page(page, name):
    press(page.get_by_role("navigation", name="Pages"), name, "link")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def fill(page, **fields):
    """The open dialog's fields, by their names."""
    dialog = page.get_by_role("dialog")
    for name, value in fields.items():
        dialog.locator(f"[name={name}]").fill(str(value))
    return dialog


def submit(page, **fields):
    dialog = fill(page, **fields)
    dialog.locator("[type=submit]").press("Enter")
    expect(dialog).to_be_hidden()


def section(page, name):
    return page.get_by_role("region", name=name)
