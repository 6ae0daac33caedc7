"""Clean text, from an address, a file or the clipboard."""

import asyncio
import re
from pathlib import Path, PurePosixPath

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.datelines import dateline
from fieldnote.analyst.gathering.replies import MAX_REPLY_BYTES
from fieldnote.analyst.gathering.web import Web
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document

_HTML = re.compile(
    r"<!doctype html|<(html|p|br ?/?)>|</(html|body|article|div|p|h[1-6]|li|td|span|a|b|strong)>",
    re.IGNORECASE,
)
_FEED = re.compile(r"<(rss|feed|rdf:RDF)[\s>]")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_STRAY_NULS = 2
_LONGEST_TITLE = 200
_LONGEST_MARKDOWN = 1_000_000


async def fetch_document(web: Web, url: str) -> Document:
    """It keeps the address that was asked for, by which it will be known the next time."""
    address = page_url(url)
    reply = await web.fetch(address)
    reply.require_success(site(address))
    document = await asyncio.to_thread(
        read_document, reply.body, address.name, reply.charset, reply.url
    )
    publisher = document.publisher or site(page_url(reply.url))
    return document.model_copy(update={"url": str(address), "publisher": storable(publisher)})


def read_upload(path: Path, name: str) -> Document:
    if path.stat().st_size > MAX_REPLY_BYTES:
        raise Refusal(f"{name} is larger than {MAX_REPLY_BYTES // 2**20} MiB.", "too_large")
    return read_document(path.read_bytes(), name)


def clean_pasted(text: str) -> str:
    """Plain text is kept letter for letter."""
    if not _HTML.search(text):
        return text
    from fieldnote.analyst.gathering.markup import main_text

    return main_text(text)


def read_document(
    content: bytes, name: str, charset: str | None = None, url: str | None = None
) -> Document:
    """The content says what kind it is. Only Markdown is known by its name."""
    if content.lstrip().startswith(b"%PDF-"):
        from fieldnote.analyst.gathering.office import read_pdf

        document = read_pdf(content)
    elif content.startswith(b"PK\3\4"):
        from fieldnote.analyst.gathering.office import read_docx

        document = read_docx(content)
    else:
        document = _read_text(content, name, charset, url)
    text = storable(document.text).strip()
    if not text:
        raise Refusal("The document holds no text.")
    first_line = text.partition("\n")[0].strip()
    title = document.title or (first_line if len(first_line) <= _LONGEST_TITLE else name)
    published_on = document.published_on or dateline(text)
    return document.model_copy(
        update={"title": storable(title), "text": text, "published_on": published_on}
    )


def storable(text: str) -> str:
    """Postgres takes no NUL, and no half of a surrogate pair."""
    return _UNSTORABLE.sub("", text)


def _read_text(content: bytes, name: str, charset: str | None, url: str | None) -> Document:
    from bs4.dammit import EncodingDetector, UnicodeDammit
    from markdown_it import MarkdownIt

    from fieldnote.analyst.gathering.markup import all_text, read_article

    declared = charset or EncodingDetector.find_declared_encoding(content, is_html=True)
    text = UnicodeDammit(content, user_encodings=["utf-8", declared or "cp1252"]).unicode_markup
    if text is None or text.count("\0") > _STRAY_NULS or text.startswith("{\\rtf"):
        raise Refusal("Only HTML, PDF, Word (.docx), Markdown and plain text can be read.")
    if _FEED.search(text[:1000]):
        raise Refusal("That is a feed, not an article. Add it with POST /v1/feeds.")
    if PurePosixPath(name).suffix.lower() in (".md", ".markdown"):
        if len(text) > _LONGEST_MARKDOWN:
            raise Refusal(f"Markdown has at most {_LONGEST_MARKDOWN:,} characters.", "too_large")
        return Document(title="", text=all_text(MarkdownIt().enable("table").render(text)))
    if _HTML.search(text):
        return read_article(text, url)
    return Document(title="", text="\n".join(text.splitlines()))
