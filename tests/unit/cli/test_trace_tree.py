from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.cli.client.traces import as_tree


def events_of(causes):
    """Numbered from 1. Each is caused by an earlier one, or by none."""
    return [{"id": n, "cause_id": cause % n or None} for n, cause in enumerate(causes, start=1)]


@given(st.lists(st.integers(0, 50), max_size=40))
@settings(derandomize=True, deadline=None)
def test_the_drawing_alone_tells_what_caused_each_event(causes):
    events, last_in_column = events_of(causes), {}
    drawn = list(as_tree(events))
    assert sorted(event["id"] for _, event in drawn) == [event["id"] for event in events]
    for branch, event in drawn:
        column = len(branch) // 2
        above = last_in_column.get(column - ("├─" in branch))
        assert event["cause_id"] == (None if "○" in branch else above)
        last_in_column[column] = event["id"]


def test_a_long_chain_stays_in_one_column():
    assert {branch for branch, _ in as_tree(events_of(range(5000)))} == {"○ ", "● "}
