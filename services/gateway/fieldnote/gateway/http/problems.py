"""Every error leaves as an RFC 9457 problem whose `detail` names the cause."""

import errno
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy import exc
from starlette.exceptions import HTTPException

from fieldnote.common.contracts.refusals import Refusal, RefusalKind

_STATUS: dict[RefusalKind, int] = {
    "invalid": 422,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "unavailable": 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}
_FAULTS_SHOWN = 5


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem(status: int, detail: str) -> JSONResponse:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(body.model_dump(), status, _HEADERS.get(status), "application/problem+json")


async def as_problem(request: Request, error: Exception) -> JSONResponse:
    match error:
        case Refusal():
            return problem(_STATUS[error.kind], error.detail)
        case RequestValidationError():
            faults = (
                f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg']}."
                if fault["type"] != "json_invalid"
                else f"The body is not JSON: {fault['ctx']['error']}."
                for fault in error.errors()[:_FAULTS_SHOWN]
            )
            return problem(422, " ".join(faults))
        case HTTPException():
            response = problem(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case OSError(errno=errno.ENOSPC):
            return problem(507, "The server's disk is full.")
        case ConnectionError() | exc.TimeoutError() | exc.DBAPIError(connection_invalidated=True):
            return problem(503, "The database is not answering. Try again shortly.")
    return problem(500, "The gateway failed. Its log has more.")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, as_problem)
