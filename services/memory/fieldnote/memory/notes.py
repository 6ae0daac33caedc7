"""What is worth remembering, and the English in which Hindsight is told."""

from datetime import datetime
from uuid import UUID, uuid5

from fieldnote.common.contracts.inquiries import Answer, PreferenceStated
from fieldnote.common.contracts.memory import Note, Task

_DIRECTIONS = {"decrease": "decrease (loss)", "increase": "increase (gain)", None: None}


def task_of(answer: Answer | None) -> Task | None:
    """What cannot be run yet is still something that the user wanted of a place."""
    read = answer.interpretation if answer and answer.status != "no_imagery" else None
    # A watch's runs and an export set no new task, and must not bring a forgotten one back.
    if read is None or read.task or read.analysis is None or read.region is None:
        return None
    return Task.model_validate(read, from_attributes=True)


def task_note(user_id: UUID, task: Task, previous: Task | None, now: datetime) -> Note | None:
    """A follow-up on the same task adds nothing, and the same steps taken again are one note."""
    if task == previous:
        return None
    return Note(id=task_id(user_id, task, previous), noted_at=now, task=task, followed=previous)


def task_id(user_id: UUID, task: Task, previous: Task | None = None) -> UUID:
    return uuid5(user_id, task.model_dump_json() + (previous.model_dump_json() if previous else ""))


def preference_id(user_id: UUID, name: str) -> UUID:
    return uuid5(user_id, name)


def preference_notes(stated: PreferenceStated, now: datetime) -> list[Note]:
    """A note for each kind of preference, so that a new one replaces the old."""
    return [
        Note.model_validate({"id": preference_id(stated.key, kind), "noted_at": now, kind: value})
        for kind, value in (("unit", stated.unit), ("major_ha", stated.major_ha))
        if value is not None
    ]


def sentence(note: Note) -> str:
    if note.task:
        after = f" It followed on from {_describe(note.followed)}." if note.followed else ""
        return f"The user looked at {_describe(note.task)}.{after}"
    if note.unit:
        return f"The user prefers areas in {note.unit.replace('_', ' ')}."
    return f"The user prefers that major means a patch of at least {note.major_ha:g} hectares."


def tags(note: Note) -> list[str]:
    if note.task is None:
        return ["kind:preference"]
    return ["kind:task", f"region:{note.task.region.id}", f"analysis:{note.task.analysis}"]


def _describe(task: Task) -> str:
    words = filter(None, (task.target, task.analysis, _DIRECTIONS[task.direction]))
    return f"{' '.join(words)} in the region {task.region.name}"
