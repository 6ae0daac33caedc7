"""What the guard is asked, and what it finds."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Money, Product, Target
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.plots import AboutPlot, Cause, Outcome, PlotNote, Treatment

Verdict = Literal["block", "unknown", "caution", "allow"]
"""Worst first."""

Rule = Literal[
    "banned",
    "restricted",
    "being_withdrawn",
    "wrong_class",
    "no_cure",
    "vector_only",
    "injures_crop",
    "non_selective",
    "too_near_harvest",
    "failed_here",
    "suspected_resistance",
    "failed_in_village",
    "failed_nearby",
    "may_have_failed",
    "failed_long_ago",
    "failed_then_worked",
    "partly_worked",
    "sister_group",
    "protectant_failed",
    "explained_failure",
    "unknown_failed",
    "needs_rotation",
    "broad_pest",
    "unknown_pest",
    "unknown_product",
    "highly_toxic",
    "nothing_against",
]


class Reason(Value):
    """A rule that applies, with the records behind it. Of neighbours it holds only a count."""

    rule: Rule
    verdict: Verdict
    active: str = ""
    """The component of the proposed product. In advice, only if it counts apart from its group."""
    group: str = ""
    """Such as `IRAC 4A`. Empty where an active counts alone."""
    pest: str = ""
    """Empty if the catalogue does not know it."""
    other_pest: str = ""
    """The vector of a virus, or the pest of a record that may be about this one."""
    said: Personal = ""
    """Words that could not be identified."""
    times: int = 0
    """How many of the plot's own sprays it rests on."""
    treatment_ids: tuple[UUID, ...] = ()
    """Those sprays, or the latest twenty, oldest first."""
    days: tuple[date, ...] = ()
    """Of the latest few of those."""
    earlier_actives: tuple[str, ...] = ()
    """What those treatments held."""
    earlier_group: str = ""
    """Where it differs from `group`."""
    causes: tuple[Cause, ...] = ()
    owners: int = 0
    """Of other plots in the village."""
    waiting_days: int | None = None
    harvest_on: date | None = None
    source: str = ""
    """Such as the order that bans it."""


class Dose(Value):
    """From a label use with this crop, pest and formulation."""

    formulation: str
    unit: Literal["g", "ml"]
    per_acre: float
    per_tank: float | None = None
    tank_litres: float | None = None
    water_litres_per_acre: float | None = None


class Alternative(Value):
    """It suits the pest, and the guard allows it on this plot."""

    product: str
    """Its canonical name: the actives, or a remedy such as `yellow sticky traps`."""
    actives: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    cost: Money | None = None
    """About this much, for the whole plot or, if its area is unknown, for an acre."""
    cost_is_per_acre: bool = False
    dose: Dose | None = None
    waiting_days: int | None = None
    worked_here: int = 0
    worked_for_neighbours: int = 0
    harms_bees: bool = False


WeatherDoubt = Literal["wind", "calm", "heat", "dry_air", "humid", "rain"]


class SprayWindow(Value):
    quality: Literal["good", "marginal", "none", "unknown"]
    start: datetime | None = None
    end: datetime | None = None
    doubts: tuple[WeatherDoubt, ...] = ()
    """What makes it marginal, or what leaves none."""
    unknown_because: Literal["no_location", "no_forecast"] | None = None


class Judgement(Value):
    """Evidence: a verdict on a proposed spray or, with no product, advice on a pest."""

    id: UUID
    plot_id: UUID
    day: date
    crop: Personal
    target: Target
    product: Product | None = None
    price: Money | None = None
    verdict: Verdict | None = None
    groups: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()
    """Worst first. In advice, they name the groups to avoid."""
    alternatives: tuple[Alternative, ...] = ()
    dose: Dose | None = None
    waiting_days: int | None = None
    harms_bees: bool = False
    window: SprayWindow | None = None
    lore: tuple[PlotNote, ...] = ()
    """The recalled notes that name nothing which the guard would stop."""
    memory_missing: bool = False
    """Lore was asked for, and memory did not answer."""
    catalogue_version: str = ""


class SprayJudged(AboutPlot, Event, type="spray.judged", owner="guard", to=("scheduler",)):
    judgement: Judgement


class AboutVillage(Event):
    village_id: UUID

    @property
    def key(self) -> UUID:
        return self.village_id


class VillageRecordChanged(
    AboutVillage, type="village.record_changed", owner="guard", to=("guard",)
):
    """Its alerts are behind its record. They are settled under the village's lock."""


class GroupFailedInVillage(
    AboutVillage, type="village.group_failed", owner="guard", to=("scheduler",)
):
    """It names nobody."""

    alert_id: UUID
    group: str
    """Such as `IRAC 4A`, or an active that counts alone."""
    pest: str
    owners: int
    last_day: date
    """On which it holds, unless more failures follow."""
    actives: tuple[str, ...] = ()
    """Common members of the group, by which a farmer knows it."""


class VillageAlertMoved(AboutVillage, type="village.alert_moved", owner="guard"):
    """Further failures prolong an alert, and corrections may end it. Nobody is told."""

    group: str
    pest: str
    last_day: date


class JudgeSpray(AboutPlot, Command[SprayJudged], type="spray.judge", owner="guard"):
    target: Personal
    product: Personal = ""
    """Empty: what would suit?"""
    price: Money | None = None
    with_lore: bool = False
    """Recall the notes of the plot and its village. They never change a verdict."""


class FindWindow(Query[SprayWindow], type="window.find", owner="guard"):
    plot_id: UUID


class Reviewed(Value):
    treatment: Treatment
    verdict: Verdict
    """On spraying it again today."""


class Review(Value):
    entries: tuple[Reviewed, ...] = ()
    """The latest few, newest first."""
    count: int = 0


class ReviewRecord(Query[Review], type="record.review", owner="guard"):
    """Past sprays, judged again, since a list of what worked reads as advice."""

    plot_id: UUID
    first: date | None = None
    last: date | None = None
    outcome: Outcome | None = None
    pests: tuple[str, ...] = ()
