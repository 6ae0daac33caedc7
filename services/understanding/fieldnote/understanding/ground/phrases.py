"""Finds words for ground that is made from other ground: a buffer, a part or a patch."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fieldnote.understanding.ground.words import END, NAME, START, Table, any_of, pattern

FINDINGS = Table("findings")
_UNITS, _AMOUNTS, _SIDES = Table("metres_in"), Table("amount"), Table("side")
_SHARES, _RANKS = Table("share"), Table("rank")

_WORD = r"[\w\u0900-\u0dff]+"
_DISTANCE = (
    rf"(?P<amount>(?<![\d.,-])(?:\d{{1,3}}(?:,\d{{3}})+|\d*\.?\d+)|{_AMOUNTS.pattern}(?=[ -]))"
    rf"[ -]?(?P<unit>{_UNITS.pattern}){END}(?![²^])"
)
_EDGE_OF = r"(?:the (?:edges?|boundary|border|outline|shores?|banks?) of )?"
_NOUN = rf"(?:{FINDINGS.pattern}|{any_of('selection')}|{_WORD})"
_ANCHOR = (
    rf"{_EDGE_OF}(?P<anchor>(?:the )?{NAME}|(?:the|this|that|these|those|my|our|any) {_NOUN}"
    rf"|{FINDINGS.pattern}|{any_of('here')}|{any_of('there')}){END}"
)
_LEADING = rf"(?:(?P<anchor>{NAME}|{FINDINGS.pattern}|{any_of('there')}) ?(?:{any_of('of')} )?)?"
_AROUND = rf"(?P<link>{any_of('around')}|to)"
_OF_ANCHOR = rf"(?: {_AROUND} {_ANCHOR}|(?! {any_of('around')}{END}))"
_GROUND = r"(?:(?:the )?(?:ground|area|land|zone|region) (?:that is |lying )?)?"
_BUFFERS = [
    pattern(START + form + END)
    for form in (
        rf"{_GROUND}{any_of('near')} (?:an? (?:radius|distance) of |an? (?=\d))?{_DISTANCE}"
        rf"(?: {any_of('belt')}| away)?+{_OF_ANCHOR}",
        rf"(?:an? |the )?{_DISTANCE}(?:[ -]wide)? (?>{any_of('belt')}){_OF_ANCHOR}",
        rf"(?:an? |the )?{any_of('belt')} of {_DISTANCE}{_OF_ANCHOR}",
        rf"(?:the )?{_DISTANCE} (?P<link>around|round|surrounding) {_ANCHOR}",
        rf"buffer {_ANCHOR} by {_DISTANCE}",
        rf"{_LEADING}{_DISTANCE} {any_of('within')}",
    )
]
_RESIZE = pattern(
    rf"^(?:\w+[, ]+)?(?:and|now|try|make (?:it|that)|(?:what|how) about) (?P<all>{_DISTANCE})"
    r"(?: instead)?\W*$"
)
_OTHER_GROUND = pattern(
    rf"(?:(?:\w+ than|not within|beyond|over) )?{START}(?<!at ){_DISTANCE}"
    rf"(?: away| {_SIDES.pattern})? {any_of('around')} (?:the |an? )?[^\s\d.,?!]+"
)
_DENIED = pattern(r"(?:(?:not|n't|beyond|outside|except|excluding|but)(?: \w+)?|than|over) $")
_HOLLOW = pattern(
    r"[, (]+(?:but )?(?:excluding|not counting|without|leaving out|not(?: in| inside)?)"
    rf" (?:the \w+|it|{NAME}) itself\)?"
)
_LYING = r"(?: (?:that|which))?(?: (?:is|are|was|were|lies?|falls?|happened|lying|only))*,? $"
_INSIDE_BEFORE = pattern(rf"(?:(?:the part )?of |in )?(?P<inside>{NAME}){_LYING}")
_INSIDE_AFTER = pattern(rf",? (?:in|inside|within) (?P<inside>{NAME})")
_OF_RESULT = pattern(rf"{START}of (?:{any_of('there')}|this|(?:the|that)(?: \w+){{1,2}}?){_LYING}")

_SIDE, _SHARE = rf"(?P<side>{_SIDES.pattern})", rf"(?P<share>{_SHARES.pattern})"
_PARTS = [
    pattern(START + form + END)
    for form in (
        rf"(?:the |its )?(?:{_SIDE}|other(?= half)) {_SHARE}(?: of {_ANCHOR}|(?! of ))",
        rf"{_LEADING}(?:'s )?{_SIDE} {_SHARE}(?! of )",
        rf"(?:(?<=in )|(?<=about )|(?<=and )|(?<=with ))the {_SIDE}(?!-)"
        rf"(?: of {_ANCHOR}|(?= ?[.,?!]|$| (?:since|from|between|in|with|and|vs|instead){END}))",
    )
]
_ASKS_WHERE = pattern(r"(?:is|was|are|were) (?:it|that|they|most of \w+) (?:\w+ )?(?:in|on) the ")
_HALVES = pattern(
    rf"the (?P<first>{_SIDES.pattern}) (?P<link>and|or|with|vs) (?:the )?{_SIDE} hal(?:f|ves)"
)
_NAMED_FIRST = pattern(
    rf"(?:(?:in|for|at) )?(?P<name>{NAME})[,:]?(?P<rest>(?:(?!with|vs|versus|than).)*?"
    rf"(?:in|for|only|just) (?:the|its) {_SIDE} {_SHARE}){END}(?! of)"
)
_WHOLE = pattern(rf"{START}the (?:whole|entire|full) (?:of it|(?P<noun>{_WORD})){END}(?! of)")

_NTH = rf"(?:(?P<rank>{_RANKS.pattern}|\d{{1,4}}th)[ -])?{any_of('largest')}"
_PATCH = pattern(
    rf"{START}(?:the |that |its )?{_NTH}(?: (?P<subject>{FINDINGS.pattern}){END})?"
    rf"(?P<noun> (?:patch|area))?(?: of (?:the )?(?P<stuff>{FINDINGS.pattern}))?"
    rf"(?: (?:in|of|at) (?P<anchor>{NAME}))?{END}"
)
_PLACES_PATCH = pattern(
    rf"(?:{START}{any_of('lead')}|(?:\d|{START}{_UNITS.pattern}|{any_of('belt')}|{_SHARES.pattern}"
    rf"|cover|trend)(?: ?{_UNITS.pattern})? (?:of|from)|how (?:green|wet|dry|healthy) (?:is|was)) $"
)
_INTO = pattern(rf"{START}(?:in|inside|within|on|to|of|just|only){END}")
_POSTPOSITION = pattern(rf" ?(?:{any_of('of')}|में|mein){END}")


class Anchor(NamedTuple):
    """The words for the ground that other ground is made from. Empty where none are said."""

    words: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Phrase:
    span: tuple[int, int]
    anchor: Anchor


@dataclass(frozen=True)
class BufferPhrase(Phrase):
    metres: float
    hollow: bool = False
    inside: Anchor | None = None
    """What it is limited to. With no words, that is the place in focus."""


@dataclass(frozen=True)
class PartPhrase(Phrase):
    side: str
    """Empty for "the other half"."""
    share: str


@dataclass(frozen=True)
class PatchPhrase(Phrase):
    rank: int
    subject: str
    """A meaning in `FINDINGS`."""
    moves_on: bool = False
    """It takes the place of the patch in focus, and says nothing else."""


@dataclass(frozen=True)
class WholePhrase(Phrase):
    """Back from a part or a patch to all of its region."""


def innermost(text: str, *, within: Sequence[str] = (), naming: bool = False) -> Phrase | None:
    """The phrase to settle first. `within` is how the ground in focus was made, last step first."""
    found = [*_buffers(text, within), *_parts(text), *_patches(text, within, naming)]
    if within and (whole := _WHOLE.search(text)):
        found.append(WholePhrase(whole.span(), Anchor(whole["noun"] or "", whole.span())))
    outer = [a for a in found if any(_holds(a, b) for b in found)]
    return min((each for each in found if each not in outer), key=_breadth, default=None)


def spelt_out(text: str) -> str:
    """With two halves as a phrase each, and a name that was said first beside its part."""
    text = _HALVES.sub(r"the \g<first> half \g<link> the \g<side> half", text)
    return (
        _NAMED_FIRST.sub(r"\g<rest> of \g<name>", text)
        if len(re.findall(NAME, text)) == 1
        else text
    )


def unread_distance(text: str) -> str:
    """Words such as "more than 2 km from the road", for ground that cannot be drawn."""
    found = _OTHER_GROUND.search(text)
    return found[0] if found else ""


def _holds(outer: Phrase, inner: Phrase) -> bool:
    start, end = outer.anchor.span
    return (
        bool(outer.anchor.words) and outer.span[0] < inner.span[0] < end and start <= inner.span[0]
    )


def _breadth(phrase: Phrase) -> tuple[bool, int, int]:
    """One that names its anchor comes first, so that another may share it."""
    return not phrase.anchor.words, phrase.span[0], -phrase.span[1]


def _anchor(found: re.Match[str]) -> Anchor:
    words = found.groupdict().get("anchor")
    return Anchor(words, found.span("anchor")) if words else Anchor("", (found.end(), found.end()))


def _metres(found: re.Match[str]) -> float:
    amount = _AMOUNTS.get(found["amount"]) or found["amount"].replace(",", "")
    return float(amount) * float(_UNITS.get(found["unit"]))


def _buffers(text: str, within: Sequence[str]) -> Iterator[BufferPhrase]:
    if "buffer" in within[:1] and (resize := _RESIZE.search(text)):
        yield BufferPhrase(resize.span("all"), _anchor(resize), _metres(resize))
    for found in (found for form in _BUFFERS for found in form.finditer(text)):
        start, end = found.span()
        if _DENIED.search(text, 0, start):
            continue
        hollow, inside = _HOLLOW.match(text, end), None
        end = hollow.end() if hollow else end
        anchor = _anchor(found)
        if limit := _INSIDE_BEFORE.search(text, 0, start) or _INSIDE_AFTER.match(text, end):
            inside = Anchor(limit["inside"], limit.span("inside"))
            start, end = min(start, limit.start()), max(end, limit.end())
            anchor, inside = (anchor, inside) if anchor.words else (inside, None)
        elif _OF_RESULT.search(text, 0, start):
            inside = Anchor("", (end, end))
        outside = (found.groupdict().get("link") or "").casefold().startswith("outside")
        yield BufferPhrase((start, end), anchor, _metres(found), bool(hollow) or outside, inside)


def _parts(text: str) -> Iterator[PartPhrase]:
    for found in (found for form in _PARTS for found in form.finditer(text)):
        side, share = _SIDES.get(found["side"]), _SHARES.get(found.groupdict().get("share"))
        if share in ("", "part"):
            share = "quarter" if "-" in side or side == "centre" else "half"
        if not (_DENIED.search(text, 0, found.start()) or _ASKS_WHERE.match(text)):
            yield PartPhrase(found.span(), _anchor(found), side, share)


def _patches(text: str, within: Sequence[str], naming: bool) -> Iterator[PatchPhrase]:
    for found in _PATCH.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        counted = bool(found["subject"] or found["noun"])
        moves_on = "patch" in within and len(before.split()) < 3 and not after.strip(" .?!")
        moves_on = moves_on and not re.search(r"(?i)\b(where|is|was)\b|'s", before)
        placed = naming or _PLACES_PATCH.search(before) or _POSTPOSITION.match(after)
        plural = (found["subject"] or "").casefold().endswith(("patches", "ses", "ings", "ones"))
        if (moves_on or (counted and placed)) and not (plural or _DENIED.search(before)):
            rank = _RANKS.get(found["rank"]) or (found["rank"] or "1th")[:-2]
            again = moves_on and not (naming or _INTO.search(before))
            subject = FINDINGS.get(found["stuff"] or found["subject"]) or "- -"
            yield PatchPhrase(found.span(), _anchor(found), max(int(rank), 1), subject, again)
