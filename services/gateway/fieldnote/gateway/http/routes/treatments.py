"""Sprays, and what came of them."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar
from uuid import UUID

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, model_validator
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Language, Money
from fieldnote.common.contracts.farm_talk import RequestSprayView
from fieldnote.common.contracts.messages import Command
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.contracts.plots import (
    Cause,
    CorrectTreatment,
    Outcome,
    RecordTreatment,
    ReportOutcome,
    Treatment,
    TreatmentsChanged,
    WithdrawTreatment,
)
from fieldnote.common.contracts.requests import PlotName
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.gateway.http.backlog import check_room_for_job
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, find_plot, listable, on_visible_plots
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.analyses import Analysis, analyses
from fieldnote.gateway.http.waiting import Wait

router = APIRouter(prefix="/treatments", tags=["treatments"])

ChangedT = TypeVar("ChangedT", bound=TreatmentsChanged)
Dose = Annotated[
    str, Field(max_length=200, coerce_numbers_to_str=True, description="As the farmer gives it.")
]
CauseSaid = Annotated[
    str, Field(max_length=500, description="In any words: rain, too low a dose, a fake pack.")
]


class NewTreatment(Body):
    plot_id: UUID
    product: Name
    target: Name
    applied_on: date
    cost: Money | None = None
    dose: Dose | None = None
    outcome: Outcome | None = None
    cause: CauseSaid | None = None

    @model_validator(mode="after")
    def _explains_an_outcome(self) -> Self:
        if self.cause and not self.outcome:
            raise ValueError("a `cause` needs an `outcome`")
        return self


class TreatmentCorrection(Body):
    product: Name | None = None
    target: Name | None = None
    applied_on: date | None = None
    cost: Money | None = None
    dose: Dose | None = None


class OutcomeReport(Body):
    outcome: Literal[Outcome, "too_early"]
    cause: CauseSaid | None = None


class PublicTreatment(BaseModel):
    id: UUID
    plot_id: UUID
    product: str
    actives: tuple[str, ...]
    groups: tuple[str, ...]
    unknown: tuple[str, ...] = Field(description="What the catalogue does not know of the product.")
    target: str
    pests: tuple[str, ...]
    applied_on: date
    cost: Rupees | None
    dose: str
    outcome: Outcome | None
    cause: Cause | None = Field(description="What `cause_said` names, if it explains a failure.")
    cause_said: str
    ask_on: date | None = Field(description="When to ask whether it worked.")


def publish_treatment(treatment: Treatment, known: Catalogue) -> PublicTreatment:
    contents, pests = treatment.product.contents, treatment.target.pests
    derived = {
        "product": treatment.product.said,
        "groups": known.groups(contents, pests),
        "target": treatment.target.said,
        "pests": pests,
    }
    return PublicTreatment.model_validate(dict(treatment) | dict(contents) | derived)


async def find_treatment(treatment_id: UUID, caller: Caller) -> Treatment:
    one = on_visible_plots(treatments, caller).where(treatments.c.id == treatment_id)
    treatment: Treatment = (await caller.find(one, f"treatment {treatment_id}")).treatment
    return treatment


@router.post("", status_code=201)
async def record_treatment(body: NewTreatment, caller: Caller) -> PublicTreatment:
    await find_plot(body.plot_id, caller)
    recorded = await caller.send(RecordTreatment(**body.model_dump(exclude_none=True)), body)
    return publish_treatment(recorded.treatments[0], catalogue(caller))


@router.get("")
async def list_treatments(
    caller: Caller, pager: Pager, plot_id: UUID | None = None
) -> Page[PublicTreatment]:
    """In the order of entry."""
    query = select(treatments).where(await listable(treatments, caller, plot_id=plot_id))
    rows, cursor = await pager.read(query, treatments.c.recorded_at)
    known = catalogue(caller)
    return Page(items=[publish_treatment(row.treatment, known) for row in rows], next=cursor)


@router.get("/{treatment_id}")
async def get_treatment(treatment_id: UUID, caller: Caller) -> PublicTreatment:
    return publish_treatment(await find_treatment(treatment_id, caller), catalogue(caller))


@router.patch("/{treatment_id}")
async def correct_treatment(
    treatment_id: UUID, body: TreatmentCorrection, caller: Caller
) -> PublicTreatment:
    """The timeline keeps the original."""
    return await _change(treatment_id, CorrectTreatment, body, caller)


@router.put("/{treatment_id}/outcome")
async def report_outcome(
    treatment_id: UUID, body: OutcomeReport, caller: Caller
) -> PublicTreatment:
    """One that waited on a phone does not replace an outcome that was reported meanwhile."""
    report = partial(ReportOutcome, made_at=caller.made_at)
    return await _change(treatment_id, report, body, caller)


@router.post(
    "/{treatment_id}/satellite",
    status_code=201,
    response_model=Analysis,
    responses={202: {"model": Analysis}},
)
async def view_from_above(
    treatment_id: UUID, caller: Caller, wait: Wait, response: Response, language: Language = "en"
) -> Any:
    """The plot's greenness before and after the spray, beside its outcome. It changes nothing."""
    treatment = await find_treatment(treatment_id, caller)
    plot = PlotName.model_validate(await find_plot(treatment.plot_id, caller), from_attributes=True)
    command = RequestSprayView(
        inquiry=caller.inquiry(), language=language, plot=plot, treatment=treatment
    )
    await check_room_for_job(caller)
    asked = await caller.send(command, (treatment_id, language))
    return await analyses.created(caller, asked.inquiry.id, wait, response)


@router.delete("/{treatment_id}", status_code=204)
async def withdraw_treatment(treatment_id: UUID, caller: Caller) -> None:
    """For one that was entered by mistake. Only the timeline still shows it."""
    await _change(treatment_id, WithdrawTreatment, Body(), caller)


async def _change(
    treatment_id: UUID,
    command: Callable[..., Command[ChangedT]],
    body: Body,
    caller: Caller,
) -> PublicTreatment:
    plot_id = (await find_treatment(treatment_id, caller)).plot_id
    fields = body.model_dump(exclude_none=True)
    changed = await caller.send(command(plot_id=plot_id, treatment_id=treatment_id, **fields), body)
    return publish_treatment(changed.treatments[0], catalogue(caller))
