"""Coordinate systems from untrusted text."""

import re
from functools import lru_cache

from pyproj import CRS, Transformer
from pyproj.exceptions import CRSError

from fieldnote.common.contracts.refusals import Refusal

LON_LAT = CRS("OGC:CRS84")

# PROJ opens the files that a definition names. Web Mercator's usual `@null` grid is no file.
_NAMES_A_FILE = re.compile(
    r"(grids|init|file|model)\s*=(?!\s*(@null(?![^\s\"])|epsg:))|parameterfile|geoidmodel|_grids",
    re.IGNORECASE,
)


def refuse_outside_references(definition: str, source: object) -> None:
    if _NAMES_A_FILE.search(definition):
        raise Refusal(f"The CRS of {source} refers to another file. Use an EPSG code instead.")


def parse_crs(definition: str, source: object) -> CRS:
    """A CRS on the Earth's surface, from a code, a URN, WKT or a PROJ string."""
    refuse_outside_references(definition, source)
    definition = re.sub(r"(?i)^epsg[ :]*(?=\d)", "EPSG:", definition.strip())
    definition = re.sub(r"(?i)^crs:?84$", "OGC:CRS84", definition)
    try:
        # PROJJSON is left out, since its escapes could hide a file's name from the check above.
        crs = None if "{" in definition else CRS.from_user_input(definition).to_2d()
    except CRSError:
        crs = None
    if crs is None or not (crs.is_geographic or crs.is_projected) or _is_vague(definition, crs):
        raise Refusal(f"The CRS of {source} is not a known one, such as EPSG:4326 or EPSG:32633.")
    return crs


def _is_vague(definition: str, crs: CRS) -> bool:
    """PROJ answers a fragment of a name, such as `UTM`, with whichever system it finds first."""
    is_name = not re.search(r"[:=\[]", definition) and not definition.isdigit()
    given, found = (re.sub(r"\W", "", name.lower()) for name in (definition, crs.name))
    return is_name and given != found


@lru_cache(maxsize=32)
def transformer(source: CRS, target: CRS) -> Transformer:
    """Easting or longitude first, whatever order the systems define."""
    return Transformer.from_crs(source, target, always_xy=True)
