"""Files that show a piece of evidence, made when first asked for."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

import rasterio.shutil

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, Product
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.outlines import write_outlines
from fieldnote.imagery.picture import draw_picture

MAX_OUTLINES = 1_000_000

# A map asks for a dozen tiles at once, and one of them should make the file that all need.
_in_the_making: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_registry_lock = threading.Lock()


def render(
    evidence: Evidence,
    product: Product,
    scenes: Sequence[Scene],
    region: Region | None,
    store: ObjectStore,
) -> str:
    """The product's object key."""
    match product:
        case "raster.tif":
            return cloud_optimised(evidence, store)
        case "features.geojson":
            _check_outline_count(evidence)
            return _once(
                evidence, product, store, lambda path: write_outlines(path, evidence, store)
            )
        case "picture.png":
            classes = cloud_optimised(evidence, store)
            return _once(
                evidence,
                product,
                store,
                lambda path: draw_picture(evidence, classes, scenes, region, store).save(path),
            )


def cloud_optimised(evidence: Evidence, store: ObjectStore) -> str:
    """The key of the evidence's classes as a COG."""

    def write(path: Path) -> None:
        options = {"compress": "deflate", "level": 1, "resampling": "nearest"}
        # Compressing the temporary overviews would triple the time.
        with rasterio.Env(COG_TMP_COMPRESSION="NONE"):
            rasterio.shutil.copy(store.path(evidence.raster), path, driver="COG", **options)

    return _once(evidence, "raster.tif", store, write)


def _check_outline_count(evidence: Evidence) -> None:
    count = sum(kind.patches for kind in evidence.legend)
    if count > MAX_OUTLINES:
        raise Refusal(
            f"This result has {count:,} patches, and outlines are limited to {MAX_OUTLINES:,}. "
            "Set min_patch_ha, choose a smaller region, or take the raster.",
            "too_large",
        )


def _once(
    evidence: Evidence, product: Product, store: ObjectStore, write: Callable[[Path], None]
) -> str:
    name = f"{evidence.id}/{product}"
    with _registry_lock:
        lock = _in_the_making.setdefault(name, threading.Lock())
    with lock:
        if store.has(key := f"derived/{name}"):
            return key
        with store.scratch() as scratch:
            write(scratch / product)
            return store.keep_derived(scratch / product, name)
