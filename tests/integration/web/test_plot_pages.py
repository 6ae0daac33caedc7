from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from shapely.geometry import Point, shape

from tests.integration.product.using import ok
from tests.integration.web.browsing import MARKUP, assert_accessible
from tests.integration.web.officers import (
    csv_file,
    fill,
    officer_of,
    open_page,
    press,
    section,
    submit,
)

SPRAYED = datetime.now(UTC).date() - timedelta(days=20)
DIARY = csv_file(
    "Village,Farmer,Phone,Plot,Crop,Date,Product,Pest,Cost,Result",
    f"Mallapur,Ramesh,9000000001,PLOT-14,cotton,{SPRAYED},Confidor,whitefly,850,",
    f"Mallapur,Padma,9000000002,PLOT-15,cotton,{SPRAYED},Confidor,whitefly,800,failed",
    f"Mallapur,Anjali,9000000003,PLOT-16,cotton,{SPRAYED},Actara,whitefly,700,failed",
    "Mallapur,Anjali,9000000003,PLOT-16,cotton,some day,Ulala,whitefly,700,",
)


def import_diary(page, officer):
    press(page, "Import a sheet")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Excel or CSV file").set_input_files(DIARY)
    press(dialog, "Check the file")
    expect(dialog).to_contain_text("3 of 4 rows can be imported")
    expect(dialog.get_by_role("listitem").first).to_contain_text("Line 5")
    assert ok(officer.get("/v1/plots"))["items"] == []
    assert_accessible(page)
    press(dialog, "Import")
    expect(dialog).to_contain_text("Imported 3 of 4 rows")
    press(dialog, "Done")
    expect(page.get_by_role("button", name="Import a sheet")).to_be_focused()
    expect(page.get_by_role("rowheader")).to_have_count(3)
    assert_accessible(page)


def report_failure(page):
    open_page(page, "Worklist")
    task = section(page, "Mallapur").get_by_role("listitem").first
    expect(task.get_by_role("link", name="Call Ramesh")).to_have_attribute(
        "href", "tel:+919000000001"
    )
    press(task, "Worked")
    expect(task.get_by_role("button", pressed=True)).to_have_text("Worked")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(task.get_by_role("button", pressed=True)).to_have_text("Failed")
    page.reload()
    expect(section(page, "Mallapur")).to_contain_text("IRAC 4A is failing against whitefly")
    assert_accessible(page)


def find_plot_in_village(page):
    press(page, "See the village", "link")
    cell = page.get_by_role("button", name="IRAC 4A against whitefly in Mallapur, widespread")
    expect(cell).to_contain_text("3 farmers")
    assert_accessible(page)
    cell.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("link", name="PLOT-1")).to_have_count(3)
    assert_accessible(page)
    press(dialog, "PLOT-14", "link")
    expect(page.get_by_role("heading", level=1)).to_have_text("PLOT-14")


def expect_ledger(page, *amounts):
    """Spent, wasted, saved, and any that is bought but not sprayed."""
    figures = section(page, "Ledger").locator("dt + dd")
    expect(figures).to_have_text([f"₹{amount:,}" for amount in amounts])


def test_an_officers_day(stack, visit):
    with officer_of(stack, "Mallapur") as officer:
        page = visit(officer, "plots")
        import_diary(page, officer)
        report_failure(page)
        find_plot_in_village(page)
        expect_ledger(page, 850, 850, 0)

        press(page, "Check a spray")
        dialog = fill(page, target="whitefly", product="thiamethoxam", price=900)
        page.keyboard.press("Enter")
        expect(dialog.get_by_role("heading", name="Do not spray")).to_be_visible()
        expect(dialog).to_contain_text("Not buying it saves ₹900")
        assert_accessible(page)
        fill(page, product="flonicamid")
        expect(dialog).not_to_contain_text("Do not spray")
        page.keyboard.press("Escape")

        (plot,) = ok(officer.get("/v1/plots?search=ramesh"))["items"]
        bought = {"plot_id": plot["id"], "product": "Ulala", "price": 1200}
        ok(officer.post("/v1/purchases", json=bought | {"bought_on": str(SPRAYED)}))
        page.reload()
        expect_ledger(page, 850, 850, 900, 1200)
        press(page, "Log as sprayed")
        submit(page, target="whitefly")
        expect_ledger(page, 2050, 850, 900)
        press(page.get_by_role("group", name="Did Ulala"), "Worked")
        expect(section(page, "Timeline").get_by_role("listitem").first).to_contain_text("Worked")
        assert_accessible(page)

        press(page, "Correct Confidor")
        submit(page, cost=950)
        expect_ledger(page, 2150, 950, 900)
        press(page, "Correct Confidor")
        page.get_by_role("dialog").get_by_label("Outcome").select_option("Partly")
        submit(page)
        expect_ledger(page, 2150, 0, 900)

        with page.expect_download() as exported:
            press(page, "All plots", "link")
            press(page, "Export the diary", "link")
        assert exported.value.suggested_filename == "spray-diary.xlsx"


