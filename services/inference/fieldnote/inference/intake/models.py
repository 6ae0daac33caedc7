"""From uploads or a model hub to a model that is known to run, kept in the object store."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.models import MANIFEST, MAX_MODEL_BYTES, AddModel, ModelAdded
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary import cloud_models
from fieldnote.inference.intake.hub import Hub
from fieldnote.inference.intake.trial import try_out
from fieldnote.inference.manifest import Manifest, read_manifest
from fieldnote.inference.registry import card_of

MAX_MANIFEST_BYTES = 2**16


class _Uploads:
    def __init__(self, files: Sequence[Upload], store: ObjectStore) -> None:
        # A browser that sends a folder puts it before each name.
        self._paths = {PureWindowsPath(file.name).name: store.path(file.key) for file in files}
        if len(self._paths) < len(files):
            raise Refusal("file: two have the same name. Send one model at a time.")

    def size(self, name: str) -> int | None:
        return self._paths[name].stat().st_size if name in self._paths else None

    def fetch(self, name: str) -> Path:
        return self._paths[name]


def read_model(command: AddModel, store: ObjectStore, settings: Settings) -> ModelAdded:
    """Nothing is kept of a model that is refused."""
    with store.scratch() as downloads, store.scratch() as folder:
        hub = Hub(command.hub, settings, downloads) if command.hub else None
        manifest = _gather(hub or _Uploads(command.files, store), folder)
        try_out(folder, manifest)
        card = card_of(folder, "added").model_copy(update={"hub": hub and hub.folder})
        files = {name: store.keep(folder / name) for name in (MANIFEST, *manifest.files)}
    return ModelAdded(card=card, files=files)


def _gather(source: Hub | _Uploads, folder: Path) -> Manifest:
    """The manifest and the files that it names, and no others."""
    size = source.size(MANIFEST)
    if size is None:
        raise Refusal(f"There is no {MANIFEST} among the model's files. Write one beside them.")
    if size > MAX_MANIFEST_BYTES:
        raise Refusal(f"A {MANIFEST} may have {MAX_MANIFEST_BYTES:,} bytes.", "too_large")
    (folder / MANIFEST).hardlink_to(source.fetch(MANIFEST))
    manifest = read_manifest(folder)
    if manifest.name.casefold().startswith(cloud_models.PACKAGE):
        raise Refusal(f"name: `{cloud_models.PACKAGE}` is taken by the cloud mask. Choose another.")

    for name, field in manifest.files.items():
        if (more := source.size(name)) is None:
            raise Refusal(f"{field}: there is no {name} beside the {MANIFEST}. Name the file here.")
        if (size := size + more) > MAX_MODEL_BYTES:
            raise Refusal(f"A model's files may have {MAX_MODEL_BYTES:,} bytes.", "too_large")
    for name in manifest.files:
        (folder / name).hardlink_to(source.fetch(name))
    return manifest
