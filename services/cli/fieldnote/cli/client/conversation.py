"""Asking questions, and showing and saving their answers."""

from dataclasses import dataclass, field
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.waiting import inquire
from fieldnote.common.contracts.refusals import Refusal

_PRODUCTS = {"picture.png": ".png", "features.geojson": ".geojson", "raster.tif": ".tif"}


@dataclass
class Conversation:
    api: Api
    id: str | None = None
    """None until the first question, so that no empty conversation becomes the latest."""
    turns: list[Json] = field(default_factory=list)
    """Oldest first."""

    @classmethod
    def latest(cls, api: Api) -> "Conversation":
        found = api.get("/v1/conversations", params={"order": "newest", "limit": 1})["items"]
        if not found:
            raise Refusal("There is no conversation to continue. Ask without --continue.")
        latest = found[0]["id"]
        return cls(api, latest, list(api.items(f"/v1/conversations/{latest}/turns")))

    def ask(self, text: str, selection: Json) -> Json:
        """`selection` has the turn's other fields. Wait for the answer; Ctrl-C cancels the turn."""
        self.id = self.id or self.api.post("/v1/conversations")["id"]
        options = self.turns[-1]["options"] if self.turns else []
        body = {"text": chosen(text, options), **selection}
        turn = inquire(self.api, f"/v1/conversations/{self.id}/turns", body, "Asking")
        self.turns.append(turn)
        return turn

    def save(self, folder: Path) -> list[Path]:
        """The picture, outlines and raster of the latest measurement, named by its evidence."""
        evidence = next(filter(None, map(measurement, self.turns[::-1])), None)
        if evidence is None:
            raise Refusal("Nothing has been measured in this conversation yet.")
        folder.mkdir(parents=True, exist_ok=True)
        saved = []
        with terminal.progress() as bar:
            for product in bar.track(_PRODUCTS, description="Saving"):
                target = folder / f"evidence-{evidence['id'][:SHORT_ID]}{_PRODUCTS[product]}"
                self.api.download(f"/v1/evidence/{evidence['id']}/{product}", target)
                saved.append(target)
        return saved


def measurement(turn: Json) -> Json | None:
    """Its main evidence, if that has files to save. A verdict has none."""
    return next((evidence for evidence in turn["evidence"] if "links" in evidence), None)


def chosen(text: str, options: list[str]) -> str:
    """A bare number stands for that option of the last answer."""
    numbered = {str(number): option for number, option in enumerate(options, start=1)}
    return numbered.get(text.strip(" .)"), text)


def show(turn: Json) -> None:
    terminal.say_prose(turn["text"])
    for number, option in enumerate(turn["options"], start=1):
        terminal.say(f"  {number}. {option}", "cyan")
