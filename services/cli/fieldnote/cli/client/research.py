"""`fieldnote research` and `fieldnote beliefs`."""

from collections.abc import Sequence
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.waiting import inquire
from fieldnote.common.contracts.refusals import Refusal


def research(api: Api, request: Json, report: Path | None = None, as_json: bool = False) -> Json:
    if report and not report.parent.is_dir():
        raise Refusal(f"There is no folder {report.parent}.")
    result = inquire(api, "/v1/research", request, "Gathering sources")
    if as_json:
        terminal.say_json(result)
    if result["status"] != "answered":
        raise Refusal(result["text"])
    if not as_json:
        _show(result)
    if report:
        api.download(f"/v1/research/{result['id']}/report.md", report)
        terminal.note(f"Saved {report}")
    return result


def _show(run: Json) -> None:
    terminal.say(f"Finding: {run['finding']}", "cyan")
    if old := run["overturned"]:
        terminal.say(f"From {old['held_from']} we had believed {_market(old)}: {old['direction']}.")
    if run["recommendation"] is None:
        terminal.say_prose(run["text"])
        return
    terminal.say_prose(run["recommendation"])
    terminal.say_prose(run["critique"])
    problems = [
        f"{each['name']}: {each['problem']}" for each in run["providers"] if each["problem"]
    ]
    for missing in (*problems, *run["warnings"]):
        terminal.note(missing, "yellow")


def list_beliefs(api: Api, as_json: bool, **filters: object) -> None:
    beliefs = list(api.items("/v1/beliefs", **_given(filters)))
    if as_json:
        terminal.say_json(beliefs)
    elif beliefs:
        _show_beliefs(beliefs)
    else:
        terminal.note(f"No belief was found. `{api.command('research TOPIC')}` forms one.")


def list_changes(api: Api, as_json: bool, **filters: object) -> None:
    changes = list(api.items("/v1/beliefs/changes", **_given(filters)))
    if as_json:
        terminal.say_json(changes)
        return
    for change in changes:
        before, after = change["before"], change["after"]
        turn = f"{before['direction']} → {after['direction']}"
        terminal.say(f"{after['held_from']}  {_market(after)}: {turn}", "bold")
        terminal.say_prose(change["reason"])
    if not changes:
        terminal.note("No belief has changed.")


def _given(filters: Json) -> dict[str, str]:
    return {name: str(value) for name, value in filters.items() if value}


def _show_beliefs(beliefs: Sequence[Json]) -> None:
    terminal.say_table(
        ("market", "direction", "confidence", "from", "until", "sources"),
        (
            (
                _market(belief),
                belief["direction"],
                f"{belief['confidence']:.0%}",
                belief["held_from"],
                belief["held_until"] or "",
                str(len(belief["source_ids"])),
            )
            for belief in beliefs
        ),
    )


def _market(belief: Json) -> str:
    parts = (f"{belief['subject']} {belief['measure']}", belief["place"], belief["period"])
    return ", ".join(filter(None, parts))
