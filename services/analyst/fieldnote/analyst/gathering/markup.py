"""HTML as text. trafilatura loads slowly, so import this where it is used."""

import re
from datetime import date

import lxml.html
import trafilatura
from trafilatura.settings import Document as Extract

from fieldnote.analyst.gathering.block_pages import is_block_page
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document

_MAX_TAGS = 50_000
_SHORTEST_ARTICLE = 80
_WHOLE_PAGE = re.compile(r"<(html|body|article)[\s>]", re.IGNORECASE)
_BESIDE_THE_TEXT = ("nav", "aside", "footer")
_BLOCKS = "p div br li tr h1 h2 h3 h4 h5 h6 blockquote pre section article dt dd".split()  # noqa: SIM905


def read_article(html: str, url: str | None = None) -> Document:
    """A page's own text, without menus, adverts and comments."""
    found = _extract(html, url)
    title, text = (found.title or "", found.text or "") if found else ("", "")
    if is_block_page(f"{title} {text}"):
        raise Refusal("The page shows no article: it is missing, or it turns programs away.")
    if not found or len(text) < _SHORTEST_ARTICLE:
        raise Refusal("The page holds no article. If it needs a browser, paste its text.")
    published_on = date.fromisoformat(found.date) if found.date else None
    return Document(title=title, text=text, published_on=published_on, publisher=found.sitename)


def main_text(html: str) -> str:
    """A page's article, however short. A piece of a page was chosen by someone, and is all kept."""
    found = _extract(f"<html>{html}", None) if _WHOLE_PAGE.search(html) else None
    return ((found and found.text) or all_text(html)).strip()


def all_text(html: str) -> str:
    """A line for each paragraph."""
    # Bytes, because lxml refuses a string that declares an encoding.
    source = f"<html><body>{' '.join(html.split())}".encode(errors="replace")
    parser = lxml.html.HTMLParser(encoding="utf-8")
    tree = lxml.html.document_fromstring(source, parser)
    if parser.error_log.filter_from_fatals():
        raise Refusal("The HTML's tags are nested too deeply to be read.", "too_large")
    for unseen in list(tree.iter("script", "style", "template", *_BESIDE_THE_TEXT)):
        unseen.drop_tree()
    for element in tree.iter(*_BLOCKS, "td", "th"):
        gap = "\n" if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    lines = (" ".join(line.split()) for line in tree.text_content().splitlines())
    return "\n".join(filter(None, lines))


def _extract(html: str, url: str | None) -> Extract | None:
    if html.count("<") > _MAX_TAGS:
        raise Refusal(f"The page has more than {_MAX_TAGS:,} tags.", "too_large")
    found = trafilatura.bare_extraction(
        html,
        url=url,
        with_metadata=True,
        include_comments=False,
        # Of a short article it would keep them.
        prune_xpath=[f"//{tag}" for tag in _BESIDE_THE_TEXT],
        # Otherwise a copyright line gives the date, or the last edit does.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    return found if isinstance(found, Extract) else None
