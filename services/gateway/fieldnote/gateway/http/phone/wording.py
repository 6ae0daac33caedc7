"""Text in every language, and routes that spare a slow connection."""

from collections.abc import Callable
from typing import get_args

from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.phrases import Speaker


class Translated(BaseModel):
    en: str
    hi: str
    te: str


def translated(known: Catalogue, say: Callable[[Speaker], str]) -> Translated:
    return Translated(**{code: say(Speaker(code, known)) for code in get_args(Language)})


class Compressed(APIRoute):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await GZipMiddleware(super().handle, compresslevel=6)(scope, receive, send)
