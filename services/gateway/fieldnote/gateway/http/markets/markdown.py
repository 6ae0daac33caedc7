"""Markdown in which pages' and users' words stay words."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

_MARKUP = re.compile(
    r"[\\`*_\[\]|~#]"
    r"|^[-+=]"  # A list, a rule or a heading's underline.
    r"|:(?=//)|(?<=www)\.",  # A bare address, which many renderers make a link.
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def escape(text: str) -> str:
    """One line that renders as `text`, wherever it is put."""
    line = _ENTITY.sub("&amp;", _BLANKS.sub(" ", text).strip())
    line = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    return line.replace("<", "&lt;").replace(">", "&gt;")


def link(text: str, url: str | None) -> str:
    """Only to the web: any other address is left out."""
    if not (url and url.lower().startswith(("http://", "https://"))):
        return escape(text)
    return f"[{escape(text or url)}]({quote(url, safe='%/:?#&=+@,')})"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Of cells that are Markdown already. Nothing, if there are no rows."""
    body = list(rows)
    lines = [headings, ["---"] * len(headings), *body] if body else []
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def document(*blocks: str) -> str:
    """Empty blocks are left out."""
    return "\n\n".join(filter(None, blocks))
