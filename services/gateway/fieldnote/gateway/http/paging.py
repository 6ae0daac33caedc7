"""Lists, a page at a time."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from operator import gt, lt
from typing import Annotated, Any, Generic, Literal, TypeVar
from uuid import UUID

from fastapi import Depends, Query
from pydantic import BaseModel, Field, TypeAdapter
from sqlalchemy import ColumnElement, Row, Select, asc, desc, tuple_

from fieldnote.common.contracts import messages
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.bodies import Moment
from fieldnote.gateway.http.caller import Caller

ItemT = TypeVar("ItemT")
_PlaceT = TypeVar("_PlaceT")
MOST_ASKED = 50
"""So many items fit in one reply."""
Limit = Annotated[int, Query(ge=1, le=500)]
Cursor = Annotated[str | None, Query(max_length=200)]
_Seen = Annotated[int, Field(ge=0, le=10**9)]
_AFTER_ROW: TypeAdapter[tuple[datetime, UUID]] = TypeAdapter(tuple[Moment, UUID])
_AFTER_ITEMS: TypeAdapter[tuple[datetime, int]] = TypeAdapter(tuple[Moment, _Seen])


class Page(BaseModel, Generic[ItemT]):
    items: list[ItemT]
    next: str | None


@dataclass
class _Pager:
    """Of rows. A cursor is the time and id of the last one seen."""

    caller: Caller
    cursor: Cursor = None
    limit: Limit = 100
    order: Literal["oldest", "newest"] = "oldest"

    def narrow(
        self, query: Select[*tuple[Any, ...]], time: ColumnElement[Any]
    ) -> Select[*tuple[Any, ...]]:
        """To the page's rows, and one more."""
        place = (time, time.table.c.id)
        direction, beyond = (asc, gt) if self.order == "oldest" else (desc, lt)
        if self.cursor:
            query = query.where(beyond(tuple_(*place), _decode(_AFTER_ROW, self.cursor)))
        return query.order_by(*map(direction, place)).limit(self.limit + 1)

    async def read(
        self, query: Select[*tuple[Any, ...]], time: ColumnElement[Any]
    ) -> tuple[Sequence[Row[*tuple[Any, ...]]], str | None]:
        """The page's rows, and the cursor of the next page."""
        async with self.caller.platform.database.connect() as db:
            rows = (await db.execute(self.narrow(query, time))).all()
        if len(rows) <= self.limit:
            return rows, None
        last = rows[-2]
        return rows[:-1], _encode(_AFTER_ROW, (last._mapping[time], last.id))


def _encode(form: TypeAdapter[_PlaceT], place: _PlaceT) -> str:
    return urlsafe_b64encode(form.dump_json(place)).decode()


def _decode(form: TypeAdapter[_PlaceT], cursor: str) -> _PlaceT:
    try:
        return form.validate_json(urlsafe_b64decode(cursor))
    except ValueError as error:
        raise Refusal("cursor: give the `next` of the previous page, unchanged.") from error


@dataclass
class _AskingPager:
    """Of what another service derives on reading.

    A cursor is the time of the first page and the count of items seen. Later pages leave out what
    was learned since, which would shift them.
    """

    caller: Caller
    cursor: Cursor = None
    limit: Limit = 100

    async def read(
        self, query: messages.Query[Any], publish: Callable[[Any], ItemT]
    ) -> Page[ItemT]:
        """`query` takes `known_at`, `skip` and `limit`, and is answered with `items`."""
        known_at, seen = dict(query)["known_at"] or datetime.now(UTC), 0
        if self.cursor:
            known_at, seen = _decode(_AFTER_ITEMS, self.cursor)
            query = query.model_copy(update={"known_at": known_at})
        found: list[Any] = []
        while len(found) <= self.limit:
            wanted = min(MOST_ASKED, self.limit + 1 - len(found))
            part = query.model_copy(update={"skip": seen + len(found), "limit": wanted})
            items = (await self.caller.platform.bus.ask(part)).items
            found += items
            if len(items) < wanted:
                break
        has_more = len(found) > self.limit
        return Page(
            items=[publish(item) for item in found[: self.limit]],
            next=_encode(_AFTER_ITEMS, (known_at, seen + self.limit)) if has_more else None,
        )


Pager = Annotated[_Pager, Depends()]
AskingPager = Annotated[_AskingPager, Depends()]
