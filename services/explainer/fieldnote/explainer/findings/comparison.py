"""Which of several results has more, and where two of them overlap."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.vocabulary.covers import EVERY_COVER, name_of
from fieldnote.explainer import figures
from fieldnote.explainer.findings import contests, overlaps
from fieldnote.explainer.findings.compared import Compared, capitalised
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.standings import cell


def describe(plan: Plan, evidence: Sequence[Evidence]) -> str:
    compared = Compared.of(plan, evidence)
    accounts: list[Account] = [
        import_module(f"{__package__}.{side.analysis.method}").write(side)
        for side in compared.sides
    ]
    certainty = [a.certainty for a in accounts if plan.request.aspect == "certainty"]
    trends = [
        f"In {side.place}, {side.dates}, {account.paragraphs[0]}"
        for side, account in zip(compared.sides, accounts, strict=True)
        if side.evidence.trend
    ]
    untabled = () if compared.comparison.ranked_by else compared.sides
    closing = [
        *_left_out(plan),
        *(side.unseen("its figures are for the rest") for side in untabled),
        *_assumptions(compared),
        *(note for side in plan.sides for note in side.notes),
        *(note for account in accounts for note in (account.caveat, *account.notes[:1])),
        *compared.evidence.warnings,
    ]
    paragraphs = [_once(certainty), *_findings(compared), *trends, _once(closing)]
    return "\n\n".join(filter(None, paragraphs))


def _findings(compared: Compared) -> list[str]:
    if ranked_by := compared.comparison.ranked_by:
        meet = compared.evidence.measures.get("both_seen_ha")
        overlap = capitalised(overlaps.tell(compared)) if meet else ""
        return [*contests.decide(compared, ranked_by), overlap]
    if set(compared.things) == {EVERY_COVER}:
        return [capitalised(f"{compared.setting}this is what covered the land:"), _covers(compared)]
    overlap = compared.setting + overlaps.tell(compared) if len(compared.sides) == 2 else ""
    return [capitalised(overlap), "Each by itself:" + "".join(_one_by_one(compared))]


def _one_by_one(compared: Compared) -> Iterator[str]:
    standings = compared.comparison.standings
    for side, thing, own in zip(compared.sides, compared.things, standings, strict=True):
        count = "" if own.count is None else f"{own.count:,}, on "
        amount = f"{count}{side.size(own.area_ha)} ({figures.percent(own.percent)} of {side.seen})"
        found = f"{side.area(own.valid_ha)} seen" if thing == EVERY_COVER else amount
        yield f"\n- {capitalised(thing)} in {side.place}, {side.dates}: {found}."


def _covers(compared: Compared) -> str:
    """Only classes that every map has a figure for can be set side by side."""

    def share(side: Result, name: str) -> str:
        percent, hectares = side.measures[f"{name}_percent"], side.measures[f"{name}_ha"]
        return f"{figures.percent(percent)} ({side.area(hectares)})"

    sides = compared.sides
    classes = dict.fromkeys(kind.name for side in sides for kind in side.evidence.legend)
    rows = [
        [capitalised(name_of(name)), *(share(side, name) for side in sides)]
        for name in classes
        if all(f"{name}_ha" in side.measures for side in sides)
    ]
    return figures.table([["Cover", *map(cell, compared.labels)], *rows])


def _assumptions(compared: Compared) -> Iterator[str]:
    """Dates that suit every side need not be those that each would have had alone."""
    for side in compared.sides:
        if compared.one_time and side.plan.scenes_chosen:
            yield "I chose dates with a clear view for every side."
            unchosen = side.plan.model_copy(update={"scenes_chosen": False})
            yield from replace(side, plan=unchosen).assumptions()
        else:
            yield from side.assumptions()


def _left_out(plan: Plan) -> Iterator[str]:
    for side in plan.left_out:
        name = side.request.region.name if side.request.region else "one result"
        cause = side.obstacle.detail if side.obstacle else "I have no scenes of it for that time."
        yield f"I left out {name}. {cause}"


def _once(sentences: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences)))
