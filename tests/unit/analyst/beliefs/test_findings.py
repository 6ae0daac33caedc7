import pytest

from fieldnote.analyst.beliefs.history import less_removed
from fieldnote.common.contracts.research import Challenge
from tests.unit.analyst.beliefs.desk import TOPIC, Desk, day, report, reports


def believing(*citations, **options):
    desk = Desk(*citations, **options)
    assert desk.run() == "new"
    return desk


def rejection(draft):
    return Challenge(call_id=draft.id, rule="prices", text="No.", factor=0)


def test_no_signal_or_an_even_split_is_too_little_to_say():
    assert Desk().run() == "insufficient"
    desk = Desk(report(0, "up"), report(0, "down"))
    assert (desk.run(), desk.calls) == ("insufficient", [])


@pytest.mark.parametrize("believed", [1, 3, 5])
@pytest.mark.parametrize("later", [0, 3, 20, 60, 90])
def test_an_independent_source_that_agrees_raises_the_confidence(believed, later):
    desk = believing(*reports(believed, 0, "up"))
    before = desk.belief.confidence
    assert desk.add(report(later, "up")).run() == "reinforced"
    assert desk.belief.confidence > before


def test_one_publishers_many_count_for_less_than_many_publishers():
    one = believing(*reports(4, 0, "up", publisher="The Example Courier"))
    assert one.belief.confidence < believing(*reports(3, 0, "up")).belief.confidence


def test_a_late_reprint_of_an_overturned_story_does_not_turn_it_back():
    original = report(0, "up")
    desk = believing(original, report(30, "down"))
    assert desk.reprint(original, 60).run() == "duplicate"
    assert desk.belief.direction == "down"


def test_a_report_in_the_same_words_but_for_its_verb_is_no_copy():
    rose, fell = report(0, "up"), report(7, "down")
    desk = believing(rose)
    desk.stories[fell.source.id] = rose.source.id
    assert desk.add(fell).run() == "contradicted"


@pytest.mark.parametrize(
    ("believed", "contrary", "later"),
    [(40, 1, 7), (1, 1, 1), (3, 1, 3), (3, 2, 1), (5, 3, 1), (2, 3, 0), (3, 3, 0)],
)
def test_a_later_report_or_several_at_once_turn_it(believed, contrary, later):
    desk = believing(*reports(believed, 0, "up"))
    before = desk.belief
    assert desk.add(*reports(contrary, later, "down")).run() == "contradicted"
    assert (desk.conclusion.overturned_id, desk.conclusion.changed) == (before.id, True)
    assert desk.run() == "duplicate"
    assert [spell.entries[0].direction for spell in desk.history()] == ["up", "down"]


@pytest.mark.parametrize(
    ("believed", "later", "how"),
    [
        (5, 2, {}),
        (1, 0, {}),
        (2, 8, {"forecast": True}),
        (2, 8, {"offset": 3000}),
        (2, 8, {"dated": False}),
    ],
)
def test_dissent_that_is_too_weak_to_turn_it_only_lowers_the_confidence(believed, later, how):
    desk = believing(*reports(believed, 0, "up"))
    before = desk.belief.confidence
    assert desk.add(report(later, "down", **how)).run() == "insufficient"
    assert (desk.belief.direction, desk.conclusion.changed) == ("up", False)
    assert desk.belief.confidence < before
    assert desk.run() == "duplicate"


@pytest.mark.parametrize(("offset", "finding"), [(0, "contradicted"), (3000, "insufficient")])
def test_a_source_that_says_both_ways_turns_it_only_by_its_opening(offset, finding):
    first = report(14, "down", offset=offset)
    rest = [report(14, way, source=first.source, offset=4000) for way in ("up", "down", "up")]
    assert believing(*reports(2, 0, "up")).add(first, *rest).run() == finding


def test_a_forecast_turns_a_belief_whose_reports_have_grown_old():
    desk = believing(*reports(3, 0, "up"))
    assert desk.add(report(45, "down", forecast=True)).run() == "contradicted"


def test_what_a_source_reports_beats_what_it_expects():
    expected = report(0, "down", forecast=True)
    assert believing(expected, report(0, "up", source=expected.source)).belief.direction == "up"


def test_a_headline_outweighs_the_background():
    first = report(0, "up")
    headline = report(0, "down", source=first.source, quote=first.source.title)
    assert believing(first, headline).belief.direction == "down"


