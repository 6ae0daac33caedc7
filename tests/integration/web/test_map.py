"""The map as it is seen: these tests read the pixels of the screen."""

import io
import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import numpy as np
import rasterio
import shapely
from PIL import Image
from playwright.sync_api import expect
from scipy import ndimage

from fieldnote.gateway.http.web import BUILT, content_policy
from fieldnote.imagery.legend import VERMILION
from tests.integration.loopback import LoopbackServer
from tests.integration.product.using import FIRST_QUESTION, FOREST, ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import MARKUP, assert_accessible
from tests.unit.gateway.test_base_map import settings
from tests.unit.imagery.land import TEN_METRES, UTM, pixel_box

MAGENTA, SUN = (255, 0, 255), (242, 193, 78)


def the_map(page):
    return page.get_by_role("region", name="Map", exact=True)


def screen(page):
    return np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)


def settled(page):
    expect(page.get_by_role("progressbar", name="Loading the map")).to_have_count(0)
    return screen(page)


def where(pixels, colour, within=12):
    return (abs(pixels - colour[:3]) <= within).all(axis=2)


def heart_of(mask):
    """The x and y that lie deepest in it."""
    row, column = np.unravel_index(ndimage.distance_transform_edt(mask).argmax(), mask.shape)
    return int(column), int(row)


def once_drawn(page, colour, least=5000):
    """The heart of that colour, once there is enough of it on the screen."""
    wait_for(lambda: where(screen(page), colour).sum() > least)
    return heart_of(where(settled(page), colour))


def drop(page, *paths):
    """As the operating system does it, so that a folder is one."""
    browser, data = page.context.new_cdp_session(page), {"items": [], "dragOperationsMask": 1}
    place = {"x": 250, "y": 400, "data": data | {"files": list(map(str, paths))}}
    for step in ("dragEnter", "dragOver"):
        browser.send("Input.dispatchDragEvent", {"type": step, **place})
    expect(page.get_by_text("Drop to add scenes and regions")).to_be_visible()
    browser.send("Input.dispatchDragEvent", {"type": "drop", **place})


def write_image(path, *levels):
    path.parent.mkdir(parents=True, exist_ok=True)
    layout = {"width": 80, "height": 80, "count": len(levels), "dtype": "uint16"}
    with rasterio.open(path, "w", crs=UTM, transform=TEN_METRES, **layout) as file:
        file.write(np.array(levels, "uint16")[:, None, None] * np.ones((80, 80), "uint16"))
    return path


def test_an_answer_is_drawn_swiped_and_inspected(visit, analyst):
    page = visit(analyst, "ask/new", reduced_motion="reduce")
    page.get_by_label("Question").fill(FIRST_QUESTION)
    page.keyboard.press("Enter")
    legend = page.get_by_role("region", name="Legend")
    expect(legend).to_contain_text(f"Vegetation change{FOREST}")
    expect(legend.get_by_role("listitem").first).to_have_text(re.compile(r"Decrease[\d.]+ ha"))
    expect(the_map(page)).to_contain_text("Before 1 Jul 2018")
    expect(the_map(page)).to_contain_text("After 1 Jul 2019")

    legend.get_by_label("Opacity").fill("100")
    wait_for(lambda: where(screen(page), VERMILION, 20).sum() > 5000)
    x, y = heart_of(where(settled(page), VERMILION, 20))
    page.mouse.click(x, y)
    card = page.get_by_role("region", name="Chosen feature")
    expect(card).to_contain_text(re.compile(r"Decrease.*Area[\d.]+ ha"))
    assert_accessible(page)
    card.get_by_role("button", name="Close").click()

    # With the overlay gone, the clearing is bare in the later scene and dark forest in the earlier.
    legend.get_by_label("Opacity").fill("0")
    wait_for(lambda: where(screen(page), VERMILION, 20).sum() < 1000)
    divider = page.get_by_role("slider", name="Divider between the dates")
    divider.press("End")
    wait_for(lambda: screen(page)[y, x, 0] < 120)
    forest = screen(page)[y, x, 0]
    divider.press("Home")
    wait_for(lambda: screen(page)[y, x, 0] > forest + 40)
    divider.press("PageUp")
    divider.hover()
    page.mouse.down()
    page.mouse.move(x + 30, y)
    page.mouse.up()
    wait_for(lambda: abs(screen(page)[y, x, 0] - forest) < 5)

    legend.get_by_text("Largest patches").press("Enter")
    third = legend.get_by_role("button", name="Decrease").nth(2)
    third.press("Enter")
    expect(card).to_contain_text(re.search(r"[\d.]+ ha", third.inner_text())[0])


