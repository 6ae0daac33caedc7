"""A comparison with the results that it is of, and what to call each of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from fieldnote.common.contracts.comparisons import Comparison
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.comparing import of_one_place
from fieldnote.explainer.findings.result import Result

SIDES = "first", "second"
"""As the measures name them."""


@dataclass(frozen=True)
class Compared:
    request: ImageryRequest
    evidence: Evidence
    comparison: Comparison
    sides: Sequence[Result]

    @classmethod
    def of(cls, plan: Plan, evidence: Sequence[Evidence]) -> Self:
        main, by_id = evidence[0], {each.id: each for each in evidence}
        assert main.comparison
        manner = {"unit": plan.request.unit, "aspect": plan.request.aspect}
        sides = [
            Result(
                side.model_copy(update={"request": side.request.model_copy(update=manner)}),
                by_id[evidence_id],
            )
            for side, evidence_id in zip(plan.sides, main.comparison.evidence_ids, strict=True)
        ]
        return cls(plan.request, main, main.comparison, sides)

    @property
    def things(self) -> list[str]:
        """What each side counts."""
        return [counted.name for counted in self.evidence.inputs.measurement.counted]

    @property
    def one_place(self) -> bool:
        return of_one_place([side.evidence for side in self.sides])

    @property
    def one_time(self) -> bool:
        return len({side.dates for side in self.sides}) == 1

    @property
    def labels(self) -> list[str]:
        """Each side's place or time or both, whichever differ."""
        labels = [
            f"{'' if self.one_place else side.place} {'' if self.one_time else side.dates}".strip()
            for side in self.sides
        ]
        if len(set(labels)) == len(labels):
            return labels
        return [f"{label} in result {number}".strip() for number, label in enumerate(labels, 1)]

    @property
    def distinct_things(self) -> list[str]:
        """`things`, with their labels if they are all the same."""
        if len(set(self.things)) > 1:
            return self.things
        joint = " " if self.one_place else " in "
        return [joint.join(pair) for pair in zip(self.things, self.labels, strict=True)]

    @property
    def setting(self) -> str:
        """What the labels leave unsaid, as the opening of a sentence."""
        first = self.sides[0]
        shared = [f"in {first.place}" * self.one_place, first.dates * self.one_time]
        return "".join(f"{part}, " for part in shared if part)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names as they are."""
    return text[:1].upper() + text[1:]
