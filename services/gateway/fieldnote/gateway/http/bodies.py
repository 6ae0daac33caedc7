"""What every request body has in common."""

from datetime import date, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


def _day(written: object) -> date | None:
    if written in (None, ""):
        return None
    try:
        return datetime.fromisoformat(str(written).strip()).date()
    except ValueError:
        raise ValueError("give an ISO 8601 date, such as 2025-10-15") from None


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(_storable),
]
Filter = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200), AfterValidator(_storable)
]
"""Of a list. A form sends an empty one for none."""
Sentence = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    AfterValidator(_storable),
]
Day = Annotated[date | None, BeforeValidator(_day)]
"""Of a timestamp, the day as it is written. An empty one is none."""


class Body(BaseModel):
    """A misspelt field is refused: ignoring it would quietly answer another question."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)
