"""A stand-in for Nominatim on loopback, which follows its documented contract and policy."""

import json
import time
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import shapely

from tests.integration.loopback import LoopbackServer

LICENCE = "Data © OpenStreetMap contributors, ODbL 1.0. https://osm.org/copyright"


class Asked(NamedTuple):
    query: dict
    agent: str
    at: float


def place(display_name, geometry, kind="village"):
    """One result in the `jsonv2` format, whose numbers are strings."""
    shape = shapely.geometry.shape(geometry)
    west, south, east, north = shape.bounds
    return {
        "licence": LICENCE,
        "lat": str(shape.centroid.y),
        "lon": str(shape.centroid.x),
        "category": "place",
        "type": kind,
        "addresstype": kind,
        "name": display_name.split(",")[0],
        "display_name": display_name,
        "boundingbox": [str(side) for side in (south, north, west, east)],
        "geojson": shapely.geometry.mapping(shape),
    }


class GeocoderStandIn(LoopbackServer):
    """Give a stack its `url` as FIELDNOTE_GEOCODER_URL, and add to its `places`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.places = []
        self.asked = []
        self.status = 200

    def answer(self, path, query, agent):
        self.asked.append(Asked(query, agent, time.monotonic()))
        if path != "/search" or query.get("format") != "jsonv2":
            return 400, {"error": {"code": 400, "message": "Not a search in jsonv2."}}
        if not agent or agent.startswith("python"):
            return 403, {"error": {"code": 403, "message": "Name your application."}}
        if self.status != 200:
            return self.status, {"error": {"code": self.status, "message": "Try again later."}}
        words = query["q"].casefold().replace(",", " ").split()
        withheld = () if query.get("polygon_geojson") == "1" else ("geojson",)
        return 200, [
            {field: value for field, value in each.items() if field not in withheld}
            for each in self.places
            if all(word in each["display_name"].casefold() for word in words)
        ][: int(query.get("limit", 10))]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        agent = self.headers.get("User-Agent", "")
        status, reply = self.server.answer(url.path, dict(parse_qsl(url.query)), agent)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass
