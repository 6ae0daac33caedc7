"""A sentence, parsed: its tokens, then their phrases, then the phrases' clauses."""

from dataclasses import dataclass, replace

from fieldnote.analyst.reading.clauses import Clause, split_clauses
from fieldnote.analyst.reading.lexicon import Trait
from fieldnote.analyst.reading.phrases import find_phrases
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tagging import tokenise
from fieldnote.analyst.reading.tokens import Token, at

_TELLING = ("move", "measure", "state")
_TELLING_TRAITS = frozenset[Trait]({"market", "span", "works"})
"""Most sentences hold none of these, and need no more parsing."""


@dataclass(frozen=True, slots=True)
class Parsed:
    sentence: Sentence
    in_title: bool
    dateline: str | None
    tokens: list[Token]
    traits: frozenset[Trait]
    """Of all its tokens."""
    phrases: list[Token]
    clauses: list[Clause]
    """Those that are not asked as a question."""


def parse(sentence: Sentence, in_title: bool, previous: Parsed | None = None) -> Parsed:
    dateline, tokens = tokenise(sentence)
    traits = frozenset(trait for token in tokens for trait in token.traits)
    telling = any(token.kind in _TELLING for token in tokens) or traits & _TELLING_TRAITS
    phrases = find_phrases(tokens) if telling else []
    if previous and at(phrases, 0).kind == "pronoun":
        phrases[0] = _referring_back(phrases[0], previous)
    clauses = split_clauses(phrases)
    if sentence.text.endswith("?"):
        # In "Gold rises: will it last?" the question starts at the colon.
        stops = [number for number, clause in enumerate(clauses) if clause.opener.kind == "stop"]
        clauses = clauses[: max(stops, default=0)]
    return Parsed(sentence, in_title, dateline, tokens, traits, phrases, clauses)


def _referring_back(pronoun: Token, previous: Parsed) -> Token:
    """As in "Tin prices were high. They have since fallen"."""
    subject = previous.clauses[0].subject if previous.clauses else None
    if not subject or (subject.form == "s") != (pronoun.word == "they"):
        return pronoun
    mentions = tuple(each for each in subject.mentions if each.sign is None)
    return replace(pronoun, kind="noun", mentions=mentions) if mentions else pronoun
