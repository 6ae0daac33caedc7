"""`fieldnote prices`."""

from collections.abc import Sequence

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.sheets import show_remarks


def show_series(series: Sequence[Json]) -> None:
    columns = ("subject", "market", "variety", "unit", "days", "first", "last")
    terminal.say_table(
        ("id", *columns),
        ((each["id"][:SHORT_ID], *(str(each[name] or "") for name in columns)) for each in series),
    )


def show(report: Json) -> None:
    for notice in report["notices"]:
        terminal.say(notice, "yellow")
    show_remarks(report["faults"], report["rejected"], " rejected", "red")
    fates = ("added", "corrected", "unchanged", "rejected")
    done = ", ".join(f"{report[fate]:,} {fate}" for fate in fates if report[fate])
    terminal.say(
        f"Prices of {', '.join(report['subjects'])} in {report['series']:,} series, from"
        f" {report['first']} to {report['last']}: {done}."
    )
