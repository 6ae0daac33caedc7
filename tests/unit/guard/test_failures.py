from datetime import date, timedelta
from uuid import UUID, uuid4

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.failures import FailureFilter
from fieldnote.common.contracts.plots import Viewer
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.guard.failures import Trial, failures_of

TODAY, VILLAGE = date(2026, 9, 16), uuid4()


def trial(owner, days_ago, *actives, pest="whitefly", failed=True):
    day, owner_id = TODAY - timedelta(days_ago), UUID(int=owner)
    return Trial(VILLAGE, owner_id, owner_id, day, actives or ["imidacloprid"], [pest], failed)


def view(*trials, **filters):
    asked = FailureFilter(viewer=Viewer(user_id=uuid4(), role="staff"), **filters)
    return failures_of(load_catalogue(), trials, {VILLAGE: "Kondapur"}, asked)


def test_a_group_is_widespread_from_the_day_that_it_fails_for_a_third_owner():
    [row] = view(
        trial(1, 40), trial(1, 35), trial(2, 30, "thiamethoxam"), trial(3, 20), trial(4, 5)
    )
    assert (row.group, row.actives) == ("IRAC 4A", ("imidacloprid", "thiamethoxam"))
    days = [(TODAY - day).days for day in (row.since, row.widespread_since, row.latest)]
    assert (days, row.failures, row.owners) == ([40, 20, 5], 5, 4)


def test_a_failed_mixture_counts_against_each_part_and_its_success_for_none():
    mix = ("imidacloprid", "flonicamid")
    rows = view(trial(1, 20, *mix), trial(2, 10, *mix, failed=False), trial(3, 5, failed=False))
    assert {row.group: row.worked for row in rows} == {"IRAC 4A": 1, "IRAC 29": 0}


def test_a_product_stands_for_its_group():
    rows = view(trial(1, 9), trial(2, 9, "flonicamid"), actives=["thiamethoxam"])
    assert [row.group for row in rows] == ["IRAC 4A"]


def test_a_protectant_that_failed_is_no_sign_of_resistance():
    assert view(trial(1, 9, "mancozeb", pest="late blight")) == []
    assert len(view(trial(1, 9, "azoxystrobin", pest="late blight"))) == 1


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 365), st.booleans())), st.randoms())
def test_the_order_of_the_record_changes_nothing(sprays, random):
    trials = [trial(owner, age, failed=failed) for owner, age, failed in sprays]
    rows = view(*trials)
    assert rows == view(*random.sample(trials, len(trials)))
    assert sum(row.failures for row in rows) == sum(one.failed for one in trials)
