"""Every error leaves as an RFC 9457 problem whose `detail` names the cause."""

import errno
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from fieldnote.common.contracts.refusals import Refusal, RefusalKind

_STATUS: dict[RefusalKind, int] = {
    "invalid": 422,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "unavailable": 503,
    "failed": 500,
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
            return _invalid(error)
        case HTTPException():
            response = problem(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case OSError(errno=errno.ENOSPC):
            return problem(507, "The server's disk is full.")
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
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, as_problem)
