"""The words that the reader knows, from the lists in `words/`, with their inflections."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Literal, cast

from pydantic import TypeAdapter

from fieldnote.common.contracts.sources import Measure

Kind = Literal[
    # In a noun phrase. A `word` is one that may name goods, as any unknown word may.
    "word", "measure", "state", "person", "other", "filler", "qualifier", "determiner", "pronoun",
    "place", "time", "amount", "currency", "unit",
    # In a predicate. A `link` carries a move back to the subject, and a `verb` does not.
    "move", "link", "verb", "reverse", "negation", "future", "unreal",
    # Between them.
    "preposition", "to", "and", "comma", "stop", "opener", "relative",
    # A whole noun phrase.
    "noun",
]  # fmt: skip

Trait = Literal[
    "loose",  # Has senses outside markets: "rate", "risk".
    "inverse",  # Moves against its measure: "lead times".
    "or_shares",  # May mean company shares.
    "worry",  # Makes a risk of the measure before it.
    "causes",  # May move its object: "increased output".
    "needs_object",  # Moves its subject only in the passive: "was raised".
    "describes",  # May stand before a noun: "weak demand".
    "particle",  # Completes a verb: "pushed up".
    "level",  # Says where something stands, which counts for less than how it moved.
    "compares",  # Is a level only beside a figure: "above $50".
    "quantity",  # Never implies a price: "grew".
    "judges",  # Says better or worse, so is the other way round for a risk or a shortage.
    "fades",  # Lessens a condition: "eased".
    "ends",  # Moves only a condition, by ending it: "resolved".
    "bars",  # May take its object after "on": "a ban on exports".
    "if_bare",  # Its measure holds only for goods that are named with none: "tin is plentiful".
    "trouble",  # Makes a shortage of the measure before it: "supply problems".
    "alarms",  # Asserts the risk that follows it: "warns of".
    "abstract",  # Guessed by its ending to be no goods, which a measure beside it disproves.
    "works",  # Makes goods, so its opening or closing moves their production: "factory".
    "switches",  # Starts or stops works, or a flow of goods: "halted".
    "handles",  # Names a measure, if more or less follows: "exported 5% more".
    "self_contained",  # Names its own market, so takes none from the story: "fares".
    "orders",  # Makes an instruction of the sentence that it opens: "ignore".
    "reaches",  # Is a rise before a figure: "crossed Rs 100".
    "harms",  # Is a fall before a measure: "hit output".
    "finite",  # Has a tense: "is", "did".
    "earlier",  # Points before the events of the story: "had", "a year ago".
    "ahead",  # Points after them: "next", "bullish".
    "forecasts",  # Makes a forecast of the measure before it: "demand outlook".
    "stands_in",  # After "the", it means the goods just spoken of: "the metal".
    "condition",  # Makes a rule of a sentence that is not in the past: "when supply falls".
    "takes_figure",  # Is a move only before one: "added $2".
    "carries",  # Moves its object where a particle says: "sent gold higher".
    "never_price",  # Says nothing of a price: "good", "affected".
    "habit",  # "Usually".
    "reports",  # "Said", after which the past perfect is only reported speech.
    "percent",
    "span",  # An amount that is a range.
    "month",
    "supposes",  # Opens a clause that is not asserted: "if".
    "embeds",  # "That".
    "cause",  # "Due to".
    "baseline",  # Introduces what is compared with: "from", "than".
    "everywhere",  # "Global".
    "market",  # Belongs to trade: "ounce", "growers".
    "shares",  # Belongs to the stock market.
    "company",  # Belongs to news of a company: "earnings".
    "elsewhere",  # Belongs to other news: "poll", "temperature".
]

Form = Literal["base", "s", "ed", "ing"]


@dataclass(frozen=True, slots=True)
class Term:
    kind: Kind
    traits: frozenset[Trait] = frozenset()
    measure: Measure | None = None
    sign: int = 0
    """1 is up and -1 is down."""
    form: Form = "base"


def form_of(word: str) -> Form:
    """By its ending alone."""
    ending = re.search("(?<=..[^e])ed$|(?<=...)ing$|(?<=[^su])s$", word)
    return cast(Form, ending[0]) if ending else "base"


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|x|z|ch|sh|o)$", word) else f"{word}s"


def _verb_forms(entry: str) -> Iterator[tuple[str, Form]]:
    """Both spellings are given where a consonant may double: the wrong one is never met."""
    head, space, rest = entry.partition(" ")
    verb, *irregular = head.split("/")
    stems = [verb.removesuffix("e")]
    if re.search("[^aeiou][aeiou][bdglmnprt]$", verb):
        stems.append(verb + verb[-1])
    regular = [re.sub("(?<=[^aeiou])y$", "i", stem) + "ed" for stem in stems]
    yield verb + space + rest, "base"
    yield _with_s(verb) + space + rest, "s"
    for past in irregular or regular:
        yield past + space + rest, "ed"
    for stem in [verb] if verb.endswith("ee") else stems:
        yield f"{stem}ing{space}{rest}", "ing"


def _entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]


def _spellings(group: dict[str, str]) -> Iterator[tuple[str, Form]]:
    for word in _entries(group.get("words", "")):
        yield word, form_of(word)
    for noun in _entries(group.get("nouns", "")):
        yield noun, "base"
        yield _with_s(noun), "s"
    for verb in _entries(group.get("verbs", "")):
        yield from _verb_forms(verb)


def _load() -> dict[tuple[str, ...], Term]:
    """Where two lists hold one spelling, the earlier has it."""
    terms: dict[tuple[str, ...], Term] = {(",",): Term("comma")}
    adapter = TypeAdapter(Term)
    for name in ("measures", "moves", "grammar", "nouns"):
        source = files(__package__).joinpath("words", f"{name}.toml").read_text(encoding="utf-8")
        for group in tomllib.loads(source)["terms"]:
            term = adapter.validate_python(group)
            for spelling, form in _spellings(group):
                terms.setdefault(tuple(spelling.split()), replace(term, form=form))
    return terms


TERMS = _load()
_LONGEST = {spelling[:2]: len(spelling) for spelling in sorted(TERMS, key=len)}
"""By its first two words, the most that a term may have."""


def look_up(words: list[str], at: int) -> tuple[Term, int] | None:
    """The longest term that starts at a word, and how many words it takes."""
    if longest := _LONGEST.get(tuple(words[at : at + 2])):
        for length in range(min(longest, len(words) - at), 1, -1):
            if term := TERMS.get(tuple(words[at : at + length])):
                return term, length
    term = TERMS.get((words[at],))
    return (term, 1) if term else None
