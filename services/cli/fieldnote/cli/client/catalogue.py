"""Finding, listing and removing what has a name or a title."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.common.contracts.refusals import Refusal

Kind = Literal[
    "scene", "region", "plot", "model", "source", "feed", "price", "watch", "memory", "user", "key"
]
_PLURALS = {"watch": "watches", "memory": "memory"}

SHORT_ID = 8
"""Lists show this much of an id, and any command accepts as much."""


def find(api: Api, kind: Kind, references: Sequence[str]) -> list[Json]:
    everything = cache(lambda: list(api.items(f"/v1/{kind}s")))

    def likely(reference: str) -> list[Json]:
        """There may be tens of thousands of regions, so the server looks for the name."""
        named = kind == "region" and list(api.items("/v1/regions", name=reference))
        return named or everything()

    found = (pick(likely(reference), kind, reference) for reference in references)
    return list({item["id"]: item for item in found}.values())


def pick(items: Sequence[Json], kind: Kind, reference: str) -> Json:
    """The one item with this name, date or id. It never guesses: removal goes through here."""
    wanted, many = reference.strip().casefold(), _PLURALS.get(kind, f"{kind}s")
    matches = [
        item
        for item in items
        if wanted in (_name(item).casefold(), item.get("acquired"))
        or (len(wanted) >= SHORT_ID and item["id"].startswith(wanted))
    ]
    if not matches:
        raise Refusal(f'There is no {kind} "{reference}". `fieldnote {many} list` shows them all.')
    if len(matches) > 1:
        ids = ", ".join(item["id"] for item in matches)
        raise Refusal(f'"{reference}" fits {len(matches)} {many}. Give one of their ids: {ids}.')
    return matches[0]


def list_all(
    api: Api, kind: Kind, show: Callable[[list[Json]], None], as_json: bool, **only: str
) -> None:
    items = list(api.items(f"/v1/{kind}s", **only))
    if as_json:
        terminal.say_json(items)
    elif items:
        show(items)
    else:
        terminal.note(f"There are no {kind}s yet. `{api.command(f'{kind}s add')}` adds one.")


def remove(api: Api, kind: Kind, references: Sequence[str], as_json: bool) -> None:
    """Nothing is removed unless every reference is clear."""
    items = find(api, kind, references)
    for item in items:
        api.call("DELETE", f"/v1/{kind}s/{item['id']}")
        if not as_json:
            terminal.say(f"Removed {_name(item)}")
    if as_json:
        terminal.say_json(items)


def _name(item: Json) -> str:
    """A series of prices is known by what is priced."""
    return str(next(item[field] for field in ("name", "title", "subject") if field in item))
