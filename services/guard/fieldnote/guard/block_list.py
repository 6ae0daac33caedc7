"""The do-not-spray list. It has no rule of its own: it asks the guard about each failed pest."""

from collections.abc import Iterator, Sequence
from datetime import date

from fieldnote.common.contracts.agronomy import Contents
from fieldnote.common.contracts.blocks import BlockList, PestBlock
from fieldnote.common.contracts.guard import Reason
from fieldnote.common.contracts.plots import Plot
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.guard.aims import with_vectors
from fieldnote.guard.judgement import question_of
from fieldnote.guard.modes import modes_in
from fieldnote.guard.product_rules import banned, injures_crop
from fieldnote.guard.question import Question
from fieldnote.guard.record import YEAR, Entry, Sprays, entries
from fieldnote.guard.verdicts import Guard

_FORESEEN = 20
"""Of how many sprays the failure is foreseen: those still awaiting an outcome, then the latest."""


def block_list(
    catalogue: Catalogue, plot: Plot, history: Sequence[Sprays], today: date
) -> BlockList:
    failures = [lot for lot in history if lot.outcome == "failed" and not lot.cause]
    blocks = _blocks(catalogue, plot, failures, history, today)
    for spray in _may_yet_fail(history, today):
        failure = spray.sprays._replace(
            outcome="failed", cause=None, days=[spray.day], ids=[spray.id]
        )
        rest = [lot for lot in (_without(spray, lot) for lot in history) if lot.days]
        blocks += [
            block.model_copy(update={"if_failed": spray.id})
            for block in _blocks(catalogue, plot, [failure], [*rest, failure], today)
            if spray.id in block.reason.treatment_ids
        ]
    barred = _barred(question_of(catalogue, plot, "", today))
    return BlockList(day=today, by_pest=tuple(blocks), barred=tuple(barred))


def _blocks(
    catalogue: Catalogue,
    plot: Plot,
    failures: Sequence[Sprays],
    history: Sequence[Sprays],
    today: date,
) -> list[PestBlock]:
    crop = plot.seasons[-1].crop
    found: dict[tuple[object, ...], PestBlock] = {}
    for target in _targets(catalogue, crop, failures):
        question = question_of(catalogue, plot, target, today)
        for reason in Guard(question, history).advice():
            if reason.verdict == "block":
                actives = _members(question, reason)
                # "Borer" and the one borer of this crop share an entry.
                pests = catalogue.pests.species(reason.pest, crop) if reason.pest else target
                first = PestBlock(reason=reason, actives=actives, targets=())
                block = found.get(key := (pests, reason.group, actives), first)
                if target not in block.targets:
                    found[key] = block.model_copy(update={"targets": (*block.targets, target)})
    return list(found.values())


def _targets(catalogue: Catalogue, crop: str, failures: Sequence[Sprays]) -> Iterator[str]:
    """What a check might be asked about and meet these failures. Exact names come first."""
    pests = catalogue.pests
    failed = {pest for lot in failures for pest in lot.pests}
    for pest in sorted(pests.all.values(), key=lambda pest: pest.broad) if failed else ():
        species = pests.species(pest.name, crop)
        vectors = [vector for one in species for vector in pests.pest(one).vectors]
        carriers = [one for vector in vectors for one in pests.species(vector, crop)]
        meanings = (pests.settle(pest.name, crop), *species, *vectors, *carriers)
        if not failed.isdisjoint(meanings):
            yield pest.name
    yield from sorted({lot.unknown_pest for lot in failures if lot.here and lot.unknown_pest})


def _members(question: Question, reason: Reason) -> tuple[str, ...]:
    if reason.active:
        return (reason.active,)
    [aim] = (aim for aim in with_vectors(question.aims) if aim.pest == reason.pest)
    return tuple(
        name
        for name in question.catalogue.products.actives
        if reason.group in map(str, modes_in(question.catalogue, aim.kinds, (name,)))
    )


def _barred(question: Question) -> Iterator[Reason]:
    for name in question.catalogue.products.actives:
        product = Contents(actives=(name,))
        reasons = (*banned(question, product), *injures_crop(question, product))
        yield from [reason for reason in reasons if reason.verdict == "block"][:1]


def _may_yet_fail(history: Sequence[Sprays], today: date) -> list[Entry]:
    lots = (lot for lot in history if lot.here and (lot.outcome != "failed" or lot.cause))
    sprays = entries(lots, today - YEAR)
    return sorted(sprays, key=lambda one: (bool(one.sprays.outcome), today - one.day))[:_FORESEEN]


def _without(spray: Entry, lot: Sprays) -> Sprays:
    if lot is not spray.sprays:
        return lot
    others = [entry for entry in entries([lot]) if entry.id != spray.id]
    return lot._replace(days=[one.day for one in others], ids=[one.id for one in others])
