"""Stand-ins on loopback for web sites, Tavily and SearXNG, which follow their contracts."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from email.message import Message
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from tests.integration.loopback import LoopbackServer


@dataclass
class Request:
    path: str
    query: dict
    headers: Message
    body: bytes


@dataclass
class Response:
    body: str | bytes | Iterable[bytes] = ""
    status: int = 200
    kind: str = "text/html"
    headers: dict = field(default_factory=dict)


@dataclass
class Article:
    url: str
    title: str
    text: str
    day: date | None = None

    def page(self):
        dated = f'<meta property="article:published_time" content="{self.day}T09:00:00Z">'
        return (
            f"<!doctype html><html><head><title>{escape(self.title)}</title>"
            f"{dated if self.day else ''}</head><body><nav><a href='/'>Home</a></nav>"
            f"<article><p>{escape(self.text)}</p></article><footer>© 2019</footer></body></html>"
        )

    def moment(self):
        return self.day and datetime.combine(self.day, time(9), UTC)

    def stamp(self):
        return self.day and format_datetime(self.moment(), usegmt=True)


def as_json(value, status=200):
    return Response(json.dumps(value), status, "application/json")


def redirect(location):
    return Response(status=302, headers={"Location": location})


def rss(title, articles):
    """Each entry has the first sentence as its summary."""
    items = "".join(
        f"<item><title>{escape(each.title)}</title><link>{escape(each.url)}</link>"
        f"<description>{escape(each.text.partition('. ')[0])}.</description>"
        f"<pubDate>{each.stamp() or ''}</pubDate></item>"
        for each in articles
    )
    return f'<rss version="2.0"><channel><title>{escape(title)}</title>{items}</channel></rss>'


class Site(LoopbackServer):
    """`routes` has a response, or a function of the request, for each path. `asked` logs them."""

    request_queue_size = 64

    def __init__(self, host="127.0.0.1", port=0):
        super().__init__((host, port), _Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.routes = {}
        self.asked = []

    def paths(self):
        return [request.path for request in self.asked]

    def serve(self, path, response):
        self.routes[path] = response
        return self.url + path

    def publish(self, title, text, day=None):
        article = Article(f"{self.url}/story-{len(self.routes)}", title, text, day)
        self.serve(urlsplit(article.url).path, Response(article.page()))
        return article

    def serve_feed(self, path, title, articles):
        """It follows later changes to the list, and answers 304 until there is one."""

        def answer(request):
            body = rss(title, articles)
            tag = f'"{hashlib.sha256(body.encode()).hexdigest()}"'
            if request.headers["If-None-Match"] == tag:
                return Response(status=304)
            return Response(body, kind="application/rss+xml", headers={"ETag": tag})

        return self.serve(path, answer)


class _Search(Site):
    """It finds the `articles` whose title has the query's first word, or else gives `failure`."""

    def __init__(self):
        super().__init__()
        self.articles = []
        self.failure = None
        self.serve("/search", lambda request: self.failure or self.search(request))

    def matching(self, query):
        return [each for each in self.articles if query.split()[0].lower() in each.title.lower()]


class TavilyStandIn(_Search):
    """Give a stack its `url` as FIELDNOTE_TAVILY_URL."""

    key = "tvly-stand-in"

    def search(self, request):
        keyless = request.headers["X-Tavily-Access-Mode"] == "keyless"
        if request.headers["Authorization"] != (None if keyless else f"Bearer {self.key}"):
            return as_json({"detail": {"error": "Unauthorized: missing or invalid API key."}}, 401)
        asked = json.loads(request.body)
        if len(asked["query"]) >= 400 or not 0 <= asked.get("max_results", 5) <= 20:
            return as_json({"detail": {"error": "Bad request."}}, 400)
        first, last = asked.get("start_date", ""), asked.get("end_date", "9")
        results = [
            {"title": each.title, "url": each.url, "content": "A summary.", "score": 0.8}
            | {"raw_content": each.text if asked.get("include_raw_content") else None}
            | ({"published_date": each.stamp()} if each.day else {})
            for each in self.matching(asked["query"])
            if not each.day or first <= str(each.day) <= last
        ]
        return as_json({"results": results[: asked.get("max_results", 5)], "response_time": 0.1})


class SearxngStandIn(_Search):
    """Give a stack its `url` as FIELDNOTE_SEARXNG_URL."""

    unresponsive = ()

    def search(self, request):
        if request.query.get("format") != "json":
            return Response("<html><body>Results</body></html>")
        results = [
            {"url": each.url, "title": each.title, "content": "A snippet ...", "engine": "one"}
            | {"publishedDate": each.day and each.moment().isoformat()}
            for each in self.matching(request.query["q"])
        ]
        return as_json({"results": results, "unresponsive_engines": self.unresponsive})


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(address.path, dict(parse_qsl(address.query)), self.headers, body)
        self.server.asked.append(request)
        route = self.server.routes.get(address.path, Response("Not found", 404))
        response = route(request) if callable(route) else route
        self.send_response(response.status)
        for name, value in ({"Content-Type": response.kind} | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        content = response.body.encode() if isinstance(response.body, str) else response.body
        for piece in [content] if isinstance(content, bytes) else content:
            self.wfile.write(piece)

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass
