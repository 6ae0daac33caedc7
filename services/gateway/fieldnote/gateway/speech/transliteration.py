"""A Latin name in Devanagari or Telugu letters, roughly as it is said."""

import re
from itertools import pairwise

from fieldnote.common.contracts.agronomy import Language

_RESPELT = [
    (re.compile(letters), said)
    for letters, said in [
        ("(?<=[aeiouy][^aeiouy])e$", ""),
        ("ch(?=[lr])|ck|c(?![eiyh])", "k"),
        ("qu?", "kv"),
        ("c(?!h)", "s"),
        ("^x", "j"),
        ("x", "ks"),
        ("y(?![aeiou])", "i"),
        ("a$", "aa"),
        ("i$", "ee"),
    ]
]
_CONSONANTS = dict(
    zip(
        [
            "kh",
            "gh",
            "ch",
            "jh",
            "th",
            "dh",
            "ph",
            "bh",
            "sh",
            "b",
            "d",
            "f",
            "g",
            "h",
            "j",
            "k",
            "l",
            "m",
            "n",
            "p",
            "r",
            "s",
            "t",
            "v",
            "w",
            "y",
            "z",
        ],
        "खघचझथधफभशबडफगहजकलमनपरसटववयज",
        strict=True,
    )
)
_VOWELS = {
    "aa": "आा", "ai": "ऐै", "au": "औौ", "ee": "ईी", "oo": "ऊू",
    "a": "अ", "e": "एे", "i": "इि", "o": "ओो", "u": "उु",
}  # fmt: skip
"""The letter that opens a syllable, and the sign that follows a consonant."""
_SOUND = re.compile("|".join([*_CONSONANTS, *_VOWELS]))
_NO_VOWEL = "्"
# Unicode lays the two scripts out in parallel.
_AS_TELUGU = {code: code + 0x300 for code in range(0x900, 0x964)}


def transliterate(name: str, language: Language) -> str:
    spelt = name.lower()
    for letters, said in _RESPELT:
        spelt = letters.sub(said, spelt)
    written = ""
    for last, sound in pairwise(["", *_SOUND.findall(spelt)]):
        if sound in _CONSONANTS:
            written += _NO_VOWEL * (last in _CONSONANTS) + _CONSONANTS[sound]
        else:
            written += _VOWELS[sound][1:] if last in _CONSONANTS else _VOWELS[sound][0]
    if language != "te":
        return written
    # Telugu says the vowel of a last consonant, unless it is struck out.
    return (written + _NO_VOWEL * (spelt[-1] not in "aeiou")).translate(_AS_TELUGU)
