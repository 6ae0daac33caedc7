"""Recommendations, and the reasons for a change, in sentences."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import get_args

from fieldnote.analyst.beliefs.voices import is_headline
from fieldnote.common.contracts.beliefs import Belief, MarketCall
from fieldnote.common.contracts.research import Side
from fieldnote.common.contracts.sources import Citation
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.markets import moving, named, quoted

_ADVICE = tomllib.loads(files(__package__).joinpath("advice.toml").read_text("utf-8"))
_QUOTED = 2
_FAIR, _HIGH = 0.45, 0.65


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def advice(call: MarketCall | Belief, side: Side | None) -> str:
    steady = call.direction == "flat"
    steps = _ADVICE["steady"] if steady else _ADVICE[call.about.measure][call.direction]
    sides = [side] if side else get_args(Side)
    return " ".join(f"{each.capitalize()}s: {steps[each]}." for each in sides)


def recommendation(
    beliefs: Sequence[Belief], side: Side | None, remark: str | None, caution: str | None
) -> str:
    """About the first of them. The others are mentioned. A caution replaces the advice."""
    main, *others = beliefs
    grade = "high" if main.confidence >= _HIGH else "fair" if main.confidence >= _FAIR else "low"
    advised = [
        advice(main, side),
        "Commit little until more reports agree." if grade == "low" else None,
        remark,
    ]
    sentences = [
        f"The outlook for {named(main.about)} is {moving(main.direction)},"
        f" with {grade} confidence ({main.confidence:.0%}).",
        *([caution] if caution else advised),
        f"This rests on {counted(len(main.source_ids), 'independent source')},"
        f" the newest of {dated(main.confirmed_on)}: {_quotes(main.citations)}.",
    ]
    if others:
        rest = "; ".join(f"{named(b.about)} {moving(b.direction)}" for b in others)
        sentences.append(f"Also believed: {rest}.")
    return " ".join(filter(None, sentences))


def reason_for_change(before: Belief, after: Belief) -> str:
    turning = " and ".join(map(_under_headline, after.citations[:_QUOTED]))
    return (
        f"On {dated(after.held_from)}, {named(after.about)} turned from"
        f" {moving(before.direction)} to {moving(after.direction)}: {turning}."
        f" The earlier belief had rested on {_quotes(before.citations[:1])}."
    )


def _under_headline(citation: Citation) -> str:
    headline = "" if is_headline(citation) else f", under the headline “{citation.source.title}”"
    return quoted(citation) + headline


def _quotes(citations: Sequence[Citation]) -> str:
    return " and ".join(map(quoted, citations[:_QUOTED]))
