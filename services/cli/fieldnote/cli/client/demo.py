"""Loads the sample and talks about it, through the HTTP API like any other client."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client import market_demo, regions, scenes
from fieldnote.cli.client.api import Api, connect
from fieldnote.cli.client.conversation import Conversation, show
from fieldnote.cli.client.uploads import upload
from fieldnote.cli.home import Home
from fieldnote.common.contracts.refusals import Refusal

SAMPLE = Path(__file__).parents[1] / "sample"
REGION = "Tarcu Forest"
QUESTIONS = (
    f"Where did vegetation decrease in {REGION} between 2018 and 2019?",
    "How much, in percent?",
    "Where exactly?",
    "Show only the major changes.",
    "And from 2016?",
)
PLOT = {
    "name": "PLOT-14",
    "village": "Kondapur",
    "crop": "cotton",
    "area_acres": 2.5,
    "geometry": {"type": "Point", "coordinates": [78.01, 17.56]},
}
FOLLOW_UP = ("Hello", "It didn't work", "None of these")
CHECKS = (
    "The dealer is giving me thiamethoxam for whitefly, ₹850. Is it OK?",
    "తెల్లదోమకు ఉలాలా కొట్టొచ్చా?",
)
_CREDIT = "Contains modified Copernicus Sentinel data 2016-2020, subset from the JRC's nrt package."


def perform(home: Home, *, stays_up: bool) -> None:
    with connect(home) as api:
        conversation, saved = converse(api, home)
        link = f"{api.sign_in_link()}/ask/{conversation.id}/turn/{conversation.turns[0]['id']}"

    files = {"picture": ".png", "outlines": ".geojson", "raster": ".tif", "report": ".html"}
    terminal.say("".join(f"\n{f'The {name}:':14}{saved[end]}" for name, end in files.items()))
    if stays_up:
        terminal.say("\nFieldnote is still running. To go on, in another terminal:")
    else:
        terminal.say(f"\nTo go on, start `{api.command('up')}`, and in another terminal:")
    terminal.say(f"  {api.command('chat --continue')}", "cyan")
    terminal.say(f"  {api.command('scenes add')} YOUR_FILES", "cyan")
    terminal.say(f"  {api.command('import')} YOUR_SPRAY_DIARY", "cyan")
    terminal.say(f"  {api.command('research')} YOUR_MARKET", "cyan")
    terminal.say(
        f"\nThis link opens the web app, signed in. `{api.command('link')}` gives another."
    )
    terminal.say(f"  {link}", "green")


def converse(api: Api, home: Home) -> tuple[Conversation, dict[str, Path]]:
    """The conversation, and the files that it saved in the home, by suffix."""
    _load_sample(api)
    conversation = Conversation(api)
    _talk(conversation, QUESTIONS, home)
    saved = {path.suffix: path for path in conversation.save(home.folder / "demo")}
    plot_id, is_new = _load_plot(api)
    _talk(conversation, FOLLOW_UP + CHECKS if is_new else CHECKS, home, plot_id)
    market_demo.reverse(api)
    _talk(conversation, market_demo.QUESTIONS, home)
    conversation.save_report(saved[".html"])
    return conversation, saved


def _talk(
    conversation: Conversation, lines: Iterable[str], home: Home, plot_id: str | None = None
) -> None:
    for line in lines:
        terminal.say(f"\n> {line}", "bold")
        turn = conversation.ask(line, {"plot_id": plot_id})
        show(turn)
        if turn["status"] != "answered":
            raise Refusal(f"The demo's question ended as {turn['status']}. See {home.logs}.")


def _load_sample(api: Api) -> None:
    """Safe to repeat: the same scene or region twice is one."""
    sample = scenes.gather([SAMPLE])
    terminal.note(f"Loading {len(sample)} Sentinel-2 scenes of {REGION}, Romania. {_CREDIT}")
    for files in sample:
        upload(api, "/v1/scenes", "Loading", files, {})
    regions.add_files(api, [SAMPLE / "region.geojson"], REGION, crs=None)


def _load_plot(api: Api) -> tuple[str, bool]:
    """Its id, and whether it is new. The second spray's follow-up is due."""
    terminal.note("\nA sample plot, PLOT-14: cotton in Kondapur, twice sprayed with imidacloprid.")
    own = api.get("/v1/plots", params={"owner_id": api.get("/v1/users/me")["id"]})["items"]
    if earlier := [plot for plot in own if plot["name"] == PLOT["name"]]:
        return earlier[0]["id"], False
    plot_id = api.post("/v1/plots", json=PLOT)["id"]
    spray = {"plot_id": plot_id, "product": "imidacloprid", "target": "whitefly", "cost": 850}
    for days_ago, outcome in ((24, "failed"), (8, None)):
        day = datetime.now(UTC).date() - timedelta(days=days_ago)
        api.post("/v1/treatments", json=spray | {"applied_on": str(day), "outcome": outcome})
    return plot_id, True
