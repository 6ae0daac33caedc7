"""Sentences about evidence. Every figure in them is read from that evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from fieldnote.common.contracts.evidence import Compass, Direction, Evidence, Patch
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.explainer import figures

_PATCHES_LISTED = 5
_SECTORS_NAMED = 3
_UNSEEN_WORTH_SAYING = 0.5


@dataclass(frozen=True)
class Finding:
    """One side of a piece of evidence: the decrease, the increase, or the cover in a state."""

    evidence: Evidence
    direction: Direction | None

    @property
    def hectares(self) -> float:
        return self._measure("ha")

    @property
    def percent(self) -> float:
        return self._measure("percent")

    @property
    def count(self) -> float:
        return self.evidence.measures[f"{self.direction}_patches" if self.direction else "patches"]

    @property
    def largest(self) -> list[Patch]:
        return [patch for patch in self.evidence.patches if patch.direction == self.direction]

    @property
    def sectors(self) -> list[tuple[float, str]]:
        """Hectares in each part of the region that has any, most first."""
        parts = ((self._measure(f"{s.replace('-', '_')}_ha"), s) for s in get_args(Compass))
        return sorted((part for part in parts if part[0]), reverse=True)

    def _measure(self, name: str) -> float:
        return self.evidence.measures[f"{self.direction or 'area'}_{name}"]


def describe(plan: Plan, evidence: Sequence[Evidence]) -> str:
    """The answer, then what it assumed and what it could not see."""
    return _Writer(plan, evidence).write()


class _Writer:
    def __init__(self, plan: Plan, evidence: Sequence[Evidence]) -> None:
        self._plan = plan
        self._request = plan.request
        self._evidence, *self._unfiltered = evidence
        self._measures = self._evidence.measures
        self._rules = self._evidence.inputs.measurement
        self._index = ANALYSES[self._rules.analysis, self._rules.target].index
        self._is_change = self._rules.analysis == "change"

    def write(self) -> str:
        directions: Sequence[Direction | None] = [None]
        if self._is_change:
            directions = (
                [self._request.direction] if self._request.direction else get_args(Direction)
            )
        findings = [Finding(self._evidence, direction) for direction in directions]
        setting = f"In {self._place()}, {self._dates()}, "
        if found := [finding for finding in findings if finding.count]:
            paragraphs = [setting + self._finding(found[0])]
            paragraphs += [f"Meanwhile, {self._finding(other)}" for other in found[1:]]
            if absent := [finding.direction for finding in findings if not finding.count]:
                paragraphs.append(f"I found no {absent[0]}{self._size_rule()}.")
        else:
            paragraphs = [setting + self._nothing()]
        if self._request.aspect == "summary":
            paragraphs[-1] += f" {self._means()}"
        if (unseen := self._measures["unseen_percent"]) >= _UNSEEN_WORTH_SAYING:
            paragraphs[0] += (
                f"\nI could not see {figures.percent(unseen)} of {self._place()}, "
                "so the true area may be larger."
            )
        return "\n\n".join([*paragraphs, " ".join(self._small_print())])

    def _nothing(self) -> str:
        what = self._rules.target
        if self._is_change:
            what = f"{what} {self._request.direction or 'change'}"
        if self._rules.min_patch_ha:
            what = f"patch of {what}{self._size_rule()}"
        return f"I found no {what} in the {self._area(self._measures['valid_ha'])} seen."

    def _finding(self, finding: Finding) -> str:
        verb = f"{finding.direction}d on" if finding.direction else "covered"
        amount, share = self._area(finding.hectares), figures.percent(finding.percent)
        seen = f"of the {self._area(self._measures['valid_ha'])} seen"
        count = f"{figures.patches(finding.count)}{self._size_rule()}"
        if self._request.aspect == "percent":
            extent = f"{share} {seen}: {amount}{self._in(count)}"
        else:
            extent = f"{amount} ({share} {seen}), in {count}"
        sentence = f"{self._rules.target} {verb} {extent}."
        return sentence + self._share_of_all(finding) + self._where(finding)

    def _in(self, count: str) -> str:
        return f", in {count}" if self._rules.min_patch_ha else ""

    def _share_of_all(self, finding: Finding) -> str:
        if not self._unfiltered:
            return ""
        whole = Finding(self._unfiltered[0], finding.direction)
        return (
            f" With the smaller ones, it is {self._area(whole.hectares)}"
            f" in {figures.patches(whole.count)}."
        )

    def _where(self, finding: Finding) -> str:
        patches = [self._patch(patch) for patch in finding.largest[:_PATCHES_LISTED]]
        if self._request.aspect == "summary":
            return f" The largest is {patches[0]}."
        if self._request.aspect != "where":
            return ""
        sectors = [
            f"{self._area(hectares)} in the {sector}"
            for hectares, sector in finding.sectors[:_SECTORS_NAMED]
        ]
        listed = "".join(f"\n- {patch}" for patch in patches)
        return f" Of that, there is {figures.listing(sectors)}. The largest patches:{listed}"

    def _patch(self, patch: Patch) -> str:
        point = figures.point(patch.latitude, patch.longitude)
        return f"{self._area(patch.area_ha)} in the {patch.position}, at {point}"

    def _means(self) -> str:
        if not self._is_change:
            return f"Mean {self._index} is {self._measures['mean']:.2f}."
        before, after = self._measures["mean_before"], self._measures["mean_after"]
        return f"Mean {self._index} went from {before:.2f} to {after:.2f}."

    def _small_print(self) -> list[str]:
        rules, sentences = self._rules, []
        if self._request.region_source == "memory":
            sentences.append(f"I took {self._place()} from your earlier work.")
        if self._plan.scenes_chosen:
            sentences.append(self._why_these_scenes())
        threshold = figures.number(rules.threshold)
        if not self._is_change:
            sentences.append(f"I counted pixels with {self._index} of at least {threshold}.")
        else:
            moved = {"decrease": "fell", "increase": "rose", None: "moved"}[self._request.direction]
            floor = f" and was at least {rules.min_index:g} on the higher date"
            sentences.append(
                f"I counted pixels whose {self._index} {moved} by {threshold} or more"
                f"{floor if rules.min_index > -1 else ''}."
            )
            if not self._request.scene_ids and self._request.direction != "increase":
                sentences.append("Felling, harvest, fire and drought all look like a decrease.")
        return [*sentences, *self._evidence.warnings]

    def _why_these_scenes(self) -> str:
        request = self._request
        if not self._is_change:
            when = " of that time" if request.end else ""
            return f"I chose the {'oldest' if request.oldest else 'latest'} clear scene{when}."
        first, last = (scene.acquired for scene in self._plan.scenes)
        if (request.start and request.start == request.end) or (last - first).days < 183:
            return "I chose clear scenes as far apart as the dates allow."
        return "I chose the dates for clear sky and the nearest match of season."

    def _place(self) -> str:
        if self._request.region:
            return self._request.region.name
        return "the area that both scenes cover" if self._is_change else "the whole scene"

    def _dates(self) -> str:
        days = [figures.day(scene) for scene in self._plan.scenes]
        if self._is_change:
            return f"between {days[0]} and {days[1]}"
        return f"{'on' if self._plan.scenes[0].date_precision == 'day' else 'in'} {days[0]}"

    def _size_rule(self) -> str:
        least = self._rules.min_patch_ha
        return f" of at least {self._area(least)}" if least else ""

    def _area(self, hectares: float) -> str:
        return figures.area(hectares, self._request.unit)
