"""What turned into what between two dates."""

from collections.abc import Sequence
from typing import NamedTuple

from fieldnote.common.contracts.evidence import Direction
from fieldnote.explainer import figures
from fieldnote.explainer.findings.cover import CERTAINTY, Subject, name_of, stand_in, subject_of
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
    request, every = result.request, _flows(result)
    classes, flows = {flow.source for flow in every}, [flow for flow in every if flow.hectares]
    subject, sink = subject_of(request.cover, classes), subject_of(request.into, classes)
    if subject is None:
        opening = [_all(result)]
    else:
        converted = [_converted(result, subject, sink, flows)] if sink else []
        balance = _balance(result, subject, flows)
        opening = [*converted, f"In all, {balance}" if converted else balance]
        flows = [flow for flow in flows if _direction(flow, subject) in result.directions]
    caveat = f"{stand_in(request.cover, subject)} {stand_in(request.into, sink)}".strip()
    paragraphs = [*opening, _table(result, flows), _where(result, flows)]
    return Account(paragraphs, CERTAINTY, caveat=caveat)


def _flows(result: Result) -> list[Flow]:
    """Largest first."""
    flows = (
        Flow(hectares, *name.removesuffix("_ha").split("_to_"))
        for name, hectares in result.measures.items()
        if "_to_" in name and name.endswith("_ha")
    )
    return sorted(flows, reverse=True)


def _direction(flow: Flow, subject: Subject) -> Direction | None:
    loses, gains = flow.source in subject.parts, flow.sink in subject.parts
    return None if loses == gains else "decrease" if loses else "increase"


def _in_patches(result: Result) -> str:
    return f" in patches{result.size_rule}" if result.size_rule else ""


def _amount(result: Result, hectares: float) -> str:
    if result.request.aspect != "percent":
        return result.area(hectares)
    share = figures.percent(100 * hectares / result.measures["valid_ha"])
    return f"{result.area(hectares)} ({share})"


def _all(result: Result) -> str:
    hectares, in_patches = result.measures["changed_ha"], _in_patches(result)
    if not hectares:
        return f"I found no change of land cover{in_patches} in {result.seen}."
    share = f"{figures.percent(result.measures['changed_percent'])} of {result.seen}"
    return f"land cover changed on {result.area(hectares)} ({share}){in_patches}."


def _converted(result: Result, source: Subject, sink: Subject, flows: Sequence[Flow]) -> str:
    old, new = name_of(source.name), name_of(sink.name)
    if source == sink:
        return f"I cannot see a change within {old}."
    moved = sum(f.hectares for f in flows if f.source in source.parts and f.sink in sink.parts)
    amount = f"{_amount(result, moved)} of" if moved else "no"
    return f"{amount} {old} became {new}{_in_patches(result)}."


def _balance(result: Result, subject: Subject, flows: Sequence[Flow]) -> str:
    """Both ways, whichever was asked for: a loss alone would not square with the totals."""
    moves = []
    for way, verb in (("decrease", "lost"), ("increase", "gained")):
        moved = sum(flow.hectares for flow in flows if _direction(flow, subject) == way)
        moves.append(f"{verb} {_amount(result, moved) if moved else 'nothing'}")
    if result.request.direction == "increase":
        moves.reverse()
    before, after = (
        _amount(result, sum(result.measures[f"{part}_{when}_ha"] for part in subject.parts))
        for when in ("before", "after")
    )
    return (
        f"{name_of(subject.name)} {figures.listing(moves)}{_in_patches(result)}. Of {result.seen}, "
        f"it covered {before} before and {after} after."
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
