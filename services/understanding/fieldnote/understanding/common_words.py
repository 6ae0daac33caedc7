"""Whether a word is an everyday one of Hindi or Telugu, in its own script or in Latin letters."""

import re
from importlib.resources import files

from fieldnote.common.vocabulary.agronomy.sounds import sound, spelling

SOURCE = files(__package__).joinpath("common_words.txt")
_OUTLINES = frozenset(SOURCE.read_text(encoding="utf-8").splitlines())
_UNSTEADY = re.compile("(?<!^)a|e$")
"""The vowels that romanised spellings write or leave out at will."""
_TOWN = re.compile("..(?:pur|purm|bd|njr|pli|pet|jnj)$")
"""The outlines of -pur, -puram, -abad, -nagar, -palli, -pet and -ganj."""
_TELUGU_VERB = re.compile(
    r"\w{2,}(?:led[uh]+|lev[ua]|[cv]h?[ae]yi|[sct]h?aa?(?:ru|yi|nu|mu)|[sct]h?[ua]ndi|[ck]oni|sth?e)"
    r"|.{2,}(?:లేదు|లేవు|ాయి|ారు|ాను|ాము|ింది|ుంది|ండి|కొని|కుని|స్తే|ాలి|ారా|ిందా|ాయా)"
)
"""Telugu makes too many forms of a verb for any list, but they end in few ways."""


def outline(word: str) -> str:
    """The same for समझ, samajh and samjh."""
    return _UNSTEADY.sub("", sound(spelling(word))).replace("mp", "np").replace("mb", "nb")


def is_common(word: str) -> bool:
    spoken = outline(word)
    listed = spoken in _OUTLINES and not _TOWN.search(spoken)
    return listed or bool(_TELUGU_VERB.fullmatch(word))
