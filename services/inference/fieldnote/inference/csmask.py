"""The cloud models of DLR's optional `ukis-csmask` package, whose code is never imported."""

import json
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from fieldnote.common.vocabulary import cloud_models
from fieldnote.inference.manifest import Manifest

_PIXEL_M = 30
"""What its authors advise, and a ninth of the work of 10 m."""


def installed() -> Iterator[tuple[Path, Manifest]]:
    """Each model's folder and manifest. Other major versions lay their files out otherwise."""
    package = next(iter(distributions(name=cloud_models.PACKAGE)), None)
    if package and package.version.startswith("1."):
        folder = Path(str(package.locate_file("ukis_csmask")))
        for graph in sorted(folder.glob("model_*.onnx")):
            yield folder, _manifest(graph)


def _manifest(graph: Path) -> Manifest:
    statistics = json.loads(graph.with_suffix(".json").read_bytes())["data"]["dataset_statistics"]
    bands, (mean, std) = statistics["band_names"], statistics["img"]
    return Manifest(
        name=cloud_models.model_name(graph.stem.rpartition("_")[2], len(bands)),
        classes=cloud_models.CLASSES,
        output="classes",
        activation="softmax",
        onnx=graph.name,
        bands=bands,
        scaling="reflectance",
        mean=mean,
        std=std,
        resolution_m=(_PIXEL_M, _PIXEL_M),
        coarsest_m=cloud_models.COARSEST_M,
    )
