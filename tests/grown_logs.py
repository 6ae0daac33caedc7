"""Logs of any size, made of copies of a real one."""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path

SAMPLE_LOG = Path(__file__).parent / "samples/events.jsonl"
START, STEP = datetime(2026, 1, 1, tzinfo=UTC), timedelta(seconds=20)
"""The time of the first event, and between each and the next."""

_EVERYDAY = {
    "conversation.opened", "turn.asked", "plot.added", "treatments.recorded", "outcomes.reported",
    "spray.judged", "notices.raised",
}  # fmt: skip
_WHOLE_EVERY = 20
_ID_START = re.compile(r"\b[0-9a-f]{8}(?=-[0-9a-f]{4}-[0-9a-f]{4}-|[0-9a-f]{56}\b)")
_TIME = re.compile(r'"time":"[^"]+"')


def grown(real=SAMPLE_LOG):
    """Endless lines. Each copy has ids and hashes of its own.

    One copy in twenty is whole. The others hold what a district does all day: the flows of turns,
    sprays, checks and notices.
    """
    whole = real.read_text("utf-8").splitlines()
    events = list(map(json.loads, whole))
    flows = {event["correlation_id"] for event in events if event["type"] in _EVERYDAY}
    everyday = [line for line, e in zip(whole, events, strict=True) if e["correlation_id"] in flows]
    times = (f'"time":"{(START + STEP * n).isoformat()}"' for n in count())
    for copy in count():
        text = "\n".join(everyday if copy % _WHOLE_EVERY else whole)
        fresh = _ID_START.sub(lambda old, copy=copy: f"{int(old[0], 16) ^ copy:08x}", text)
        for line in fresh.split("\n"):
            yield _TIME.sub(next(times), line, count=1)


def write_grown(path, events, real=SAMPLE_LOG):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in islice(grown(real), events))
    return path
