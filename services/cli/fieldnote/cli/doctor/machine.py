"""This machine: its disks, its GPU and the programs that Fieldnote calls."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from fieldnote.cli.doctor.findings import Check, Finding

_LEAST_FREE_BYTES, _ROOMY_BYTES = 2**28, 2**31
_PATIENCE_S = 120
_SCRIPTS = {"hin": "Hindi", "tel": "Telugu"}
# The GPU build lists CUDA on any machine, so only a session shows whether it works.
_TRY_GPU = """
import onnxruntime, onnxruntime.datasets
onnxruntime.preload_dlls()
graph = onnxruntime.datasets.get_example("sigmoid.onnx")
session = onnxruntime.InferenceSession(graph, providers=["CUDAExecutionProvider"])
print("has", *onnxruntime.get_available_providers())
print("uses", session.get_providers()[0])
"""


def nearest(folder: Path) -> Path:
    """The folder, or else the one in which it would be made."""
    return next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))  # noqa: PTH110


def disks(*folders: Path) -> Iterator[Finding]:
    check = Check("disk")
    for folder in {nearest(each).stat().st_dev: each for each in reversed(folders)}.values():
        free = shutil.disk_usage(nearest(folder)).free
        detail = f"{free / 2**30:,.2f} GiB are free for {folder}."
        fix = "Free some space, or enlarge the disk. A full one stops uploads, then every write."
        if free < _LEAST_FREE_BYTES:
            yield check.problem(detail, fix)
        else:
            yield check.warning(detail, fix) if free < _ROOMY_BYTES else check.ok(detail)


def gpu() -> Finding:
    check = Check("gpu")
    cards = [line for line in _printed("nvidia-smi", "-L").splitlines() if line.startswith("GPU")]
    if not cards:
        return check.ok("None is listed, so models run on the CPU.")
    card, tried = cards[0].partition(" (UUID")[0], _printed(sys.executable, "-P", "-c", _TRY_GPU)
    if "uses CUDA" in tried:
        return check.ok(f"Models run on {card}.")
    if "CUDA" in tried:
        fix = "Update the NVIDIA driver, and see that CUDA_VISIBLE_DEVICES does not hide the card."
    else:
        fix = "Install Fieldnote's `gpu` extra in place of `cpu`, or run the GPU image."
    return check.warning(f"{card} is present but unused: models run on the CPU.", fix)


def voice() -> Finding:
    check = Check("espeak-ng")
    if _printed("espeak-ng", "--version"):
        return check.ok("It is installed.")
    detail = "It is missing, so a phone with no voice of its own is not spoken to."
    return check.warning(detail, "apt-get install espeak-ng")


def print_reader() -> Finding:
    check = Check("tesseract")
    installed = _printed("tesseract", "--list-langs").split()
    if not (missing := [code for code in _SCRIPTS if code not in installed]):
        return check.ok("It reads Hindi and Telugu.")
    return check.warning(
        f"Bills in {' and '.join(_SCRIPTS[code] for code in missing)} cannot be read.",
        "apt-get install " + " ".join(f"tesseract-ocr-{code}" for code in missing),
    )


def _printed(*arguments: str) -> str:
    """Nothing, if the program is missing or fails."""
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    try:
        return subprocess.check_output(
            arguments, env=environment, stderr=subprocess.DEVNULL, text=True, timeout=_PATIENCE_S
        )
    except (OSError, subprocess.SubprocessError):
        return ""
