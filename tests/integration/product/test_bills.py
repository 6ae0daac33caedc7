"""Photos go through the real networks. The bills are synthetic."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageEnhance, ImageFilter

from benchmarks import bill_photos, made_bills
from benchmarks.bill_photos import dim, photograph, rotated, shadowed, skewed
from tests.integration.product.farming import add_plot, check, days_ago, ledger, spray, story_plot
from tests.integration.product.purchasing import LINES, PAID, buy, purchases, send_photo, story_bill
from tests.integration.product.using import new_user, ok


@pytest.fixture
def farmer(stack):
    with new_user(stack, "farmer") as client:
        yield client


def encoded(picture, kind="JPEG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def screen(client, plot, product):
    return ok(client.post("/v1/guard/screenings", json={"plot_id": plot["id"], "product": product}))


def test_a_bad_photo_of_a_bill_is_read_checked_and_saved_once_without_its_location(stack, farmer):
    plot, bill = story_plot(farmer), story_bill()
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Tattletale"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (17.0, 27.0, 36.0)
    photo = photograph(bill, shadowed, skewed, rotated, dim, exif=exif, comment="Tattletale")
    assert Image.open(BytesIO(photo)).getexif().get_ifd(ExifTags.IFD.GPSInfo)

    draft = ok(send_photo(farmer, plot, photo, language="te"))
    actara, ulala, urea = lines = draft["lines"]
    assert [(line["quantity"], line["price"]) for line in lines] == [(2, 944), (1, 767), (4, 1260)]
    assert (draft["bought_on"], draft["adds_up"]) == (bill.day.isoformat(), True)
    assert (actara["check"]["verdict"], actara["check"]["pests"]) == ("block", ["whitefly"])
    assert "తెల్లదోమ" in actara["check"]["reasons"][0]["text"]
    assert (ulala["check"], ulala["needs_pest"]) == (None, True)
    assert (urea["check"], urea["needs_pest"]) == (None, False)
    assert purchases(farmer, plot) == []
    assert ledger(farmer, plot)["saved"] == 0
    assert ok(farmer.get("/v1/guard/checks", params={"plot_id": plot["id"]}))["items"] == []

    fields = {"bought_on": draft["bought_on"], "photo": draft["photo"], "price": ulala["price"]}
    saved = ok(buy(farmer, plot, ulala["product"], **fields))
    kept = Image.open(BytesIO(farmer.get(saved["photo_url"]).content))
    assert not kept.getexif()
    stored = [path.read_bytes() for path in stack.home.rglob(f"*{draft['photo']}*")]
    assert stored
    assert not any(b"Tattletale" in content or b"Exif" in content for content in stored)

    again = ok(send_photo(farmer, plot, photograph(bill, skewed)))
    assert [line["already_saved"] for line in again["lines"]] == [False, True, False]
    assert buy(farmer, plot, "flonicamid", **fields).status_code == 409
    assert buy(farmer, plot, "flonicamid", **fields, again=True).status_code == 201


@pytest.mark.parametrize(("kind", "turn"), [("PNG", 90), ("WEBP", 180), ("JPEG", 270)])
def test_each_format_is_read_whichever_way_up(farmer, kind, turn):
    page = bill_photos.printed(story_bill(made_bills.tally)).rotate(turn, expand=True)
    draft = ok(send_photo(farmer, add_plot(farmer), encoded(page, kind)))
    assert [line["price"] for line in draft["lines"]] == PAID
    assert [line["pack"] for line in draft["lines"]] == ["100 g", "60 g", "45 kg"]


def test_a_pack_is_stood_upright_by_its_exif_and_its_mrp_is_doubted(farmer):
    plot, label = add_plot(farmer), story_bill(made_bills.pack)
    page, exif = bill_photos.printed(label), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    draft = ok(send_photo(farmer, plot, encoded(page.rotate(90, expand=True), exif=exif)))
    [line] = draft["lines"]
    assert (draft["kind"], draft["bought_on"]) == ("pack", None)
    assert label.lines[0].name in line["product"]
    assert (line["pack"], line["price"], line["doubts"]) == ("100 g", 400, ["price"])
    saved = ok(buy(farmer, plot, line["product"], photo=draft["photo"]))
    assert Image.open(BytesIO(farmer.get(saved["photo_url"]).content)).size == page.size


def test_hindi_and_telugu_print_is_read(farmer):
    plot, scripts = add_plot(farmer), set()
    for seed in (0, 1):
        bill = story_bill(made_bills.native_memo, LINES[:2], seed)
        lines = ok(send_photo(farmer, plot, photograph(bill)))["lines"]
        assert [line["price"] for line in lines] == [800, 650]
        assert bill.lines[0].name == lines[0]["product"], (
            "Is Tesseract installed, with hin and tel?"
        )
        scripts.add(lines[0]["product"] < "\u0c00")
    assert len(scripts) == 2


def test_a_photo_that_gives_nothing_says_why(farmer):
    plot, page = add_plot(farmer), bill_photos.printed(story_bill())
    photos = {
        "dark": ImageEnhance.Brightness(page).enhance(0.004),
        "blurred": page.filter(ImageFilter.GaussianBlur(12)),
        "no_text": Image.new("RGB", (1, 1), "white"),
        "no_products": page.crop((0, 0, page.width, 290)),
    }
    for trouble, photo in photos.items():
        draft = ok(send_photo(farmer, plot, encoded(photo)))
        assert (draft["lines"], draft["trouble"]) == ([], trouble)


def test_what_is_no_photo_or_too_large_is_refused(farmer):
    plot, page = add_plot(farmer), bill_photos.printed(story_bill())
    refused = [
        (b"%PDF-1.7", 422, "JPEG, PNG or WebP"),
        (encoded(page, "GIF"), 422, "JPEG, PNG or WebP"),
        (encoded(page)[:9000], 422, "damaged"),
        (encoded(Image.new("1", (8000, 8000)), "PNG"), 413, "pixels"),
        (bytes(11 * 2**20), 413, "bytes"),
    ]
    for content, status, cause in refused:
        answer = send_photo(farmer, plot, content)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)


def test_one_farmers_heap_of_photos_leaves_room_for_another(stack, farmer):
    plot, photo = add_plot(farmer), encoded(bill_photos.printed(story_bill()))
    with new_user(stack, "farmer") as other, ThreadPoolExecutor(8) as senders:
        heap = senders.map(lambda _: send_photo(farmer, plot, photo), range(8))
        assert ok(send_photo(other, add_plot(other), photo))["lines"]
        assert {answer.status_code for answer in heap} == {200, 429}
    assert send_photo(farmer, plot, encoded(Image.new("RGB", (9, 9)))).is_success


def test_without_a_pest_the_guard_warns_but_never_allows(stack, farmer):
    plot = add_plot(farmer)
    assert screen(farmer, plot, "acephate") == {"check": None, "needs_pest": True}
    assert screen(farmer, plot, "Mallika cotton seed") == {"check": None, "needs_pest": False}
    assert screen(farmer, plot, "endosulfan")["check"]["reasons"][0]["rule"] == "banned"
    assert screen(farmer, plot, "Zorvex")["check"]["verdict"] == "unknown"
    for _ in range(3):
        with new_user(stack, "farmer") as neighbour:
            theirs = add_plot(neighbour, plot["village"])
            spray(neighbour, theirs, "acephate", "thrips", outcome="failed")
    warned = screen(farmer, plot, "profenofos")["check"]
    assert (warned["reasons"][0]["rule"], warned["target"]) == ("failed_in_village", "thrips")
    assert screen(farmer, plot, "mancozeb")["check"] is None


def test_a_purchase_that_is_sprayed_is_counted_once(farmer):
    plot, key = story_plot(farmer), {"Idempotency-Key": "one"}

    def money():
        totals = ledger(farmer, plot)
        return totals["bought"], totals["spent"], totals["saved"]

    first, repeat = (ok(buy(farmer, plot, quantity=2, price=1300, headers=key)) for _ in range(2))
    assert first == repeat
    assert money() == (1300, 1700, 0)
    sprayed = spray(farmer, plot, "flonicamid", ago=1, cost=650)
    assert money() == (650, 2350, 0)
    assert [(one["sprayed"], one["unused"]) for one in purchases(farmer, plot)] == [(True, 650)]
    farmer.delete(f"/v1/treatments/{sprayed['id']}")
    check(farmer, plot, price=900)
    assert money() == (1300, 1700, 900)
    bought_anyway = ok(buy(farmer, plot, "Actara", ago=0, price=900))
    assert money() == (2200, 1700, 0)

    assert farmer.delete(f"/v1/purchases/{bought_anyway['id']}").status_code == 204
    assert money() == (1300, 1700, 900)
    timeline = ok(farmer.get(f"/v1/plots/{plot['id']}/timeline"))["items"]
    assert [(one["kind"], one["purchase"]["product"]) for one in timeline if one["purchase"]] == [
        ("purchase_recorded", "Ulala"),
        ("purchase_recorded", "Actara"),
        ("purchase_withdrawn", "Actara"),
    ]


def test_purchases_are_private_and_must_make_sense(stack, farmer):
    plot = add_plot(farmer)
    digest = ok(send_photo(farmer, plot, encoded(Image.new("RGB", (9, 9)))))["photo"]
    saved = ok(buy(farmer, plot, photo=digest))
    with new_user(stack, "farmer") as stranger:
        answers = [
            stranger.get("/v1/purchases", params={"plot_id": plot["id"]}),
            stranger.get(saved["photo_url"]),
            stranger.delete(f"/v1/purchases/{saved['id']}"),
            buy(stranger, plot),
            send_photo(stranger, plot, b""),
        ]
        assert {answer.status_code for answer in answers} == {404}
        assert ok(buy(stranger, add_plot(stranger), photo=digest))["photo_url"] is None
    for fields in ({"bought_on": days_ago(-1)}, {"quantity": 0}, {"price": -1}, {"photo": "../x"}):
        assert buy(farmer, plot, "urea", **fields).status_code == 422
    assert farmer.delete(f"/v1/plots/{plot['id']}").status_code == 409
