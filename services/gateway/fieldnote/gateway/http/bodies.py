"""What every request body has in common."""

import re
from datetime import date, datetime
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    field_validator,
)

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_YEARS = range(1000, 9000)
_MOST_LEVELS = 100
TOO_DEEP = f"nested deeper than the limit of {_MOST_LEVELS} levels"


def _check_storable(value: object, *, takes_nul: bool, levels: int = _MOST_LEVELS) -> None:
    """JSON can say what neither UTF-8 nor Postgres can hold."""
    if isinstance(value, str):
        if "\0" in value and not takes_nul:
            raise ValueError("text cannot hold a NUL character")
        if _SURROGATE.search(value):
            raise ValueError("text cannot hold half of a surrogate pair")
    elif isinstance(value, (list, tuple, dict)):
        if not levels:
            raise ValueError(f"it is {TOO_DEEP}")
        for part in chain(value, value.values()) if isinstance(value, dict) else value:
            if not isinstance(part, float):  # An outline has millions.
                _check_storable(part, takes_nul=takes_nul, levels=levels - 1)


def _day(written: object) -> date | None:
    if written in (None, ""):
        return None
    try:
        return datetime.fromisoformat(str(written).strip()).date()
    except ValueError:
        raise ValueError("give an ISO 8601 date, such as 2025-10-15") from None


def _reckonable(moment: datetime) -> datetime:
    """At the ends of the calendar, a change of time zone or a day's step overflows."""
    if moment.year not in _YEARS:
        raise ValueError(f"give a time in the years {_YEARS[0]} to {_YEARS[-1]}")
    return moment


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Filter = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
"""Of a list. A form sends an empty one for none."""
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Day = Annotated[date | None, BeforeValidator(_day)]
"""Of a timestamp, the day as it is written. An empty one is none."""
Moment = Annotated[AwareDatetime, AfterValidator(_reckonable)]


class Body(BaseModel):
    """A misspelt field is refused: ignoring it would quietly answer another question."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)
    takes_nul: ClassVar[bool] = False

    @field_validator("*", mode="before")
    @classmethod
    def _is_storable(cls, value: object) -> object:
        _check_storable(value, takes_nul=cls.takes_nul)
        return value
