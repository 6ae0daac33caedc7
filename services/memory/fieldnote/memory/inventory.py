"""A user's notes as the things that they can ask to have forgotten. It does no I/O."""

from collections.abc import Mapping, Sequence
from uuid import UUID, uuid5

from fieldnote.common.contracts.memory import ContextForgotten, Note, Remembered, Task
from fieldnote.memory.notes import preference_id, task_id


def list_items(
    user_id: UUID, preferences: Mapping[str, object], notes: Sequence[Note]
) -> list[Remembered]:
    """A task that is known only as the one before another is listed too."""
    stated = [
        Remembered.model_validate(
            {"id": preference_id(user_id, name), "kind": "preference", name: value}
        )
        for name, value in preferences.items()
        if value is not None
    ]
    places: dict[UUID, Remembered] = {}
    tasks: dict[UUID, Remembered] = {}
    for note in sorted(notes, key=lambda note: note.noted_at, reverse=True):
        for task in filter(None, (note.task, note.followed)):
            for known, item in (
                (places, {"id": _place_id(user_id, task), "kind": "place", "place": task.region}),
                (tasks, {"id": task_id(user_id, task), "kind": "task", "task": task}),
            ):
                found = Remembered.model_validate(item | {"noted_at": note.noted_at})
                known.setdefault(found.id, found)
    return [*stated, *places.values(), *tasks.values()]


def forget(user_id: UUID, items: Sequence[Remembered], notes: Sequence[Note]) -> ContextForgotten:
    """Every note that speaks of an item goes. What else such a note held is noted anew."""
    ids = {item.id for item in items}

    def goes(task: Task | None) -> bool:
        return bool(task and ids & {task_id(user_id, task), _place_id(user_id, task)})

    gone = [note for note in notes if goes(note.task) or goes(note.followed)]
    kept = {
        task: Note(id=task_id(user_id, task), noted_at=note.noted_at, task=task)
        for note in sorted(gone, key=lambda note: note.noted_at)
        for task in (note.followed, note.task)
        if task and not goes(task)
    }
    stated = [item.id for item in items if item.kind == "preference"]
    return ContextForgotten(
        user_id=user_id, note_ids=(*stated, *(note.id for note in gone)), kept=tuple(kept.values())
    )


def _place_id(user_id: UUID, task: Task) -> UUID:
    return uuid5(user_id, str(task.region.id))
