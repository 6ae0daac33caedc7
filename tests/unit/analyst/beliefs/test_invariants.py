from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.beliefs.history import begun_by, turns
from tests.unit.analyst.beliefs.desk import Desk, day, report

DAYS = st.integers(0, 60)
DIRECTIONS = st.sampled_from(["up", "down", "flat"])
REPORTS = st.lists(
    st.builds(
        report,
        DAYS,
        DIRECTIONS,
        st.sampled_from([None, "Courier", "Gazette"]),
        forecast=st.booleans(),
    ),
    min_size=1,
    max_size=12,
)


def gist(calls):
    return [(call.direction, call.confidence, call.held_on, call.votes) for call in calls]


@given(REPORTS, st.randoms(use_true_random=False))
def test_the_order_of_sources_is_no_matter(citations, random):
    shuffled = random.sample(citations, len(citations))
    assert gist(Desk(*citations).draft()) == gist(Desk(*shuffled).draft())


@given(st.lists(DIRECTIONS, min_size=1, max_size=6), st.randoms(use_true_random=False))
def test_weeks_loaded_and_run_in_any_order_give_the_same_history(directions, random):
    weeks = list(enumerate(directions))
    desk = Desk()
    for week, direction in random.sample(weeks, len(weeks)):
        desk.add(report(7 * week, direction)).run(as_of=7 * week)
    held = [begun_by(desk.history(), day(7 * week))[0].entry.direction for week, _ in weeks]
    assert held == directions


@given(REPORTS, DAYS)
def test_a_run_sees_nothing_published_after_its_day(citations, as_of):
    by_then = [each for each in citations if each.source.published_on <= day(as_of)]
    assert gist(Desk(*citations).draft(as_of)) == gist(Desk(*by_then).draft(as_of))


@given(REPORTS, st.lists(DAYS, max_size=6), DAYS)
def test_a_belief_as_of_a_day_rests_on_nothing_later(citations, runs, as_of):
    desk = Desk(*citations)
    for run in runs:
        desk.run(run)
    shown = {moment.entry.id for moment in begun_by(desk.history(), day(as_of))}
    votes = [vote for call in desk.calls if call.id in shown for vote in call.votes]
    assert all(vote.published_on <= day(as_of) for vote in votes)


@given(REPORTS, REPORTS, st.lists(st.tuples(st.integers(0, 11), DAYS), max_size=4))
def test_reruns_and_reprints_store_nothing(first, second, reprints):
    desk = Desk(*first)
    desk.run()
    desk.add(*second).run()
    stored = list(desk.calls)
    for which, later in reprints:
        original = first[which % len(first)]
        desk.reprint(original, (original.source.published_on - day(0)).days + later)
    assert desk.run() == ("duplicate" if stored else "insufficient")
    assert desk.calls == stored


@given(REPORTS, DIRECTIONS, st.integers(67, 400))
def test_a_report_a_week_after_all_others_is_believed(citations, direction, on):
    desk = Desk(*citations)
    desk.run()
    desk.add(report(on, direction)).run()
    assert desk.belief.direction == direction
    assert 0 < desk.belief.confidence < 1


@given(REPORTS, st.lists(DAYS, max_size=8))
def test_each_belief_ends_where_the_next_begins(citations, runs):
    desk = Desk(*citations)
    for run in runs:
        desk.run(run)
    changes = list(turns(desk.history(), date.min, date.max))
    assert len(changes) == max(len(desk.history()) - 1, 0)
    for before, after in changes:
        assert before.held_from <= before.held_until == after.held_from
        assert before.entry.direction != after.entry.direction
