"""Dead letters."""

from collections.abc import Sequence

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.common.contracts.refusals import Refusal

_PATH = "/v1/dead-letters"
_ERROR_SHOWN = 120


def list_all(api: Api, as_json: bool) -> None:
    letters = list(api.items(_PATH))
    if as_json:
        terminal.say_json(letters)
    elif letters:
        headings = ("id", "parked (UTC)", "service", "event", "trace", "retry", "error")
        terminal.say_table(headings, map(_row, letters))
    else:
        terminal.note("No dead letter is waiting.")


def retry(api: Api, references: Sequence[str], as_json: bool) -> None:
    """Without references, all. If one of them cannot be retried, none is."""
    letters = _find(api, references)
    for letter in letters:
        if letter["obstacle"]:
            raise Refusal(f"{letter['id'][:SHORT_ID]}: {letter['obstacle']}")
    paths = [f"{_PATH}/{letter['id']}" for letter in letters] or [_PATH]
    replies = [api.post(f"{path}/retry") for path in paths]
    _report("Retrying", sum(reply["count"] for reply in replies), as_json)
    if not references and (left := replies[0]["waiting"]):
        clearing = api.command("dead-letters discard --unretryable")
        terminal.note(f"{left:,} cannot be retried. `{clearing}` clears those.")


def discard(api: Api, references: Sequence[str], retryable_too: bool, as_json: bool) -> None:
    letters = _find(api, references)
    for letter in letters:
        api.call("DELETE", f"{_PATH}/{letter['id']}")
    if references:
        _report("Discarded", len(letters), as_json)
    else:
        reply = api.call("DELETE", _PATH, params={"retryable_too": retryable_too}).json()
        _report("Discarded", reply["count"], as_json)


def _find(api: Api, references: Sequence[str]) -> list[Json]:
    waiting, found = list(api.items(_PATH)) if references else [], {}
    for reference in references:
        matches = [letter for letter in waiting if letter["id"].startswith(reference.lower())]
        if len(reference) < SHORT_ID or len(matches) != 1:
            raise Refusal(
                f'"{reference}" names no one dead letter. It may have been settled already.'
                f" `{api.command('dead-letters list')}` shows those that wait."
            )
        found[matches[0]["id"]] = matches[0]
    return list(found.values())


def _report(verb: str, count: int, as_json: bool) -> None:
    if as_json:
        terminal.say_json({"count": count})
    else:
        terminal.say(f"{verb} {terminal.some(count, 'dead letter')}.")


def _row(letter: Json) -> tuple[str, ...]:
    return (
        letter["id"][:SHORT_ID],
        letter["parked_at"][:19].replace("T", " "),
        letter["service"],
        letter["type"] or "(unreadable)",
        letter["correlation_id"] or "",
        "no" if letter["obstacle"] else "yes",
        letter["error"][:_ERROR_SHOWN],
    )
