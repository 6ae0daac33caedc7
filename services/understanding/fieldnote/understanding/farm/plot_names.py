"""Where a turn speaks of a plot: by its name or number, its owner or its village."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from fieldnote.common.vocabulary.quantities import find_quantities
from fieldnote.understanding.farm.roster import Holding, Roster, core_of, keys_of, name_key
from fieldnote.understanding.farm.sentence import LONGEST_MENTION, Found, Sentence, span_of

LONGEST_NAME = 10
"""Words."""


@dataclass(frozen=True)
class PlotMention:
    said: str
    plots: tuple[Holding, ...]
    """Those that it may mean: none if it is unknown."""
    other: bool = False
    """It means any but the current one."""

    def excludes(self, plot_id: UUID) -> bool:
        return all(plot.id != plot_id for plot in self.plots)


Clue = Found[Sequence[Holding]]


def take_names(sentence: Sentence, roster: Roster) -> list[Clue]:
    """Whole names, and numbers such as "plot no. 9". Their words can then mean nothing else."""
    counted = _counted(sentence)
    keys = [keys_of(sentence.said(range(at, at + 1))) for at in range(len(sentence.words))]
    found: list[Clue] = []
    for start in (at for at, own in enumerate(keys) if own):
        for stop in range(min(start + LONGEST_NAME, len(keys)), start, -1):
            span = range(start, stop)
            plots = keys[stop - 1] and roster.called([key for at in span for key in keys[at]])
            if plots and stop - 1 not in counted and _stands_as_name(sentence, span):
                found.append(sentence.take(span, plots))
                break
    numbered = [span for span in numbered_spans(sentence) if span[-1] not in counted]
    return found + [_described(sentence, roster, span) for span in numbered]


def take_descriptions(sentence: Sentence, roster: Roster) -> list[Clue]:
    """What is left once the rest is read: "the north field", "Ramesh", "in Kondapur"."""
    found = [_described(sentence, roster, span) for span in _qualified(sentence, roster)]
    for at in range(len(sentence.words)):
        if sentence.is_number(at) and sentence.hit_at(at - 1, "pointing"):
            span = range(at, sentence.end_of_name(at))
            small = len(span) > 1 or len(sentence.plain(at)) < 3  # A price is larger.
            if small and roster.described(keys_of(sentence.said(span))):
                found.append(_described(sentence, roster, span))
    for run in list(sentence.strange_runs()):
        keys = keys_of(sentence.said(run))
        known = all(map(roster.knows, keys)) or roster.knows(name_key(keys))
        if known or _names_a_stranger(sentence, roster, run):
            found.append(_described(sentence, roster, run))
    return found


def take_echo(sentence: Sentence, roster: Roster) -> PlotMention | None:
    """A word of a plot's name, as in "expenses for well", must not pass for the current plot.

    Unless it is the whole name it may mean nothing, and so leaves a choice of every plot.
    """
    for at, word in enumerate(sentence.words if len(roster.own) > 1 else ()):
        strange = sentence.is_strange(at)
        stands = _may_name(sentence, at) and (strange or _is_pointed_at(sentence, at))
        if stands and (plots := roster.echoes(word.loose, misspelt=strange)):
            choice = roster.called([word.loose]) or dict.fromkeys([*plots, *roster.own])
            span = range(at, at + 1)
            return sentence.take(span, PlotMention(sentence.said(span), tuple(choice))).value
    return None


def mention_of(
    sentence: Sentence, roster: Roster, names: Sequence[Clue], descriptions: Sequence[Clue]
) -> PlotMention | None:
    """Two names leave a choice, and each description narrows it."""
    names = _as_corrected(sentence, [one for one in names if not sentence.rules_out(one.span)])
    descriptions = [clue for clue in descriptions if not sentence.rules_out(clue.span)]
    if not (names or descriptions):
        other = sentence.hits("another")
        every = tuple(roster.own or roster.plots.values())
        return PlotMention(sentence.said(span_of(other[0])), every, other=True) if other else None
    plots = [plot for clue in names or descriptions[:1] for plot in clue.value]
    for clue in descriptions:
        fitting = set(clue.value)
        plots = [plot for plot in plots if plot in fitting]
    clues = (*names, *descriptions)
    if not plots and all(clue.value for clue in clues):  # "Plot 3 and South".
        plots = [plot for clue in clues for plot in clue.value]
    said = ", ".join(sentence.said(clue.span) for clue in clues)
    known = all(clue.value for clue in names)
    return PlotMention(said[:LONGEST_MENTION], tuple(dict.fromkeys(plots)) if known else ())


def _as_corrected(sentence: Sentence, names: list[Clue]) -> list[Clue]:
    """Of "Plot 2... sorry, I mean Plot 3", the second."""
    for hit in reversed(sentence.hits("amend")):
        if later := [clue for clue in names if clue.span.start > hit.at[-1]]:
            return later
    return names


def numbered_spans(sentence: Sentence) -> Iterator[range]:
    for noun in sentence.hits("plot"):
        at = noun.at[-1] + 1
        at += bool(sentence.hit_at(at, "numbered"))
        at += sentence.plain(at) in ("-", "#", ":") or (
            sentence.plain(at) == "." and at > noun.at[-1] + 1
        )
        lettered = len(sentence.plain(at)) == 1 and sentence.is_capitalised(at)
        if sentence.is_number(at) or lettered:
            yield range(noun.at[0], sentence.end_of_name(at))


def _counted(sentence: Sentence) -> set[int]:
    """Numbers that belong to the word after them, as in "the plot 2 days ago"."""
    measured = [one for one in find_quantities(sentence.text) if one.unit]
    return {
        *(sentence.span(one.start, one.end).start for one in measured),
        *(hit.at[0] for tag in ("dose", "count") for hit in sentence.hits(tag)),
        *(hit.at[0] - 1 for hit in sentence.hits("span") if sentence.is_number(hit.at[0] - 1)),
    }


def _stands_as_name(sentence: Sentence, span: range) -> bool:
    """One word alone may as well be a crop, a price or a reply."""
    whole = sentence.end_of_name(span[-1]) == span.stop
    return len(span) > 1 and whole and sentence.taken.isdisjoint(span)


def _may_name(sentence: Sentence, at: int) -> bool:
    """The "by" and "the" of "Field by the road" tell no plot from another."""
    small = ("pointing", "owning", "filler", "place", "numbered", "number", "plot", "cause")
    free = at not in sentence.taken and sentence.plain(at)[:1].isalpha()
    return free and len(sentence.plain(at)) > 2 and not any(sentence.hit_at(at, t) for t in small)


def _is_pointed_at(sentence: Sentence, at: int) -> bool:
    """As in "for home" and "home ka", and not in "the new medicine" or "it worked well"."""
    if at + 1 in sentence.taken or sentence.hit_at(at + 1, "topic"):
        return False
    followed = any(sentence.hit_at(at + 1, tag) for tag in ("owning", "postposition", "gist"))
    named = sentence.is_capitalised(at) if at else not sentence.plain(1).isalnum()
    return bool(followed or named or sentence.hit_at(at - 1, "pointing"))


def _described(sentence: Sentence, roster: Roster, span: range) -> Clue:
    telling = [at for at in span if at not in sentence.taken and not sentence.hit_at(at, "owning")]
    keys = core_of(" ".join(sentence.said(range(at, at + 1)) for at in telling))
    return sentence.take(span, roster.described(keys))


def _qualified(sentence: Sentence, roster: Roster) -> Iterator[range]:
    """Each word for a plot, with the words before it that say which."""

    def qualifies(at: int) -> bool:
        picks = sentence.hit_at(at, "which") and len(roster.plots) > 1
        strange = sentence.is_strange(at) and not sentence.looks_english(at)
        named = _may_name(sentence, at) and roster.knows(sentence.words[at].loose)
        return bool(strange or picks or named or sentence.hit_at(at, "hearsay"))

    for noun in sentence.hits("plot"):
        start = noun.at[0]
        # A crop may stand between: "the north cotton field", "Ramesh ka kapas ka khet".
        while sentence.hit_at(start - 1, "owning") or (
            start - 1 in sentence.taken and noun.language == "en" and start == noun.at[0]
        ):
            start -= 1
        if qualifies(start - 1):
            while qualifies(start - 1):
                start -= 1
            pointed = noun.language != "en" or not start or sentence.hit_at(start - 1, "pointing")
            if (
                pointed
                or sentence.is_capitalised(start)
                or roster.knows(sentence.words[start].loose)
            ):
                yield range(start, noun.at[-1] + 1)


def _names_a_stranger(sentence: Sentence, roster: Roster, run: range) -> bool:
    """A place or a farmer whom the roster lacks must not pass for the current plot."""
    before = run.start - 1
    if len(roster.own) < len(roster.plots):
        possessive = sentence.said(run).endswith(("'s", "’s"))
        served = sentence.hit_at(before, "pest_at", "next") and sentence.is_capitalised(run.start)
        if possessive or served or sentence.hit_at(run.stop, "doer"):
            return True
    ways = ("on", "next") if len(roster.plots) > 1 else ("on",)
    placed = sentence.hit_at(before, "place", *ways) or sentence.hit_at(before, "plot")
    return bool(placed) and sentence.is_capitalised(run.start)
