"""Scenes whose files are still in a scratch folder, so that a useless one leaves nothing behind."""

from pathlib import Path
from uuid import uuid4

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.identity import content_id


def new_file(store: ObjectStore, scratch: Path) -> tuple[Path, str]:
    """Its path, and the key by which the store finds it meanwhile."""
    path = scratch / uuid4().hex
    return path, store.scratch_key(path)


def keep(draft: Scene, store: ObjectStore) -> Scene:
    """With permanent files, and the id that follows from them."""
    files = {each.file for each in (*draft.bands, draft.cloud_band) if each}
    kept = {file: {"file": store.keep(store.path(file))} for file in files}
    bands = tuple(band.model_copy(update=kept[band.file]) for band in draft.bands)
    mask = draft.cloud_band and draft.cloud_band.model_copy(update=kept[draft.cloud_band.file])
    scene_id = content_id(draft.acquired, draft.name, bands, mask)
    return draft.model_copy(update={"id": scene_id, "bands": bands, "cloud_band": mask})
