"""An RSS or Atom feed's entries, as leads. It loads slowly, so import it where it is used."""

from datetime import UTC, date, datetime, tzinfo
from io import BytesIO
from typing import Any

import feedparser
from feedparser.encodings import convert_to_utf8

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.documents import storable
from fieldnote.analyst.gathering.leads import Findings, Lead, local_day
from fieldnote.analyst.gathering.markup import all_text
from fieldnote.analyst.gathering.replies import Reply
from fieldnote.common.contracts.refusals import Refusal

_MAX_FEED_BYTES = 5 * 2**20
_MAX_ENTRIES = 500
_LONGEST_NAME = 100


def read_feed(reply: Reply, zone: tzinfo) -> Findings:
    """Named by the feed's own title."""
    host = site(page_url(reply.url))
    if len(reply.body) > _MAX_FEED_BYTES:
        raise Refusal(f"{host} sent more than {_MAX_FEED_BYTES // 2**20} MiB.", "too_large")
    headers = {"content-location": reply.url, "content-type": reply.headers.get("Content-Type", "")}
    if b"<!ENTITY" in convert_to_utf8(headers, reply.body, {}):
        raise Refusal(f"The feed of {host} declares XML entities, which can expand without bound.")
    # Given bytes that spell a path, feedparser would open that file. No markup is kept, so it
    # need not be sanitised, which is most of the work.
    feed = feedparser.parse(
        BytesIO(reply.body),
        response_headers=headers,
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        raise Refusal(f"{host} sent no RSS or Atom feed.")
    name = _title(feed.feed)[:_LONGEST_NAME] or host
    return Findings(name, [_lead(entry, name, zone) for entry in feed.entries[:_MAX_ENTRIES]])


def _lead(entry: Any, origin: str, zone: tzinfo) -> Lead:
    texts = map(_words, [*entry.get("content", []), entry.get("summary_detail")])
    return Lead(
        url=entry.get("link", ""),
        origin=origin,
        title=_title(entry),
        published_on=_published_on(entry, zone),
        text=max(texts, key=len),
        from_feed=True,
    )


def _published_on(entry: Any, zone: tzinfo) -> date | None:
    # As a plain dict, which does not warn that one of these stands in for the other.
    fields = dict(entry)
    moment = fields.get("published_parsed") or fields.get("updated_parsed")
    if not moment or not date.min.year <= moment.tm_year <= date.max.year:
        return None
    return local_day(datetime(*moment[:5], tzinfo=UTC), zone)  # type: ignore[misc]


def _title(element: Any) -> str:
    return " ".join(_words(element.get("title_detail")).split())


def _words(detail: Any) -> str:
    if not detail:
        return ""
    return storable(detail.value if detail.type == "text/plain" else all_text(detail.value))