def test_august_loaded_after_october_leaves_october_standing():
    desk = believing(report(70, "up")).add(*reports(5, 0, "down"))
    assert desk.run() == "duplicate"
    assert desk.run(as_of=10) == "new"
    history = [(spell.entries[0].direction, spell.held_until) for spell in desk.history()]
    assert history == [("down", day(70)), ("up", None)]
    assert (desk.run(), desk.belief.direction) == ("duplicate", "up")


def test_of_two_runs_drafted_together_the_second_is_a_duplicate():
    desk = Desk(report(0, "up"))
    first, second = desk.draft(), desk.draft()
    assert [desk.run(drafts=first), desk.run(drafts=second)] == ["new", "duplicate"]


def test_a_slow_run_cannot_undo_one_that_had_later_sources():
    desk = Desk(report(0, "up"))
    slow = desk.draft()
    desk.add(report(20, "down")).run()
    assert (desk.run(drafts=slow), desk.belief.direction) == ("duplicate", "down")


def test_a_rejected_call_is_not_stored_and_turns_nothing():
    desk = believing(report(0, "up")).add(report(10, "down"))
    drafts = desk.draft()
    assert desk.run(drafts=drafts, challenges=[rejection(drafts[0])]) == "insufficient"
    assert [call.direction for call in desk.calls] == ["up"]


def test_after_its_newest_source_is_removed_a_belief_can_still_be_turned():
    newest = report(30, "up")
    desk = believing(report(0, "up"), newest)
    whole = desk.belief
    desk.citations.remove(newest)
    desk.calls = [less_removed(whole, {newest.source.id})]
    assert (desk.run(), desk.belief.confidence < whole.confidence) == ("duplicate", True)
    assert desk.add(report(20, "down")).run() == "contradicted"
    assert desk.history()[-1].entries[0].direction == "down"


def test_history_and_other_years_do_not_count_as_now():
    desk = believing(report(0, "up"))
    desk.add(report(20, "down", period="2020"), report(30, "down", period="2023", forecast=True))
    assert desk.run() == "duplicate"


def test_crop_reports_are_keyed_by_their_season():
    topic = TOPIC.model_copy(update={"measure": "production"})
    outlook = {"measure": "production", "forecast": True}
    desk = believing(report(0, "up", period="2021/22", **outlook), topic=topic)
    assert desk.add(report(30, "down", period="2021/22", **outlook)).run() == "contradicted"
    assert desk.add(report(280, "up", period="2022/23", **outlook)).run() == "new"
    standing = {key.period: call.direction for key, call in desk.standing().items()}
    assert standing == {"2021/22": "down", "2022/23": "up"}


@pytest.mark.parametrize("periods", [("2021/22", None), (None, "2021/22")])
def test_a_crop_report_need_not_name_the_season_each_time(periods):
    topic = TOPIC.model_copy(update={"measure": "production"})
    desk = believing(report(0, "up", measure="production", period=periods[0]), topic=topic)
    revision = report(30, "down", measure="production", period=periods[1])
    assert desk.add(revision).run() == "contradicted"


def test_a_story_about_another_season_does_not_turn_this_one():
    topic = TOPIC.model_copy(update={"period": "2021/22"})
    desk = believing(report(0, "up", period="2021/22"), topic=topic)
    other = report(30, "down", period="2022/23", forecast=True)
    assert desk.add(other, report(30, "down", source=other.source)).run() == "duplicate"


def test_a_topic_without_a_measure_finds_whichever_has_news():
    topic = TOPIC.model_copy(update={"measure": None})
    desk = believing(report(0, "down", measure="supply"), report(0, "up"), topic=topic)
    assert desk.belief.about.measure == "price"
    assert desk.add(report(1, "up", measure="demand")).run() == "new"
    assert desk.belief.about.measure == "price"
    assert desk.add(report(9, "up", measure="supply")).run() == "contradicted"
    assert desk.belief.about.measure == "supply"
    assert {call.direction for call in desk.standing().values()} == {"up"}


def test_a_fall_in_supply_tells_of_a_rise_in_risk():
    topic = TOPIC.model_copy(update={"measure": "risk"})
    assert believing(report(0, "down", measure="supply"), topic=topic).belief.direction == "up"
