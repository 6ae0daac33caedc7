"""An answer in the making."""

from collections.abc import Iterable
from typing import NamedTuple

from fieldnote.common.vocabulary.phrases import Option, Speaker, option_text


class Reply(NamedTuple):
    text: str
    options: tuple[str, ...] = ()
    asks: bool = False
    """It puts a question of its own."""


def asking(text: str, options: Iterable[Option], speaker: Speaker) -> Reply:
    return Reply(text, tuple(option_text(option, speaker.language) for option in options), True)


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def listed(heading: str, items: Iterable[str]) -> str:
    """An item stays on its line, whatever a user typed into it."""
    return "\n".join([heading, *(f"- {' '.join(item.split())}" for item in items)])
