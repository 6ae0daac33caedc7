"""Reads one turn about a plot, with no knowledge of the conversation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.farm_talk import FarmRequest
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.understanding.farm.across import Across, task_across
from fieldnote.understanding.farm.details import Details, take_details, take_new_plot
from fieldnote.understanding.farm.language import language_of
from fieldnote.understanding.farm.plot_names import PlotMention
from fieldnote.understanding.farm.roster import Roster
from fieldnote.understanding.farm.sentence import LONGEST_MENTION, Sentence, T
from fieldnote.understanding.farm.wishes import QUESTIONS, Wish, cues_in, read_wish

_ACTS = ("cancel", "unsure", "none_of_these", "no", "yes", "ok", "help", "thanks", "greeting")
"""Of several in one turn, the first counts: what holds a record back before what saves it."""
_RECORDS = ("record_spray", "report_outcome", "set_season")


@dataclass(frozen=True)
class FarmReading:
    text: str
    wish: Wish
    then: Wish | None = None
    """A question that comes with a record: "it failed, so is Ulala OK?"."""
    plot: PlotMention | None = None
    act: str = ""
    """One of `_ACTS`, said outside any question."""
    ordinal: int | None = None
    """The text is no more than "the second" or "2". The last is -1."""
    strange: str = ""
    """The first words that nothing explained."""
    language: Language | None = None
    across: Across | None = None
    """A question that the plot's record alone cannot answer."""

    @property
    def listing(self) -> Literal["plots", "follow_ups"] | None:
        """What the turn asks to have listed, if it asks no more than that."""
        wish = self.wish
        of_a_pest = wish.target or wish.symptoms or "trouble" in wish.cues
        if wish.product or of_a_pest or wish.task not in (None, "history", "add_plot"):
            return None
        if "list.follow_ups" in wish.cues:
            return "follow_ups"
        return "plots" if "list.plots" in wish.cues and wish.task != "history" else None

    @property
    def question(self) -> FarmRequest | None:
        """`then`, as a draft."""
        return self.then.onto(FarmRequest(task=self.then.task or "check")) if self.then else None


def read_turn(
    text: str, catalogue: Catalogue, roster: Roster, today: date, *, adding: bool = False
) -> FarmReading:
    """`adding`: a new plot is being spoken of, so that names are its own and its village's."""
    sentence, mention = Sentence(text), None
    ordinal, whole = _ordinal(sentence), range(len(sentence.words))
    adds = bool(sentence.hits("tell", "add_plot")) and not sentence.hits("list")
    if adds or (adding and not sentence.cues(whole) & {"asking.word", "gist", "topic"}):
        details, name, village = take_new_plot(sentence, catalogue, today)
        wish = read_wish(sentence, whole, details, catalogue, today)
        wish = replace(wish, task="add_plot" if adds else None, text=name, village=village)
        then = None
    else:
        details, mention = take_details(sentence, catalogue, roster, today)
        wish, then = _read_wishes(sentence, details, catalogue, today)
        stray = wish.target.said if wish.target and not wish.target.pests else ""
        if stray and wish.task == "ledger" and not mention and len(roster.plots) > 1:
            mention = PlotMention(stray, ())  # "Expenses for lake side" names no pest.
        if (
            wish.crop
            and wish.area_acres
            and not (wish.task or wish.product or wish.target or wish.symptoms or adding)
        ):
            # "I have 3 acres of paddy in Rampur."
            reading = read_turn(text, catalogue, roster, today, adding=True)
            return replace(reading, wish=replace(reading.wish, task="add_plot"))
    return FarmReading(
        text=text,
        wish=wish,
        then=then,
        plot=mention,
        act=_act(sentence),
        ordinal=ordinal,
        strange=next(map(sentence.said, sentence.strange_runs()), "")[:LONGEST_MENTION],
        language=language_of(sentence),
        across=None if then or adds else task_across(text, wish, names_plot=bool(mention)),
    )


def nth(options: Sequence[T], ordinal: int | None) -> T | None:
    if not ordinal or abs(ordinal) > len(options):
        return None
    return options[ordinal - 1 if ordinal > 0 else -1]


def _read_wishes(
    sentence: Sentence, details: Details, catalogue: Catalogue, today: date
) -> tuple[Wish, Wish | None]:
    told, asked = _parts(sentence, details)
    if told and asked:
        record, question = (
            read_wish(sentence, p, details, catalogue, today) for p in (told, asked)
        )
        dated = record.task != "set_season" or record.harvest_on
        if record.task in _RECORDS and dated and question.task in (None, *QUESTIONS):
            # A spray that the record lacks is for the pest that the question names.
            shared = record.target or (question.target if record.when else None)
            return replace(record, target=shared), question
        # "My grandfather says neem, is it OK?" only asks, and its product is in the other part.
    wish = read_wish(sentence, range(len(sentence.words)), details, catalogue, today)
    if wish.task in ("observation", "tip"):
        wish = replace(wish, text=sentence.text)
    return wish, None


def _parts(sentence: Sentence, details: Details) -> tuple[list[int], list[int]]:
    """The words that tell, and those that ask. Other clauses go with the one before them."""
    told: list[int] = []
    asked: list[int] = []
    waiting: list[int] = []
    current = None
    for clause in _clauses(sentence):
        cues, products = cues_in(sentence, clause, details), details.among(clause).products
        if cues & {"ask", "check"} or ("asking.word" in cues and products):
            current = asked
        elif cues & {"tell", "outcome"} and "supposing" not in cues:
            current = told
        elif products and "offer" in cues and (told or len(details.products) > len(products)):
            current = asked
        waiting += clause
        if current is not None:
            current += waiting
            waiting = []
    return told, asked


def _clauses(sentence: Sentence) -> Iterator[range]:
    pivots = {hit.at[0] for hit in sentence.hits("pivot")}
    start = 0
    for at, word in enumerate(sentence.words):
        if at in pivots:
            yield range(start, at)
            start = at
        elif word.pause and at not in sentence.taken:
            yield range(start, at + 1)
            start = at + 1
    yield range(start, len(sentence.words))


def _act(sentence: Sentence) -> str:
    said: set[str] = set()
    for clause in _clauses(sentence):
        cues = sentence.cues(clause)
        acts = {act for act in _ACTS if f"act.{act}" in cues}
        # "Is it OK?", "I will save it later" and "not yet ok" agree to nothing.
        checks = "check" in cues and not sentence.taken.isdisjoint(clause)
        if (
            checks
            or cues & {"asking", "denial", "supposing"}
            or any(map(sentence.is_strange, clause))
        ):
            acts -= {"yes", "ok"}
        said |= acts
    return next((act for act in _ACTS if act in said), "")


def _ordinal(sentence: Sentence) -> int | None:
    def is_filler(at: int) -> bool:
        tags = ("around_ordinal", "numbered", "owning", "courtesy")
        return any(sentence.hit_at(at, tag) for tag in tags) or not sentence.plain(at)[:1].isalnum()

    places = [at for at in range(len(sentence.words)) if not is_filler(at)]
    if len(places) != 1:
        return 1 if sentence.text.strip(" .").casefold() == "one" else None
    word = sentence.plain(places[0])
    if spelt := sentence.hit_at(places[0], "ordinal") or sentence.hit_at(places[0], "number"):
        return int(spelt.meaning)
    return int(word) if word.isdecimal() and len(word) == 1 else None
