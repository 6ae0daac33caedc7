"""Questions about ground, and the turn that waits for their reply."""

import re
from collections.abc import Sequence

from fieldnote.common.contracts.focus import OpenQuestion, Wish
from fieldnote.common.contracts.places import Candidates
from fieldnote.common.contracts.requests import Clarification, RegionName
from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.ground.anchors import name_of
from fieldnote.understanding.vocabulary import tags_of

NO_RESULT = (
    "I have no result here that shows {what}. Ask me to measure it first, then ask this again."
)
_SMALLER = "Name a smaller place, or add an outline with `fieldnote regions add`."
_LABELLED = re.compile(r"\d|(?<!\S)[A-Za-z]$|^(?i:the|my|our|this|that) [a-z]+$")
_WIDER = re.compile(r"(?:, [A-Z][a-z]+(?: [A-Z][a-z]+){0,2}){1,3}")
_MOST_LIKE = 3


def worth_searching(mention: str) -> bool:
    """Plot 12, Block B and "my farm" are the user's own, and no geocoder's."""
    return not _LABELLED.search(mention)


def with_context(mention: str, text: str) -> str:
    """In "Kondapur, Hyderabad", what follows the comma tells namesakes apart."""
    _, _, after = text.partition(mention)
    wider = _WIDER.match(after)
    named = wider and not any(tags_of(word).keys() - {"feature"} for word in name_words(wider[0]))
    return mention + wider[0] if wider and named else mention


def ask_to_confirm(
    question: OpenQuestion, found: Candidates, alike: Sequence[RegionName] = ()
) -> OpenQuestion:
    """Even one sure match is asked about: the geocoder cannot know what the user means."""
    mention, labels = question.clarification.mention, [each.label for each in found.items]
    said = []
    if found.attribution:
        said.append(f"I have no region called “{mention}”, so I looked it up.")
    if found.too_large:
        said.append(f"{found.too_large[0]} is too large to measure.")
    if len(labels) == 1:
        said.append(f"Do you mean {labels[0]}?")
    else:
        said.append("Which of these do you mean?" if labels else _SMALLER)
    if alike:
        names = ", ".join(region.name for region in alike[:_MOST_LIKE])
        said.append(f"If you mean a region that I have, such as {names}, say its name.")
    detail = "\n\n".join(filter(None, (" ".join(said), found.attribution)))
    clarification = Clarification(
        about="unknown_region", mention=mention, options=tuple(labels), detail=detail
    )
    choices = tuple(Wish(region=name_of(each.region), region_source="text") for each in found.items)
    return question.model_copy(update={"clarification": clarification, "choices": choices})


def say_why_not(detail: str) -> OpenQuestion:
    return OpenQuestion(clarification=Clarification(about="no_context", detail=detail), wish=Wish())
