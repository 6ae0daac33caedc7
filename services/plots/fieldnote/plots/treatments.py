"""What a plot's record holds: sprays, their outcomes, and notes."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, TypeVar
from uuid import uuid4

from fieldnote.common.contracts.agronomy import Contents, Product, Target
from fieldnote.common.contracts.plots import (
    AddNote,
    CorrectTreatment,
    Outcome,
    Plot,
    PlotNote,
    Treatment,
    TreatmentsChanged,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.outcomes import read_cause
from fieldnote.plots.land import check_year, crop_on
from fieldnote.plots.words import tidy

ASK_AFTER = timedelta(days=7)
ASK_AGAIN_AFTER = timedelta(days=5)
MOST_COST = 10_000_000
_BATCH = 100
"""Treatments whose every text is at its limit still fit one message."""

ChangedT = TypeVar("ChangedT", bound=TreatmentsChanged)


def new_treatment(
    catalogue: Catalogue,
    plot: Plot,
    today: date,
    *,
    product: str,
    target: str,
    applied_on: date,
    cost: Decimal | None = None,
    dose: str = "",
) -> Treatment:
    """A product or pest that the catalogue does not know is kept as it was said."""
    check_past(applied_on, today)
    return Treatment(
        id=uuid4(),
        plot_id=plot.id,
        product=read_product(catalogue, product),
        target=read_target(catalogue, target, crop_on(plot, applied_on)),
        applied_on=applied_on,
        cost=check_cost(cost),
        dose=tidy(dose, "dose", optional=True),
        ask_on=applied_on + ASK_AFTER,
    )


def with_outcome(
    treatment: Treatment, outcome: Literal[Outcome, "too_early"], cause: str, today: date
) -> Treatment:
    """It replaces any earlier outcome and cause."""
    cause = tidy(cause, "cause", most=500, optional=True)
    ask_again_on = max(today, treatment.applied_on + ASK_AFTER) + ASK_AGAIN_AFTER
    changes = {
        "outcome": None if outcome == "too_early" else outcome,
        "ask_on": ask_again_on if outcome == "too_early" else None,
        "cause": read_cause(cause) if outcome in ("failed", "partly") else None,
        "cause_said": cause,
    }
    return treatment.model_copy(update=changes)


def corrected(
    catalogue: Catalogue, plot: Plot, today: date, treatment: Treatment, change: CorrectTreatment
) -> Treatment:
    changes: dict[str, object] = {}
    day = change.applied_on or treatment.applied_on
    if day != treatment.applied_on:
        check_past(day, today)
        changes |= {"applied_on": day, "ask_on": None if treatment.outcome else day + ASK_AFTER}
    if change.product:
        changes["product"] = read_product(catalogue, change.product)
    if change.target:
        changes["target"] = read_target(catalogue, change.target, crop_on(plot, day))
    if change.cost is not None:
        changes["cost"] = check_cost(change.cost)
    if change.dose:
        changes["dose"] = tidy(change.dose, "dose", optional=True)
    if not changes and not change.applied_on:
        raise Refusal("Say what to correct: the product, target, date, cost or dose.")
    return treatment.model_copy(update=changes)


def identified_again(catalogue: Catalogue, plot: Plot, treatment: Treatment) -> Treatment:
    crop = crop_on(plot, treatment.applied_on)
    changes = {
        "product": better_product(catalogue, treatment.product) or treatment.product,
        "target": better_target(catalogue, treatment.target, crop) or treatment.target,
    }
    return treatment.model_copy(update=changes)


def better_product(catalogue: Catalogue, product: Product) -> Product | None:
    """Only a gain counts, so a replica with an older catalogue undoes nothing."""
    old = product.contents
    if old.actives and not old.unknown:
        return None
    new = catalogue.products.identify(product.said)
    knows_more = len(new.actives) > len(old.actives) or len(new.unknown) < len(old.unknown)
    if new.actives and knows_more and set(new.actives) >= set(old.actives):
        return Product(said=product.said, contents=new)
    return None


def better_target(catalogue: Catalogue, target: Target, crop: str) -> Target | None:
    pests = () if target.pests else catalogue.pests.identify(target.said, crop)
    return Target(said=target.said, pests=pests) if pests else None


def batches(event: type[ChangedT], treatments: Sequence[Treatment]) -> list[ChangedT]:
    """The events that carry any number of one plot's treatments."""
    return [
        event(plot_id=treatments[0].plot_id, treatments=tuple(treatments[start : start + _BATCH]))
        for start in range(0, len(treatments), _BATCH)
    ]


def new_note(catalogue: Catalogue, plot: Plot, today: date, command: AddNote) -> PlotNote:
    text, day = tidy(command.text, "note", most=2000), command.noted_on or today
    check_past(day, today)
    pests = catalogue.pests.find(text, crop_on(plot, day))
    products = catalogue.products.find(text)
    return PlotNote(
        id=uuid4(),
        plot_id=plot.id,
        kind=command.kind,
        text=text,
        noted_on=day,
        pests=tuple(sorted({pest.value for pest in pests})),
        actives=tuple(sorted({active for each in products for active in each.value.actives})),
    )


def read_product(catalogue: Catalogue, said: str) -> Product:
    """A remedy such as a trap is known, although it may hold no active."""
    said = tidy(said, "product")
    contents = catalogue.products.identify(said)
    if not contents.actives and (remedy := catalogue.labels.remedy(said)):
        contents = Contents(actives=remedy.actives)
    return Product(said=said, contents=contents)


def read_target(catalogue: Catalogue, said: str, crop: str) -> Target:
    """A diary may leave it blank."""
    said = tidy(said, "target", optional=True)
    return Target(said=said, pests=catalogue.pests.identify(said, crop))


def check_cost(rupees: Decimal | None) -> Decimal | None:
    if rupees and rupees > MOST_COST:
        raise Refusal("The cost is over the limit of ₹1,00,00,000 for one entry.")
    return rupees


def check_past(day: date, today: date) -> None:
    if day > today:
        raise Refusal(f"{day} is in the future: today is {today}.")
    check_year(day)
