"""Asking questions, and showing and saving their answers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.waiting import inquire
from fieldnote.common.contracts.refusals import Refusal

_FILES = ("picture", "chart", "features", "gpkg", "kml", "table", "raster")
"""By their names among an evidence's links."""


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
            raise Refusal("There is no conversation yet. Start one: ask without --continue.")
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

    def save(self, folder: Path) -> Iterator[Path]:
        """Every file of the latest measurement, named by its evidence, and the report."""
        if not self.turns:
            raise Refusal("Nothing has been asked in this conversation yet.")
        folder.mkdir(parents=True, exist_ok=True)
        if evidence := next(filter(None, map(measurement, self.turns[::-1])), None):
            yield from self._save_evidence(evidence, folder)
        yield self.save_report(folder / f"report-{str(self.id)[:SHORT_ID]}.html")

    def save_report(self, target: Path) -> Path:
        self.api.download(f"/v1/conversations/{self.id}/report.html", target)
        return target

    def _save_evidence(self, evidence: Json, folder: Path) -> list[Path]:
        """A result with too many patches to outline still has its other files."""
        links = [evidence["links"][name] for name in _FILES if name in evidence["links"]]
        saved, refusals = [], []
        with terminal.progress() as bar:
            for link in bar.track(links, description="Saving"):
                target = folder / f"evidence-{evidence['id'][:SHORT_ID]}{Path(link).suffix}"
                try:
                    self.api.download(link, target)
                    saved.append(target)
                except Refusal as refusal:
                    refusals.append(str(refusal))
        for cause in dict.fromkeys(refusals):
            terminal.note(f"Not all was saved. {cause}", "red")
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
