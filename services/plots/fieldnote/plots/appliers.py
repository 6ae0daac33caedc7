"""How each event changes the tables."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from uuid import UUID, uuid5

from sqlalchemy import Executable, Table, TextClause, bindparam, delete, literal, text, update
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts.plots import (
    AdviceAnswered,
    Change,
    ChangeKind,
    NoteWithdrawn,
    OutcomesReported,
    PlotNoted,
    Treatment,
    TreatmentsChanged,
    TreatmentsCorrected,
    TreatmentsRecorded,
    TreatmentsWithdrawn,
)
from fieldnote.common.contracts.register import (
    FarmerEvent,
    PlotAdded,
    PlotChanged,
    PlotRemoved,
    StaffPosted,
    VillageEvent,
    VillageMerged,
)
from fieldnote.plots import tables
from fieldnote.plots.villages import name_keys

Row = Mapping[str, object]

TREATMENT_CHANGES: dict[type[TreatmentsChanged], ChangeKind] = {
    TreatmentsRecorded: "treatment_recorded",
    TreatmentsCorrected: "treatment_corrected",
    OutcomesReported: "outcome_reported",
    TreatmentsWithdrawn: "treatment_withdrawn",
}
_SET_ONCE = ("added_at", "recorded_at")


def store_village(event: VillageEvent, time: datetime) -> list[Executable]:
    village = event.village
    row = {"id": village.id, "added_at": time, "names": name_keys(village), "village": village}
    return [_store(tables.villages, [row])]


def drop_village(event: VillageMerged, time: datetime) -> list[Executable]:
    """Plots and farmers move all at once: an event for each would take minutes in a large one."""
    old, moved = event.village.id, {"village_id": event.into_id}

    def move(table: Table, document: str) -> Executable:
        amended = table.c[document].op("||")(literal(moved, JSONB))
        return update(table).filter_by(village_id=old).values(moved | {document: amended})

    return [
        move(tables.plots, "plot"),
        move(tables.former_plots, "plot"),
        move(tables.farmers, "farmer"),
        delete(tables.villages).filter_by(id=old),
    ]


def store_farmer(event: FarmerEvent, time: datetime) -> list[Executable]:
    farmer = event.farmer
    row = {"id": farmer.id, "village_id": farmer.village_id, "added_at": time, "farmer": farmer}
    return [_store(tables.farmers, [row])]


def store_posting(event: StaffPosted, time: datetime) -> list[Executable]:
    if not event.limited:
        return [delete(tables.postings).filter_by(user_id=event.user_id)]
    return [_store(tables.postings, [{"user_id": event.user_id, "village_ids": event.village_ids}])]


def store_plot(event: PlotAdded | PlotChanged, time: datetime) -> list[Executable]:
    plot = event.plot
    row = {"id": plot.id, "village_id": plot.village_id, "owner_id": plot.owner_id}
    kind: ChangeKind = "plot_added" if isinstance(event, PlotAdded) else "plot_changed"
    return [
        _store(tables.plots, [{**row, "added_at": time, "plot": plot}]),
        _store(tables.changes, [_entry(plot.id, plot.id, time, Change(kind=kind, plot=plot))]),
    ]


def drop_plot(event: PlotRemoved, time: datetime) -> list[Executable]:
    own = (tables.treatments, tables.purchases, tables.notes, tables.advice_answers, tables.changes)
    return [
        delete(tables.plots).filter_by(id=event.plot_id),
        *(delete(table).filter_by(plot_id=event.plot_id) for table in own),
    ]


def store_treatments(event: TreatmentsChanged, time: datetime) -> list[Executable]:
    kind = TREATMENT_CHANGES[type(event)]
    made_at = event.made_at if isinstance(event, OutcomesReported) else None
    rows, entries = [], []
    for place, treatment in enumerate(event.treatments):
        at = time + timedelta(microseconds=place)  # So that lists keep a diary's order.
        rows.append(_treatment_row(treatment, at, withdrawn=kind == "treatment_withdrawn"))
        change = Change(kind=kind, treatment=treatment, made_at=made_at)
        entries.append(_entry(event.plot_id, treatment.id, at, change))
    return [_store(tables.treatments, rows), _store(tables.changes, entries)]


def store_note(event: PlotNoted, time: datetime) -> list[Executable]:
    note = event.note
    row = {"id": note.id, "plot_id": note.plot_id, "kind": note.kind, "noted_at": time}
    entry = _entry(note.plot_id, note.id, time, Change(kind="noted", note=note))
    return [_store(tables.notes, [{**row, "note": note}]), _store(tables.changes, [entry])]


def drop_note(event: NoteWithdrawn, time: datetime) -> list[Executable]:
    note = event.note
    entry = _entry(note.plot_id, note.id, time, Change(kind="note_withdrawn", note=note))
    return [delete(tables.notes).filter_by(id=note.id), _store(tables.changes, [entry])]


def store_answer(event: AdviceAnswered, time: datetime) -> list[Executable]:
    change = Change(kind="advice_answered", judgement_id=event.judgement_id, did=event.did)
    return [
        _store(tables.advice_answers, [dict(event)]),
        _store(tables.changes, [_entry(event.plot_id, event.judgement_id, time, change)]),
    ]


def on_timeline(plot_id: UUID, subject_id: UUID, at: datetime, change: Change) -> Executable:
    return _store(tables.changes, [_entry(plot_id, subject_id, at, change)])


def _treatment_row(treatment: Treatment, at: datetime, *, withdrawn: bool) -> Row:
    contents = treatment.product.contents
    return {
        "id": treatment.id,
        "plot_id": treatment.plot_id,
        "recorded_at": at,
        "changed_at": at,
        "withdrawn": withdrawn,
        "applied_on": treatment.applied_on,
        "actives": contents.actives,
        "pests": treatment.target.pests,
        "unknown_product": bool(contents.unknown) or not contents.actives,
        "outcome": treatment.outcome,
        "cause": treatment.cause,
        "cost": treatment.cost,
        "ask_on": treatment.ask_on,
        "treatment": treatment,
    }


def _entry(plot_id: UUID, subject_id: UUID, at: datetime, change: Change) -> Row:
    entry_id = uuid5(subject_id, f"{change.kind} {at.timestamp()}")
    return {"id": entry_id, "plot_id": plot_id, "at": at, "change": change}


def _store(table: Table, rows: Sequence[Row]) -> Executable:
    """Insert or replace rows. They travel as one JSON parameter, so a batch is one statement."""
    return _storing(table).bindparams(rows=rows)


@cache
def _storing(table: Table) -> TextClause:
    """As text, since building an insert anew costs more than running it."""
    replaced = (f"{c.name} = excluded.{c.name}" for c in table.c if c.name not in _SET_ONCE)
    return text(
        f"INSERT INTO {table} SELECT * FROM jsonb_populate_recordset(CAST(NULL AS {table}), :rows)"
        f" ON CONFLICT ({', '.join(table.primary_key.columns.keys())})"
        f" DO UPDATE SET {', '.join(replaced)}"
    ).bindparams(bindparam("rows", type_=JSONB))