def test_dropped_files_become_scenes_and_regions_which_are_then_chosen(visit, analyst, tmp_path):
    for day in ("2014-03-01", "2015-03-01"):
        for band in ("red", "green", "blue"):
            write_image(tmp_path / "delivery" / day / f"{band}.tif", 500)
    (tmp_path / "delivery/notes.docx").write_text("Not imagery.")
    mystery = write_image(tmp_path / "mystery.tif", 2000, 1, 2000, 900, 900)
    halves = {MARKUP: pixel_box(10, 10, 40, 70), "East Strip": pixel_box(40, 10, 70, 70)}
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": shapely.geometry.mapping(box)}
        for name, box in halves.items()
    ]
    estate = tmp_path / "Dropped Estate.geojson"
    estate.write_text(json.dumps({"type": "FeatureCollection", "features": features}))

    page = visit(analyst, "ask/new", reduced_motion="reduce")
    expect(the_map(page)).to_be_visible()
    drop(page, tmp_path / "delivery", mystery, estate)
    uploads = page.get_by_role("region", name="Uploads")
    expect(uploads).to_contain_text("3 of 4 added")
    expect(uploads).to_contain_text("Neither a scene nor a region: notes.docx")
    expect(uploads.get_by_role("alert")).to_contain_text("say when the scene was taken")
    assert_accessible(page)
    uploads.get_by_label("Date").fill("2016-03-01")
    uploads.get_by_role("button", name="Try again").click()
    expect(uploads.get_by_role("alert")).to_contain_text("It is not clear which bands")
    expect(uploads.get_by_label("Date")).to_have_value("2016-03-01")
    uploads.get_by_label("Bands").fill("red,green,blue,nir,-")
    uploads.get_by_role("button", name="Try again").click()
    expect(uploads).to_contain_text("4 of 4 added")
    uploads.get_by_role("button", name="Close").click()
    once_drawn(page, MAGENTA)

    # The estate is selected, so its compartments show and a click takes one of them.
    columns = np.flatnonzero(where(settled(page), MAGENTA).sum(axis=0) > 300)
    west, y = columns[0] + (columns[-1] - columns[0]) * 0.3, 450
    page.mouse.click(west, y)
    selection = page.get_by_role("button", name="Clear the selection").locator("..")
    expect(selection).to_contain_text(MARKUP)
    page.mouse.move(west + 2, y)
    expect(the_map(page).get_by_text(MARKUP)).to_be_visible()

    page.get_by_role("button", name="Draw", exact=True).click()
    expect(page.get_by_text("Click each corner")).to_be_visible()
    for corner in ((west, 300), (west + 150, 300), (west + 150, 500), (west, 300)):
        page.mouse.move(*corner, steps=2)
        page.mouse.click(*corner)
    page.get_by_role("dialog").get_by_label("Name").fill("Drawn Corner")
    page.keyboard.press("Enter")
    expect(selection).to_contain_text("Drawn Corner")
    (drawn,) = ok(analyst.get("/v1/regions?name=Drawn Corner"))["items"]
    assert pixel_box(0, 0, 80, 80).contains(shapely.box(*drawn["bounds"]))
    wait_for(lambda: where(screen(page)[295:305, int(west) + 50 : int(west) + 100], SUN).any())

    page.get_by_role("button", name="Regions").click()
    regions = page.get_by_role("region", name="List of regions")
    regions.get_by_role("searchbox").fill("onerror")
    expect(regions.get_by_role("listitem").filter(has_text="compartment")).to_contain_text([MARKUP])
    assert_accessible(page)
    regions.get_by_role("searchbox").fill("")
    for name in ("Drawn Corner", "Dropped Estate"):
        delete(page, name)
    expect(selection).to_have_count(0)
    page.get_by_role("button", name="Scenes").click()
    for year in (2014, 2015, 2016):
        delete(page, f"1 Mar {year}")
    wait_for(lambda: not where(screen(page), MAGENTA).any())


