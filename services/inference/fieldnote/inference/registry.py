"""Every model that can be run: shipped, installed as a package, or added by a user."""

import asyncio
import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.models import MANIFEST, ModelCard
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.inference import csmask, tables
from fieldnote.inference.manifest import SHIPPED, Manifest, read_manifest
from fieldnote.inference.model import Model
from fieldnote.inference.scene import MOST_SHRINKING

MOST_OPEN = 8
"""The least recently used is closed first, once the jobs that hold it have ended."""

Origin = Literal["shipped", "added", "installed"]


class Local(NamedTuple):
    card: ModelCard
    folder: Path
    manifest: Manifest | None = None
    """For a folder that holds none."""


class Registry:
    def __init__(self, platform: Platform) -> None:
        self._database, self._store = platform.database, platform.store
        self._load = lru_cache(MOST_OPEN)(self._load_anew)
        self._loading = asyncio.Lock()

    async def cards(self) -> tuple[ModelCard, ...]:
        """Users' own come first, the last added before the others. No model is opened."""
        async with self._database.connect() as db:
            added = await views.load_added_models(db)
        local = await asyncio.to_thread(_local_models)
        return (*added, *(each.card for each in local.values()))

    async def open(self, card: ModelCard) -> Model:
        """The very model of the card, even if it has since been removed or replaced."""
        async with self._database.connect() as db:
            files = await db.scalar(select(tables.models.c.files).filter_by(digest=card.digest))
        if not files and card.digest not in await asyncio.to_thread(_local_models):
            raise Refusal(f"This worker does not have the version of {card.name} that was chosen.")
        async with self._loading:
            return await asyncio.to_thread(self._load, card.digest, *(files or {}).items())

    def _load_anew(self, digest: str, *files: tuple[str, str]) -> Model:
        if local := _local_models().get(digest):
            return Model(local.folder, local.manifest)
        with assembled(dict(files), self._store) as folder:
            return Model(folder)


@contextmanager
def assembled(files: Mapping[str, str], store: ObjectStore) -> Iterator[Path]:
    """A folder of nothing but these objects, each under its name."""
    with store.scratch() as folder:
        for name, key in files.items():
            (folder / name).hardlink_to(store.path(key))
        yield folder


def card_of(folder: Path, origin: Origin, manifest: Manifest | None = None) -> ModelCard:
    manifest = manifest or read_manifest(folder)
    digest = hashlib.sha256(manifest.model_dump_json().encode())
    for name in manifest.files:
        with (folder / name).open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    synonyms = {word: name for name, words in manifest.synonyms.items() for word in words}
    return ModelCard(
        **dict(manifest) | {"synonyms": synonyms},
        digest=digest.hexdigest(),
        origin=origin,
        finest_m=manifest.resolution_m[0] / MOST_SHRINKING,
        works_at_m=manifest.resolution_m[1],
    )


@cache
def _local_models() -> dict[str, Local]:
    """By digest, those that do not change while the process runs."""
    return {local.card.digest: local for local in _find_local()}


def _find_local() -> Iterator[Local]:
    for file in sorted(SHIPPED.glob(f"*/{MANIFEST}")):
        yield Local(card_of(file.parent, "shipped"), file.parent)
    for folder, manifest in csmask.installed():
        yield Local(card_of(folder, "installed", manifest), folder, manifest)