def test_a_plot_is_added_once_though_an_answer_is_lost_and_its_name_stays_text(stack, visit):
    def lose_answer(route):
        route.fetch()
        route.abort()

    with officer_of(stack, "Peddapur") as officer:
        page = visit(officer, "plots")
        press(page, "Add a plot")
        dialog = fill(page, name=MARKUP, village="Peddapur", crop="chilli", farmer=MARKUP)
        assert_accessible(page)
        page.route("**/v1/plots", lose_answer, times=1)
        press(dialog, "Save")
        expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
        submit(page)
        expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        (plot,) = ok(officer.get("/v1/plots"))["items"]
        (farmer,) = ok(officer.get("/v1/farmers"))["items"]
        assert plot["owner_id"] == farmer["id"]

        expect(page.get_by_role("button", name=f"Invite {MARKUP}")).to_be_visible()
        expect(page.get_by_role("link", name="Ask about it")).to_have_attribute(
            "href", f"#/ask/new/plot/{plot['id']}"
        )
        expect(page.get_by_text("No sprays on record")).to_be_visible()
        press(page, "Add a note")
        submit(page, text=MARKUP)
        expect(section(page, "Timeline").get_by_role("listitem").first).to_contain_text(MARKUP)
        assert_accessible(page)

        press(page, "Log a spray")
        dialog = fill(page, product="Ulala", target="thrips", day="2098-01-01")
        press(dialog, "Save")
        expect(dialog.get_by_role("alert")).to_contain_text("2098")
        expect(dialog.get_by_label("Product")).to_have_value("Ulala")
        page.keyboard.press("Escape")
        expect(page.locator("main b, main img")).to_have_count(0)


def test_a_plot_is_outlined_from_its_village_and_starts_a_season(stack, visit):
    with officer_of(stack, "Chintal") as officer:
        new = {
            "name": "Well field",
            "village": "Chintal",
            "crop": "cotton",
            "sown_on": "2024-06-01",
        }
        plot = ok(officer.post("/v1/plots", json=new))
        location = {"location": {"longitude": 78.4, "latitude": 17.5}}
        ok(officer.patch(f"/v1/villages/{plot['village_id']}", json=location))

        page = visit(officer, f"plots/{plot['id']}")
        press(page, "New season")
        submit(page, crop="chilli", sown="2025-07-01")
        expect(page.get_by_text("Chilli · sown 1 Jul 2025")).to_be_visible()
        press(page, "Draw it")
        press(page, "Draw the outline")
        press(page, "All in view")
        submit(page)
        expect(page.get_by_role("button", name="Redraw it")).to_be_visible()
        outlined = ok(officer.get(f"/v1/plots/{plot['id']}"))
        assert shape(outlined["geometry"]).contains(Point(78.4, 17.5))
        assert len(outlined["seasons"]) == 2


def test_plots_are_searched_on_the_server_and_come_a_page_at_a_time(stack, visit, admin):
    rows = [f"Farmer {n},Gundlapalli,90001{n:05},Survey {n}/A,cotton" for n in range(60)]
    sheet = "\n".join(["Name,Village,Mobile,Plot,Crop", "Sita,Gundlapalli,,100%,rice", *rows])
    hidden = {"name": "Survey 7/A", "village": "Beyond", "crop": "cotton"}
    hidden_id = ok(admin.post("/v1/plots", json=hidden))["id"]

    with officer_of(stack, "Gundlapalli") as officer:
        ok(officer.post("/v1/imports", files={"file": ("farmers.csv", sheet.encode())}))

        def names(**query):
            return [plot["name"] for plot in ok(officer.get("/v1/plots", params=query))["items"]]

        assert names(search="SITA gundla") == names(search="%") == names(search="rice") == ["100%"]
        assert names(search="9000100007") == ["Survey 7/A"]
        assert names(search="beyond") == names(id=hidden_id) == names(search="_") == []

        page = visit(officer, "plots")
        plots = page.get_by_role("rowheader")
        expect(plots).to_have_count(50)
        press(page, "Show more")
        expect(plots).to_have_count(61)
        page.get_by_label("Search plots").fill("sita")
        expect(plots).to_have_text(["100%"])
        press(page, "100%", "link")
        expect(page.get_by_role("heading", level=1)).to_have_text("100%")
        page.go_back()
        expect(plots).to_have_text(["100%"])
        page.get_by_label("Search plots").fill("nobody")
        expect(page.get_by_text("No plot matches")).to_be_visible()
