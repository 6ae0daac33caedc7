"""A day or a time as people type it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.dates import read_date

_AGO = re.compile(r"(\d{1,4}|an?) ?(second|minute|hour|day|week)s? ago")
_TIMED = re.compile(
    r"(?P<day>.*?)(?:^|,? at |,? |(?<=\d)t)"
    r"(?P<hour>\d\d?)(?=:| ?[ap]m)(?::(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d{1,9})?))?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|[+-]\d\d(?::?\d\d)?)?"
)
_DAYS_BACK = {"": 0, "today": 0, "yesterday": 1}


def read_moment(text: str, now: datetime, *, end_of_day: bool = False) -> datetime:
    """In the zone of `now`, unless it names its own. A day alone means its start, or its end."""
    said = " ".join(text.casefold().split())
    if said == "now":
        return now
    if ago := _AGO.fullmatch(said):
        return now.astimezone(UTC) - timedelta(**{f"{ago[2]}s": int(ago[1].strip("an") or 1)})
    timed = _TIMED.fullmatch(said)
    named = timed["day"] if timed else said
    # The reader of dates would pass over a time that is not understood here.
    if said and ":" not in named:
        with suppress(Refusal, ValueError, OverflowError):
            back = _DAYS_BACK.get(named)
            day = read_date(named) if back is None else now.date() - timedelta(back)
            if timed:
                return datetime.combine(day, _time(timed), _zone(timed["zone"]) or now.tzinfo)
            return datetime.combine(day + timedelta(end_of_day), time(), now.tzinfo)
    raise Refusal(
        f"“{text}” is not a day or a time. Write it like 2027-03-05, “5 March 2027 14:30”,"
        " yesterday or “2 hours ago”."
    )


def _time(timed: re.Match[str]) -> time:
    hour = int(timed["hour"])
    if timed["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + 12 * (timed["half"] == "pm")
    return time.fromisoformat(f"{hour:02}:{timed['minute'] or '00'}:{timed['second'] or '00'}")


def _zone(offset: str | None) -> tzinfo | None:
    if offset in ("z", "utc"):
        return UTC
    return time.fromisoformat(f"00:00{offset}").tzinfo if offset else None
