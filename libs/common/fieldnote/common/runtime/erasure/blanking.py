"""Blanks the marked fields of a value's JSON. No I/O.

An event and the rows that were built from it go through this one function, so the tables stay
what a replay of the log would build.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple, Self, get_args
from uuid import UUID

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from fieldnote.common.contracts.messages import Value

Json = Any
_SUBJECTS = ("plot", "region", "measurement")
"""A value with one of these parts is about whatever that part is."""


class Scope(Value):
    """What the erasure of one person covers."""

    theirs: frozenset[UUID] = frozenset()
    """Keys and inquiries that lose every personal field."""
    land: frozenset[UUID] = frozenset()
    """Their plots, and the regions that outline them."""
    naming: frozenset[UUID] = frozenset()
    """Others' keys, which lose only the values that are about that land."""
    quoting: frozenset[UUID] = frozenset()
    """Others' inquiries, which lose only the `quotes`."""
    quotes: frozenset[str] = frozenset()
    files: frozenset[str] = frozenset()
    """Those that the blanked events cited."""
    notes: frozenset[UUID] = frozenset()
    villages: frozenset[UUID] = frozenset()
    """Whose banks may hold the `notes`."""

    def __or__(self, other: Self) -> Self:
        return type(self)(**{name: items | getattr(other, name) for name, items in self._sets()})

    def erase(self, model: type[BaseModel], data: Json, subjects: Collection[UUID]) -> Json:
        """`subjects` are the key or inquiry to which the value belongs."""
        if not self.theirs.isdisjoint(subjects):
            return rewrite(model, data, blank)
        if not self.quoting.isdisjoint(subjects):
            data = rewrite(model, data, self._unquote)
        return self._without_land(model, data)

    def _without_land(self, model: type[BaseModel], data: Json) -> Json:
        if isinstance(data, list):
            return [self._without_land(model, each) for each in data]
        if not isinstance(data, dict):
            return data
        if any(map(self._is_on_land, (data, *map(data.get, _SUBJECTS)))):
            return rewrite(model, data, blank)
        parts = _marks(model).parts.items()
        return data | {n: self._without_land(part, data[n]) for n, part in parts if n in data}

    def _is_on_land(self, data: Json) -> bool:
        """By the ids that `log.mentions` finds."""
        if not isinstance(data, dict):
            return False
        ids = data.get("name") and data.get("id"), data.get("plot_id"), data.get("region_id")
        return not self._land.isdisjoint(ids)

    def _unquote(self, data: Json) -> Json:
        if isinstance(data, list):
            return list(map(self._unquote, data))
        return self._quoted.sub("…", data) if isinstance(data, str) and self.quotes else data

    def _sets(self) -> Iterator[tuple[str, frozenset[Any]]]:
        return ((name, getattr(self, name)) for name in type(self).model_fields)

    @cached_property
    def _land(self) -> frozenset[str]:
        return frozenset(map(str, self.land))

    @cached_property
    def _quoted(self) -> re.Pattern[str]:
        longest_first = sorted(self.quotes, key=lambda quote: (-len(quote), quote))
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def blank(data: Json) -> Json:
    """A list keeps its length, which may be all that a rule reads of it."""
    match data:
        case str():
            return ""
        case int() | float():
            return 0.0
        case list():
            return list(map(blank, data))
    return None


def rewrite(model: type[BaseModel], data: Json, change: Callable[[Json], Json]) -> Json:
    """With `change` applied to each personal field, however deep. Unknown fields stay."""
    if isinstance(data, list):
        return [rewrite(model, each, change) for each in data]
    if not isinstance(data, dict):
        return data
    personal, parts = _marks(model)
    return (
        data
        | {name: change(data[name]) for name in personal if name in data}
        | {name: rewrite(part, data[name], change) for name, part in parts.items() if name in data}
    )


def holds_personal(model: type[BaseModel], outer: Collection[type[BaseModel]] = ()) -> bool:
    personal, parts = _marks(model)
    inner = (part for part in parts.values() if part not in outer)
    return bool(personal) or any(holds_personal(part, {*outer, model}) for part in inner)


class _Marks(NamedTuple):
    personal: tuple[str, ...]
    parts: Mapping[str, type[BaseModel]]


@cache
def _marks(model: type[BaseModel]) -> _Marks:
    personal, parts = [], {}
    for name, field in model.model_fields.items():
        within: list[Any] = [field, *_within(field.annotation)]
        marks = {_mark(each) for each in within if isinstance(each, FieldInfo)}
        if True in marks:
            personal.append(name)
        elif False not in marks and (part := next(filter(_is_model, within), None)):
            parts[name] = part
    return _Marks(tuple(personal), parts)


def _within(annotation: object) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _within(argument)


def _mark(field: FieldInfo) -> object:
    extra = field.json_schema_extra
    return extra.get("personal") if isinstance(extra, dict) else None


def _is_model(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)
