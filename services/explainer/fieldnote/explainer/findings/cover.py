"""What covers the land on one date."""

from collections.abc import Sequence

from fieldnote.common.vocabulary.covers import Subject, name_of, subject_of
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent, area_facts
from fieldnote.explainer.findings.result import Account, Result

# A card's score is for the network alone, on its own kind of ground, and would promise too much.
CERTAINTY = (
    "The classes come from a model and the pixels' colours, and none was checked on the ground "
    "here. Classes that look alike get mixed up, such as crops and grass, or bare ground and "
    "paving, so take the figures as rough and check the map."
)


def stand_in(asked: str | None, subject: Subject | None) -> str:
    """Says so, if the answer is not about the very class that was asked for."""
    if asked is None or (subject and subject.name == asked):
        return ""
    if subject is None:
        return f"The map has no class for {name_of(asked)}."
    return (
        f"In this imagery I cannot tell {name_of(asked)} from other {name_of(subject.name)}, so "
        "the figures are for all of it."
    )


def write(result: Result) -> Account:
    asked, classes = result.request.cover, [kind.name for kind in result.evidence.legend]
    subject = subject_of(asked, classes)
    found = _one(result, subject) if subject else _all(result, classes)
    sieved = f"I counted only patches{result.size_rule}." if result.size_rule else ""
    unseen = "the shares are of the rest"
    named = (
        [subject.name] if subject else sorted(classes, key=lambda n: -Extent(result, n).hectares)
    )
    facts = [
        fact
        for name in named
        for fact in area_facts(result, f"of {name_of(name)}", Extent(result, name).hectares)
    ]
    return Account([found], CERTAINTY, [sieved], unseen, stand_in(asked, subject), facts)


def _one(result: Result, subject: Subject) -> str:
    name, whole = name_of(subject.name), Extent(result, subject.name)
    if not whole.hectares:
        return f"I found no {name} in {result.seen}."
    if len(subject.parts) == 1:
        return f"{name} covered {whole.tell()}"
    amount = f"{result.area(whole.hectares)} ({figures.percent(whole.percent)} of {result.seen})"
    return f"{name} covered {amount}:{_shares(result, subject.parts)}"


def _all(result: Result, classes: Sequence[str]) -> str:
    absent = [name_of(name) for name in classes if not Extent(result, name).hectares]
    none = f"\n\nI found no {figures.listing(absent, 'or')}." if absent else ""
    return f"this is what covered {result.seen}:{_shares(result, classes)}{none}"


def _shares(result: Result, classes: Sequence[str]) -> str:
    extents = {name: Extent(result, name) for name in classes}
    lines = ""
    for name, extent in sorted(extents.items(), key=lambda item: -item[1].hectares):
        if extent.hectares:
            share = f"{figures.percent(extent.percent)} ({result.area(extent.hectares)})"
            lines += f"\n- {name_of(name).capitalize()}: {share}{_detail(extent)}"
    return lines


def _detail(extent: Extent) -> str:
    result = extent.result
    if result.request.aspect == "count":
        return f", in {figures.count(extent.patches, 'patch')}"
    if result.request.aspect == "where":
        return f", most of all in the {result.sectors(f'{extent.name}_{{}}_ha')[0][1]}"
    return ""
