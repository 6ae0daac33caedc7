"""What turned into what between two dates."""

from collections.abc import Sequence
from typing import NamedTuple

from fieldnote.common.contracts.evidence import Direction
from fieldnote.explainer import figures
from fieldnote.explainer.findings.cover import CERTAINTY, Subject, caveats, name_of, subject_of
from fieldnote.explainer.findings.result import PATCHES_LISTED, Account, Result

_FLOWS_LISTED = 6


class Flow(NamedTuple):
    hectares: float
    source: str
    sink: str

    @property
    def label(self) -> str:
        return f"{self.source}_to_{self.sink}"


def write(result: Result) -> Account:
    flows = _flows(result)
    subject = subject_of(result.request.cover, {flow.source for flow in flows})
    flows = [flow for flow in flows if flow.hectares]
    if subject:
        flows = [f for f in flows if _direction(f, subject) in result.directions]
        opening = _one(result, subject, flows)
    else:
        opening = _all(result)
    paragraphs = [opening, _table(result, flows), _where(result, flows), *caveats(result, subject)]
    return Account(paragraphs, CERTAINTY)


def _flows(result: Result) -> list[Flow]:
    """Largest first."""
    pairs = (name.removesuffix("_ha").partition("_to_") for name in result.measures)
    flows = (
        Flow(result.measures[f"{source}_to_{sink}_ha"], source, sink)
        for source, _, sink in pairs
        if f"{source}_to_{sink}_ha" in result.measures
    )
    return sorted(flows, reverse=True)


def _direction(flow: Flow, subject: Subject) -> Direction | None:
    loses, gains = flow.source in subject.parts, flow.sink in subject.parts
    return None if loses == gains else "decrease" if loses else "increase"


def _all(result: Result) -> str:
    measures = result.measures
    in_patches = f" in patches{result.size_rule}" if result.size_rule else ""
    if not measures["changed_ha"]:
        return f"I found no change of land cover{in_patches} in {result.seen}."
    share = f"{figures.percent(measures['changed_percent'])} of {result.seen}"
    return f"land cover changed on {result.area(measures['changed_ha'])} ({share}){in_patches}."


def _one(result: Result, subject: Subject, flows: Sequence[Flow]) -> str:
    def amount(hectares: float) -> str:
        if result.request.aspect != "percent":
            return result.area(hectares)
        share = figures.percent(100 * hectares / result.measures["valid_ha"])
        return f"{result.area(hectares)} ({share})"

    before, after = (
        amount(sum(result.measures[f"{part}_{when}_ha"] for part in subject.parts))
        for when in ("before", "after")
    )
    moves = []
    for way in result.directions:
        moved = sum(flow.hectares for flow in flows if _direction(flow, subject) == way)
        verb = "lost" if way == "decrease" else "gained"
        moves.append(f"{verb} {amount(moved) if moved else 'nothing'}")
    in_patches = f" in patches{result.size_rule}" if result.size_rule else ""
    return (
        f"{name_of(subject.name)} {figures.listing(moves)}{in_patches}. Of {result.seen}, that "
        f"cover took up {before} before and {after} after."
    )


def _table(result: Result, flows: Sequence[Flow]) -> str:
    if not flows:
        return ""
    rows = [
        (name_of(flow.source).capitalize(), name_of(flow.sink), result.area(flow.hectares))
        for flow in flows[:_FLOWS_LISTED]
    ]
    more = "\n\nThe evidence lists the smaller changes." if len(flows) > _FLOWS_LISTED else ""
    return figures.table([("From", "To", "Area"), *rows]) + more


def _where(result: Result, flows: Sequence[Flow]) -> str:
    by_label = {flow.label: flow for flow in flows}
    if result.request.aspect == "count" and flows:
        patches = sum(kind.patches for kind in result.evidence.legend if kind.name in by_label)
        return f"That is in {figures.count(patches, 'patch')}."
    told = [
        f"{result.patch(patch)} ({name_of(flow.source)} to {name_of(flow.sink)})"
        for patch in result.evidence.patches
        if (flow := by_label.get(patch.label))
    ]
    if told and result.request.aspect == "where":
        return "The largest patches:" + "".join(f"\n- {each}" for each in told[:PATCHES_LISTED])
    return f"The largest patch is {told[0]}." if told and result.request.aspect == "summary" else ""
