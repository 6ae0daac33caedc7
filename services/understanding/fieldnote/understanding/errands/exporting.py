"""Turns that ask for a result as a file, or for the conversation as a report. It does no I/O."""

from dataclasses import replace
from typing import get_args

from fieldnote.common.contracts.errand_talk import Order
from fieldnote.common.contracts.errands import Errand, ExportFormat
from fieldnote.understanding.errands.turns import ErrandTurn
from fieldnote.understanding.errands.wording import Wording
from fieldnote.understanding.reading import Reading

_EXPORT_WORDS = ("export", "format", "report")


def read_export(turn: ErrandTurn) -> Errand | None:
    wording, formats = turn.wording, turn.wording.meanings("format")
    if not wording.has(*_EXPORT_WORDS) or wording.has("aside") or turn.is_anothers:
        return None
    wanted = next((known for known in get_args(ExportFormat) if known in formats[-1:]), None)
    reports = wording.has("report") and not formats
    # Any assistant might be asked for a table or a report, but only imagery for a map.
    unmistakable = bool(set(formats) - {"csv"}) or (reports and wording.has("scope.conversation"))
    if is_bare(turn):
        ours = unmistakable or turn.assistant in ("imagery", None)
    else:
        of_map = turn.assistant == "imagery" and (bool(formats) or wording.leads("export"))
        ours = turn.is_of_land or unmistakable or of_map
    return Errand(task="report" if reports else "export", export_as=wanted) if ours else None


def is_bare(turn: ErrandTurn) -> bool:
    """It says nothing of what to measure, and so means the result in focus."""
    return not (turn.names_region or turn.wording.besides(*_EXPORT_WORDS))


def of_result(turn: ErrandTurn, errand: Errand) -> Order:
    result = turn.result
    if errand.task == "report":
        return Order(task="report", doubtful=turn.last is None)
    if result is None:
        return Order(task="export", doubtful=True)
    return Order(
        task="export",
        ids=result.evidence_ids[:1],
        export_as=errand.export_as,
        result=result.interpretation,
    )


def cut_export(wording: Wording) -> str:
    """The words that lead up to a format go too, lest "in a KML file" leave a place behind."""
    cut, joining = wording.covered(*_EXPORT_WORDS), wording.covered("joining")
    for hit in wording.tagged("format", "report"):
        for step, at in ((-1, hit.at[0]), (1, hit.at[-1])):
            while (at := at + step) in joining:
                cut.add(at)
    return wording.without(cut)


def as_export(rest: Reading, errand: Errand) -> Reading:
    return replace(rest, wish=rest.wish.model_copy(update={"errand": errand}))
