"""Regions made from a region or a result. Each says in words which ground it is."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Lineage, Region
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.places import Buffer, Part, Patches
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.days import dated
from fieldnote.imagery.places import metric
from fieldnote.imagery.places.findings import found_in
from fieldnote.imagery.places.keeping import keep_unlisted, load_shape

_SHARES = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}
_PLACES = ("", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_MOST_NAME_LENGTH = 400
_SLIVER_DEGREES = 1e-12
"""About a hundredth of a square metre."""


def distance(metres: float) -> str:
    return f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:.4g} m"


def buffered(asked: Buffer, source: Region, inside: Region | None, store: ObjectStore) -> Region:
    limit = load_shape(inside.file, store) if inside else None
    middle = load_shape(source.core or source.file, store)
    shape = metric.buffer(middle, asked.metres, hollow=asked.hollow, inside=limit)
    near = f"{distance(asked.metres)} {'outside' if asked.hollow else 'of'} {source.name}"
    name = f"the {f'part of {inside.name}' if inside else 'ground'} within {near}"
    if shape.area < _SLIVER_DEGREES:
        raise Refusal(f"No part of {inside.name if inside else 'the ground'} lies within {near}.")
    if source.core:
        told = f"The distance is from the {'line' if middle.length else 'point'} of {source.name}."
    else:
        kept = "left out" if asked.hollow else "included"
        told = f"The distance is from the edge of {source.name}, which is itself {kept}."
    lineage = Lineage(kind="buffer", source_id=source.id, metres=asked.metres)
    return _derived(name, shape, [told, source.description], lineage, [source, inside], store)


def divided(asked: Part, source: Region, store: ObjectStore) -> Region:
    shape = metric.part(load_shape(source.file, store), asked.side, _SHARES[asked.share])
    if asked.side == "centre":
        side, how = "central", "nearest its middle"
    else:
        side, how = f"{asked.side}ern", f"furthest {asked.side}, with straight cuts"
    told = f"This is the {asked.share} of {source.name}, by area, that lies {how}."
    lineage = Lineage(kind="part", source_id=source.id, side=asked.side)
    name = f"the {side} {asked.share} of {source.name}"
    return _derived(name, shape, [told, source.description], lineage, [source], store)


def picked(asked: Patches, evidence: Evidence, place: Region | None, store: ObjectStore) -> Region:
    found = found_in(evidence, asked, store)
    where = f" in {place.name}" if place else ""
    if asked.rank is None:
        name = f"the {found.subject}{where}"
    else:
        name = f"the {_nth_largest(asked.rank)} patch of {found.subject}{where}"
    days = evidence.inputs.dates
    when = f"from {dated(days[0])} to {dated(days[-1])}" if days[1:] else f"on {dated(days[0])}"
    told = f"The outline of {name} is as it was measured {when}."
    lineage = Lineage(kind="patch" if asked.rank else "findings", source_id=place and place.id)
    return _derived(name, found.shape, [told], lineage, [place], store)


def _nth_largest(rank: int) -> str:
    return f"{_PLACES[rank - 1]} largest".strip()


def _derived(
    name: str,
    shape: BaseGeometry,
    told: Sequence[str],
    lineage: Lineage,
    sources: Sequence[Region | None],
    store: ObjectStore,
) -> Region:
    if len(name) > _MOST_NAME_LENGTH:
        raise Refusal("That is too many steps from a named place. Give this one a name first.")
    plot_id = next((source.plot_id for source in sources if source and source.plot_id), None)
    return keep_unlisted(name, shape, store, " ".join(filter(None, told)), lineage, plot_id)
