"""A bill's photo on a 360 px phone, through the real networks."""

from io import BytesIO

from PIL import ExifTags, Image
from playwright.sync_api import expect

from benchmarks.bill_photos import photograph, rotated, skewed
from tests.integration.product.farming import days_ago, ledger, story_plot
from tests.integration.product.purchasing import purchases, story_bill
from tests.integration.stack import wait_for
from tests.integration.web.browsing import MARKUP, PHONE, assert_accessible

KEPT_PHOTOS = """() => new Promise((done) => {
  indexedDB.open("bills").onsuccess = ({ target }) => {
    const read = target.result.transaction("photos").objectStore("photos").getAll();
    read.onsuccess = () => done(Promise.all(read.result.map(({ jpeg }) => jpeg.text())));
  };
})"""


def take(page, photo):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    page.locator("input[capture]").set_input_files(file)


def press(within, name):
    within.get_by_role("button", name=name).first.tap()


def test_a_bill_is_photographed_offline_then_read_checked_corrected_and_saved_once(visit, farmer):
    plot, bill = story_plot(farmer), story_bill()
    page = visit(farmer, "farm/bill", PHONE)
    expect(page.get_by_text("Take a photo")).to_be_visible()
    assert_accessible(page)

    take(page, b"not a photo")
    expect(page.get_by_role("alert")).to_contain_text("not a photo")
    Image.new("RGB", (400, 300)).save(dark := BytesIO(), "JPEG")
    take(page, dark.getvalue())
    expect(page.get_by_text("It is too dark")).to_be_visible()
    assert_accessible(page)

    page.context.set_offline(True)
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Tattletale"
    take(page, photo := photograph(bill, skewed, rotated, exif=exif))
    expect(page.get_by_role("heading", name="Kept on this phone")).to_be_focused()
    assert_accessible(page)
    [kept] = page.evaluate(KEPT_PHOTOS)
    assert "Tattletale" not in kept
    page.context.set_offline(False)

    actara, ulala, urea = (page.locator(".bill-line").nth(at) for at in range(3))
    expect(actara.get_by_role("heading")).to_have_text("Do not spray")
    expect(actara.get_by_label("Paid")).to_have_value("944")
    expect(page.get_by_label("Bought on")).to_contain_text(f"{bill.day.day} {bill.day:%b}")
    assert_accessible(page)
    press(ulala, "Which pest is it for?")
    press(page.get_by_role("dialog"), "whitefly")
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "allow")
    assert_accessible(page)
    press(page, "Close")
    expect(ulala.get_by_role("heading")).to_have_text("Nothing against it")

    urea.get_by_label("Product").fill(MARKUP)
    urea.get_by_label("Paid").fill("1200")
    expect(urea.get_by_role("heading")).to_have_text("Not known. Wait")
    urea.get_by_role("checkbox").uncheck()
    ulala.get_by_label("Paid").fill("750")
    press(page, "Bought on")
    press(page, "Yesterday")
    assert purchases(farmer, plot) == []

    page.context.set_offline(True)
    expect(ulala.get_by_role("heading")).to_have_count(0)
    press(page, "Yes, save")
    expect(page.get_by_text("It will be sent when the network is back")).to_be_visible()
    assert page.evaluate(KEPT_PHOTOS) == []
    page.context.set_offline(False)
    wait_for(lambda: len(purchases(farmer, plot)) == 2)
    assert all(
        each["photo_url"] and each["bought_on"] == days_ago(1) for each in purchases(farmer, plot)
    )
    assert [ledger(farmer, plot)[total] for total in ("bought", "saved")] == [944 + 750, 0]

    page.evaluate("localStorage.setItem('language', 'te')")
    page.reload()
    take(page, photo)
    expect(actara).to_contain_text("ఇప్పటికే సేవ్ అయింది")
    expect(actara.get_by_role("heading")).to_have_text("కొట్టవద్దు")
    expect(actara.get_by_role("checkbox")).not_to_be_checked()
    assert_accessible(page)
    page.reload()
    expect(page.get_by_role("button", name="ఇంకా సేవ్ కాలేదు")).to_be_visible()
