"""Questions back to the user, and the replies that settle them."""

from collections.abc import Sequence
from itertools import chain, islice

from fieldnote.common.contracts.focus import OpenQuestion, Timing, Wish
from fieldnote.common.contracts.requests import Clarification, RegionName
from fieldnote.understanding import vocabulary
from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.periods import describe
from fieldnote.understanding.places import Doubt, Surroundings
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.wishes import as_baseline

PLACE_QUESTIONS = ("no_region", "unknown_region", "ambiguous_region", "memory_down", "sides")
_MOST_OPTIONS = 6
_TASKS = {
    "Vegetation loss": Wish(analysis="change", target="vegetation", direction="decrease"),
    "Vegetation gain": Wish(analysis="change", target="vegetation", direction="increase"),
    "How green it is": Wish(analysis="state", target="vegetation"),
    "Count buildings": Wish(analysis="detect", target="buildings"),
    "Land cover": Wish(analysis="landcover", target="landcover"),
    "Anything that changed": Wish(analysis="change", target="any"),
}


def ask_place(
    doubt: Doubt, wish: Wish, around: Surroundings, ruled_out: Sequence[RegionName]
) -> OpenQuestion:
    installed = around.gazetteer.regions
    candidates = doubt.candidates or chain(around.visited, islice(around.gazetteer.wholes, 50))
    offered = [r for r in dict.fromkeys(candidates) if r.id in installed and r not in ruled_out]
    del offered[_MOST_OPTIONS:]
    options = tuple(map(around.gazetteer.label, offered))
    return OpenQuestion(
        clarification=Clarification(about=doubt.about, mention=doubt.mention, options=options),
        wish=wish,
        choices=tuple(Wish(region=region, region_source="text") for region in offered),
    )


def ask_side(wish: Wish, known: Sequence[RegionName], around: Surroundings) -> OpenQuestion:
    """What the one place at hand is to be compared with."""
    waiting = {"compares": "places", "beside": tuple(known), "region": None, "sides": ()}
    question = ask_place(Doubt("no_region"), wish.model_copy(update=waiting), around, known)
    clarification = question.clarification.model_copy(update={"about": "sides"})
    return question.model_copy(update={"clarification": clarification})


def ask_task(wish: Wish, *, unclear: bool = False) -> OpenQuestion:
    clarification = Clarification(
        about="intent" if unclear else "target" if wish.region else "no_context",
        options=tuple(_TASKS),
    )
    return OpenQuestion(clarification=clarification, wish=wish, choices=tuple(_TASKS.values()))


def ask_dates(wish: Wish) -> OpenQuestion:
    offered = {describe(timing): timing for timing in wish.timings[:_MOST_OPTIONS]}
    offered = offered or {"The latest images": Timing(latest=True)}
    options = tuple(offered)
    return OpenQuestion(
        clarification=Clarification(about="dates", mention=wish.dates_said, options=options),
        wish=wish,
        choices=tuple(Wish(timings=(timing,)) for timing in offered.values()),
    )


def ask_unread(wish: Wish) -> OpenQuestion:
    """The reply may put the limit another way, or do without it."""
    options = (f"Go on without “{wish.unread}”",)
    return OpenQuestion(
        clarification=Clarification(about="intent", mention=wish.unread, options=options),
        wish=wish.model_copy(update={"unread": ""}),
        choices=(Wish(),),
    )


def chosen(reading: Reading, question: OpenQuestion) -> Wish | None:
    """The option that a reply picks: verbatim, by position, by "yes", or by some of its words."""
    options, choices = question.clarification.options, question.choices
    words = name_words(reading.text)
    labels = [name_words(option) for option in options]
    if labels.count(words) == 1:
        return choices[labels.index(words)]
    if (position := picked(reading, options)) is not None:
        return choices[position]
    if reading.wish.unread:
        return None  # Said again, the words in doubt do not pick the option that quotes them.
    filler = {"plain", "determiner", "preposition"}
    telling = {w for w in words if w != "one" and not vocabulary.tags_of(w).keys() & filler}
    fitting = [choice for choice, label in zip(choices, labels, strict=True) if telling <= {*label}]
    # "Hill" is a region of its own before it is part of the option "Hill Farm".
    return fitting[0] if telling and len(fitting) == 1 and len(reading.names) != 1 else None


def picked(reading: Reading, options: Sequence[str]) -> int | None:
    """The index of the option that a reply picks by its position, or by "yes" to the only one."""
    if reading.ordinal and abs(reading.ordinal) <= len(options):
        return reading.ordinal - 1 if reading.ordinal > 0 else -1
    return 0 if reading.act == "yes" and len(options) == 1 else None


def as_reply(wish: Wish, question: OpenQuestion) -> Wish:
    """Asked about "since the fire", a date is where the change starts."""
    lead = next(iter(name_words(question.wish.dates_said)), "")
    if vocabulary.tags_of(lead).get("role") != "since":
        return wish
    return wish.model_copy(update={"timings": tuple(map(as_baseline, wish.timings))})


def overlay(wish: Wish, later: Wish) -> Wish:
    said = {name: value for name, value in later if value not in (None, "", ())}
    if later.dated:
        said["timings"] = later.timings
    return wish.model_copy(update=said)
