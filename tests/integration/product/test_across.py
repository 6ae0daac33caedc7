import re

import pytest

from tests.integration.market.markets import Desk
from tests.integration.product import fields
from tests.integration.product.farming import add_plot, days_ago, limit, spray, village_name
from tests.integration.product.using import Conversation, new_user, ok


@pytest.fixture(scope="module")
def admin(stack):
    with stack.client() as client:
        scenes = fields.add_scenes(client)
        fields.add_prices(client)
        yield client
        for scene in scenes:
            client.delete(f"/v1/scenes/{scene}").raise_for_status()
        client.delete("/v1/prices?subject=cotton").raise_for_status()


@pytest.fixture
def farmer(stack):
    with new_user(stack, "farmer") as client:
        yield client


@pytest.fixture
def plot(admin, farmer):
    plot = add_plot(farmer, geometry=fields.outline(0))
    fields.add_neighbours(admin, plot["village"])
    return plot


@pytest.fixture
def officer(stack, plot):
    with new_user(stack) as client:
        limit(stack, client, [plot["village_id"]])
        yield client


def test_asking_to_sell_shows_nearby_prices_and_the_belief_as_evidence(admin, farmer, plot):
    source = Desk(admin).rise("cotton", days_ago(3))
    Desk(admin).research("cotton prices")
    turn = Conversation(farmer).say("Should I sell my cotton now?")
    board, belief, record = turn["evidence"]
    admin.delete(f"/v1/sources/{source['id']}").raise_for_status()

    assert [one["series"]["market"] for one in board["prices"]] == ["Guntur", "Sattenapalle"]
    assert (belief["direction"], record["kind"]) == ("up", "track_record")
    assert re.search(r"₹7,100 a quintal on .* \(2 days ago\)", turn["text"])
    assert not re.search(r"\b(sell|hold|wait)", turn["text"], re.IGNORECASE)
    assert ok(farmer.get(f"/v1/evidence/{board['id']}")) == board
    assert belief["citations"] == []  # A source may urge farmers to sell.


@pytest.mark.parametrize(("text", "gap"), [
    ("trader is offering 6500, is that fair?", "₹600 below the last price at Guntur"),
    ("व्यापारी 7300 दे रहा है, ठीक है?", "Guntur के आखिरी भाव से ₹200 ज़्यादा"),
])  # fmt: skip
def test_an_offer_is_set_against_the_nearest_price(farmer, plot, text, gap):
    assert gap in Conversation(farmer).say(text)["text"]


def test_with_no_prices_and_no_belief_the_answer_says_so(farmer):
    add_plot(farmer, crop="okra")
    text = Conversation(farmer).say("should I sell now?")["text"]
    assert "no mandi prices of okra" in text
    assert "no belief" in text


def test_a_crop_is_set_against_last_season_and_the_pooled_village(farmer, plot):
    turn = Conversation(farmer).say("How is my crop doing?")
    trend, report = turn["evidence"]
    means = {"latest": 0.7, "earlier": 0.4, "last_season": 0.5, "village": 0.5}
    assert {name: report["measures"][f"mean_{name}"] for name in means} == means
    assert (trend["kind"], trend["measures"]["valid_ha"]) == ("trend", pytest.approx(1, abs=0.01))
    assert "Survey" not in str(turn)
    # A picture shows the fields around the plot too.
    assert farmer.get(f"/v1/evidence/{trend['id']}/picture.png").status_code == 403
    assert farmer.get(trend["links"]["chart"]).status_code == 200


def test_a_newcomer_cannot_be_found_by_asking_again_and_subtracting(admin, farmer, plot):
    def village():
        measures = Conversation(farmer).say("How is my crop doing?")["evidence"][1]["measures"]
        return measures["neighbours"], measures["mean_village"]

    before = village()
    add_plot(admin, plot["village"], name="Newcomer", geometry=fields.outline(0, pixels=8))
    assert village() == before


def test_two_neighbours_are_too_few_to_stand_for_the_village(admin, farmer):
    village = add_plot(farmer, geometry=fields.outline(0))["village"]
    fields.add_neighbours(admin, village, places=(1, 2))
    turn = Conversation(farmer).say("నా పంట ఎలా ఉంది?")
    assert (turn["status"], turn["interpretation"]["language"]) == ("answered", "te")
    assert "mean_village" not in turn["evidence"][1]["measures"]


def test_a_plot_with_no_outline_is_told_how_to_get_one(stack, admin):
    with new_user(stack) as owner:
        add_plot(owner, name="Survey 907")
        for text in ("How is my crop doing?", "Where did vegetation decrease in Survey 907?"):
            turn = Conversation(owner).say(text)
            assert (turn["status"], "outline" in turn["text"]) == ("no_imagery", True)


