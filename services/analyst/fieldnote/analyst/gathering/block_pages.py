"""Pages that stand in for an article: challenges, consent walls and "not found"."""

from fieldnote.analyst.gathering.lists import LISTS

_LONGEST = 1000


def is_block_page(text: str) -> bool:
    """A longer text may well mention a CAPTCHA, and be an article."""
    return len(text) < _LONGEST and any(phrase in text.lower() for phrase in LISTS["block_phrases"])
