"""Step 3 with a model. The rules make the call and the advice; the model adds the reasoning."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files

from pydantic import Field

from fieldnote.analyst.beliefs.markets import pressure
from fieldnote.analyst.model.evidence import case_for, numbered
from fieldnote.analyst.model.readings import states
from fieldnote.analyst.reading.signals import read_signals
from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.research import Brief
from fieldnote.common.contracts.sources import Citation, Movement
from fieldnote.common.runtime.language_model import Form, LanguageModel
from fieldnote.common.runtime.telemetry import log

_INSTRUCTIONS = """\
You are a market analyst. The call is already made. In two or three plain sentences, say what \
drives it, and what the reader should do or watch. Use only figures and names that stand in the \
quotes that you cite. Write no links, lists or evidence numbers in the text.
- cited: the numbers of the quotes that you rely on.
- direction: the way that your text says the call's measure is going."""

_LONGEST = 600
_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_WORDS = {
    name: re.compile(rf"\b(?:{'|'.join(entries)})\b", re.IGNORECASE)
    for name, entries in _LISTS.items()
}
_ADVICE = {+1: _WORDS["tightening"], -1: _WORDS["easing"]}
_PER_CENT = re.compile(r" ?(%|per ?cent\b|pc\b)", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:\.\d+)?%?")
_NAME = re.compile(r"(?<=[^.!?] )[A-Z]\w+")
_PLAIN_PROSE = re.compile(r"(?!.*[^\W\d]\.[^\W\d]{2})[\w ,.;:'’\"“”()%$₹€£&/–—-]+\.")
"""Whole sentences, with no markup and nothing that could be a host's name."""


class Recommendation(Form):
    cited: list[int] = Field(json_schema_extra={"maxItems": 6})
    direction: Movement
    text: str


async def recommend(
    model: LanguageModel, brief: Brief, calls: Sequence[MarketCall], citations: Sequence[Citation]
) -> str | None:
    """Sentences on the main call, to follow the rules' advice. None, if they fail the checks."""
    evidence = numbered(calls[0], citations)
    case = case_for(calls[0], evidence) | {"reader": brief.request.side or "buyers and sellers"}
    reply = await model.fill(Recommendation, _INSTRUCTIONS, case)
    if fault := fault_in(reply, calls, evidence):
        log.info("dropped the model's recommendation", fault=fault)
        return None
    return reply.text.strip()


def fault_in(
    reply: Recommendation, calls: Sequence[MarketCall], evidence: Mapping[int, Citation]
) -> str | None:
    call, text = calls[0], reply.text.strip()
    if len(text) > _LONGEST or not _PLAIN_PROSE.fullmatch(text):
        return "not plain sentences"
    if not set(reply.cited) <= evidence.keys():
        return "an unknown citation"
    cited = [evidence[number] for number in reply.cited]
    if not any(citation.id in call.supporting for citation in cited):
        return "no supporting citation"
    about = (call.about.subject, call.about.place, call.about.period)
    known = "\n".join([*filter(None, about), *(citation.signal.quote for citation in cited)])
    if not _figures(text) <= _figures(known):
        return "a figure that the evidence lacks"
    if not all(states(known, name) for name in _NAME.findall(text)):
        return "a name that the evidence lacks"
    if reply.direction != call.direction or _goes_against(text, calls):
        return "against the call"
    return None


def _figures(text: str) -> set[str]:
    plain = _PER_CENT.sub("%", text).replace(",", "").lower()
    return {*_NUMBER.findall(plain), *_WORDS["figures"].findall(plain)}


def _goes_against(text: str, calls: Sequence[MarketCall]) -> bool:
    main = calls[0]
    leaning = pressure(main.about.measure, main.direction)
    if any(advice.search(text) for suited, advice in _ADVICE.items() if suited != leaning):
        return True
    called = {(call.about.subject, call.about.measure): call.direction for call in calls}
    # The title lends its subject to a sentence that says only "prices".
    said = read_signals(f"{main.about.subject} {main.about.measure}", text, main.held_on)
    return any(
        called.get((each.subject, each.measure), each.direction) != each.direction for each in said
    )
