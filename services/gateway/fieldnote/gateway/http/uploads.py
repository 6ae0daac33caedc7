"""Uploaded files go to disk as they arrive, and are staged for the service that reads them."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, nullcontext
from typing import IO, Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartParser

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.gateway.http.bodies import Body

BodyT = TypeVar("BodyT", bound=Body)
NamedFile = tuple[str, IO[bytes]]
_MAX_FILES = 500
_MAX_NAME_CHARACTERS = 1000
_MAX_FIELD_BYTES = 2**16
_QUICK_TO_COPY_BYTES = 2**24
_copying = asyncio.Semaphore(4)
"""Large uploads would else take every thread of the process."""
# By default it keeps 1 MiB of each file in memory.
MultiPartParser.spool_max_size = 2**14


def is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/")


@asynccontextmanager
async def read_form(
    request: Request, model: type[BodyT]
) -> AsyncIterator[tuple[BodyT, list[NamedFile]]]:
    """The form's fields and its `file` parts. A browser sends an empty field for a blank one."""
    async with request.form(
        max_files=_MAX_FILES, max_fields=20, max_part_size=_MAX_FIELD_BYTES
    ) as form:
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
    store: ObjectStore, files: Sequence[NamedFile]
) -> AsyncIterator[tuple[Upload, ...]]:
    """Whatever the owner did not keep is gone afterwards."""
    stack = ExitStack()
    is_large = sum(_size(content) for _, content in files) > _QUICK_TO_COPY_BYTES
    try:
        async with _copying if is_large else nullcontext():
            uploads = await asyncio.to_thread(stack.enter_context, store.shared(files))
        yield uploads
    finally:
        await asyncio.to_thread(stack.close)


def _size(content: IO[bytes]) -> int:
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    return size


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