def test_my_plot_is_a_question_to_the_owner_of_two(stack, admin):
    with new_user(stack) as owner:
        for place, name in enumerate(("Kiln field", "Mill field")):
            add_plot(owner, name=name, geometry=fields.outline(place))
        turn = Conversation(owner).say("Where did vegetation decrease on my plot?")
    assert turn["options"] == ["Kiln field", "Mill field"]


def test_a_greener_plot_does_not_overrule_a_reported_failure(farmer, plot):
    spray(farmer, plot, "flonicamid", ago=10)
    chat = Conversation(farmer)
    chat.say("hello")
    turn = chat.say("It did not work")
    measures = turn["evidence"][1]["measures"]
    assert (measures["mean_earlier"], measures["mean_latest"]) == (0.6, 0.7)
    assert ok(farmer.get(f"/v1/treatments?plot_id={plot['id']}"))["items"][0]["outcome"] == "failed"
    assert "satellite" not in chat.say("None of these")["text"]


def test_the_view_around_a_spray_can_be_read_later(stack, farmer, plot, officer):
    path = f"/v1/treatments/{spray(farmer, plot, 'flonicamid', ago=10)['id']}"
    ok(farmer.put(f"{path}/outcome", json={"outcome": "failed"}))
    turn = Conversation(farmer).say("What did the satellite see after the spray?")
    for answer in (
        turn,
        ok(farmer.post(f"{path}/satellite")),
        ok(officer.post(f"{path}/satellite")),
    ):
        assert re.search(r"It did not work.*was 0\.70.*was 0\.60", answer["text"], re.DOTALL)
    assert ok(farmer.get(path))["outcome"] == "failed"
    with new_user(stack, "farmer") as stranger:
        assert stranger.post(f"{path}/satellite").status_code == 404


def test_an_outline_the_size_of_a_district_is_no_plot(farmer, plot):
    wide = {"geometry": fields.outline(0, pixels=3000)}
    assert "20 km" in farmer.patch(f"/v1/plots/{plot['id']}", json=wide).json()["detail"]


def test_staff_see_what_fails_in_their_own_villages_only(admin, farmer, plot, officer):
    elsewhere = add_plot(admin, village_name())
    spray(admin, elsewhere, outcome="failed")
    [row] = ok(officer.get("/v1/failures"))["items"]
    seen = (row["village"], row["group"], row["pest"], row["owners"], row["since"])
    assert seen == (plot["village"], "IRAC 4A", "whitefly", 3, days_ago(30))
    assert Conversation(officer).say("what is failing?")["evidence"][0]["failures"] == [row]
    assert ok(officer.get("/v1/failures?pest=aphid"))["items"] == []
    assert officer.get(f"/v1/villages/{elsewhere['village_id']}/failures").status_code == 404
    for text in ("what is failing in {village}?", "how is the crop in {village}?"):
        turn = Conversation(officer).say(text.format(**elsewhere))
        assert (turn["status"] == "answered", turn["evidence"]) == (False, [])
    assert officer.put(f"/v1/plots/{elsewhere['id']}/region").status_code == 404
    assert farmer.get("/v1/failures").status_code == 403
    assert Conversation(farmer).say("what is failing in my village?")["status"] == "unsupported"


def test_a_plots_region_can_be_analysed_and_is_never_listed(officer, plot):
    region = ok(officer.put(f"/v1/plots/{plot['id']}/region"))
    assert region["area_ha"] == pytest.approx(1, abs=0.01)
    assert region["id"] not in str(ok(officer.get("/v1/regions")))


def test_one_conversation_keeps_the_focus_of_each_assistant(officer, plot):
    chat = Conversation(officer)
    script = [
        ("How green is Survey 2?", "imagery", "Survey 2"),
        ("Is Ulala OK for whitefly on PLOT-14?", "plots", "PLOT-14"),
        ("Onion outlook?", "markets", "onion"),
        ("how many hectares was that?", "imagery", "Survey 2"),
        ("how much?", "imagery", "Survey 2"),
        ("and for aphids?", "plots", "PLOT-14"),
        ("should I sell now?", "plots", "PLOT-14"),
        ("what did we believe in August?", "markets", "onion"),
        ("what failed on Survey 3?", "plots", "Survey 3"),
        ("vegetation trend of this plot", "imagery", "Survey 3"),
    ]
    for text, *expected in script:
        read = chat.say(text)["interpretation"]
        about = read["topic"] or (read["region"] or read["plot"])["name"]
        assert [read["assistant"], about.casefold()] == [*map(str.casefold, expected)], text
