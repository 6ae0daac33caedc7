"""The clients of Tavily and SearXNG. They are told the topic's words, and how far back to look."""

from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError

from fieldnote.analyst.gathering.block_pages import is_block_page
from fieldnote.analyst.gathering.documents import storable
from fieldnote.analyst.gathering.leads import DEPTHS, Findings, Lead, local_day
from fieldnote.analyst.gathering.replies import Reply
from fieldnote.analyst.gathering.web import Web
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import Brief
from fieldnote.common.runtime.settings import Settings

TAVILY, SEARXNG = "Tavily", "SearXNG"

_LONGEST_QUERY = 399
_SEARXNG_RANGES = {"month": 30, "year": 365}
_ShapeT = TypeVar("_ShapeT", bound=BaseModel)


class _TavilyResult(BaseModel):
    url: str
    title: str | None = None
    raw_content: str | None = None
    published_date: str | None = None


class _TavilyReply(BaseModel):
    results: list[_TavilyResult]


class _SearxngResult(BaseModel):
    url: str | None = None
    title: str | None = None
    published: str | None = Field(None, alias="publishedDate")


class _SearxngReply(BaseModel):
    results: list[_SearxngResult]
    unresponsive_engines: list[tuple[str, str]] = []


async def ask_tavily(web: Web, settings: Settings, brief: Brief) -> Findings:
    depth = DEPTHS[brief.request.budget]
    query = {
        "query": brief.topic.words[:_LONGEST_QUERY],
        "topic": "news",
        "search_depth": "advanced" if brief.request.budget == "high" else "basic",
        "max_results": depth.outside,
        "include_raw_content": "text",
        "start_date": str(brief.as_of - timedelta(depth.days)),
        "end_date": str(brief.as_of),
    }
    key = settings.tavily_key
    headers = (
        {"Authorization": f"Bearer {key.get_secret_value()}"}
        if key
        else {"X-Tavily-Access-Mode": "keyless"}
    )
    url = f"{settings.tavily_url.rstrip('/')}/search"
    reply = await web.ask(TAVILY, url, json=query, headers=headers)
    # Its own words are not passed on: they might repeat the key.
    if not key and reply.status in (401, 429, 432, 433):
        raise Refusal("Tavily takes no more keyless searches for now. Set FIELDNOTE_TAVILY_KEY.")
    if reply.status == 401:
        raise Refusal("Tavily refused the key in FIELDNOTE_TAVILY_KEY.")
    if reply.status in (432, 433):
        raise Refusal("The Tavily plan's credits are spent.")
    leads = [
        Lead(
            url=result.url,
            origin=TAVILY,
            title=result.title or "",
            published_on=_day(result.published_date, settings.time_zone),
            # It may hold menus and other headlines, so the page itself is tried first.
            text="" if is_block_page(result.raw_content or "") else result.raw_content or "",
        )
        for result in _parse(reply, _TavilyReply, TAVILY).results
    ]
    return Findings(TAVILY, leads)


async def ask_searxng(web: Web, settings: Settings, brief: Brief) -> Findings:
    # To SearXNG, `!`, `:` and `<` before a word choose an engine, a language or a time limit.
    words = " ".join(word.lstrip("!:<") for word in brief.topic.words.split())
    query = {"q": words[:_LONGEST_QUERY], "format": "json", "categories": "news"}
    # Its ranges end today, so the one chosen must reach back past `as_of`.
    days = (settings.today() - brief.as_of).days + DEPTHS[brief.request.budget].days
    if ranges := [name for name, length in _SEARXNG_RANGES.items() if days <= length]:
        query["time_range"] = ranges[0]
    url = f"{(settings.searxng_url or '').rstrip('/').removesuffix('/search')}/search"
    reply = await web.ask(SEARXNG, url, params=query)
    if reply.status == 403:
        raise Refusal("SearXNG refused JSON. Add `json` to `search.formats` in its settings.")
    found = _parse(reply, _SearxngReply, SEARXNG)
    leads = [
        Lead(result.url, SEARXNG, result.title or "", _day(result.published, settings.time_zone))
        for result in found.results
        if result.url
    ]
    silent = storable(", ".join(engine for engine, _ in found.unresponsive_engines))[:200]
    return Findings(SEARXNG, leads, f"These engines did not answer: {silent}." if silent else None)


def _parse(reply: Reply, shape: type[_ShapeT], provider: str) -> _ShapeT:
    reply.require_success(provider)
    try:
        return shape.model_validate_json(reply.body)
    except ValidationError:
        raise Refusal(f"{provider} sent something other than search results.") from None


def _day(text: str | None, zone: tzinfo) -> date | None:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError):
            return local_day(parse(text or ""), zone)
    return None
