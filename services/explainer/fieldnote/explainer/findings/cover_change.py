"""What turned into what between two dates."""

from collections.abc import Sequence
from typing import NamedTuple

from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.vocabulary.covers import Subject, name_of, subject_of
from fieldnote.explainer import figures
from fieldnote.explainer.findings.cover import CERTAINTY, stand_in
from fieldnote.explainer.findings.extents import area_facts
from fieldnote.explainer.findings.result import PATCHES_LISTED, Account, Result
from fieldnote.explainer.findings.suggestion import Fact

_FLOWS_LISTED = 6
_VERBS: dict[Direction, str] = {"decrease": "lost", "increase": "gained"}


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
        flows = [f for f in flows if subject.direction(f.source, f.sink) in result.directions]
    caveat = f"{stand_in(request.cover, subject)} {stand_in(request.into, sink)}".strip()
    paragraphs = [*opening, _table(result, flows), _where(result, flows)]
    return Account(paragraphs, CERTAINTY, caveat=caveat, facts=_facts(result, subject, sink, every))


def _facts(
    result: Result, subject: Subject | None, sink: Subject | None, flows: Sequence[Flow]
) -> list[Fact]:
    if subject is None:
        return area_facts(result, "whose cover changed", result.measures["changed_ha"])
    name = name_of(subject.name)
    if sink and sink != subject:
        moved = _moved_into(subject, sink, flows)
        return area_facts(result, f"of {name} that became {name_of(sink.name)}", moved)
    return [
        fact
        for way in result.directions
        for fact in area_facts(result, f"of {name} {_VERBS[way]}", _moved(subject, way, flows))
    ]


def _moved(subject: Subject, way: Direction, flows: Sequence[Flow]) -> float:
    return sum(f.hectares for f in flows if subject.direction(f.source, f.sink) == way)


def _moved_into(source: Subject, sink: Subject, flows: Sequence[Flow]) -> float:
    return sum(f.hectares for f in flows if f.source in source.parts and f.sink in sink.parts)


def _flows(result: Result) -> list[Flow]:
    """Largest first."""
    flows = (
        Flow(hectares, *name.removesuffix("_ha").split("_to_"))
        for name, hectares in result.measures.items()
        if "_to_" in name and name.endswith("_ha")
    )
    return sorted(flows, reverse=True)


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
    moved = _moved_into(source, sink, flows)
    amount = f"{_amount(result, moved)} of" if moved else "no"
    return f"{amount} {old} became {new}{_in_patches(result)}."


def _balance(result: Result, subject: Subject, flows: Sequence[Flow]) -> str:
    """Both ways, whichever was asked for: a loss alone would not square with the totals."""
    moves = []
    for way, verb in _VERBS.items():
        moved = _moved(subject, way, flows)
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
