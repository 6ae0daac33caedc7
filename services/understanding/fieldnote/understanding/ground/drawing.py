"""Has imagery draw the ground that a text describes, and puts its name in the text."""

from dataclasses import dataclass, field, replace

from fieldnote.common.contracts.catalogue import Region, RegionAdded
from fieldnote.common.contracts.messages import Command
from fieldnote.common.contracts.places import Buffer, DeriveRegion, NameRegion, Part, Patches
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import RegionName
from fieldnote.common.runtime.bus import Bus
from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.ground import phrases
from fieldnote.understanding.ground.anchors import NO_RESULT, Bearings, Torn, kind_of, name_of
from fieldnote.understanding.ground.buffers import BufferPhrase
from fieldnote.understanding.ground.grammar import Anchor, Phrase
from fieldnote.understanding.ground.patches import PatchPhrase
from fieldnote.understanding.ground.script import GAP, Script
from fieldnote.understanding.ground.shares import PartPhrase
from fieldnote.understanding.ground.words import START, pattern
from fieldnote.understanding.places import Doubt
from fieldnote.understanding.vocabulary import tags_of

MOST_PHRASES = 8

_OPPOSITES = {"north": "south", "south": "north", "east": "west", "west": "east"}
_LINKED = pattern(rf"{START}(?:in|inside|within|for|at|of|on|to|with|vs|about|compare) $")


class InDoubt(Exception):
    """The turn must wait for the user to say which place fills its gap."""

    def __init__(self, doubt: Doubt, retold: str) -> None:
        super().__init__(doubt.about)
        self.doubt, self.retold = doubt, retold


@dataclass
class Drawing:
    """Of one text."""

    script: Script
    bearings: Bearings
    bus: Bus
    made: list[Region] = field(default_factory=list)
    """In order, so an outer one comes after what it is made from."""
    used: list[RegionName] = field(default_factory=list)
    """All that was made, and all that it was made from."""

    async def draw_all(self, *, naming: bool) -> None:
        around = self.bearings.around
        within = [kind_of(name_of(each), around.gazetteer) or "" for each in self.bearings.lineage]
        within = list(filter(None, within))
        for _ in range(MOST_PHRASES + 1):
            phrase = phrases.innermost(self.script.text, within=within, naming=naming)
            if phrase is None:
                return
            if (region := await self._draw(phrase)) is None:
                within = []
                continue
            # "Within 500 m of the lake" is no noun, and its name must stand where a place would.
            linked = _LINKED.search(self.script.text, 0, phrase.span[0])
            link = "in " if isinstance(phrase, BufferPhrase) and not linked else ""
            self.script = self.script.put(phrase.span, link, region)
        raise Refusal(f"One question may describe at most {MOST_PHRASES} pieces of ground.")

    async def keep(self, name: str) -> tuple[RegionName, Region]:
        """The one place of the text, and the region that it is under this name, if one is given."""
        span = self.script.first_name() or (0, len(self.script.text))
        place = await self._locate(Anchor(self.script.text[slice(*span)], span), "name")
        gazetteer = self.bearings.around.gazetteer.knowing(self.made)
        taken = gazetteer.bearing(name) if name else [place]
        if taken not in ([], [place]):
            raise Refusal(f"There is already a region called {taken[0].name}. Choose another name.")
        if taken:
            return place, gazetteer.entry(place)
        named = await self._make(NameRegion(region_id=place.id, name=name))
        self.script = self.script.put(span, "", named)
        return place, self.made[-1]

    async def _draw(self, phrase: Phrase) -> RegionName | None:
        match phrase:
            case BufferPhrase(metres=metres, hollow=hollow, inside=limit):
                source = self._shared(phrase, "buffer")
                source = source or await self._locate(phrase.anchor, "buffer")
                inside = await self._locate(limit, "limit") if limit else source
                limit_id = None if inside == source else inside.id
                buffer = Buffer(
                    region_id=source.id, metres=metres, hollow=hollow, inside_id=limit_id
                )
                return await self._make(DeriveRegion(buffer=buffer))
            case PartPhrase(side=side, share=share):
                source = self._shared(phrase, "part") or await self._locate(phrase.anchor, "part")
                part = {"region_id": source.id, "side": side or self._other_side(), "share": share}
                return await self._make(DeriveRegion(part=Part.model_validate(part)))
            case PatchPhrase(anchor=anchor, rank=rank, subject=subject):
                place = await self._locate(anchor, "patch") if anchor.words else None
                if found := self.bearings.findings(subject, rank, place):
                    patch = await self._make(DeriveRegion(patches=found))
                    return await self._as_before(patch) if phrase.moves_on else patch
                raise Refusal(NO_RESULT.format(what="such a patch"))
        return self._whole(phrase.anchor.words)

    def _shared(self, phrase: Phrase, kind: str) -> RegionName | None:
        """In "the northern half of Ash Wood or the southern half", both are of Ash Wood."""
        made = self.made[-1].lineage if self.made and not phrase.anchor.words else None
        sources = (each for each in self.used if made and each.id == made.source_id)
        return next(sources, None) if made and made.kind == kind else None

    async def _as_before(self, patch: RegionName) -> RegionName:
        """After the ground around one patch, "and the second largest?" asks for the same."""
        made = self.bearings.lineage[0].lineage
        if not (made and made.metres):
            return patch
        return await self._make(DeriveRegion(buffer=Buffer(region_id=patch.id, metres=made.metres)))

    def _whole(self, noun: str) -> RegionName | None:
        """None for "the whole year", which is no ground."""
        lineage, words = self.bearings.lineage, name_words(noun)
        if words and not tags_of(words[0]).keys() & {"area", "feature"} and words != ["thing"]:
            return None
        listed = [region for region in lineage[1:] if region.listed] or lineage[-1:]
        return self._note(listed[0])

    def _other_side(self) -> str:
        lineage = next((region.lineage for region in self.bearings.lineage), None)
        if not (lineage and lineage.side and lineage.side != "centre"):
            raise Refusal("Say which half you mean, such as the northern half.")
        return "-".join(_OPPOSITES[way] for way in lineage.side.split("-"))

    async def _locate(self, anchor: Anchor, kind: str) -> RegionName:
        place = self.bearings.locate(anchor.words, self.script, kind)
        if isinstance(place, Patches):
            return await self._make(DeriveRegion(patches=place))
        if isinstance(place, Torn):
            found = await self._make(DeriveRegion(patches=place.found))
            place = Doubt("ambiguous_region", [found, *place.named], anchor.words)
        if isinstance(place, Doubt):
            retold = self.script.put(
                anchor.span, f" of {GAP}" if anchor.span[0] and not anchor.words else GAP
            ).spoken()
            raise InDoubt(replace(place, mention=self.script.spoken(place.mention)), retold)
        self.used.append(place)
        return place

    async def _make(self, command: Command[RegionAdded]) -> RegionName:
        return self._note((await self.bus.send(command)).region)

    def _note(self, region: Region) -> RegionName:
        self.made.append(region)
        self.used.append(name_of(region))
        return name_of(region)
