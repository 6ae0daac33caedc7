"""Tags words and phrases with their meanings in `vocabulary.toml`."""

import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import chain, groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fieldnote.understanding.terms import Term, meant_by, near, split

SOURCE = files(__package__).joinpath("vocabulary.toml")
_DENIABLE = (
    "name", "analysis", "target", "cover", "direction", "size", "unit", "year", "reference",
    "aspect", "beyond",
)  # fmt: skip
_FOLLOW_IN = {"unit", "aspect", "month", "determiner"}
_NEGATION_REACH = 4
_RELATIVES = ("where", "that", "which")
_ENDINGS = ("lo", "ni", "nu", "ki", "ku", "lu", "tho", "a")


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
_SUBJECTS = [word for word in _SPELLINGS if len(word) > 8 and "target" in _ENTRIES.get(word, {})]
_LONGEST = max(len(key.split()) for key in _ENTRIES)


def _loosely(word: str) -> str:
    """Hindi and Telugu have no one spelling in Latin letters: taggindi, thaggindhi, tagindi."""
    for spelt, plain in (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f")):
        word = word.replace(spelt, plain)
    return "".join(letter for letter, _ in groupby(word[0] + word[1:].replace("h", "")))


_LOOSE = {_loosely(word): word for word in _SPELLINGS if word in _ENTRIES and len(word) > 3}


def tags_of(word: str) -> dict[str, str]:
    """Of the word itself, or of the stem that it begins with, or of a verb that it is a form of."""
    stems = (_STEMS.get(word[:end]) for end in range(min(len(word), _LONGEST_STEM), 1, -1))
    roots = (word.removesuffix(ending) for ending in ("ing", "ed", "s") if word.endswith(ending))
    forms = (_ENTRIES.get(form, {}) for root in roots for form in (root, f"{root}e", root[:-1]))
    verbs = (tags for tags in forms if "direction" in tags and len(word) > 5)
    return _ENTRIES.get(word) or next(filter(None, chain(stems, verbs)), {})


def tag(terms: Sequence[Term], english: Container[str]) -> list[Term]:
    """Mend typos, join phrases, longest first, and mark what the text rules out."""
    mended = [
        _mend(t, near(terms, i - 1), near(terms, i + 1), english) for i, t in enumerate(terms)
    ]
    tagged = list(_phrases(mended))
    return _negate([_as_proper(t, near(tagged, i - 1), english) for i, t in enumerate(tagged)])


def _as_proper(term: Term, before: Term, english: Container[str]) -> Term:
    """In Reading and at Bola are places, though those words mean something else too."""
    idle = term.tags.keys() <= {"plain", "check", "reporting"}
    ordinary = idle and term.tags.get("plain", "english") != "english"
    romanised = term.has("target", "direction") and len(term.key) < 6 and term.key not in english
    proper = (ordinary or romanised) and term.text.istitle() and before.has("preposition")
    return replace(term, tags={}) if proper else term


def _mend(term: Term, before: Term, after: Term, english: Container[str]) -> Term:
    """A short word with a capital, or after "in", is likelier a village than a typo."""
    if (spelt := tags_of(term.key).get("spelling")) and not term.capitalised:
        return replace(term, key=spelt)
    if not term.strange or term.key in _WORDS or term.key in english or tags_of(term.key):
        return term
    proper = term.capitalised and not before.has("mark")
    placed = tags_of(before.key).get("preposition") == "in"
    namelike = term.capitalised or placed or "postposition" in tags_of(after.key)
    likely = chain(
        () if namelike and len(term.key) < 9 else _respelt(term.key, english),
        meant_by(term.key, _SPELLINGS, english if len(term.key) > 6 else ()),
        () if proper or placed else _mangled(term.key),
    )
    mended = next(likely, term.key)
    if (proper or placed) and len(term.key) < 8 and not tags_of(mended).keys() & _FOLLOW_IN:
        return term
    # "For watr" is a typo, but "for latur" and "Jalna mein" are no slips for "later" and "jala".
    ends = "preposition" in tags_of(before.key) or "postposition" in tags_of(after.key)
    telling = mended in english and tags_of(mended).keys() - {"plain"}
    return term if ends and len(term.key) < 8 and not telling else replace(term, key=mended)


def _respelt(word: str, english: Container[str]) -> Iterator[str]:
    """The romanised words of which this is another spelling, with or without a Telugu ending."""
    roots = (word.removesuffix(ending) for ending in ("", *_ENDINGS) if word.endswith(ending))
    known = (_LOOSE.get(_loosely(root)) for root in roots if len(root) > 3)
    return (root for root in known if root and root not in english)


def _mangled(word: str) -> Iterator[str]:
    """A long word for a subject is still itself after any two slips."""
    close = process.extract_iter(word, _SUBJECTS, scorer=OSA.distance, score_cutoff=2)
    return (known for known, _, _ in close if known[0] == word[0])


def _phrases(terms: Sequence[Term]) -> Iterator[Term]:
    start = 0
    while start < len(terms):
        for end in range(min(start + _LONGEST, len(terms)), start, -1):
            words = terms[start:end]
            key = " ".join(word.key for word in words)
            if key in _ENTRIES and not any(word.has("name", "own") for word in words):
                yield Term("".join(word.text for word in words), key, _ENTRIES[key])
                break
        else:
            word = terms[start]
            yield replace(word, tags=word.tags or tags_of(word.key))
        start = end


def _negate(terms: Sequence[Term]) -> list[Term]:
    denied = {j for i in range(len(terms)) for j in _denied_by(terms, i)}
    return [replace(term, negated=i in denied) for i, term in enumerate(terms)]


def _denied_by(terms: Sequence[Term], i: int) -> list[int]:
    """A negation rules out the nearest things named: in Hindi and Telugu, those before it."""
    side = terms[i].tags.get("negation")
    if side == "next":
        return _next_things(terms, i + 1)
    if side == "previous":
        j = i - 2 if near(terms, i - 1).has("postposition") else i - 1
        # In "kam nahi hui?" it is the verb that is denied.
        asks = near(terms, j).has("direction", "beyond") and near(terms, i + 1).has("plain")
        return [j] if near(terms, j).has(*_DENIABLE) and not asks else []
    refuses = terms[i].key == "no" and near(terms, i + 2).key in (",", "then")
    # No buildings, just trees.
    return [i + 1] if refuses and near(terms, i + 1).has("target", "beyond") else []


def _next_things(terms: Sequence[Term], start: int) -> list[int]:
    found: list[int] = []
    # Not the ones where it fell.
    relative = near(terms, start + 1).has("patches") and near(terms, start + 2).key in _RELATIVES
    start += 3 * relative
    for j, term in enumerate(terms[start : start + _NEGATION_REACH], start):
        if term.has("name"):
            return found or [j]
        if term.has(*_DENIABLE):
            found.append(j)
        elif found or term.tags.get("mark") == "stop" or (term.has("pivot") and j > start):
            break
    return found
