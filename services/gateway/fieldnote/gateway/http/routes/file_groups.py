"""Sorts a heap of files into scenes and regions by their names, before any is uploaded."""

import asyncio
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from fieldnote.common.vocabulary.grouping import Kind, sort_files
from fieldnote.gateway.http.bodies import Body
from fieldnote.gateway.http.caller import Staff

router = APIRouter(tags=["scenes"])


class Heap(Body):
    names: list[Annotated[str, Field(min_length=1, max_length=1000)]] = Field(
        max_length=2000, description="Paths, with `/` between folders, which may hold the date."
    )


class FileGroup(BaseModel):
    kinds: tuple[Kind, ...] = Field(description="What it may be. A zip's name does not tell.")
    names: list[str] = Field(description="In the order in which to send them.")


class FileGroups(BaseModel):
    groups: list[FileGroup]
    unused: list[str] = Field(description="Files that are neither, less hidden ones.")


@router.post("/file-groups")
async def group_files(heap: Heap, _: Staff) -> FileGroups:
    """It changes nothing."""
    given = {PurePosixPath(name): name for name in heap.names}
    groups, unused = await asyncio.to_thread(sort_files, list(given))
    return FileGroups(
        groups=[FileGroup(kinds=kinds, names=[given[n] for n in names]) for kinds, names in groups],
        unused=[given[name] for name in unused],
    )
