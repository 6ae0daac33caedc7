"""Every error leaves as an RFC 9457 problem whose `detail` names the cause."""

import errno
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from fieldnote.common.contracts.refusals import BUSY_PROBLEM, Refusal, RefusalKind
from fieldnote.gateway.http.bodies import TOO_DEEP
from fieldnote.gateway.http.shares import Busy

_STATUS: dict[RefusalKind, int] = {
    "invalid": 422,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "too_many": 429,
    "unavailable": 503,
    "failed": 500,
}
RETRY_SOON = {"Retry-After": "2"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: RETRY_SOON, 503: RETRY_SOON}
_FAULTS_SHOWN = 5


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem(status: int, detail: str, kind: str = "about:blank") -> JSONResponse:
    # It may quote a lone surrogate, which UTF-8 cannot hold.
    detail = detail.encode(errors="replace").decode()
    body = Problem(type=kind, title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(body.model_dump(), status, _HEADERS.get(status), "application/problem+json")


async def as_problem(request: Request, error: Exception) -> JSONResponse:
    match error:
        case Busy():
            response = problem(_STATUS[error.kind], error.detail, BUSY_PROBLEM)
            response.headers["Retry-After"] = str(error.wait_s)
            return response
        case Refusal():
            return problem(_STATUS[error.kind], error.detail)
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(__cause__=RecursionError()):
            return problem(422, f"The body is {TOO_DEEP}.")
        case HTTPException(__cause__=ValueError() as cause):
            return problem(422, f"The body is not JSON: {cause}.")
        case ClientDisconnect():
            return problem(400, "The request was cut short.")
        case HTTPException():
            response = problem(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case OSError(errno=errno.ENOSPC):
            return problem(503, "The server's disk is full.")
    return problem(500, "The gateway failed. Its log has more.")


def _invalid(error: RequestValidationError) -> JSONResponse:
    faults = error.errors()[:_FAULTS_SHOWN]
    if faults[0]["type"] == "json_invalid":
        return problem(422, f"The body is not JSON: {faults[0]['ctx']['error']}.")
    if isinstance(error.body, bytes):
        return problem(422, "Send the body as JSON, with `Content-Type: application/json`.")
    detail = " ".join(
        f"{'.'.join(map(str, f['loc'][1:] or f['loc']))}: {f['msg'].removeprefix('Value error, ')}."
        for f in faults
    )
    return problem(404 if faults[0]["loc"][0] == "path" else 422, detail)


def answer_with_problems(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, as_problem)
