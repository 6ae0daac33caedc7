"""A sentence, parsed: its tokens, then their phrases, then the phrases' clauses."""

from dataclasses import dataclass

from fieldnote.analyst.reading.clauses import Clause, split_clauses
from fieldnote.analyst.reading.lexicon import Trait
from fieldnote.analyst.reading.phrases import find_phrases
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tagging import tokenise
from fieldnote.analyst.reading.tokens import Token

_TELLING = ("move", "measure", "state")
"""Most sentences hold none of these, and need no more parsing."""


@dataclass(frozen=True, slots=True)
class Parsed:
    sentence: Sentence
    in_title: bool
    tokens: list[Token]
    traits: frozenset[Trait]
    """Of all its tokens."""
    phrases: list[Token]
    clauses: list[Clause]
    """Those that are not asked as a question."""


def parse(sentence: Sentence, in_title: bool) -> Parsed:
    tokens = tokenise(sentence)
    traits = frozenset(trait for token in tokens for trait in token.traits)
    telling = any(token.kind in _TELLING for token in tokens) or traits & {"market", "span"}
    phrases = find_phrases(tokens) if telling else []
    clauses = split_clauses(phrases)
    if sentence.text.endswith("?"):
        # In "Gold rises: will it last?" the question starts at the colon.
        stops = [number for number, clause in enumerate(clauses) if clause.opener.kind == "stop"]
        clauses = clauses[: max(stops, default=0)]
    return Parsed(sentence, in_title, tokens, traits, phrases, clauses)
