"""Whether a clause asserts a move, denies it, foresees it or only imagines it."""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

from fieldnote.analyst.reading.clauses import VERBS, Clause
from fieldnote.analyst.reading.tokens import Token, at


@dataclass(frozen=True, slots=True)
class Stance:
    negated: bool
    forecast: bool
    unreal: bool
    """A purpose, a wish or a supposition."""
    earlier: bool
    """Before the events of the story: "had risen", "was expected to rise"."""


def stance_at(clause: Clause, index: int) -> Stance:
    """Of the move or the noun phrase at an index, by the words that govern it."""
    token = clause.tokens[index]
    words = [*_governing(clause, index), token]
    senses = {_infinitive(words, place) for place in range(len(words))}
    if token is clause.subject:
        words += _says_only_whether(clause.tokens[index + 1 :])
    traits = {trait for word in words if word.kind != "noun" for trait in word.traits}
    # In reported speech "will" becomes "would".
    kinds = ["future" if w.word == "would" and "reports" in traits else w.kind for w in words]
    # "It shrugged off the news to end higher" is an outcome, and "acts to cut prices" an aim.
    can_be_an_aim = token.kind == "noun" or "causes" in token.traits or clause.parent is not None
    return Stance(
        negated=_is_negated(words, clause, token),
        forecast="future" in kinds or "ahead" in traits or "forecast" in senses,
        unreal="unreal" in kinds or "supposes" in traits or ("aim" in senses and can_be_an_aim),
        earlier="reports" not in traits and _is_earlier([*words, *clause.tokens[:index]]),
    )


def _is_earlier(words: list[Token]) -> bool:
    return any(
        "earlier" in word.traits
        or (word.word in ("was", "were") and after.kind == "future" and after.form == "ed")
        for word, after in pairwise(words)
    )


def _is_negated(words: list[Token], clause: Clause, token: Token) -> bool:
    """A denial stops at the next noun: "no relief from rising prices" does not deny the rise."""
    for word in reversed(words):
        if word.kind == "noun" and word not in (clause.subject, token):
            return False
        if word.kind == "negation":
            return True
    return False


def _governing(clause: Clause, index: int) -> list[Token]:
    """What comes before, back to a cause: in "may fall on weak demand", demand is weak now."""
    own = clause.tokens[:index]
    words = [clause.opener]
    if clause.parent and _depends(clause):
        words = _governing(clause.parent, len(clause.parent.tokens))
        if clause.opener.kind == "comma":  # "Is forecast at 9 million tons, down 3%."
            words = [word for word in words if word.kind == "future" or "earlier" in word.traits]
    if not (clause.has_own_subject and at(clause.tokens, index).kind == "move"):
        words, own = words + own, []
    causes = [place for place, word in enumerate(words) if "cause" in word.traits]
    return words[max(causes, default=0) :] + own


def _depends(clause: Clause) -> bool:
    """A clause with a tense of its own stands alone, unless a verb reports it."""
    if clause.opener.kind == "comma" and clause.has_own_subject:
        return False
    if clause.opener.kind not in ("and", "comma", "preposition", "noun"):
        return True
    verb = next((token for token in clause.tokens if token.kind in (*VERBS, "future")), None)
    return verb is None or not verb.is_finite


def _says_only_whether(predicate: list[Token]) -> list[Token]:
    """A shortage that "is unlikely" is in doubt, and one that "will lift prices" is not."""
    verbs = list(takewhile(lambda token: token.kind != "preposition", predicate))
    acts = any(token.kind in ("verb", "move", "noun", "unreal") for token in verbs)
    return [] if acts else verbs


def _infinitive(words: list[Token], place: int) -> Literal["forecast", "aim"] | None:
    """Of "prices to rise", "imports it to cut prices" and "continue to rise", in that order."""
    verb, governor = words[place], at(words, place - 2)
    is_verb = verb.kind in VERBS and verb.form == "base" and "level" not in verb.traits
    if not is_verb or at(words, place - 1).kind != "to":
        return None
    if governor.kind in ("link", "future", "negation", "move", "amount"):
        return None
    before = words[: place - 1]
    last_verb = next((word for word in reversed(before) if word.kind in (*VERBS, "future")), None)
    if last_verb and last_verb.kind == "future" and governor.mentions:
        return "forecast"  # "Traders expect prices to ease."
    if last_verb:
        return None if governor.is_measured and "causes" not in verb.traits else "aim"
    return "forecast" if any(word.mentions for word in before) else "aim"
