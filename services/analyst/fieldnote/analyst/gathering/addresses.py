"""Web addresses, and their one spelling."""

import re

from yarl import URL

from fieldnote.analyst.gathering.lists import LISTS
from fieldnote.common.contracts.refusals import Refusal

_MAX_URL_CHARACTERS = 2000
_TRACKER = re.compile("|".join(LISTS["tracking_parameters"]), re.IGNORECASE)
_HOST = re.compile(r"[\w.:-]+", re.ASCII)
_NO_SCHEME = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


def web_url(text: str) -> URL:
    """An address that could be fetched, or a refusal."""
    if len(text) > _MAX_URL_CHARACTERS:
        raise Refusal(f"A web address has at most {_MAX_URL_CHARACTERS:,} characters.")
    try:
        url = URL(text)
        usable = (
            url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host or "") and url.port
        )
    except ValueError:
        usable = False
    if not usable:
        raise Refusal("Only http:// and https:// addresses with a host are taken.")
    if url.user or url.password:
        raise Refusal("A web address cannot hold a user name or password.")
    return url


def page_url(text: str) -> URL:
    """As typed or linked, less its fragment and tracking parameters: one page has one address."""
    text = text.strip()
    url = web_url(f"https://{text}" if _NO_SCHEME.match(text) else text)
    query = "&".join(
        parameter
        for parameter in url.raw_query_string.split("&")
        if parameter and not _TRACKER.fullmatch(parameter.partition("=")[0])
    )
    return URL(f"{url.origin()}{url.raw_path}{'?' if query else ''}{query}", encoded=True)


def site(url: URL) -> str:
    return (url.host or "").removeprefix("www.")
