"""The pieces of a sentence: words, amounts, places and whole noun phrases."""

from dataclasses import dataclass, replace

from fieldnote.analyst.reading.lexicon import Form, Kind, Trait
from fieldnote.common.contracts.sources import Measure


@dataclass(frozen=True, slots=True)
class Mention:
    """A market as a noun phrase names it. The goods or the measure may be left unsaid."""

    goods: str | None
    measure: Measure | None
    traits: frozenset[Trait] = frozenset()
    sign: int | None = None
    """Where the phrase itself says which way: "weak demand", "a shortage", "a fall in prices"."""
    condition: bool = False
    """Whether a verb would speak of the condition ("the shortage grew") and not the measure."""
    definite: bool = False
    """It has an article, which goods seldom do: "the bridge collapsed"."""

    def loosened(self) -> "Mention":
        """For a measure that was only inferred, which does not show that there is a market."""
        return replace(self, traits=frozenset({*self.traits, "loose"}))


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    word: str
    """In lower case, or a place's own name."""
    start: int
    end: int
    traits: frozenset[Trait] = frozenset()
    measure: Measure | None = None
    sign: int = 0
    form: Form = "base"
    mentions: tuple[Mention, ...] = ()
    """Of a noun phrase. Empty if it names no market."""

    @property
    def is_measured(self) -> bool:
        return any(mention.measure for mention in self.mentions)

    @property
    def is_bare(self) -> bool:
        """It names goods and no measure, so what moves would be their price."""
        return any(mention.goods for mention in self.mentions) and not self.is_measured

    @property
    def is_finite(self) -> bool:
        inflected = self.form in ("s", "ed") and "particle" not in self.traits
        return inflected or "finite" in self.traits or self.kind == "future"


EDGE = Token("stop", "", 0, 0)
SUPPLY_SIDE: tuple[Measure, ...] = ("supply", "production", "stocks", "exports")
NOUNS: tuple[Kind, ...] = ("word", "measure", "state", "person", "other", "filler")


def back(tokens: list[Token], steps: int = 1) -> Token:
    """Counting from the end."""
    return tokens[-steps] if steps <= len(tokens) else EDGE


def at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else EDGE
