"""Picking a product's imagery from among its previews, quality layers and sidecars."""

import re
from collections.abc import Sequence

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.rasters import SUFFIXES, Layer, driver_of, read_layers
from fieldnote.imagery.intake.uploads import File

MAX_RASTERS = 100

_SIDECARS = (".ovr", ".msk")
_EXTRAS = re.compile(
    r"(?<![a-z0-9])("
    r"tci|true_color|visual|pvi|preview|thumb(nail)?|browse|aot|wvp|msk|cldprb|snwprb|udm2?|qa60"
    r"|radsat|(sr|qa)_aerosol|aerosol_qa|cloud_qa|atmos_opacity|[sv][az]a|(solar|sensor)_\w+_band4"
    r"|bt_band\d+|st_(b\d+|atran|cdist|[dut]rad|emis|emsd|qa)|gm_b\d|b6_vcid"
    r")(?![a-z0-9])",
    re.IGNORECASE,
)


def image_layers(files: Sequence[File]) -> list[Layer]:
    """The layers of each image, in order. A true-colour picture counts only if it is alone."""
    images = [
        file
        for file in files
        if file.suffix in SUFFIXES or (file.suffix not in _SIDECARS and driver_of(file))
    ]
    if not images:
        raise Refusal(
            "The upload holds no GeoTIFF or JPEG 2000 image. "
            "Send the band files, or one zip or tar of them, along with any metadata."
        )
    wanted = [file for file in images if not _is_extra(file)] or images
    if len(wanted) > MAX_RASTERS:
        raise Refusal(
            f"The upload holds {len(wanted)} images, and one scene may have {MAX_RASTERS}. "
            "Add one scene at a time.",
            "too_large",
        )
    # A file that was sent twice is one file.
    distinct = {(str(file), file.sha256): file for file in wanted}
    return [layer for file in distinct.values() for layer in read_layers(file, files)]


def _is_extra(file: File) -> bool:
    return "QI_DATA" in file.name.parts or bool(_EXTRAS.search(file.name.stem))
