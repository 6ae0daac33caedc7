"""An inquiry's events, drawn as the tree of what caused what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.common.contracts.refusals import Refusal

_PATH = "/v1/traces"


def list_latest(api: Api, as_json: bool) -> None:
    latest = api.get(_PATH)["items"]
    if as_json:
        terminal.say_json(latest)
    elif latest:
        rows = (
            (each["id"], each["kind"], each["status"], _when(each), _length(each["took_ms"]))
            for each in latest
        )
        terminal.say_table(("id", "kind", "status", "asked (UTC)", "took"), rows)
    else:
        terminal.note("Nothing has been asked lately.")


def show(api: Api, reference: str, as_json: bool) -> None:
    trace = api.get(f"{_PATH}/{_identify(api, reference)}")
    if as_json:
        return terminal.say_json(trace)
    outcome = f"{trace['status'] or 'logged'} after {_length(trace['took_ms'])}"
    terminal.say(f"{trace['kind'].title()} {trace['id']}, {_when(trace)} UTC: {outcome}", "bold")
    rows = (
        (
            _length(event["at_ms"]).rjust(9),
            _length(event["took_ms"]).rjust(9),
            event["service"],
            branch + event["type"] + _unfinished(event),
        )
        for branch, event in as_tree(trace["events"])
    )
    terminal.say_table(("at".rjust(9), "took".rjust(9), "service", "event"), rows)
    if trace["truncated"]:
        terminal.note(f"Only the first {len(trace['events']):,} events are shown.", "yellow")
    return None


def as_tree(events: Sequence[Json]) -> Iterator[tuple[str, Json]]:
    """Each event below its cause, with the lines that join them.

    The last effect stays in its cause's column, so a long chain does not drift off the screen.
    """
    effects = defaultdict(list)
    for event in events:
        effects[event["cause_id"]].append(event)
    # Of the event's own line, and of the lines below it.
    waiting = [("", "", root) for root in reversed(effects[None])]
    while waiting:
        branch, column, event = waiting.pop()
        yield branch + ("● " if event["cause_id"] else "○ "), event
        if caused := effects[event["id"]]:
            waiting.append((column, column, caused[-1]))
            waiting += [(column + "├─", column + "│ ", side) for side in reversed(caused[:-1])]


def _identify(api: Api, reference: str) -> str:
    try:
        return str(UUID(reference))
    except ValueError:
        latest = sorted(api.get(_PATH)["items"], key=lambda each: each["started"])
    matches = [each for each in latest if each["id"].startswith(reference.lower())]
    if reference == "last" and latest:
        return str(latest[-1]["id"])
    if len(reference) >= SHORT_ID and len(matches) == 1:
        return str(matches[0]["id"])
    raise Refusal(f'"{reference}" is none of the latest. `{api.command("trace")}` lists their ids.')


def _unfinished(event: Json) -> str:
    notes = [
        f"{'running in' if owed['running'] else 'owed to'} {owed['service']}"
        + (f", after {terminal.some(owed['failures'], 'failure')}" if owed["failures"] else "")
        for owed in event["owed"]
    ] + [
        f"parked by {each['service']} as dead letter {each['dead_letter_id'][:SHORT_ID]}"
        for each in event["parked"]
    ]
    return "".join(f"  [{note}]" for note in notes)


def _when(heading: Json) -> str:
    return str(heading["started"])[:19].replace("T", " ")


def _length(ms: float | None) -> str:
    if ms is None:
        return ""
    return f"{ms:,.0f} ms" if ms < 10_000 else f"{ms / 1000:,.1f} s"
