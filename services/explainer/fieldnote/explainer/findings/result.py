"""What every answer about evidence has in common: its place, its dates and its units."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from fieldnote.common.contracts.evidence import Compass, Direction, Evidence, Measurement, Patch
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import Analysis, analysis_of, is_flood, main_models
from fieldnote.explainer import figures
from fieldnote.explainer.findings.suggestion import Fact

PATCHES_LISTED = 5
_SECTORS_NAMED = 3
_UNSEEN_WORTH_SAYING = 0.5
_SMALL_HA = 0.1


@dataclass(frozen=True)
class Account:
    """A method's own part of an answer."""

    paragraphs: Sequence[str]
    """The first goes on from "In the place, on the date, "."""
    certainty: str
    """The reply to "how sure are you?"."""
    notes: Sequence[str] = ()
    if_unseen: str = "the true area may be larger"
    caveat: str = ""
    """How the answer falls short of the question. It comes before any figure."""
    facts: Sequence[Fact] = ()
    """Its main figures, the foremost first, against which a user's own is checked."""


@dataclass(frozen=True)
class Result:
    plan: Plan
    evidence: Evidence
    unfiltered: Evidence | None = None
    """The same measurement with its small patches, when only the major ones were asked for."""

    @property
    def request(self) -> ImageryRequest:
        return self.plan.request

    @property
    def measures(self) -> Mapping[str, float]:
        return self.evidence.measures

    @property
    def rules(self) -> Measurement:
        return self.evidence.inputs.measurement

    @property
    def analysis(self) -> Analysis:
        return analysis_of(self.rules.analysis, self.rules.target)

    @property
    def card(self) -> ModelCard:
        """Of the leading model, for a method that uses one."""
        return main_models(self.rules.models)[0]

    @property
    def is_change(self) -> bool:
        return self.rules.analysis == "change"

    @property
    def directions(self) -> Sequence[Direction]:
        return [self.request.direction] if self.request.direction else get_args(Direction)

    @property
    def place(self) -> str:
        if self.request.region:
            return self.request.region.name
        if self.evidence.trend:
            return "the area that the scenes cover"
        return "the area that both scenes cover" if self.is_change else "the whole scene"

    @property
    def whole_place(self) -> str:
        if self.request.by_zone:
            return (
                f"There are no compartments in {self.place}, so this is for all of it. Add a file "
                "of polygons to get a row for each."
            )
        if self.request.narrowed_by != "ground":
            return ""
        return f"I have no outline of that ground, so this is for all of {self.place}."

    @property
    def dates(self) -> str:
        if trend := self.evidence.trend:
            used = {point.day for point in trend.points}
            days = [figures.day(scene) for scene in self.plan.scenes if scene.acquired in used]
            return f"from {days[0]} to {days[-1]}"
        days = [figures.day(scene) for scene in self.plan.scenes]
        if self.is_change:
            return f"between {days[0]} and {days[1]}"
        return figures.when(self.plan.scenes[0])

    @property
    def seen(self) -> str:
        return f"the {self.area(self.measures['valid_ha'])} seen"

    @property
    def size_rule(self) -> str:
        least = self.rules.min_patch_ha
        return f" of at least {self.size(least)}" if least else ""

    @property
    def confidence_rule(self) -> str:
        """For objects, whose threshold is a confidence."""
        least = self.rules.threshold
        return f" with a confidence of at least {figures.percent(100 * least)}" if least else ""

    def count_with_smaller(self, measure: str) -> str:
        if not self.unfiltered:
            return ""
        return f" With the smaller ones, the count is {self.unfiltered.measures[measure]:,.0f}."

    def area(self, hectares: float) -> str:
        return figures.area(hectares, self.request.unit)

    def size(self, hectares: float) -> str:
        """Of something that may be as small as a roof, unless its unit is what was asked for."""
        unit, small = self.request.unit, 0 < hectares < _SMALL_HA
        if small and unit in ("hectares", "square_kilometres") and self.request.aspect != "amount":
            return figures.area(hectares, "square_metres")
        return self.area(hectares)

    def sectors(self, measure: str) -> list[tuple[float, str]]:
        """The parts of the place that have most, by a measure named such as `count_{}`."""
        parts = ((self.measures[measure.format(s.replace("-", "_"))], s) for s in get_args(Compass))
        return sorted((part for part in parts if part[0]), reverse=True)[:_SECTORS_NAMED]

    def patch(self, patch: Patch) -> str:
        return f"{self.size(patch.area_ha)} {figures.whereabouts(patch)}"

    def largest(self, patches: Sequence[Patch], heading: str = "The largest patches") -> str:
        """The largest one in a summary, and a list for "where?"."""
        if patches and self.request.aspect == "summary":
            return f" The largest is {self.patch(patches[0])}."
        if patches and self.request.aspect == "where":
            return f" {heading}:" + "".join(
                f"\n- {self.patch(p)}" for p in patches[:PATCHES_LISTED]
            )
        return ""

    def unseen(self, consequence: str) -> str:
        if (unseen := self.measures["unseen_percent"]) < _UNSEEN_WORTH_SAYING:
            return ""
        return f"I could not see {figures.percent(unseen)} of {self.place}, so {consequence}."

    def assumptions(self) -> Iterator[str]:
        if self.request.region_source == "memory":
            yield f"I took {self.place} from your earlier work."
        if self.plan.scenes_chosen and not self.evidence.trend:
            yield self._why_these_scenes()

    def _why_these_scenes(self) -> str:
        request = self.request
        if not self.is_change:
            fit = " that suits the model" if self.analysis.outputs else ""
            when = " of that time" if request.end else ""
            return f"I chose the {'oldest' if request.oldest else 'latest'} clear scene{when}{fit}."
        if is_flood(request):
            when = (
                "the wettest clear scene of that time" if request.end else "the latest clear scene"
            )
            return f"I chose {when}, and a clear one from before it."
        if self.plan.chosen_for == "span":
            return "I chose clear scenes as far apart as the dates allow."
        return "I chose the dates for clear sky and the nearest match of season."
