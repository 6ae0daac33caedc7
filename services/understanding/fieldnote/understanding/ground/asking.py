"""Questions about ground, and the turn that waits for their reply."""

import re
from collections.abc import Sequence

from fieldnote.common.contracts.focus import Focus, OpenQuestion, Wish
from fieldnote.common.contracts.inquiries import TurnQuestioned
from fieldnote.common.contracts.places import Candidates
from fieldnote.common.contracts.requests import Clarification, RegionName
from fieldnote.understanding import questions
from fieldnote.understanding.dialogue import Decision, Turn
from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.ground.anchors import name_of
from fieldnote.understanding.mentions import Reference
from fieldnote.understanding.places import Doubt
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.vocabulary import tags_of

NO_SUCH_GROUND = (
    "I cannot draw “{words}”. I can measure within a distance of a region, a point, or what a "
    "result found, as in “within 500 m of the largest patch”."
)
_SMALLER = "Name a smaller place, or add an outline with `fieldnote regions add`."
_LABELLED = re.compile(r"\d|(?<!\S)[A-Za-z]$|^(?i:the|my|our|this|that) [a-z]+$")
_WIDER = re.compile(r"(?:, [A-Z][a-z]+(?: [A-Z][a-z]+){0,2}){1,3}")
_MOST_LIKE = 3


def is_proper(mention: str) -> bool:
    """More than one everyday word, such as "north" or "lake"."""
    words = name_words(mention)
    return len(words) > 1 or any(not tags_of(word) for word in words)


def worth_searching(mention: str) -> bool:
    """Plot 12, Block B and "my farm" are the user's own, and no geocoder's."""
    return is_proper(mention) and not _LABELLED.search(mention)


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


def is_about_place(question: OpenQuestion) -> bool:
    return question.clarification.about in questions.PLACE_QUESTIONS


def wait_for(doubt: Doubt, retold: str, turn: Turn) -> OpenQuestion:
    """The turn's own wish is in its text. What an earlier question waited for waits on."""
    earlier, wish = turn.around.focus.question, turn.reading.wish
    held = wish if wish.errand else earlier.wish if earlier and is_about_place(earlier) else Wish()
    return questions.ask_place(doubt, held, turn.around, ()).model_copy(update={"retold": retold})


def ask(turn: Turn, question: OpenQuestion) -> Decision:
    """A selection that the question has taken into account is not its reply."""
    focus = turn.around.focus.model_copy(update={"selection": turn.around.selection})
    return asked(turn, focus, question)


def asked(turn: Turn, focus: Focus, question: OpenQuestion) -> Decision:
    event = TurnQuestioned(inquiry=turn.inquiry, clarification=question.clarification)
    return focus.model_copy(update={"question": question}), event


def region_picked(turn: Turn, question: OpenQuestion) -> RegionName | None:
    """Among the options, or on the map."""
    reading, around = turn.reading, turn.around
    agrees_to_selection = around.newly_selected and reading.act == "yes"
    if not agrees_to_selection and (choice := questions.chosen(reading, question)):
        return choice.region
    points = around.newly_selected or reading.reference == Reference("here")
    asks_anew = reading.wish.target or reading.places or reading.dismisses
    return around.selected if points and not asks_anew else None


def place_said(reading: Reading) -> str:
    """The name, known or not, of a reply that gives one place and asks nothing new."""
    if reading.wish.analysis and reading.wish.target:
        return ""
    if reading.unknown:
        return with_context(reading.unknown, reading.text)
    return reading.names[0][0].name if len(reading.names) == 1 else ""
