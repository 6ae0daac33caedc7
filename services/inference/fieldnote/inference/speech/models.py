"""Where speech models are kept, and how they are opened."""

from pathlib import Path

from huggingface_hub import constants

from fieldnote.common.runtime.cores import CORES
from fieldnote.common.runtime.settings import Settings
from fieldnote.inference.model import CPU, onnxruntime  # type: ignore[attr-defined]


def models_folder(settings: Settings) -> Path:
    return (settings.models or Path(constants.HF_HUB_CACHE)) / "speech"


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = CORES
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=[CPU])
