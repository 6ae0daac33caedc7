from datetime import UTC, datetime, timedelta
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.runtime.replay.cuts import Cut, commit_of

NOON = datetime(2027, 3, 5, 12, tzinfo=UTC)
logs = st.lists(st.tuples(st.integers(-20, 20), st.integers(0, 30)), max_size=40)


def cut(log, at=0):
    """Each event of the log is its second and its commit."""
    found = Cut(NOON + timedelta(seconds=at))
    for second, commit in log:
        found.show(NOON + timedelta(seconds=second), commit)
    return found.events


def alone(*seconds):
    return [(second, commit) for commit, second in enumerate(seconds)]


@given(st.lists(st.integers(-20, 20)))
def test_with_times_in_order_it_takes_just_what_is_earlier(seconds):
    assert cut(alone(*sorted(seconds))) == sum(second < 0 for second in seconds)


@given(logs)
def test_no_commit_is_cut_in_half(log):
    commits = [commit for _, commit in log]
    assert not set(commits[: cut(log)]) & set(commits[cut(log) :])


@given(logs, st.integers(0, 20))
def test_a_later_moment_never_takes_less(log, later):
    assert cut(log, later) >= cut(log)


def test_a_commit_that_has_begun_is_kept_with_all_that_it_overlaps():
    assert cut([(-1, "a"), (1, "b"), (1, "a"), (2, "c"), (2, "b"), (2, "c"), (3, "d")]) == 6


def test_a_wrong_clock_does_not_move_the_cut():
    assert cut(alone(-4, 9000, -3, -2, -1, 1, 2)) == 5
    assert cut(alone(-2, -1, 1, 2, 3, -9000, 4)) == 2


def test_two_services_answers_to_one_event_are_two_commits():
    cause = uuid4()
    moved, understood, planned = (
        commit_of(uuid4(), kind, cause) for kind in ("focus.moved", "turn.understood", "plan.made")
    )
    assert moved == understood != planned
