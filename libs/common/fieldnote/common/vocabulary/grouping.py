"""Which of a user's files make one scene or one region, going by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath, PurePosixPath
from typing import Literal, NamedTuple, TypeVar

Kind = Literal["scene", "region"]
PathT = TypeVar("PathT", bound=PurePath)

WORLD_FILES = (".tfw", ".tifw", ".tiffw", ".j2w", ".wld")
SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_OUTLINES = (".geojson", ".kml", ".kmz", ".gpkg")
_IMAGES = (".tif", ".tiff", ".jp2")
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz")
_METADATA = (".xml", ".txt", ".json", ".prj", *WORLD_FILES)

_BAND = re.compile(
    r"(?<![a-z0-9])((sr|st|toa|bt)_)?"
    r"(b(and)?[ _-]?\d\d?a?|blue|green|red(edge\d?)?|nir\d*|swir\d*"
    r"|scl|b?qa|pixel_qa|c?fmask|udm2?|mtl)(?![a-z0-9])"
)
_IDENTIFIER = re.compile(r"(?<![a-z0-9])t?\d\d[a-z]{3}(?![a-z0-9])|\d{4}(?:[-_.]?\d\d){0,2}")
"""A Sentinel-2 tile, or a date."""
_PRODUCT_PART = re.compile(r"r\d\dm|granule|datastrip|(img|qi|aux)_data|html|rep_info")
"""The folders inside a Sentinel-2 product."""


class _Key(NamedTuple):
    """What the files of one scene have in common."""

    folder: tuple[str, ...]
    stem: str
    identifiers: tuple[str, ...] = ()


class Group(NamedTuple):
    kinds: tuple[Kind, ...]
    """What it may be, likeliest first."""
    names: list[PurePosixPath]


def is_litter(name: str) -> bool:
    """Of a file or a folder."""
    return name.startswith((".", "__MACOSX"))


def natural_order(name: str) -> str:
    """B2 comes before B10, which matters to `bands`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower())


def sort_files(heap: Sequence[PurePosixPath]) -> tuple[list[Group], list[PurePosixPath]]:
    """Its scenes and then its regions, and the files that are of no use."""
    names = [name for name in heap if not any(map(is_litter, name.parts))]
    names.sort(key=lambda name: natural_order(str(name)))
    regions = [[name] for name in names if name.suffix.lower() in _OUTLINES]
    regions += [shapefile_parts(name, names) for name in names if name.suffix.lower() == ".shp"]
    scenes = into_scenes(_without(names, regions))
    # Beside images, JSON is their metadata.
    rest = _without(names, scenes + regions)
    regions += [[name] for name in rest if name.suffix.lower() == ".json"]
    groups = [
        Group(("scene", "region") if files[0].suffix.lower() == ".zip" else ("scene",), files)
        for files in scenes
    ]
    return [*groups, *(Group(("region",), files) for files in regions)], _without(rest, regions)


def shapefile_parts(one: PathT, among: Iterable[PathT]) -> list[PathT]:
    return [
        part
        for part in among
        if part.suffix.lower() in SHAPEFILE_PARTS and part.with_suffix("") == one.with_suffix("")
    ]


def _without(names: list[PurePosixPath], groups: list[list[PurePosixPath]]) -> list[PurePosixPath]:
    taken = {name for group in groups for name in group}
    return [name for name in names if name not in taken]


def into_scenes(names: Sequence[PurePosixPath]) -> list[list[PurePosixPath]]:
    """Each scene's images in the order given, then the metadata that may describe them.

    The server matches metadata to images, and refuses images that do not belong together.
    """
    images = {name: _key(name) for name in names if name.suffix.lower() in _IMAGES}
    banded = {key for name, key in images.items() if _BAND.search(name.stem.lower())}
    scenes: dict[_Key, list[PurePosixPath]] = defaultdict(list)
    for name, key in images.items():
        # A product's previews and quality layers are named like its bands.
        owners = [key] if key in banded else [each for each in banded if _extends(key, each)]
        scenes[max(owners, key=lambda each: (len(each.stem), each), default=key)].append(name)

    for name in names:
        if name.suffix.lower() in _METADATA:
            key = _key(name)
            beside = [each for each in scenes if each.folder == key.folder]
            owners = [each for each in beside if _extends(key, each) or _extends(each, key)]
            if len(owners or beside) == 1:
                scenes[(owners or beside)[0]].append(name)
    return [*scenes.values(), *([name] for name in names if name.suffix.lower() in _ARCHIVES)]


def _key(name: PurePosixPath) -> _Key:
    folder = name.parent.parts
    for depth, part in enumerate(folder):
        if _PRODUCT_PART.fullmatch(part.lower()):
            return _Key(folder[:depth], "")
    stem = name.stem.lower()
    if not (bands := list(_BAND.finditer(stem))):
        return _Key(folder, stem)
    # The last match, since a place may be called Red River.
    before, after = stem[: bands[-1].start()], stem[bands[-1].end() :]
    return _Key(folder, before.strip(" ._-"), tuple(_IDENTIFIER.findall(after)))


def _extends(key: _Key, scene: _Key) -> bool:
    if key.folder != scene.folder or not key.stem.startswith(scene.stem):
        return False
    rest = key.stem.removeprefix(scene.stem)
    at_word_end = not (scene.stem and rest[:1].isalnum())
    return at_word_end and (*_IDENTIFIER.findall(rest), *key.identifiers) == scene.identifiers
