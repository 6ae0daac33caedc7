"""Carries out a request about a plot, through the services that own its record."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar
from uuid import UUID, uuid5

from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.failures import KeepVillageView
from fieldnote.common.contracts.farm_talk import FarmRequest, FarmResult
from fieldnote.common.contracts.guard import FindWindow, Judgement, JudgeSpray, ReviewRecord
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.messages import Command, EventT
from fieldnote.common.contracts.plot_views import plots, treatments, visible_to
from fieldnote.common.contracts.plots import (
    AddNote,
    AnswerAdvice,
    CorrectTreatment,
    Plot,
    ReadLedger,
    RecordTreatment,
    ReportOutcome,
    Totals,
    Treatment,
    TreatmentsChanged,
    Viewer,
    WithdrawTreatment,
)
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.contracts.register import AddPlot, SetSeason
from fieldnote.common.contracts.requests import PlotName
from fieldnote.common.runtime.bus import Idempotency
from fieldnote.common.runtime.context import Platform
from fieldnote.router.farm.prices import look_up_prices

PartT = TypeVar("PartT")


@dataclass(frozen=True)
class Errand:
    inquiry: Inquiry
    request: FarmRequest
    platform: Platform

    async def run(self) -> FarmResult:
        try:
            if self.request.task == "add_plot":
                return await self._add_plot()
            if self.request.task == "village_view":
                return await self._view_villages()
            if self.request.task == "prices":
                plot = await self.plot(self.request.plot) if self.request.plot else None
                return await look_up_prices(self.request, plot, self.inquiry.user_id, self.platform)
            plot_id = (await self.plot(_given(self.request.plot))).id
            return await self._read(plot_id) or await self._write(plot_id)
        except Refusal as refusal:
            if refusal.kind in ("unavailable", "failed"):
                raise
            return FarmResult(refusal=refusal.detail)

    async def plot(self, named: PlotName) -> Plot:
        """A draft can outlast the user's right to its plot."""
        visible = select(plots.c.plot).filter_by(id=named.id).where(visible_to(self._viewer))
        async with self.platform.database.connect() as db:
            plot: Plot | None = await db.scalar(visible)
        if plot is None:
            raise Refusal(f"There is no plot {named.name}.", "not_found")
        return plot

    async def _view_villages(self) -> FarmResult:
        request = self.request
        command = KeepVillageView(
            viewer=self._viewer,
            village=request.place,
            pests=request.target.pests if request.target else (),
            actives=request.product.contents.actives if request.product else (),
        )
        return FarmResult(cross_id=(await self._send(command)).view.id)

    async def _read(self, plot_id: UUID) -> FarmResult | None:
        request, bus = self.request, self.platform.bus
        period = request.period.model_dump() if request.period else {}
        match request.task:
            case "check" | "advise":
                return await self._judge(plot_id)
            case "crop_trend":
                return FarmResult(treatment=await self._spray())  # Imagery's steps follow.
            case "window":
                return FarmResult(window=await bus.ask(FindWindow(plot_id=plot_id)))
            case "ledger":
                ids = [plot_id, *[(await self.plot(one)).id for one in request.others]]
                asked = (ReadLedger(plot_id=one, totals_only=True, **period) for one in ids)
                return FarmResult(totals=_sum([(await bus.ask(one)).totals for one in asked]))
            case "history":
                review = ReviewRecord(
                    plot_id=plot_id,
                    outcome=None if request.outcome == "too_early" else request.outcome,
                    pests=request.target.pests if request.target else (),
                    **period,
                )
                return FarmResult(review=await bus.ask(review))
        return None

    async def _spray(self) -> Treatment | None:
        if self.request.subject is None:
            return None
        query = select(treatments.c.treatment).filter_by(id=self.request.subject.id)
        async with self.platform.database.connect() as db:
            spray: Treatment | None = await db.scalar(query)
        return spray

    async def _judge(self, plot_id: UUID) -> FarmResult:
        """The verdict stands without the ledger's totals."""
        request, bus, target = self.request, self.platform.bus, _given(self.request.target)
        judged = await self._send(
            JudgeSpray(
                plot_id=plot_id,
                target=target.said,
                product=_said(request.product),
                price=request.amount,
                with_lore=True,
            )
        )
        totals = saving = None
        with unless_unavailable():
            totals = (await bus.ask(ReadLedger(plot_id=plot_id, totals_only=True))).totals
            saving = await self._saving(judged.judgement) if totals.saved else None
        return FarmResult(judgement_id=judged.judgement.id, totals=totals, saving=saving)

    async def _saving(self, judgement: Judgement) -> Decimal | None:
        if judgement.verdict != "block" or not judgement.price:
            return None
        that_day = ReadLedger(plot_id=judgement.plot_id, first=judgement.day, last=judgement.day)
        entries = (await self.platform.bus.ask(that_day)).entries
        return next((entry.amount for entry in entries if entry.judgement_id == judgement.id), None)

    async def _write(self, plot_id: UUID) -> FarmResult:
        request = self.request
        match request.task:
            case "observation" | "tip" as kind:
                await self._send(
                    AddNote(plot_id=plot_id, kind=kind, text=request.text, noted_on=request.day)
                )
            case "answer_advice":
                advice, did = _given(request.subject), _given(request.did)
                await self._send(AnswerAdvice(plot_id=plot_id, judgement_id=advice.id, did=did))
            case "set_season":
                season = SetSeason(
                    plot_id=plot_id,
                    crop=request.crop,
                    sown_on=request.day,
                    harvest_on=request.harvest_on,
                )
                return FarmResult(plot=(await self._send(season)).plot)
            case _:
                return FarmResult(treatment=(await self._change_spray(plot_id)).treatments[0])
        return FarmResult()

    async def _change_spray(self, plot_id: UUID) -> TreatmentsChanged:
        request = self.request
        details = {
            "plot_id": plot_id,
            "product": _said(request.product),
            "target": _said(request.target),
            "applied_on": request.day,
            "cost": request.amount,
            "dose": request.dose,
            "cause": request.cause,
            "outcome": request.outcome,
            "treatment_id": request.subject and request.subject.id,
        }
        if request.task == "record_spray" and request.outcome == "too_early":
            details["outcome"] = None
        command: Command[TreatmentsChanged] = _SPRAY_COMMANDS[request.task].model_validate(details)
        return await self._send(command)

    async def _add_plot(self) -> FarmResult:
        request = self.request
        command = AddPlot(
            by=self._viewer,
            name=request.text,
            village=request.village,
            crop=request.crop,
            owner_id=self.inquiry.user_id,
            area_acres=request.area_acres,
            sown_on=request.day,
            harvest_on=request.harvest_on,
        )
        return FarmResult(plot=(await self._send(command)).plot)

    async def _send(self, command: Command[EventT]) -> EventT:
        """The job may run again, and must not record a spray twice."""
        command_id = uuid5(self.inquiry.id, self.request.model_dump_json())
        once = Idempotency(command_id=command_id, fingerprint=command.type)
        return await self.platform.bus.send(command, self.inquiry.user_id, once)

    @property
    def _viewer(self) -> Viewer:
        return Viewer(user_id=self.inquiry.user_id, role=self.inquiry.role)


# Each takes the details that it has fields for.
_SPRAY_COMMANDS: dict[str, type[Command[Any]]] = {
    "record_spray": RecordTreatment,
    "correct_spray": CorrectTreatment,
    "report_outcome": ReportOutcome,
    "withdraw_spray": WithdrawTreatment,
}


def _sum(each: list[Totals]) -> Totals:
    return Totals(**{name: sum(getattr(one, name) for one in each) for name in Totals.model_fields})


def _said(name: Product | Target | None) -> str:
    return name.said if name else ""


def _given(part: PartT | None) -> PartT:
    if part is None:
        raise ValueError("understanding passed on a request that is not whole")
    return part
