"""Step 4 with a model. It points at words in the evidence; the sentence and the cost are ours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import Field

from fieldnote.analyst.model.evidence import case_for, numbered
from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.research import Challenge
from fieldnote.common.contracts.sources import Citation
from fieldnote.common.runtime.language_model import Form, LanguageModel

_MOST_DOUBTS = 3
_FACTOR = 0.9

Flaw = Literal["misread", "other_market", "hedged", "short_lived", "interested"]
_FLAWS: dict[Flaw, str] = {
    "misread": "does not say what it is cited for",
    "other_market": "is about another market",
    "hedged": "is a rumour or a guess",
    "short_lived": "describes a move that will soon pass",
    "interested": "comes from someone who gains if it is believed",
}
_INSTRUCTIONS = "\n".join(
    [
        "You check a market call against the evidence that supports it. List the quotes that have "
        "one of these flaws. Sound evidence gets an empty list.",
        *(f"- {flaw}: it {meaning}." for flaw, meaning in _FLAWS.items()),
        "Give the quote's number, and the words in it that show the flaw, letter for letter.",
    ]
)


class Doubt(Form):
    number: int
    words: str
    flaw: Flaw


class Doubts(Form):
    doubts: list[Doubt] = Field(json_schema_extra={"maxItems": _MOST_DOUBTS})


async def challenge(
    model: LanguageModel, call: MarketCall, citations: Sequence[Citation]
) -> list[Challenge]:
    evidence = numbered(call, citations)
    reply = await model.fill(Doubts, _INSTRUCTIONS, case_for(call, evidence))
    return upheld(reply.doubts, call, evidence)


def upheld(
    doubts: Iterable[Doubt], call: MarketCall, evidence: Mapping[int, Citation]
) -> list[Challenge]:
    """At most one for each supporting signal."""
    challenges = {
        cited.id: Challenge(
            call_id=call.id,
            rule="model",
            text=f"The language model finds that “{words}” {_FLAWS[doubt.flaw]}.",
            factor=_FACTOR,
            signal_ids=(cited.id,),
        )
        for doubt in doubts
        if (cited := evidence.get(doubt.number))
        and cited.id in call.supporting
        and (words := doubt.words.strip())
        and words in cited.signal.quote
    }
    return list(challenges.values())[:_MOST_DOUBTS]
