"""What a run finds, and what the analyst believes afterwards. All the news is invented."""

from concurrent.futures import ThreadPoolExecutor

from tests.integration.market.markets import Desk
from tests.integration.product.using import new_user, ok


def standing(desk, topic, **filters):
    return [belief["direction"] for belief in desk.beliefs(topic, **filters)]


def test_each_finding_follows_from_what_is_new(desk):
    topic = "cardamom prices"
    nothing = desk.research(topic)
    assert (nothing["finding"], nothing["recommendation"]) == ("insufficient", None)
    assert nothing["signals"] == desk.beliefs(topic) == []

    desk.rise("cardamom", "2024-08-05")
    first = desk.research(topic, as_of="2024-08-10")
    again = desk.research(topic, as_of="2024-08-10")
    assert (first["finding"], again["finding"]) == ("new", "duplicate")
    assert again["beliefs"] == first["beliefs"]

    desk.add(
        "2024-08-08",
        "Exporters chase a short crop",
        "Bidding was brisk at Thursday's auction, where cardamom prices firmed for a sixth day.",
    )
    more = desk.research(topic, as_of="2024-08-10")
    assert more["finding"] == "reinforced"
    assert more["confidence"] > first["confidence"]

    desk.fall("cardamom", "2024-10-14")
    assert desk.research(topic, as_of="2024-10-20")["finding"] == "contradicted"
    assert standing(desk, topic) == ["down"]
    assert standing(desk, topic, history=True) == ["down", "up"]


def test_a_wire_story_at_three_addresses_is_one_source(desk):
    wire = (
        "Vanilla prices surged 40% this month after a cyclone flattened vines along the north-east"
        " coast, exporters said on Wednesday. Curing houses that usually run until November have"
        " already shut, and buyers from three continents are competing for what is left."
    )
    desk.add("2024-08-07", "Cyclone sends vanilla soaring", wire, url="https://a.example/1")
    alone = desk.research("vanilla prices", as_of="2024-08-10")

    credit = f"ANTALAHA (Wire) - {wire} (Editing by the night desk)"
    desk.add("2024-08-07", "Bakers face a costly winter", credit, url="https://b.example/2")
    advert = f"{wire} Subscribe for more stories like this."
    desk.add("2024-08-08", "Storm hits spice coast", advert, "Coast Post", url="https://c.example")
    thrice = desk.research("vanilla prices", as_of="2024-08-10")

    assert thrice["finding"] == "duplicate"
    assert thrice["confidence"] == alone["confidence"]


def test_unrelated_facts_never_retire_each_other(desk):
    desk.rise("garlic", "2024-08-05")
    desk.research("garlic prices")
    desk.fall("copper", "2024-09-02")
    desk.add("2024-09-03", "Lorries stay away", "Garlic arrivals dropped by half over the week.")
    assert desk.research("copper prices")["finding"] == "new"
    assert desk.research("garlic supply")["finding"] == "new"

    assert standing(desk, "garlic prices")[0] == "up"
    assert {each["held_until"] for each in desk.beliefs("garlic", history=True)} == {None}
    assert desk.changes("garlic") == desk.changes("copper") == []


def test_two_places_may_move_apart(desk):
    desk.add("2024-08-05", "Dear ginger", "Ginger prices rose sharply in Kerala over the week.")
    desk.add("2024-09-09", "Cheap ginger", "In Assam, a bumper crop has pushed ginger prices down.")
    for place, direction in (("Kerala", "up"), ("Assam", "down")):
        run = desk.research(f"ginger prices in {place}")
        assert (run["finding"], run["beliefs"][0]["direction"]) == ("new", direction)
    assert desk.changes("ginger") == []


def test_loading_october_before_august_leaves_october_current(desk):
    topic = "turmeric prices"
    desk.fall("turmeric", "2024-10-14")
    desk.research(topic)
    desk.rise("turmeric", "2024-08-05")
    assert desk.research(topic)["finding"] != "contradicted"
    assert standing(desk, topic) == ["down"]

    desk.research(topic, as_of="2024-08-31")
    assert standing(desk, topic) == ["down"]
    assert standing(desk, topic, as_of="2024-08-31") == ["up"]
    [change] = desk.changes(topic)
    assert change["before"]["learned_at"] > change["after"]["learned_at"]


def test_a_run_as_of_a_day_sees_nothing_published_later(desk):
    topic = "saffron prices"
    early, _ = desk.rise("saffron", "2024-08-05"), desk.fall("saffron", "2024-10-14")
    assert desk.research(topic, as_of="2024-08-04")["finding"] == "insufficient"

    run = desk.research(topic, as_of="2024-08-05")
    assert {signal["source_id"] for signal in run["signals"]} == {early["id"]}
    assert [(each["direction"], each["held_from"]) for each in run["beliefs"]] == [
        ("up", "2024-08-05")
    ]
    assert desk.beliefs(topic, as_of="2024-08-04") == []
    assert desk.beliefs(topic, known_at="2024-12-31T00:00:00Z") == []


def test_deleting_a_source_leaves_no_belief_citing_it(desk, analyst):
    topic = "cocoa prices"
    kept, removed = desk.rise("cocoa", "2024-08-05"), desk.fall("cocoa", "2024-10-14")
    desk.research(topic, as_of="2024-08-31")
    turned = desk.research(topic, as_of="2024-10-31")
    belief_id, quote = turned["beliefs"][0]["id"], turned["citations"][0]["quote"]

    assert analyst.delete(f"/v1/sources/{removed['id']}").status_code == 204

    [belief] = desk.beliefs(topic, history=True)
    assert (belief["source_ids"], belief["held_until"]) == ([kept["id"]], None)
    assert desk.changes(topic) == []
    assert ok(analyst.get(f"/v1/evidence/{belief_id}"))["warnings"]
    run = f"/v1/research/{turned['id']}"
    for path in (run, f"{run}/report.md", f"/v1/evidence/{belief_id}", "/v1/signals?topic=cocoa"):
        response = analyst.get(path)
        assert response.is_success
        assert removed["id"] not in response.text, path
        assert quote not in response.text, path
    assert analyst.get(f"/v1/sources/{removed['id']}").status_code == 404
    assert analyst.delete(f"/v1/sources/{removed['id']}").status_code == 404


def test_simultaneous_runs_store_one_insight(stack, desk):
    desk.rise("jute", "2024-08-05")

    def research(_):
        with new_user(stack) as colleague:
            return Desk(colleague).research("jute prices")["finding"]

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(research, range(4))) == ["duplicate"] * 3 + ["new"]
    assert len(desk.beliefs("jute prices", history=True)) == 1


def test_a_belief_turns_while_hindsight_is_away_and_the_run_says_so(desk, paused):
    desk.rise("barley", "2024-08-05")
    desk.research("barley prices")
    desk.fall("barley", "2024-10-14")
    with paused("hindsight"):
        run = desk.research("barley prices")
    assert run["finding"] == "contradicted"
    assert run["steps"]["critic"]["reflection"] == "unavailable"
    assert any("memory" in warning for warning in run["warnings"])
