"""Which notices a plot is owed, and when to look at it again. It does no I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from uuid import UUID, uuid5

from fieldnote.common.contracts.notices import REMINDER_DAYS, FollowUp, Notice, Stage
from fieldnote.common.runtime.settings import Settings

STALE_AFTER = timedelta(days=30)
"""A follow-up that was this far past due when it was entered is history, and bothers nobody."""


@dataclass(frozen=True)
class Round:
    notices: list[Notice]
    next_day: date | None


def notice_day(settings: Settings) -> date:
    """The latest day whose hour for notices has come."""
    return (datetime.now(settings.time_zone) - timedelta(hours=settings.notice_hour)).date()


def notice_id(follow_up: FollowUp, stage: Stage) -> UUID:
    """A follow-up that "too early" has moved starts afresh."""
    return uuid5(follow_up.id, f"{follow_up.due_on} {stage}")


def make_round(
    owner_id: UUID, follow_ups: Iterable[FollowUp], raised: Mapping[UUID, date], today: date
) -> Round:
    """`raised` has the day of each earlier notice.

    The reminder counts from the first notice, so that downtime never sends both at once.
    """
    notices, coming = [], []
    pause = timedelta(days=REMINDER_DAYS)
    for follow_up in follow_ups:
        if notice_id(follow_up, "reminder") in raised:
            continue
        asked_on = raised.get(notice_id(follow_up, "due"))
        stage: Stage = "reminder" if asked_on else "due"
        day = asked_on + pause if asked_on else follow_up.due_on
        if day > today:
            coming.append(day)
            continue
        notices.append(
            Notice(
                id=notice_id(follow_up, stage), user_id=owner_id, follow_up=follow_up, stage=stage
            )
        )
        if stage == "due":
            coming.append(today + pause)
    return Round(notices, min(coming, default=None))
