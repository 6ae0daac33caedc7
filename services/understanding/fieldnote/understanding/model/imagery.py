"""Which measurement a turn asks for."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal

from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.requests import Aspect
from fieldnote.common.runtime.language_model import Form, LanguageModel, ModelFailed
from fieldnote.common.runtime.telemetry import log
from fieldnote.understanding.mentions import Reference
from fieldnote.understanding.reading import Reading

_INSTRUCTIONS = """\
Someone has put `question`, in any language, to a program that measures satellite imagery. Say \
what they want, with null for whatever the question leaves to the conversation.
- measurable: false if they want something that the choices below do not cover.
- analysis: state (how much, on one date), change (between two dates), trend (over many dates), \
detect (count things) or landcover (what covers the land).
- target: what to measure. A flood is an increase of water, and felling a decrease of forest.
- aspect: the part of the result that they ask for.
- place: the name of a place, copied letter for letter from the question."""


class ImageryQuestion(Form):
    measurable: bool
    analysis: Literal["state", "change", "trend", "detect", "landcover"] | None
    target: Literal[
        "vegetation", "forest", "water", "burn", "built_up", "moisture", "buildings", "trees",
        "vehicles", "any",
    ] | None  # fmt: skip
    direction: Direction | None
    aspect: Aspect | None
    place: str | None


async def reread(
    reading: Reading, model: LanguageModel, read: Callable[[str], Awaitable[Reading]]
) -> Reading:
    """`read` is the rules' reader. Their reading stands if the model fails or invents a place."""
    try:
        heard = await model.fill_promptly(
            ImageryQuestion, _INSTRUCTIONS, {"question": reading.text}
        )
    except ModelFailed:
        return reading
    if heard.place and heard.place.casefold() not in reading.text.casefold():
        log.info("dropped the model's reading")
        return reading
    if not heard.measurable:
        return replace(reading, act="unsupported")
    if heard.place and not reading.places:
        placed = await read(f"in {heard.place}")
        reading = replace(reading, names=placed.names, unknown=placed.unknown)
    return with_task(reading, heard)


def with_task(reading: Reading, heard: ImageryQuestion) -> Reading:
    """What the rules read in so many words stands."""
    task = heard.model_dump(exclude={"measurable", "place"}, exclude_none=True)
    if not task:
        return reading
    stated = reading.wish.model_dump(include={"target", "direction", "aspect"}, exclude_none=True)
    if reading.act != "measure" and not (reading.places or reading.reference):
        # Words that neither could place may name somewhere else than the conversation's region.
        reading = replace(reading, reference=Reference("new"))
    return replace(reading, act="measure", wish=reading.wish.model_copy(update=task | stated))
