"""The rest of a plot's record: notes, what came of advice, the timeline and the ledger."""

from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from sqlalchemy import Row, null, select, union_all

from fieldnote.common.contracts.guard import Verdict
from fieldnote.common.contracts.plot_views import changes, judgements, notes
from fieldnote.common.contracts.plots import (
    AddNote,
    AnswerAdvice,
    ChangeKind,
    Did,
    LedgerEntry,
    PlotNote,
    ReadLedger,
    WithdrawNote,
)
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.gateway.http.bodies import Body, Sentence
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, find_plot
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.plots import PublicPlot, publish_plot
from fieldnote.gateway.http.routes.purchases import PublicPurchase, publish_purchase
from fieldnote.gateway.http.routes.treatments import PublicTreatment, publish_treatment

router = APIRouter(prefix="/plots/{plot_id}", tags=["plots"])


class NewNote(Body):
    kind: Literal["observation", "tip"] = Field(
        "observation", description="An elder's tip may be shown to the whole village, as lore."
    )
    text: Sentence
    noted_on: date | None = None


class AdviceAnswer(Body):
    did: Did


class CheckSummary(BaseModel):
    id: UUID
    product: str | None
    target: str
    price: Rupees | None
    verdict: Verdict | None
    groups: tuple[str, ...]


class TimelineEntry(BaseModel):
    """It holds its subject, as that then stood."""

    id: UUID
    at: datetime
    kind: Literal[ChangeKind, "checked"]
    plot: PublicPlot | None = None
    treatment: PublicTreatment | None = None
    note: PlotNote | None = None
    purchase: PublicPurchase | None = None
    check: CheckSummary | None = None
    judgement_id: UUID | None = Field(None, description="The check that `did` answers.")
    did: Did | None = None


class PublicLedgerEntry(LedgerEntry):
    amount: Rupees


class PublicLedger(BaseModel):
    spent: Rupees
    wasted: Rupees = Field(description="The part of `spent` that went on failed sprays.")
    saved: Rupees
    provisional: Rupees = Field(description="The part of `saved` that is not yet confirmed.")
    bought: Rupees = Field(description="Purchases that no spray has taken over. Not in `spent`.")
    entries: list[PublicLedgerEntry] = Field(description="Newest first.")
    next: str | None


@router.post("/notes", status_code=201)
async def add_note(plot_id: UUID, body: NewNote, caller: Caller) -> PlotNote:
    await find_plot(plot_id, caller)
    return (await caller.send(AddNote(plot_id=plot_id, **dict(body)), body)).note


@router.get("/notes")
async def list_notes(plot_id: UUID, caller: Caller, pager: Pager) -> Page[PlotNote]:
    await find_plot(plot_id, caller)
    rows, cursor = await pager.read(select(notes).filter_by(plot_id=plot_id), notes.c.noted_at)
    return Page(items=[row.note for row in rows], next=cursor)


@router.delete("/notes/{note_id}", status_code=204)
async def withdraw_note(plot_id: UUID, note_id: UUID, caller: Caller) -> None:
    """No advice recalls it again. Only the plot's timeline still shows it."""
    await find_plot(plot_id, caller)
    await caller.send(WithdrawNote(plot_id=plot_id, note_id=note_id))


@router.put("/advice/{check_id}")
async def answer_advice(
    plot_id: UUID, check_id: UUID, body: AdviceAnswer, caller: Caller
) -> AdviceAnswer:
    """What the farmer did after one of the guard's checks."""
    await find_plot(plot_id, caller)
    command = AnswerAdvice(plot_id=plot_id, judgement_id=check_id, did=body.did)
    return AdviceAnswer(did=(await caller.send(command, body)).did)


@router.get("/timeline")
async def get_timeline(plot_id: UUID, caller: Caller, pager: Pager) -> Page[TimelineEntry]:
    """All that was entered, corrected, withdrawn and checked, in the order of entry."""
    await find_plot(plot_id, caller)
    judgement, change = judgements.c.judgement, changes.c.change
    entries = union_all(
        select(*changes.c["id", "at"], change, null().cast(judgement.type).label("judgement"))
        .where(changes.c.plot_id == plot_id),
        select(*judgements.c["id", "judged_at"], null().cast(change.type), judgement)
        .where(judgements.c.plot_id == plot_id),
    ).subquery()  # fmt: skip
    rows, cursor = await pager.read(select(entries), entries.c.at)
    return Page(items=[_entry(row, catalogue(caller)) for row in rows], next=cursor)


def _entry(row: Row[*tuple[Any, ...]], known: Catalogue) -> TimelineEntry:
    if judged := row.judgement:
        said = {"product": judged.product and judged.product.said, "target": judged.target.said}
        check = CheckSummary.model_validate(dict(judged) | said)
        return TimelineEntry(id=row.id, at=row.at, kind="checked", check=check)
    change = row.change
    subjects = {
        "plot": change.plot and publish_plot(change.plot, None),
        "treatment": change.treatment and publish_treatment(change.treatment, known),
        "purchase": change.purchase and publish_purchase(change.purchase),
    }
    return TimelineEntry(id=row.id, at=row.at, **dict(change) | subjects)


@router.get("/ledger")
async def get_ledger(
    plot_id: UUID,
    caller: Caller,
    first: Annotated[date | None, Query(alias="from")] = None,
    last: Annotated[date | None, Query(alias="to")] = None,
    cursor: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    totals_only: bool = False,
) -> PublicLedger:
    """The totals are those of the whole period, on every page."""
    await find_plot(plot_id, caller)
    query = ReadLedger(
        plot_id=plot_id, first=first, last=last, skip=cursor, totals_only=totals_only
    )
    ledger = await caller.platform.bus.ask(query)
    entries = [PublicLedgerEntry(**dict(entry)) for entry in ledger.entries]
    following = str(cursor + len(entries)) if ledger.more else None
    return PublicLedger(**dict(ledger.totals), entries=entries, next=following)
