from datetime import UTC, datetime, timedelta
from uuid import uuid4

from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.memory import Task
from fieldnote.common.contracts.requests import RegionName
from fieldnote.memory.inventory import forget, list_items
from fieldnote.memory.notes import task_note

USER, START = uuid4(), datetime(2024, 1, 1, tzinfo=UTC)
PLACES = [RegionName(id=uuid4(), name=name) for name in ("Oak Wood", "Mill Pond", "Top Field")]
TASKS = st.builds(
    Task,
    analysis=st.just("state"),
    target=st.sampled_from(["water", "vegetation"]),
    region=st.sampled_from(PLACES),
)


def tasks_in(notes):
    return {item.task for item in list_items(USER, {}, notes) if item.task}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(TASKS, min_size=1, max_size=12), st.data())
def test_forgetting_an_item_leaves_no_trace_of_it_and_all_of_the_rest(tasks, data):
    steps = enumerate(zip(tasks, [None, *tasks], strict=False))
    notes = [n for at, step in steps if (n := task_note(USER, *step, START + timedelta(at)))]
    item = data.draw(st.sampled_from(list_items(USER, {}, notes)))

    event = forget(USER, [item], notes)
    left = [*(note for note in notes if note.id not in event.note_ids), *event.kept]
    assert tasks_in(left) == {t for t in tasks if t != item.task and t.region != item.place}
