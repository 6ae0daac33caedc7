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
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.imagery.captions import title
from fieldnote.imagery.exports.formats import write_csv, write_geojson, write_geopackage
from fieldnote.imagery.exports.kml import write_kml
from fieldnote.imagery.exports.rows import features_of, features_of_sides, sheet_of
from fieldnote.imagery.grades import patch_kinds
from fieldnote.imagery.picture import draw_picture
from fieldnote.imagery.trends.chart import draw_chart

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
    sides: Sequence[Evidence] = (),
) -> str:
    """The product's object key. `sides` are those of a comparison."""
    match product:
        case "raster.tif":
            return cloud_optimised(evidence, store)
        case "picture.png":
            classes = cloud_optimised(evidence, store)
            return _once(
                evidence,
                product,
                store,
                lambda path: draw_picture(evidence, classes, scenes, region, store).save(path),
            )
        case "chart.svg":
            return _once(evidence, product, store, lambda path: _chart(path, evidence, region))
        case _:
            return _once(
                evidence, product, store, lambda path: _export(path, evidence, sides, region, store)
            )


def cloud_optimised(evidence: Evidence, store: ObjectStore) -> str:
    """The key of the evidence's classes as a COG."""

    def write(path: Path) -> None:
        options = {"compress": "deflate", "level": 1, "resampling": "nearest"}
        # Compressing the temporary overviews would triple the time.
        with rasterio.Env(COG_TMP_COMPRESSION="NONE"):
            rasterio.shutil.copy(store.path(evidence.raster), path, driver="COG", **options)

    return _once(evidence, "raster.tif", store, write)


def _chart(path: Path, evidence: Evidence, region: Region | None) -> None:
    if evidence.trend is None:
        raise Refusal("Only a trend has a chart.", "not_found")
    measured = evidence.inputs.measurement
    index = analysis_of(measured.analysis, measured.target).index
    path.write_text(draw_chart(evidence.trend, title(measured, region), index), encoding="utf-8")


def _export(
    path: Path,
    evidence: Evidence,
    sides: Sequence[Evidence],
    region: Region | None,
    store: ObjectStore,
) -> None:
    sheet = sheet_of(evidence, store)
    if sheet and path.suffix == ".csv":
        write_csv(path, sheet.fields, sheet.rows)
        return
    if sides and evidence.comparison and not evidence.measures.get("both_seen_ha"):
        # Its own map is an overview, too coarse to outline.
        drawn, names = sides, [side.name for side in evidence.comparison.standings]
        features = features_of_sides(names, sides, store)
    else:
        drawn, features = [evidence], features_of(evidence, region, store)
    if evidence.kind != "zonal":
        _check_outline_count(drawn)
    match path.suffix:
        case ".geojson":
            write_geojson(path, features)
        case ".gpkg":
            write_geopackage(path, features, sheet, evidence.method)
        case ".kml":
            name = title(evidence.inputs.measurement, region)
            write_kml(path, features, patch_kinds(drawn[0].legend), name)
        case ".csv":
            write_csv(path, features.fields, (row for _, rows in features.batches for row in rows))


def _check_outline_count(results: Sequence[Evidence]) -> None:
    count = sum(
        kind.patches or result.measures.get(f"{kind.name}_patches", 0)
        for result in results
        for kind in patch_kinds(result.legend)
    )
    if count > MAX_OUTLINES:
        raise Refusal(
            f"This result has {count:,.0f} patches, and outlines are limited to {MAX_OUTLINES:,}. "
            "Set min_patch_ha, choose a smaller region, or take the raster.",
            "too_large",
        )


def _once(
    evidence: Evidence, product: Product, store: ObjectStore, write: Callable[[Path], None]
) -> str:
    return made_once(f"{evidence.id}/{product}", store, write)


def made_once(name: str, store: ObjectStore, write: Callable[[Path], None]) -> str:
    """The key of a derived file, which is written if it is missing."""
    with _registry_lock:
        lock = _in_the_making.setdefault(name, threading.Lock())
    with lock:
        if store.has(key := f"derived/{name}"):
            return key
        with store.scratch() as scratch:
            write(path := scratch / Path(name).name)
            return store.keep_derived(path, name)