def delete(page, name):
    button = page.get_by_role("button", name=f"Delete {name}")
    button.click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(button).to_have_count(0)


def test_an_upload_can_be_cancelled_and_a_lost_one_sent_again(visit, analyst, tmp_path):
    page = visit(analyst, "ask/new")
    held = []
    page.route("**/v1/scenes", lambda route: held.append(route))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add files").click()
    (tmp_path / "one_2013.tif").write_text("Never read.")
    (tmp_path / "two_2012.tif").write_text("No image.")
    with page.expect_request(lambda request: request.url.endswith("/v1/scenes")):
        chooser.value.set_files(list(tmp_path.iterdir()))
    uploads = page.get_by_role("region", name="Uploads")
    expect(uploads.get_by_role("progressbar", name="Sending one_2013.tif")).to_be_visible()

    page.route("**/v1/scenes", lambda route: route.abort(), times=1)
    uploads.get_by_role("button", name="Cancel one_2013.tif").click()
    expect(uploads.get_by_role("alert")).to_contain_text("cannot be reached")
    page.route("**/v1/scenes", lambda route: route.continue_())
    uploads.get_by_role("button", name="Try again").click()
    expect(uploads.get_by_role("alert")).to_contain_text("two_2012.tif")
    expect(uploads.get_by_role("listitem")).to_have_count(1)


class Tiles(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.server.is_up else 503)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        Image.new("RGB", (256, 256), MAGENTA).save(self.wfile, "PNG")

    def log_message(self, *_):
        pass


def test_a_base_map_is_drawn_under_its_policy_and_its_credit_stays_text(visit, analyst):
    """A second stack would take a minute, so the browser is told what one would say."""
    with LoopbackServer(("127.0.0.1", 0), Tiles) as server:
        server.is_up = False
        url = f"http://127.0.0.1:{server.server_port}/{{z}}/{{x}}/{{y}}.png"
        policy = {"Content-Security-Policy": content_policy(settings(url, offline=True))}
        base_map = {"tiles": url, "attribution": MARKUP, "max_zoom": 19}
        page = visit(analyst, "nowhere", permissions=["local-network-access"])
        page.route(
            lambda url: urlsplit(url).path == "/",
            lambda route: route.fulfill(path=BUILT / "index.html", headers=policy),
        )
        page.route("**/v1/map", lambda route: route.fulfill(json={"base_map": base_map}))
        page.goto("/?again#/ask/new")
        expect(the_map(page)).to_contain_text(MARKUP)
        expect(the_map(page).get_by_role("alert")).to_contain_text(
            "The base map could not be loaded"
        )
        server.is_up = True
        the_map(page).get_by_role("button", name="Try again").click()
        once_drawn(page, MAGENTA)


def test_without_webgl_the_map_says_so_and_its_lists_still_work(visit, analyst):
    page = visit(analyst, "nowhere")
    page.evaluate(
        "HTMLCanvasElement.prototype.getContext = () => null; location.hash = '#/ask/new'"
    )
    expect(the_map(page)).to_contain_text("It needs WebGL 2")
    page.get_by_role("button", name="Regions").click()
    the_map(page).get_by_role("button", name=re.compile(f"^{FOREST}")).click()
    expect(page.get_by_role("button", name="Clear the selection")).to_be_visible()
    assert_accessible(page)
