"""`fieldnote prices`."""

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Json
from fieldnote.cli.client.sheets import show_remarks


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
