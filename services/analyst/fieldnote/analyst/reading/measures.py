"""The measure that a few words name, such as those of a topic."""

from fieldnote.analyst.reading.lexicon import look_up
from fieldnote.analyst.reading.sentences import WORD, plain
from fieldnote.common.contracts.sources import Measure


def find_measure(words: str) -> tuple[Measure, int, int] | None:
    """The first measure named, and its span. Of a compound the last counts: "supply risk"."""
    matches = list(WORD.finditer(words))
    spellings = [plain(match[0]) for match in matches]
    found: tuple[Measure, int, int] | None = None
    at = 0
    while at < len(matches):
        term, length = look_up(spellings, at) or (None, 1)
        if term and term.measure and term.kind != "verb" and (found or "worry" not in term.traits):
            measure = found[0] if found and term.kind == "state" else term.measure
            start = found[1] if found else matches[at].start()
            found = measure, start, matches[at + length - 1].end()
        elif found:
            break
        at += length
    return found
