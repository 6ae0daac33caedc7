"""Fetches a Whisper checkpoint and converts it, once for each machine."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference.speech.graphs import VERSION, write_graphs

_SMALL_FILES = ("config.json", "generation_config.json", "tokenizer.json")
_WEIGHTS = "model.safetensors"


def converted(name: str, models: Path) -> Path:
    """The folder for `Whisper`, of a repository on the hub or of a folder with the same files."""
    own = Path(name) if Path(name).is_absolute() else None
    edition = f"{name} {VERSION} {own and (own / _WEIGHTS).stat().st_mtime}"
    readable = re.sub(r"\W+", "-", Path(name).name)
    folder = models / f"{readable}-{sha256(edition.encode()).hexdigest()[:12]}"
    models.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            download = folder.with_suffix(".download")
            _convert(own or _fetch(name, download), folder)
            shutil.rmtree(download, ignore_errors=True)
    return folder


def _fetch(repository: str, folder: Path) -> Path:
    for name in (*_SMALL_FILES, _WEIGHTS):
        hf_hub_download(repository, name, local_dir=folder)
    return folder


def _convert(checkpoint: Path, folder: Path) -> None:
    if json.loads((checkpoint / "config.json").read_text()).get("model_type") != "whisper":
        raise Refusal("FIELDNOTE_SPEECH_MODEL names a model that is no Whisper.")
    unfinished = folder.with_suffix(".unfinished")
    unfinished.mkdir(exist_ok=True)
    for name in _SMALL_FILES:
        shutil.copyfile(checkpoint / name, unfinished / name)
    write_graphs(checkpoint, unfinished)
    unfinished.rename(folder)
