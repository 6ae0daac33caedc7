"""`fieldnote ask` and `fieldnote chat`."""

import sys
from contextlib import suppress
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client import catalogue
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.conversation import Conversation, show
from fieldnote.common.contracts.refusals import Refusal

_EXIT_STATUSES = {"answered": 0, "failed": 1}
_NOT_ANSWERED = 3
_CHAT_HELP = (
    "Ask a question, or pick an option by its number. /save [FOLDER] saves the last result's"
    " files and a report, /new starts afresh, and /quit or Ctrl-D leaves."
)


def ask(
    api: Api, text: str, *, continuing: bool, save: Path | None, as_json: bool, **named: str | None
) -> int:
    """Returns the exit status."""
    conversation = Conversation.latest(api) if continuing else Conversation(api)
    turn = conversation.ask(text, _selection(api, **named))
    if as_json:
        terminal.say_json(turn)
    else:
        show(turn)
        if turn["status"] == "needs_clarification":
            reply = "NUMBER" if turn["options"] else '"YOUR REPLY"'
            terminal.note(f"Reply with: {api.command('ask')} --continue {reply}")
    if save:
        _save(conversation, save)
    return _EXIT_STATUSES.get(turn["status"], _NOT_ANSWERED)


def chat(api: Api, *, continuing: bool, **named: str | None) -> None:
    conversation = Conversation.latest(api) if continuing else Conversation(api)
    selection = _selection(api, **named)
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Gives `input` its history and editing keys.
        terminal.note(_CHAT_HELP)
    if conversation.turns:
        show(conversation.turns[-1])
    while (line := _read_line()) not in ("/quit", "/exit", "quit", "exit"):
        word, _, rest = line.partition(" ")
        try:
            if word == "/new":
                conversation = Conversation(api)
            elif word == "/save":
                _save(conversation, Path(rest.strip()).expanduser())
            elif word.startswith("/"):
                terminal.note(_CHAT_HELP)
            elif line:
                show(conversation.ask(line, selection))
        except KeyboardInterrupt:
            terminal.note("Cancelled.")
        except (Refusal, OSError, UnicodeError) as error:
            terminal.note(str(error), "red")


def _read_line() -> str:
    try:
        return input("\n> " if sys.stdin.isatty() else "").strip()
    except EOFError:
        return "/quit"


def _selection(api: Api, region: str | None, plot: str | None, language: str | None) -> Json:
    """What a screen would have selected."""
    return {
        "region_id": catalogue.find(api, "region", [region])[0]["id"] if region else None,
        "plot_id": catalogue.find(api, "plot", [plot])[0]["id"] if plot else None,
        "language": language,
    }


def _save(conversation: Conversation, folder: Path) -> None:
    for path in conversation.save(folder):
        terminal.note(f"Saved {path}")
