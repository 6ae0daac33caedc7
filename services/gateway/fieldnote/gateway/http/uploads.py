"""Uploaded files go to disk as they arrive, and are staged for the service that reads them."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager
from typing import IO, Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.datastructures import UploadFile

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.gateway.http.bodies import Body

BodyT = TypeVar("BodyT", bound=Body)
NamedFile = tuple[str, IO[bytes]]
_MAX_FILES = 500
_MAX_NAME_CHARACTERS = 1000


def is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/")


@asynccontextmanager
async def read_form(
    request: Request, model: type[BodyT]
) -> AsyncIterator[tuple[BodyT, list[NamedFile]]]:
    """The form's fields and its `file` parts. A browser sends an empty field for a blank one."""
    async with request.form(max_files=_MAX_FILES, max_fields=20) as form:
        parts = [part for part in form.getlist("file") if isinstance(part, UploadFile)]
        if not parts:
            raise Refusal("file: send one or more files as multipart/form-data parts named `file`.")
        names = [part.filename or "" for part in parts]
        if any("\0" in name or len(name) > _MAX_NAME_CHARACTERS for name in names):
            raise Refusal(f"file: a name has a NUL or over {_MAX_NAME_CHARACTERS} characters.")
        fields = {name: value for name, value in form.items() if name != "file" and value != ""}
        yield (
            validated(model, fields),
            [(name, p.file) for name, p in zip(names, parts, strict=True)],
        )


def validated(model: type[BodyT], content: dict[str, Any] | bytes) -> BodyT:
    try:
        if isinstance(content, bytes):
            return model.model_validate_json(content)
        return model.model_validate(content)
    except ValidationError as error:
        faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from error


@asynccontextmanager
async def staged(
    store: ObjectStore, files: Iterable[NamedFile]
) -> AsyncIterator[tuple[Upload, ...]]:
    """Whatever the owner did not keep is gone afterwards."""
    stack = ExitStack()

    def stage() -> tuple[Upload, ...]:
        scratch = stack.enter_context(store.scratch())
        return tuple(store.stage(name, content, scratch) for name, content in files)

    try:
        yield await asyncio.to_thread(stage)
    finally:
        await asyncio.to_thread(stack.close)


def contents(uploads: Sequence[Upload]) -> list[tuple[str, str]]:
    """What makes two uploads the same request."""
    return [(upload.name, upload.sha256) for upload in uploads]


def form_schema(model: type[Body]) -> dict[str, Any]:
    """For the OpenAPI document, of a form that `read_form` reads."""
    schema = model.model_json_schema()
    schema["properties"]["file"] = {
        "type": "array",
        "items": {"type": "string", "format": "binary"},
    }
    return {"multipart/form-data": {"schema": schema | {"required": ["file"]}}}
