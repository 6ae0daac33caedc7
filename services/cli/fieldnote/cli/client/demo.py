"""Loads the sample and talks about it, through the HTTP API like any other client."""

from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client import regions, scenes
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
_CREDIT = "Contains modified Copernicus Sentinel data 2016-2020, subset from the JRC's nrt package."


def perform(home: Home, *, stays_up: bool) -> None:
    with connect(home) as api:
        _load_sample(api)
        conversation = Conversation(api)
        for question in QUESTIONS:
            terminal.say(f"\n> {question}", "bold")
            turn = conversation.ask(question)
            show(turn)
            if turn["status"] != "answered":
                raise Refusal(f"The demo's question ended as {turn['status']}. See {home.logs}.")
        picture, outlines, raster = conversation.save(home.folder / "demo")

    terminal.say(f"\nThe picture:  {picture}\nThe outlines: {outlines}\nThe raster:   {raster}")
    if stays_up:
        terminal.say("\nFieldnote is still running. To go on, in another terminal:")
    else:
        terminal.say(f"\nTo go on, start `{api.command('up')}`, and in another terminal:")
    terminal.say(f"  {api.command('chat --continue')}", "cyan")
    terminal.say(f"  {api.command('scenes add')} YOUR_FILES", "cyan")


def _load_sample(api: Api) -> None:
    """Safe to repeat: the same scene or region twice is one."""
    sample = scenes.gather([SAMPLE])
    terminal.note(f"Loading {len(sample)} Sentinel-2 scenes of {REGION}, Romania. {_CREDIT}")
    for files in sample:
        upload(api, "/v1/scenes", "Loading", files, {})
    regions.add_files(api, [SAMPLE / "region.geojson"], REGION, crs=None)
