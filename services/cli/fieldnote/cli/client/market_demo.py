"""The demo's reversal: invented articles about an invented crop, so no real market is touched."""

import json
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client import research
from fieldnote.cli.client.api import Api

ARTICLES = Path(__file__).parents[1] / "sample/articles/moonberry.jsonl"
TOPIC = "moonberry prices"
DAYS = ("2025-06-15", "2025-10-15")
"""Too far apart for the second news to score the first call, so the track record stays real."""
QUESTIONS = (
    f"What do we know about {TOPIC}?",
    "What did we believe in June 2025 that we no longer believe in October 2025, and why?",
)


def reverse(api: Api) -> None:
    """Safe to repeat: the same article twice is one, and the runs then find nothing new."""
    terminal.note("\nFour invented articles about the moonberry, a crop that does not exist.")
    for line in ARTICLES.read_text(encoding="utf-8").splitlines():
        api.post("/v1/sources", json=json.loads(line))
    for day in DAYS:
        terminal.say(f"\n$ fieldnote research {TOPIC} --as-of {day} --stored-only", "bold")
        research.research(api, {"topic": TOPIC, "as_of": day, "stored_only": True})
