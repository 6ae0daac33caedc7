from itertools import product

import pytest

from fieldnote.analyst.beliefs.critic import Case, challenge
from fieldnote.analyst.beliefs.scope import MEASURES
from fieldnote.analyst.beliefs.wording import advice
from fieldnote.common.contracts.prices import PriceMove
from fieldnote.common.contracts.research import ProviderReport
from tests.unit.analyst.beliefs.desk import TOPIC, Desk, day, report, reports


def call_on(*citations, as_of=None, **topic):
    newest = max((each.source.published_on - day(0)).days for each in citations)
    desk = Desk(*citations, topic=TOPIC.model_copy(update=topic))
    return desk.draft(as_of or newest)[0]


def move(percent):
    direction = "flat" if abs(percent) < 3 else "up" if percent > 0 else "down"
    return PriceMove(first=day(-7), last=day(0), direction=direction, percent=percent, markets=2)


def factors(*citations, as_of=None, **record):
    call = call_on(*citations, as_of=as_of)
    support = [each for each in citations if each.id in call.supporting]
    case = Case(call, support, **{"prices": move(8)} | record)
    return {each.rule: each.factor for each in challenge(case)}


def test_fresh_independent_reports_that_prices_bear_out_go_unchallenged():
    assert factors(*reports(3, 0, "up")) == {}


@pytest.mark.parametrize(
    ("rule", "citations"),
    [
        ("thin", [report(0, "up")]),
        ("one_sided", reports(2, 0, "up", publisher="Courier")),
        ("forecasts", reports(2, 0, "up", forecast=True)),
        ("undated", reports(2, 0, "up", dated=False)),
    ],
)
def test_weak_sourcing_lowers_the_confidence(rule, citations):
    found = factors(*citations)
    assert found.keys() == {rule}
    assert 0 < found[rule] < 1


def test_age_lowers_the_confidence_but_never_rejects():
    month, decade = (factors(*reports(2, 0, "up"), as_of=age)["stale"] for age in (30, 3650))
    assert 0 < decade < month < 1


def test_gaps_are_named():
    down = ProviderReport(name="Tavily", problem="Tavily did not answer.")
    support = reports(2, 0, "up")
    texts = " ".join(each.text for each in challenge(Case(call_on(*support), support, [down])))
    assert "Tavily" in texts
    assert "No price series" in texts


def test_prices_reject_a_lone_source_and_weaken_several():
    assert factors(report(0, "up"), prices=move(-15))["prices"] == 0
    opposed, unmoved = (factors(*reports(2, 0, "up"), prices=move(by)) for by in (-15, 1))
    assert 0 < opposed["prices"] < unmoved["prices"] < 1


@pytest.mark.parametrize(("percent", "raised"), [(-6, {"latest_prices": 1}), (-4, {}), (6, {})])
def test_later_prices_raise_a_caution_and_leave_the_earlier_confidence_alone(percent, raised):
    assert factors(*reports(2, 0, "up"), as_of=10, latest_prices=move(percent)) == raised


def test_a_few_late_reports_against_many_may_be_recency_bias():
    before = call_on(*reports(4, 0, "down"))
    assert factors(*reports(2, 10, "up"), before=before).keys() == {"recency", "reversal"}
    assert factors(*reports(2, 90, "up"), before=before) == {"reversal": 1}


@pytest.mark.parametrize(("supply", "rules"), [("up", {"related"}), ("down", set())])
def test_rising_prices_sit_badly_with_rising_supply_only(supply, rules):
    related = call_on(report(0, supply, measure="supply"), measure="supply")
    assert factors(*reports(2, 0, "up"), related=[related]).keys() == rules


@pytest.mark.parametrize(
    ("suspect", "confirmed"),
    [
        (call_on(report(40, "down")), True),
        (call_on(report(40, "down"), place="Kenya"), True),
        (call_on(report(40, "up")), False),
        (call_on(report(0, "down")), False),
        (call_on(report(60, "down")), False),
        (call_on(report(40, "down"), subject="barley"), False),
        (call_on(report(40, "down", measure="supply"), measure="supply"), False),
        (call_on(report(40, "down", period="2019"), period="2019"), False),
    ],
)
def test_a_conflict_that_reflection_raises_counts_only_if_the_record_confirms_it(
    suspect, confirmed
):
    assert ("reflection" in factors(*reports(2, 50, "up"), suspects=[suspect])) == confirmed


def test_each_measure_and_direction_has_its_own_advice_for_each_side():
    calls = [
        call_on(report(0, direction, measure=measure), measure=measure)
        for measure, direction in product(MEASURES, ("up", "down"))
    ]
    calls.append(call_on(report(0, "flat")))
    sides = [advice(call, side) for call in calls for side in ("buyer", "seller")]
    assert len(set(sides)) == len(sides)
    assert advice(calls[0], None) == f"{sides[0]} {sides[1]}"
