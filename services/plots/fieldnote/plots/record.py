"""Handlers of a plot's record. Each holds the plot's lock."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plot_views import judgements
from fieldnote.common.contracts.plots import (
    AddNote,
    AdviceAnswered,
    AnswerAdvice,
    CorrectTreatment,
    NoteWithdrawn,
    OutcomesReported,
    PlotNoted,
    RecordTreatment,
    ReportOutcome,
    TreatmentsCorrected,
    TreatmentsRecorded,
    TreatmentsWithdrawn,
    WithdrawNote,
    WithdrawTreatment,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots.queries import load_note, load_plot, load_treatment, reported_since
from fieldnote.plots.treatments import corrected, new_note, new_treatment, with_outcome

_IN_TRANSIT = timedelta(minutes=1)
"""A write's age leaves out its time on the way, which must not reorder two quick taps."""


async def record_treatment(
    command: RecordTreatment, db: AsyncConnection, settings: Settings
) -> list[Event]:
    plot, today = await load_plot(db, command.plot_id), settings.today()
    treatment = new_treatment(
        load_catalogue(settings.catalogue),
        plot,
        today,
        product=command.product,
        target=command.target,
        applied_on=command.applied_on,
        cost=command.cost,
        dose=command.dose,
    )
    if command.outcome:
        treatment = with_outcome(treatment, command.outcome, command.cause, today)
    return [TreatmentsRecorded(plot_id=plot.id, treatments=(treatment,))]


async def correct_treatment(
    command: CorrectTreatment, db: AsyncConnection, settings: Settings
) -> list[Event]:
    plot = await load_plot(db, command.plot_id)
    old = await load_treatment(db, plot.id, command.treatment_id)
    new = corrected(load_catalogue(settings.catalogue), plot, settings.today(), old, command)
    return [TreatmentsCorrected(plot_id=plot.id, treatments=(new,))]


async def report_outcome(
    command: ReportOutcome, db: AsyncConnection, settings: Settings
) -> list[Event]:
    old = await load_treatment(db, command.plot_id, command.treatment_id)
    made_at = command.made_at
    day = made_at.astimezone(settings.time_zone).date() if made_at else settings.today()
    new = with_outcome(old, command.outcome, command.cause, day)
    if made_at and old.outcome and await reported_since(db, old, made_at + _IN_TRANSIT):
        if new.outcome != old.outcome:
            detail = (
                f"The outcome was since reported as “{old.outcome}”. Send it again to replace that."
            )
            raise Refusal(detail, "conflict")
        new = new if new.cause_said else old
    return [OutcomesReported(plot_id=command.plot_id, treatments=(new,), made_at=made_at)]


async def withdraw_treatment(
    command: WithdrawTreatment, db: AsyncConnection, _: Settings
) -> list[Event]:
    treatment = await load_treatment(db, command.plot_id, command.treatment_id)
    return [TreatmentsWithdrawn(plot_id=command.plot_id, treatments=(treatment,))]


async def add_note(command: AddNote, db: AsyncConnection, settings: Settings) -> list[Event]:
    plot = await load_plot(db, command.plot_id)
    note = new_note(load_catalogue(settings.catalogue), plot, settings.today(), command)
    return [PlotNoted(plot_id=plot.id, note=note)]


async def withdraw_note(command: WithdrawNote, db: AsyncConnection, _: Settings) -> list[Event]:
    note = await load_note(db, command.plot_id, command.note_id)
    return [NoteWithdrawn(plot_id=command.plot_id, note=note)]


async def answer_advice(command: AnswerAdvice, db: AsyncConnection, _: Settings) -> list[Event]:
    given = select(judgements.c.id).filter_by(id=command.judgement_id, plot_id=command.plot_id)
    if not await db.scalar(given):
        raise Refusal(f"There is no check {command.judgement_id}.", "not_found")
    return [AdviceAnswered(**dict(command))]
