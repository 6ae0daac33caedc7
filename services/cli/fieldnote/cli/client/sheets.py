"""`fieldnote import` and `fieldnote export`."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

from fieldnote.cli import terminal
from fieldnote.cli.client import catalogue
from fieldnote.cli.client.api import Api, Json
from fieldnote.common.contracts.refusals import Refusal

_LISTS = {
    "new_villages": "New villages",
    "unknown_products": "Products kept as written, which the catalogue does not know",
    "unknown_pests": "Pests kept as written, which the catalogue does not know",
    "ignored_columns": "Ignored columns",
    "ignored_sheets": "Ignored sheets",
}


def scope(api: Api, plot: str | None, village: str | None) -> dict[str, str]:
    """The ids of what the user named."""
    ids = {"village_id": _village_id(api, village)} if village else {}
    if plot:
        there = list(api.items("/v1/plots", **ids))
        ids["plot_id"] = catalogue.pick(there, "plot", plot)["id"]
    return ids


def _village_id(api: Api, name: str) -> str:
    for village in api.items("/v1/villages"):
        if name.strip().casefold() in map(str.casefold, (village["name"], *village["aliases"])):
            return str(village["id"])
    raise Refusal(f'There is no village "{name}".')


def export(api: Api, file: Path, plot: str | None, village: str | None) -> None:
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    query = urlencode(scope(api, plot, village))
    with terminal.progress() as bar:
        bar.add_task(terminal.plain(file.name), total=None)
        api.download(f"/v1/diary{file.suffix.lower()}?{query}", file)


def show(report: Json) -> None:
    show_remarks(report["notices"], report["noticed"], "", "yellow")
    show_remarks(report["faults"], report["rejected"], " rejected", "red")
    for field, title in _LISTS.items():
        if report[field]:
            terminal.say(f"{title}: {', '.join(report[field])}")
    done = [
        f"{terminal.some(count, kind)} {change}"
        for change in ("added", "completed")
        for kind in ("village", "farmer", "plot", "treatment")
        if (count := report.get(f"{kind}s_{change}"))
    ] or ["nothing added"]
    done += [f"{report[fate]:,} {fate}" for fate in ("unchanged", "rejected") if report[fate]]
    terminal.say(f"Read {terminal.some(report['rows'], 'row')}: {', '.join(done)}.")
    if report["id"] is None:
        terminal.say("That was a dry run: nothing was saved.")


def show_remarks(remarks: Sequence[Json], count: int, fate: str, style: str) -> None:
    for remark in remarks:
        where = f"{remark['sheet']}, line" if remark["sheet"] else "Line"
        terminal.say(f"{where} {remark['line']}{fate}: {remark['text']}", style)
    if count > len(remarks):
        terminal.say(f"… and {count - len(remarks):,} more{fate}.", style)
