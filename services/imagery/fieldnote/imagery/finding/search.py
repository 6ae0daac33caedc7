"""Searching a STAC API."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any
from urllib.parse import urljoin

from pystac import Link
from pystac_client import ItemSearch
from pystac_client.stac_api_io import StacApiIO

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Period
from fieldnote.common.runtime.settings import Settings
from fieldnote.imagery.finding.items import DAMAGE, Item, read_item
from fieldnote.imagery.finding.web import Declined, Web

MOST_PAGES = 200
_PAGE_ITEMS = 100
_MOST_ITEMS = 5000
_MOST_PAGE_BYTES = 32 * 2**20


class _GuardedIO(StacApiIO):
    """pystac-client's own would follow any redirect, and read a link that names a local file."""

    def __init__(self, web: Web, base: str) -> None:
        super().__init__(max_retries=None)
        self._web, self._base = web, base

    def request(
        self,
        href: str,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        parameters: dict[str, Any] | None = None,
    ) -> str:
        verb, place = ("POST", "json") if method == "POST" else ("GET", "params")
        url, sent = urljoin(self._base, href), {place: parameters or None, "headers": headers}
        body = self._web.ask(verb, url, _MOST_PAGE_BYTES, **sent).body
        if body is None:
            raise Refusal(f"a page of it is over {_MOST_PAGE_BYTES >> 20} MB")
        return body.decode()

    def read_text(self, source: Any, *args: Any, **options: Any) -> str:
        read = super().read_text if isinstance(source, Link) else self.request
        return read(source, *args, **options)


class Catalogue:
    """Only the core of item search is used, so any STAC API will do."""

    def __init__(self, settings: Settings, web: Web) -> None:
        self._url = f"{settings.stac_url.rstrip('/')}/search"
        self.collections = settings.stac_collections
        self._io = _GuardedIO(web, self._url)

    def items(self, bounds: Bounds, period: Period) -> list[Item]:
        """Each once. Servers differ over a box across 180°, so its halves are asked for apart."""
        west, south, east, north = bounds
        spans = [(west, east)] if west <= east else [(west, 180), (-180, east)]
        with _understood():
            features = [
                feature
                for left, right in spans
                for feature in self._features((left, south, right, north), period)
            ]
        read = filter(None, (read_item(feature, self._url) for feature in features))
        timely = (item for item in read if period.first <= item.day <= period.last)
        return list({(item.collection, item.id): item for item in timely}.values())

    def _features(self, box: Bounds, period: Period) -> list[Any]:
        """POST is what most clients send, but a STAC API need only take GET.

        A gateway in front of one may decline a POST with any status.
        """
        with suppress(Declined):
            return self._search("POST", box, period)
        return self._search("GET", box, period)

    def _search(self, method: str, box: Bounds, period: Period) -> list[Any]:
        search = ItemSearch(
            self._url,
            method=method,
            stac_io=self._io,
            collections=list(self.collections),
            bbox=box,
            datetime=f"{period.first}/{period.last}",
            limit=_PAGE_ITEMS,
            max_items=_MOST_ITEMS,
        )
        pages = islice(search.pages_as_dicts(), MOST_PAGES)
        return [feature for page in pages for feature in page["features"]]


@contextmanager
def _understood() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, RecursionError) as error:
        raise Refusal("its reply is not that of a STAC API") from error
