"""What a market trades. Any noun phrase is a subject: the lists only bring wordings together."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fieldnote.analyst.naming.phrases import (
    Found,
    Phrases,
    blank_out,
    entries,
    plain_words,
    read_lists,
)
from fieldnote.analyst.naming.places import find_listed_places

_LISTS = read_lists("subjects.toml")
_SINGULARS: dict[str, str] = _LISTS["singulars"] | {w: w for w in entries(_LISTS["unchanging"])}
_PLURAL_ENDINGS = [
    (re.compile(ending), singular)
    for ending, singular in [
        (r"(?<=\w\w)ies$", "y"),
        (r"(?<=ch|sh|ss|to|go)es$|(?<=x)es$|(?<=\w[^\Wisu])s$", ""),
    ]
]


@lru_cache(maxsize=2**16)
def singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    for ending, replacement in _PLURAL_ENDINGS:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(singular, plain_words(text)))


def _by_member(table: dict[str, str]) -> dict[str, str]:
    return {member: name for name, members in table.items() for member in entries(members)}


FUNCTION_WORDS = frozenset(map(singular, entries(_LISTS["function_words"])))
GRADES = frozenset(entries(_LISTS["grades"]))
NEVER_NAMES = frozenset(entries(_LISTS["never_names"]))
_FILLERS = FUNCTION_WORDS | frozenset(entries(_LISTS["fillers"]))
_COMPOUNDS = frozenset(entries(_LISTS["compounds"]))
_TERMS = Phrases(
    {_words(compound): compound for compound in _COMPOUNDS}
    | {_words(name): name for name in _LISTS["synonyms"]}
    | {_words(wording): name for wording, name in _by_member(_LISTS["synonyms"]).items()}
)
_GENERIC = frozenset(entries(_LISTS["generic"]))
_AS_HEAD: dict[str, str] = _LISTS["as_head"]
_USES = _by_member(_LISTS["uses"])
_SECTORS = _by_member(_LISTS["sectors"])
_PAUSE = re.compile(r"[,;:!?&\n]|(?<=[a-z]{2})\.(?=\s)")
_COMPLEMENT = re.compile(r"(?<![\w-])(?:used )?(?:for|in)(?![\w-])", re.IGNORECASE)


def canonical_subject(phrase: str) -> str:
    """Of "semiconductors for Indian cars" it is `automotive chip`. It is empty if none is named."""
    thing, *complements = _COMPLEMENT.split(blank_out(phrase, find_listed_places(phrase)))
    uses = [term for complement in complements for term in terms_of(complement) if is_use(term)]
    terms = list(dict.fromkeys([*uses, *terms_of(thing)]))
    return " ".join([*terms[:-1], *(_AS_HEAD.get(head, head) for head in terms[-1:])])


def terms_of(text: str) -> list[str]:
    """The words that can name a market, each in one spelling. `palm oil` is one term."""
    terms: list[str] = []
    follows_a_term = False
    for word in _TERMS.replace(_words(_PAUSE.sub(" and ", text))):
        if word in _FILLERS or word.isdecimal() or not word:
            follows_a_term = False
        elif word in _GENERIC and follows_a_term:
            terms[-1] += f" {word}"
        else:
            terms.append(word)
            follows_a_term = True
    return terms


def find_listed_names(words: list[str]) -> Iterator[Found]:
    """The compounds and synonyms among words in lower case."""
    return _TERMS.find([singular(word) for word in words])


def head_and_modifiers(subject: str) -> tuple[str, frozenset[str]]:
    """`red onion` is a kind of `onion`, but `small onion` and `onion seed` are their own heads."""
    *modifiers, head = terms_of(subject) or [subject]
    return _AS_HEAD.get(head, head), frozenset(modifiers)


def with_uses(terms: frozenset[str]) -> frozenset[str]:
    """Whatever speaks of Toyota, or of EVs, speaks of the automotive trade."""
    uses = {_USES[term] for term in terms if term in _USES} - terms
    return with_uses(terms | uses) if uses else terms


def is_use(term: str) -> bool:
    return term in _LISTS["uses"]


def is_listed_market(term: str) -> bool:
    """`palm oil` is, by its first word. `cheaper oil` is two words that happened to meet."""
    return term in _COMPOUNDS or term in _LISTS["synonyms"] or term.split()[0] in _SECTORS


def inputs_of(head: str) -> list[str]:
    return entries(_LISTS["inputs"].get(head, ""))


def sector_of(subject: str) -> str:
    """By its last listed word, so that `automotive chip` is electronics."""
    names = (name for term in reversed(terms_of(subject)) for name in (term, *term.split()))
    return next((_SECTORS[name] for name in names if name in _SECTORS), "other")
