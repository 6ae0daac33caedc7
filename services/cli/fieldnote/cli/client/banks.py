"""`fieldnote memory rebuild`."""

import time

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api
from fieldnote.common.contracts.refusals import Refusal

_PATH = "/v1/memory/rebuild"
_POLL_S = 0.5
_PATIENCE_S = 30
"""With a Hindsight that is down. A busy one may miss a check of its health."""


def rebuild_banks(api: Api) -> None:
    level, answered_at = api.post(_PATH), time.monotonic()
    with terminal.counting("Remembered", "note") as show:
        while level["emptying"] or level["retained"] < level["notes"]:
            if level["hindsight"] != "down":
                answered_at = time.monotonic()
            elif time.monotonic() - answered_at > _PATIENCE_S:
                raise Refusal("Hindsight is not answering. The rebuild goes on once it is back.")
            show(level["retained"], level["retained"] / max(level["notes"], 1))
            time.sleep(_POLL_S)
            level = api.get(_PATH)
    terminal.say(f"Rebuilt long-term memory from {terminal.some(level['notes'], 'note')}.")
