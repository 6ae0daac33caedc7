"""Whether a clause asserts a move, denies it, foresees it or only imagines it."""

from dataclasses import dataclass

from fieldnote.analyst.reading.clauses import VERBS, Clause
from fieldnote.analyst.reading.tokens import Token, at


@dataclass(frozen=True, slots=True)
class Stance:
    negated: bool = False
    forecast: bool = False
    unreal: bool = False
    """A purpose, a wish or a supposition."""
    earlier: bool = False
    """In the past perfect, so before the events of the story."""


def stance_at(clause: Clause, index: int) -> Stance:
    """Of the move or the noun phrase at an index, by the words that govern it."""
    token = clause.tokens[index]
    words = _governing(clause, index)
    if token is clause.subject and not any(each.kind == "verb" for each in clause.tokens):
        words += _says_only_whether(clause.tokens[index + 1 :])
    infinitives = [
        _infinitive(words, place)
        for place, each in enumerate([*words, token])
        if _after_to(words, place, each)
    ]
    return Stance(
        negated=sum(each.kind == "negation" for each in words) % 2 == 1,
        forecast="ahead" in infinitives
        or any(each.kind == "future" or "ahead" in each.traits for each in words),
        unreal=(
            "purpose" in infinitives
            and (token.kind == "noun" or "causes" in token.traits or clause.parent is not None)
        )
        or any(each.kind == "unreal" or "supposes" in each.traits for each in words),
        earlier=any("earlier" in each.traits for each in words),
    )


def _governing(clause: Clause, index: int) -> list[Token]:
    """What comes before, back to a cause: in "may fall on weak demand", demand is weak now."""
    words = [clause.opener, *clause.tokens[:index]]
    if clause.parent and _depends(clause):
        outer = _governing(clause.parent, len(clause.parent.tokens))
        words = outer + (words[1:] if outer and outer[-1] is clause.opener else words)
    if clause.tokens[index:] and clause.tokens[index].kind != "noun" and clause.has_own_subject:
        own = len(words) - index + clause.tokens.index(clause.subject)
    else:
        own = len(words)
    causes = [place for place, each in enumerate(words[:own]) if "cause" in each.traits]
    return words[causes[-1] :] if causes else words


def _depends(clause: Clause) -> bool:
    """A clause with a tense of its own stands alone, unless a verb reports it."""
    if clause.opener.kind not in ("and", "preposition", "noun"):
        return True
    verb = next((token for token in clause.tokens if token.kind in (*VERBS, "future")), None)
    return verb is None or not (
        verb.form in ("s", "ed") or "finite" in verb.traits or verb.kind == "future"
    )


def _says_only_whether(predicate: list[Token]) -> list[Token]:
    """ "A shortage is unlikely" doubts the shortage, and "a shortage will lift prices" does not."""
    acts = any(
        token.kind in ("move", "noun", "unreal")
        for token in predicate[:4]
        if token.kind != "noun" or token.mentions
    )
    return [] if acts else [token for token in predicate[:4] if token.kind != "to"]


def _after_to(words: list[Token], place: int, token: Token) -> bool:
    is_verb = token.kind in VERBS and token.form == "base" and "level" not in token.traits
    return is_verb and at(words, place - 1).kind == "to"


def _infinitive(words: list[Token], place: int) -> str:
    """ "Prices to rise" foresees, "continue to rise" reports, "imports to cut prices" intends."""
    before = words[: place - 1]
    if at(before, len(before) - 1).kind in ("link", "future", "negation", "move"):
        return "report"
    if not any(token.kind in VERBS for token in before):
        nouns = [token for token in before if token.kind == "noun"]
        return "ahead" if nouns and nouns[-1].mentions else "purpose"
    caused = (
        at(before, len(before) - 1).mentions and at(before, len(before) - 1).mentions[0].measure
    )
    return "report" if caused else "purpose"
