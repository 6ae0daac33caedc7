"""A georeference that lies beside an image. It is parsed here, as GDAL would follow its links."""

from collections.abc import Sequence
from dataclasses import dataclass

from affine import Affine, loadsw

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.grouping import WORLD_FILES
from fieldnote.imagery.intake.products import first
from fieldnote.imagery.intake.uploads import File

_MAX_BYTES = 2**20


@dataclass(frozen=True)
class Georeference:
    crs: str | None
    transform: Affine | None


def georeference_beside(image: File, files: Sequence[File]) -> Georeference:
    """From its `.aux.xml`, or else from its world file and `.prj`."""
    by_name = {str(file.name).lower(): file for file in files}
    stem = str(image.name.with_suffix("")).lower()
    aux = by_name.get(f"{stem}{image.suffix}.aux.xml")
    world = first(by_name.get(stem + suffix) for suffix in WORLD_FILES)
    prj = by_name.get(f"{stem}.prj")

    document = aux.xml(_MAX_BYTES) if aux else None
    crs, numbers = (
        None if document is None else document.findtext(tag) for tag in ("SRS", "GeoTransform")
    )
    transform: Affine | None
    try:
        if numbers:
            transform = Affine.from_gdal(*map(float, numbers.split(",")))
        else:
            transform = loadsw(world.text(_MAX_BYTES)) if world else None
    except (TypeError, ValueError) as error:
        raise Refusal(f"The grid in {aux if numbers else world} must be six numbers.") from error
    return Georeference(crs or (prj.text(_MAX_BYTES) if prj else None), transform)
