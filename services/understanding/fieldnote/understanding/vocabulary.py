"""Tags words and phrases with their meanings in `vocabulary.toml`."""

import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import chain

from fieldnote.understanding.terms import Term, meant_by, near, split

SOURCE = files(__package__).joinpath("vocabulary.toml")
_DENIABLE = ("name", "target", "direction", "size", "unit", "year", "reference", "aspect")
_FOLLOW_IN = {"unit", "aspect", "month", "determiner"}
_NEGATION_REACH = 5


def _load() -> dict[str, dict[str, str]]:
    entries: dict[str, dict[str, str]] = defaultdict(dict)
    for tag, meanings in tomllib.loads(SOURCE.read_text(encoding="utf-8")).items():
        for value, phrases in meanings.items():
            for phrase in phrases.split(","):
                key = " ".join(term.key for term in split(phrase))
                entries[key][tag] = value
    return dict(entries)


_ENTRIES = _load()
_STEMS = {key.removesuffix(" *"): tags for key, tags in _ENTRIES.items() if key.endswith(" *")}
_LONGEST_STEM = max(map(len, _STEMS))
_WORDS = dict.fromkeys(word for key in _ENTRIES for word in key.split())
_SPELLINGS = [word for word in _WORDS if word.isascii()]
_LONGEST = max(len(key.split()) for key in _ENTRIES)


def tags_of(word: str) -> dict[str, str]:
    """Of the word itself, or of the stem that it begins with, or of a verb that it is a form of."""
    stems = (_STEMS.get(word[:end]) for end in range(min(len(word), _LONGEST_STEM), 1, -1))
    roots = (word.removesuffix(ending) for ending in ("ing", "ed", "s") if word.endswith(ending))
    forms = (_ENTRIES.get(form, {}) for root in roots for form in (root, f"{root}e", root[:-1]))
    verbs = (tags for tags in forms if "direction" in tags and len(word) > 5)
    return _ENTRIES.get(word) or next(filter(None, chain(stems, verbs)), {})


def tag(terms: Sequence[Term], english: Container[str]) -> list[Term]:
    """Mend typos, join phrases, longest first, and mark what the text rules out."""
    mended = [_mend(term, near(terms, i - 1), english) for i, term in enumerate(terms)]
    return _negate(list(_phrases(mended)))


def _mend(term: Term, before: Term, english: Container[str]) -> Term:
    """A short word with a capital, or after "in", is likelier a village than a typo."""
    if not term.strange or term.key in _WORDS or term.key in english or tags_of(term.key):
        return term
    mended = next(iter(meant_by(term.key, _SPELLINGS)), term.key)
    proper = term.capitalised and not before.has("mark")
    placed = tags_of(before.key).get("preposition") == "in"
    if (proper or placed) and len(term.key) < 8 and not tags_of(mended).keys() & _FOLLOW_IN:
        return term
    return replace(term, key=mended)


def _phrases(terms: Sequence[Term]) -> Iterator[Term]:
    start = 0
    while start < len(terms):
        for end in range(min(start + _LONGEST, len(terms)), start, -1):
            words = terms[start:end]
            key = " ".join(word.key for word in words)
            if key in _ENTRIES and not any(word.has("name") for word in words):
                yield Term("".join(word.text for word in words), key, _ENTRIES[key])
                break
        else:
            word = terms[start]
            yield replace(word, tags=word.tags or tags_of(word.key))
        start = end


def _negate(terms: list[Term]) -> list[Term]:
    """A negation rules out the nearest things named: after it in English, before it in India."""
    for i, term in enumerate(terms):
        if term.key == "no" and near(terms, i + 1).has("target") and near(terms, i + 2).key == ",":
            terms[i + 1] = replace(terms[i + 1], negated=True)
        if not term.has("negation"):
            continue
        step = 1 if term.tags["negation"] == "next" else -1
        found = False
        for j in range(i + step, i + step * _NEGATION_REACH, step):
            other = near(terms, j)
            if other.has(*_DENIABLE) and not (found and other.has("name")):
                terms[j], found = replace(other, negated=True), True
            new_clause = other.tags.get("mark") == "stop" or (other.has("pivot") and j != i + step)
            if new_clause or other.has("name") or (found and not other.has(*_DENIABLE)):
                break
    return terms
