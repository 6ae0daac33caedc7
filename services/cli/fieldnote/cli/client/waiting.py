"""Waiting for a turn or a research run, behind a progress bar."""

from rich.progress import TaskProgressColumn

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.common.contracts.refusals import Refusal

_STAGES = {
    "turn.asked": "Waiting for the question before",
    "turn.started": "Reading the question",
    "turn.understood": "Choosing scenes",
    "farm_turn.understood": "Reading the plot's record",
    "step.planned": "Measuring",
    "evidence.measured": "Writing the answer",
    "research.planned": "Gathering sources",
    "sources.gathered": "Reading them",
    "signals.extracted": "Weighing the signals",
    "insight.drafted": "Challenging the insight",
    "research.concluded": "Writing the answer",
}
"""What is under way once each event has happened."""


def inquire(api: Api, path: str, body: Json, first_stage: str) -> Json:
    """POST `body` and wait for the result. Ctrl-C cancels it."""
    response = api.call("POST", path, json=body, headers={"Prefer": "wait=0"})
    result: Json = response.json()
    if result["status"] != "pending":
        return result
    try:
        return _follow(api, response.headers["Location"], first_stage)
    except KeyboardInterrupt:
        api.call("POST", f"{response.headers['Location']}/cancel")
        raise


def _follow(api: Api, location: str, first_stage: str) -> Json:
    with terminal.progress(TaskProgressColumn()) as bar:
        task = bar.add_task(first_stage, total=None)
        for event, data in api.events(f"{location}/events"):
            if event == "done":
                return data
            if data["fraction"] is not None:
                stage = terminal.plain(data["stage"].capitalize())
                bar.update(task, description=stage, completed=data["fraction"], total=1)
            elif data["stage"] in _STAGES:
                bar.update(task, description=_STAGES[data["stage"]])
    raise Refusal("The server stopped before it had answered.", "unavailable")
