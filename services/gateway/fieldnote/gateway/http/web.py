"""Serves the built web app, under a policy that lets it load only a base map from elsewhere."""

from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from fieldnote.common.runtime.settings import Settings

BUILT = Path(__file__).parents[1] / "app"


def content_policy(settings: Settings) -> str:
    # MapLibre gets a tile with `fetch`, or else as an image.
    tiles = settings.base_map()
    base_map = " {}://{}".format(*urlsplit(tiles)[:2]) if tiles else ""
    return "; ".join(
        (
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            f"connect-src 'self'{base_map}",
            f"img-src 'self' data: blob:{base_map}",
            "media-src 'self' blob:",
            "worker-src 'self'",
            "manifest-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
        )
    )


class _Files(StaticFiles):
    def __init__(self, settings: Settings) -> None:
        super().__init__(directory=BUILT, html=True)
        self._headers = {
            "Content-Security-Policy": content_policy(settings),
            "Referrer-Policy": "strict-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # An asset's name holds a hash of its content.
        caching = "max-age=31536000, immutable" if path.startswith("assets") else "no-cache"
        response.headers.update(self._headers | {"Cache-Control": caching})
        return response


def serve_web_app(app: FastAPI, settings: Settings) -> None:
    """Path by path: a mount at the root would turn each 405 of the API into a 404."""
    files = GZipMiddleware(_Files(settings), compresslevel=6)
    names = [path.name for path in BUILT.iterdir() if path.is_file()]
    for name in ("", "assets/{name}", *names):
        app.router.routes.append(Route(f"/{name}", files, methods=["GET"]))
