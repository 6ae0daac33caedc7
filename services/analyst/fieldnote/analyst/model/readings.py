"""What a model is asked to read out of a passage, and how much of that the passage bears out."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Literal

from pydantic import Field, create_model

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.naming.places import canonical_place
from fieldnote.analyst.naming.subjects import canonical_subject
from fieldnote.analyst.reading.measures import find_measure
from fieldnote.common.contracts.sources import Measure, Movement, Signal
from fieldnote.common.runtime.language_model import Form, LanguageModel

_INSTRUCTIONS = """\
You read market news. List each statement that a market is going up, going down or staying flat.
- quote: the sentence that says so, copied letter for letter.
- subject: the commodity or product alone, as the text writes it.
- measure: what moves. Arrivals are supply, inventories are stocks, output is production.
- direction: of that measure. What did not move is flat.
- time: now for a report, future for a forecast, past for what is over.
- place, size: copied from the text, or null.
A sentence about two products makes two statements. Leave out sentences in which nothing moves, \
questions and conditions. Infer nothing.

For {"sentences": ["Wool exports slid 6%, but tea prices may firm.", "The fair opens today."]}:
{"statements":[\
{"quote":"Wool exports slid 6%, but tea prices may firm.","subject":"Wool",\
"measure":"exports","direction":"down","time":"now","place":null,"size":"6%"},\
{"quote":"Wool exports slid 6%, but tea prices may firm.","subject":"tea",\
"measure":"price","direction":"up","time":"future","place":null,"size":null}]}"""
_SUBJECT_WORDS = 4
_MOST_STATEMENTS = 12


class Statement(Form):
    quote: str
    subject: str
    measure: Measure
    direction: Movement
    time: Literal["now", "future", "past"]
    place: str | None
    size: str | None


class Reading(Form):
    statements: list[Statement]


@cache
def reading_of_at_most(statements: int) -> type[Reading]:
    """A weak model repeats itself until the schema stops it."""
    limit = Field(json_schema_extra={"maxItems": statements})
    return create_model("Reading", __base__=Reading, statements=(list[Statement], limit))


async def read_passage(
    model: LanguageModel, sentences: Sequence[str], published_on: date
) -> list[Signal]:
    form = reading_of_at_most(min(len(sentences) + 1, _MOST_STATEMENTS))
    reading = await model.fill(form, _INSTRUCTIONS, {"sentences": sentences})
    checked = (borne_out(each, sentences, published_on) for each in reading.statements)
    return [signal for signal in checked if signal]


def borne_out(said: Statement, sentences: Sequence[str], published_on: date) -> Signal | None:
    """The signal quotes the whole sentence, since a part of one can leave out its "not"."""
    quote = said.quote.strip()
    holding = {sentence for sentence in sentences if quote and quote in sentence}
    if said.time == "past" or (quote not in holding and len(holding) != 1):
        return None
    sentence, passage = min(holding, key=len), "\n".join(sentences)
    subject = canonical_subject(said.subject)
    if not 0 < len(subject.split()) <= _SUBJECT_WORDS or not states(passage, said.subject):
        return None
    if said.measure not in _measures_in(sentence):
        return None
    if (said.place and not states(passage, said.place)) or (
        said.size and not states(sentence, said.size)
    ):
        return None
    return Signal(
        subject=subject,
        measure=said.measure,
        direction=said.direction,
        quote=sentence,
        place=canonical_place(said.place or "") or None,
        period=find_period(sentence, published_on),
        size=said.size or None,
        forecast=said.time == "future",
    )


def _measures_in(sentence: str) -> Iterator[Measure]:
    """A weak model quotes faithfully, and finds a price in a sentence about a meeting."""
    while found := find_measure(sentence):
        measure, _, end = found
        yield measure
        sentence = sentence[end:]


def states(text: str, words: str) -> bool:
    """As whole words or their plural: "price" does not state rice, nor "2.5%" 5%."""
    whole = rf"(?<!\w)(?<!\d[.,]){re.escape(words.strip())}(e?s)?(?!\w|[.,]\d)"
    return bool(words.strip() and re.search(whole, text, re.IGNORECASE))
