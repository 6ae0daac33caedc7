"""Notes a user's tasks and preferences, unless they have been forgotten meanwhile."""

from datetime import UTC, datetime

from sqlalchemy import Executable, delete, exists, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.errand_views import preferences
from fieldnote.common.contracts.inquiries import Inquiry, InquiryEnded, PreferenceStated
from fieldnote.common.contracts.memory import ContextNoted, Task
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.memory.hindsight import Banks
from fieldnote.memory.notes import preference_notes, task_note, task_of
from fieldnote.memory.tables import forgettings, forgotten, notes

part: Service[Banks] = Service("memory")


@part.handles(InquiryEnded)
async def note_task(event: InquiryEnded, db: AsyncConnection, _: Settings) -> list[Event]:
    inquiry, task = event.inquiry, task_of(event.answer)
    if task is None:
        return []
    asked_at = await db.scalar(select(views.answers.c.asked_at).filter_by(inquiry_id=inquiry.id))
    previous = await _previous_task(db, inquiry, asked_at)
    note = task_note(inquiry.user_id, task, previous, asked_at)
    return [ContextNoted(user_id=inquiry.user_id, note=note)] if note else []


@part.handles(PreferenceStated)
async def note_preference(event: PreferenceStated, db: AsyncConnection, _: Settings) -> list[Event]:
    user_id = event.inquiry.user_id
    held = (await db.execute(select(preferences).filter_by(user_id=user_id))).one()
    return [
        ContextNoted(user_id=user_id, note=note)
        for note in preference_notes(event, datetime.now(UTC))
        if (note.unit == held.unit if note.unit else note.major_ha == held.major_ha)
    ]


@part.applies(ContextNoted)
def _(event: ContextNoted, time: datetime) -> list[Executable]:
    """Only here is the user's key locked, so only here is a late note sure to be seen as late."""
    note = event.note
    late = exists().where(
        forgettings.c.user_id == event.user_id, forgettings.c.forgotten_at > note.noted_at
    )
    row = {"id": note.id, "user_id": event.user_id, "noted_at": note.noted_at, "note": note}
    values = select(*(literal(value, notes.c[name].type) for name, value in row.items()))
    new = insert(notes).from_select(list(row), values.where(~late))
    return [
        new.on_conflict_do_update(index_elements=notes.primary_key, set_=row),
        delete(forgotten).filter_by(note_id=note.id).where(~late),
    ]


async def _previous_task(db: AsyncConnection, inquiry: Inquiry, asked_at: datetime) -> Task | None:
    if inquiry.conversation_id is None:
        return None
    answers = views.answers.c
    since_forgotten = exists().where(
        forgettings.c.user_id == inquiry.user_id, forgettings.c.forgotten_at > answers.asked_at
    )
    return task_of(
        await db.scalar(
            select(answers.answer)
            .where(answers.conversation_id == inquiry.conversation_id, answers.asked_at < asked_at)
            .where(answers.answer["interpretation", "region"].astext.is_not(None), ~since_forgotten)
            .order_by(answers.asked_at.desc())
            .limit(1)
        )
    )
