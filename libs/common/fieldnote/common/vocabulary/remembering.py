"""What is said of a user's memory, in answers and in lists alike."""

import tomllib
from importlib.resources import files

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.memory import Remembered
from fieldnote.common.vocabulary.units import area
from fieldnote.common.vocabulary.watching import change_named

PHRASES: dict[Language, dict[str, str]] = tomllib.loads(  # type: ignore[assignment]
    files(__package__).joinpath("remembering.toml").read_text(encoding="utf-8")
)
_TASKS = {"state": "{}", "detect": "{}", "trend": "the trend of {}", "compare": "a comparison"}


def task_named(analysis: str, target: str | None, direction: Direction | None) -> str:
    if analysis == "change":
        return change_named(target, direction)
    return _TASKS.get(analysis, "land cover").format((target or "").replace("_", "-"))


def item_text(item: Remembered, language: Language) -> str:
    phrases = PHRASES[language]
    if task := item.task:
        named = task_named(task.analysis, task.target, task.direction)
        return phrases["task"].format(task=named, place=task.region.name)
    if item.place:
        return phrases["place"].format(place=item.place.name)
    if item.usual_place:
        return phrases["usual_place"].format(place=item.usual_place.name)
    if item.unit:
        return phrases["unit"].format(unit=item.unit.replace("_", " "))
    return phrases["major_ha"].format(size=area(item.major_ha or 0, "hectares"))
