"""A stand-in for a STAC API and its files on loopback: item search, paging and range requests."""

import json
import re
import time
from collections import Counter
from functools import cache, partial
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import shapely
from shapely.geometry import shape

from tests.integration.loopback import LoopbackServer
from tests.integration.tiles import FILES, Tile

__all__ = ["StacStandIn", "Tile"]


class StacStandIn(LoopbackServer):
    """Give a stack its `url` as FIELDNOTE_STAC_URL.

    `searches` holds each search's parameters, `asked` every path, and `sent` the bytes sent of each
    file. `faults` maps part of a path to the replies that it gets first: a status, a URL to be
    redirected to, or a body.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.origin = f"http://{host}:{self.server_port}"
        self.url = f"{self.origin}/v1"
        self.items, self.files, self.faults = [], {}, {}
        self.searches, self.asked, self.sent = [], [], Counter()
        self.page_size, self.takes_ranges = 10, True
        self.delay_s = 0

    @property
    def bytes_sent(self):
        return self.sent.total()

    def add(self, tile, day, ndvi=0.8, cloud=None, *, added=0, noise=0, bands=None, **described):
        """Returns the item, which may be edited. `bands` replaces some of its stored values."""
        described.setdefault("cloud_cover", 0 if cloud is None else 100 * float(np.mean(cloud)))
        item = tile.item(str(day), f"{self.origin}/files", **described)
        values = cache(lambda: tile.bands(ndvi, cloud, added, noise) | (bands or {}))
        for band in FILES:
            self.put(item["assets"][band]["href"], lambda band=band: tile.cog(values()[band]))
        self.items.append(item)
        return item

    def put(self, href, content):
        """`content` makes the file's bytes when they are first asked for."""
        self.files[urlsplit(href).path] = cache(content)

    def search(self, query):
        self.searches.append(query)
        found = sorted(filter(partial(_matches, query), self.items), key=_day, reverse=True)
        start = int(query.get("next", 0))
        end = start + min(int(query.get("limit", 10)), self.page_size)
        onward = {"rel": "next", "href": f"{self.url}/search", "method": "POST", "merge": False}
        links = [onward | {"body": query | {"next": end}}] if end < len(found) else []
        return {"type": "FeatureCollection", "features": found[start:end], "links": links}


def _day(item):
    return item["properties"]["datetime"] or item["properties"]["start_datetime"]


def _matches(query, item):
    first, last = query["datetime"].split("/")
    west, south, east, north = query["bbox"]
    spans = [(west, east)] if west <= east else [(west, 180), (-180, east)]
    area = shapely.union_all([shapely.box(left, south, right, north) for left, right in spans])
    return (
        item["collection"] in query["collections"]
        and first <= _day(item) <= last
        and shape(item["geometry"]).intersects(area)
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        query = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self._fails():
            self._send(200, json.dumps(self.server.search(query)).encode())

    def do_GET(self):
        url = urlsplit(self.path)
        if self._fails():
            return
        if url.path == "/v1/search":
            query = dict(parse_qsl(url.query))
            query["bbox"] = [float(side) for side in query["bbox"].split(",")]
            self._send(200, json.dumps(self.server.search(query)).encode())
        elif url.path in self.server.files:
            self._send_file(url.path)
        else:
            self._send(404)

    def do_HEAD(self):
        if not self._fails():
            size = len(self.server.files[urlsplit(self.path).path]())
            self._send(200, headers={"Content-Length": size})

    def _fails(self):
        self.server.asked.append(self.path)
        time.sleep(self.server.delay_s)
        due = (replies for part, replies in self.server.faults.items() if part in self.path)
        match next((replies.pop(0) for replies in due if replies), None):
            case int(status):
                self._send(status, headers={"Retry-After": "0"})
            case str(url):
                self._send(307, headers={"Location": url})
            case bytes(body):
                self._send(200, body)
            case None:
                return False
        return True

    def _send_file(self, path):
        content = self.server.files[path]()
        span = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if not (span and self.server.takes_ranges):
            self.server.sent[path] += len(content)
            self._send(200, content)
        elif part := content[int(span[1]) : int(span[2]) + 1]:
            self.server.sent[path] += len(part)
            sent = f"bytes {span[1]}-{int(span[1]) + len(part) - 1}/{len(content)}"
            self._send(206, part, {"Content-Range": sent})
        else:
            self._send(416)

    def _send(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
