"""Which region or result a phrase starts from. It does no I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.focus import Wish
from fieldnote.common.contracts.places import Patches
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.understanding.gazetteer import Gazetteer, name_words
from fieldnote.understanding.ground.grammar import FINDINGS
from fieldnote.understanding.ground.script import Script
from fieldnote.understanding.ground.words import any_of, pattern
from fieldnote.understanding.mentions import Reference
from fieldnote.understanding.places import Doubt, Surroundings, resolve_place
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.vocabulary import tags_of

NO_RESULT = "No result here shows {what}. Ask me to measure that first, and then ask this again."

_DETERMINER = pattern(r"^(?:the|this|that|these|those|my|our|any) ")
_POINTERS = {
    "selected": pattern(any_of("selection")),
    "here": pattern(any_of("here")),
    "there": pattern(f"{any_of('there')}|{any_of('area')}|"),
}
_PLURALS = ("them", "those", "these")
_ALIKE = {"forest": "vegetation"}


def lineage_of(region: RegionName | None, gazetteer: Gazetteer) -> Iterator[Region]:
    """Itself, then what it was made from, and so on."""
    record = gazetteer.record(region.id) if region else None
    while record:
        yield record
        record = gazetteer.record(record.lineage.source_id) if record.lineage else None


def kind_of(region: RegionName | None, gazetteer: Gazetteer) -> str | None:
    """How it was made from another, if it was."""
    lineage = next((record.lineage for record in lineage_of(region, gazetteer)), None)
    return lineage.kind if lineage and lineage.source_id else None


def name_of(region: Region) -> RegionName:
    return RegionName(id=region.id, name=region.name)


class Torn(NamedTuple):
    """The words fit both what a result found and some regions' names."""

    found: Patches
    named: list[RegionName]


@dataclass(frozen=True)
class Bearings:
    around: Surroundings
    evidence: Mapping[UUID, UUID]
    """The main evidence of the focus's answered visits, by inquiry."""

    @property
    def lineage(self) -> list[Region]:
        """Of the place in focus."""
        return list(lineage_of(self.around.current, self.around.gazetteer))

    def locate(self, words: str, script: Script, kind: str) -> RegionName | Patches | Torn | Doubt:
        """`kind` is that of the ground which is to be made from it."""
        noun = _DETERMINER.sub("", words)
        if bearers := script.bearers(noun):
            return self._resolve(Reading("measure", Wish(), names=(bearers,)))
        if noun.casefold() in _PLURALS and (found := self.findings("- -")):
            return found
        for pointer, form in _POINTERS.items():
            if form.fullmatch(noun):
                place = self._resolve(Reading("measure", Wish(), reference=Reference(pointer)))
                return place if words and kind == "part" else self._undone(place, kind)
        return self._described(noun, words, kind)

    def findings(
        self, subject: str, rank: int | None = None, place: RegionName | None = None
    ) -> Patches | None:
        """Those of the latest result that fits. A patch's own results are the last resort."""
        target, direction = (None if word == "-" else word for word in subject.split())
        visits = [
            visit
            for visit in reversed(self.around.focus.visits)
            if visit.inquiry_id in self.evidence
            and place in (None, visit.request.region)
            and _shows(visit.request, target, direction, rank)
        ]
        if not visits:
            return None
        visit = min(visits, key=lambda visit: self._in_patch(visit.request.region))
        request = visit.request
        harm = "decrease" if (request.analysis, request.target) == ("change", "burn") else None
        return Patches.model_validate(
            {
                "evidence_id": self.evidence[visit.inquiry_id],
                "rank": rank,
                "direction": direction or request.direction or harm,
                "label": (target or request.cover) if request.analysis == "landcover" else None,
            }
        )

    def _in_patch(self, region: RegionName | None) -> bool:
        made = (record.lineage for record in lineage_of(region, self.around.gazetteer))
        return any(lineage and lineage.kind in ("patch", "findings") for lineage in made)

    def _resolve(self, reading: Reading) -> RegionName | Doubt:
        place = resolve_place(reading, self.around)
        return place if isinstance(place, Doubt) else place.region or Doubt("no_region")

    def _undone(self, place: RegionName | Doubt, kind: str) -> RegionName | Doubt:
        """After the northern half, "the southern half" is of the same region, not of that half."""
        if (
            place != self.around.current
            or kind_of(self.around.current, self.around.gazetteer) != kind
        ):
            return place
        made, *sources = self.lineage
        return name_of(sources[0]) if sources and not made.listed else place

    def _described(self, noun: str, words: str, kind: str) -> RegionName | Patches | Torn | Doubt:
        """Such as "the lake": a region with Lake in its name, or else the water of a result."""
        around, keys = (
            self.around,
            [tags_of(word).get("in_english", word) for word in name_words(noun)],
        )
        alike = around.gazetteer.containing(keys) if keys else []
        if at_hand := [name_of(each) for each in self.lineage if name_of(each) in alike]:
            return at_hand[0]
        subject = FINDINGS.get(noun)
        found = self.findings(subject) if subject else None
        in_names = bool(keys) and "feature" in tags_of(keys[-1])
        alike = [region for region in around.visited if region in alike] or alike
        if found:
            return Torn(found, alike) if alike and in_names else found
        if subject and not in_names:
            raise Refusal(NO_RESULT.format(what=words))
        if alike:
            return alike[0] if len(alike) == 1 else Doubt("ambiguous_region", alike, words)
        if kind == "part" and around.current and in_names:
            return self._undone(around.current, kind)
        return Doubt("unknown_region", mention=words)


def _shows(
    request: ImageryRequest, target: str | None, direction: str | None, rank: int | None
) -> bool:
    if request.analysis == "compare":
        return False
    if request.analysis == "landcover":
        return not direction and target in (None, "water", "trees")
    changes = request.analysis in ("change", "trend")
    if target and _ALIKE.get(request.target or "", request.target) != target:
        return False
    # A change of water shows where it came and went, and not where it is.
    return changes if direction else not (changes and target and not rank)
