"""Beliefs over time, through the HTTP API."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from tests.integration.market.markets import Desk
from tests.integration.product.using import new_user, ok


def story(beliefs):
    return [(each["direction"], each["held_from"], each["held_until"]) for each in beliefs]


def also_rises(desk, crop, published_on):
    text = f"Mills are paying more this week as {crop} prices climbed for a third day in a row."
    return desk.add(published_on, "Mills scramble for grain", text, "The Sample Gazette")


def test_a_belief_is_made_reinforced_and_turned_with_the_reason_quoted(desk):
    topic = "teff prices"
    rise = desk.rise("teff", "2021-08-02")
    assert desk.research(topic, as_of="2021-08-05")["finding"] == "new"
    (alone,) = desk.beliefs(topic)
    also_rises(desk, "teff", "2021-08-04")
    assert desk.research(topic, as_of="2021-08-05")["finding"] == "reinforced"
    assert desk.beliefs(topic)[0]["confidence"] > alone["confidence"]

    fall = desk.fall("teff", "2021-10-01")
    run = desk.research(topic, side="buyer")
    assert run["finding"] == "contradicted"
    assert "Buyers:" in run["recommendation"]
    assert "Sellers:" not in run["recommendation"]
    assert "contradicts the earlier call" in run["critique"]
    assert story(desk.beliefs(topic)) == [("down", "2021-10-01", None)]
    assert story(desk.beliefs(topic, as_of="2021-09-30")) == [("up", "2021-08-02", "2021-10-01")]
    assert desk.beliefs(topic, as_of="2021-08-03")[0]["source_ids"] == [rise["id"]]
    assert desk.beliefs(topic, as_of="2021-08-01") == []
    (change,) = desk.changes(topic, **{"from": "2021-10-01", "to": "2021-10-01"})
    assert fall["signals"][0]["quote"] in change["reason"]
    assert change["source_ids"] == [fall["id"]]
    assert desk.changes(topic, to="2021-09-30") == []


def test_a_change_falls_on_the_day_of_its_news_and_on_that_of_its_run(desk):
    topic = "freekeh prices"
    desk.rise("freekeh", "2021-08-02")
    desk.fall("freekeh", "2021-09-28")
    for as_of in ("2021-08-31", "2021-10-31"):
        desk.research(topic, as_of=as_of)
    days = ["2021-08-31", "2021-09-28", "2021-10-15", "2021-10-31", "2021-11-01"]
    found = [len(desk.changes(topic, **{"from": day, "to": day})) for day in days]
    assert found == [0, 1, 0, 1, 0]


def test_the_longest_quotes_titles_and_addresses_fit_in_runs_and_in_a_page_of_changes(desk):
    """Each of these letters takes four bytes, and a message holds 1 MB."""
    topic, wide = "bulgur prices", "𠀋"
    for week in range(52):
        day, verb = date(2019, 1, 7) + timedelta(weeks=week), ("rose", "fell")[week % 2]
        text = " ".join(f"Bulgur prices {verb} {week}.{n}%, said {wide * 550}." for n in range(9))
        url = f"https://long.example/{week}/{'x' * 1950}"
        desk.add(day, wide * 300, text, wide * 100, url=url)
        run = desk.research(topic, as_of=str(day), budget="high")
    assert run["finding"] == "contradicted"
    assert len(desk.changes(topic, limit=50)) == 50
    assert len(desk.beliefs(topic, history=True, limit=50)) == 50


def test_a_wire_story_reprinted_later_is_a_duplicate(desk):
    topic = "fonio prices"
    text = desk.rise("fonio", "2021-08-02")["signals"][0]["quote"]
    desk.research(topic)
    believed = desk.beliefs(topic)
    desk.add("2021-09-20", "Dealers run short", text, "Copy Daily", url="https://copy.example/1")
    assert desk.research(topic)["finding"] == "duplicate"
    assert desk.beliefs(topic) == believed


def test_august_loaded_after_october_slots_into_history(desk):
    topic = "spelt prices"
    desk.rise("spelt", "2021-10-10")
    desk.research(topic)
    desk.fall("spelt", "2021-08-10")
    assert desk.research(topic)["finding"] == "duplicate"
    assert desk.research(topic, as_of="2021-08-31")["finding"] == "new"
    assert story(desk.beliefs(topic)) == [("up", "2021-10-10", None)]
    (change,) = desk.changes(topic)
    assert story([change["before"]]) == [("down", "2021-08-10", "2021-10-10")]


def test_simultaneous_runs_store_one_call(stack, desk):
    desk.rise("emmer", "2021-08-02")

    def research(_):
        with new_user(stack) as client:
            return Desk(client).research("emmer prices")["finding"]

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(research, range(3))) == ["duplicate", "duplicate", "new"]


def test_other_places_and_measures_are_left_standing(desk):
    desk.add("2021-08-02", "Dearer grain", "Amaranth prices rose 12% in Kenya.")
    desk.research("amaranth prices in Kenya")
    desk.add("2021-09-02", "Cheaper grain", "Amaranth prices fell sharply in Peru.")
    desk.add("2021-09-03", "Quiet docks", "Amaranth exports from Kenya dropped by half.")
    assert desk.research("amaranth prices in Kenya")["finding"] == "duplicate"
    for topic in ("amaranth prices in Peru", "amaranth exports", "amaranth prices"):
        assert desk.research(topic)["finding"] == "new"
    places = [(each["place"], each["direction"]) for each in desk.beliefs("amaranth prices")]
    assert places == [(None, "down"), ("Kenya", "up"), ("Peru", "down")]
    assert desk.changes("amaranth") == []


def test_a_crop_forecast_is_revised(desk):
    findings = []
    for published_on, verb, size in [
        ("2021-05-10", "raised", 940),
        ("2021-07-12", "cut", 810),
        ("2021-08-11", "cut", 705),
    ]:
        text = f"The ministry {verb} its forecast of 2021/22 lupin production to {size},000 tonnes."
        desk.add(published_on, "Monthly crop report", text, "The Ministry")
        findings.append(desk.research("lupin production", as_of=published_on)["finding"])
    assert findings == ["new", "contradicted", "reinforced"]
    (belief,) = desk.beliefs("lupin production")
    assert (belief["period"], belief["direction"]) == ("2021/22", "down")


def test_nothing_cites_or_quotes_a_removed_source(desk, analyst):
    topic = "einkorn prices"
    first, second = desk.rise("einkorn", "2021-08-02"), also_rises(desk, "einkorn", "2021-08-03")
    runs = [desk.research(topic)]
    (whole,) = desk.beliefs(topic)
    fall = desk.fall("einkorn", "2021-09-15")
    runs.append(desk.research(topic))
    (turned,) = desk.beliefs(topic)

    for source in (fall, second):
        assert analyst.delete(f"/v1/sources/{source['id']}").status_code == 204
    (left,) = desk.beliefs(topic)
    assert story([left]) == [("up", "2021-08-03", None)]
    assert left["source_ids"] == [first["id"]]
    assert left["confidence"] < whole["confidence"]
    assert desk.changes(topic) == []
    paths = [f"/v1/research/{run['id']}" for run in runs]
    paths += [f"/v1/evidence/{belief['id']}" for belief in (whole, turned)]
    shown = json.dumps([left, *(ok(analyst.get(path)) for path in paths)])
    for source in (fall, second):
        assert source["id"] not in shown
        assert source["signals"][0]["quote"] not in shown
    assert desk.research(topic)["finding"] == "duplicate"

    analyst.delete(f"/v1/sources/{first['id']}")
    assert desk.beliefs(topic) == []
    assert desk.research(topic)["finding"] == "insufficient"


def test_a_call_is_withdrawn_when_what_is_left_of_it_is_outweighed(desk, analyst):
    topic = "kamut prices"
    desk.rise("kamut", "2021-08-02")
    desk.fall("kamut", "2021-08-04")
    desk.research(topic)
    latest = also_rises(desk, "kamut", "2021-08-06")
    assert desk.research(topic)["finding"] == "contradicted"
    analyst.delete(f"/v1/sources/{latest['id']}")
    assert story(desk.beliefs(topic)) == [("down", "2021-08-04", None)]
