"""What stands against a product on a crop and pest, whatever the record says."""

from collections.abc import Iterator

from fieldnote.common.contracts.agronomy import Contents
from fieldnote.common.contracts.guard import Reason, Rule, Verdict
from fieldnote.common.vocabulary.agronomy import Active
from fieldnote.guard.aims import Aim
from fieldnote.guard.label import waiting_periods
from fieldnote.guard.question import Question

_INCURABLE = {"virus", "deficiency", "disorder"}
_BAN_RULES: dict[str, Rule] = {"restricted": "restricted", "phasing_out": "being_withdrawn"}


def banned(question: Question, product: Contents) -> Iterator[Reason]:
    """A restriction blocks only where it is known to apply. Where it may, it is a caution."""
    crop, *classes = question.catalogue.crops.scopes(question.crop) or (None,)
    for active in question.actives(product):
        for ban in active.bans:
            applies = ban.applies(crop, classes, product.formulation)
            if applies is not False:
                yield Reason(
                    rule=_BAN_RULES.get(ban.status, "banned"),
                    verdict="block" if applies and ban.status != "phasing_out" else "caution",
                    active=active.name,
                    source=ban.order,
                )


def wrong_class(question: Question, product: Contents) -> Iterator[Reason]:
    """Each pesticide must act on one of the pests. A sticker or fertiliser may go with it."""
    actives = question.actives(product)
    pesticides = [active for active in actives if active.role == "pesticide"]
    for active in pesticides if pesticides or product.unknown else actives:
        if not any(_serves(active, aim) for aim in question.aims):
            aim = question.aims[0]
            rule: Rule = "no_cure" if aim.kinds <= _INCURABLE else "wrong_class"
            # Many insecticides touch mites too, and the catalogue marks only the plain cases.
            near = "mite" in aim.kinds and "insect" in active.acts_on
            verdict: Verdict = "caution" if near else "block"
            yield Reason(rule=rule, verdict=verdict, active=active.name, pest=aim.pest)


def pest_left_alone(question: Question, product: Contents) -> Iterator[Reason]:
    """Of several pests, one that nothing in the product acts on."""
    actives = question.actives(product)
    missed = [aim for aim in question.aims if not any(_serves(one, aim) for one in actives)]
    if not product.unknown and len(missed) < len(question.aims):
        yield from (Reason(rule="wrong_class", verdict="caution", pest=aim.pest) for aim in missed)


def beyond_reach(question: Question, product: Contents) -> Iterator[Reason]:
    """The right class, and still no use: a caterpillar killer for whitefly, 2,4-D for a grass."""
    spectra, actives = question.catalogue.spectra, question.actives(product)
    for aim in question.aims:
        tries = [
            (active.name, target.pest)
            for active in actives
            for target in (aim, *aim.vectors)
            if target.pest and target.kinds.intersection(active.acts_on)
        ]
        if tries and all(spectra.misses(*one, question.crop) for one in tries):
            names = " + ".join(dict.fromkeys(name for name, _ in tries))
            yield Reason(rule="wrong_class", verdict="caution", active=names, pest=aim.pest)


def injures_crop(question: Question, product: Contents) -> Iterator[Reason]:
    """What kills every plant is only a caution, since it is lawful before sowing or shielded."""
    scopes = set(question.catalogue.crops.scopes(question.crop))
    for active in question.actives(product):
        if scopes.intersection(active.injures):
            yield Reason(rule="injures_crop", verdict="block", active=active.name)
        elif any(group.non_selective for group in active.groups):
            yield Reason(rule="non_selective", verdict="caution", active=active.name)
        elif question.catalogue.spectra.may_injure(active.name, question.crop):
            yield Reason(rule="injures_crop", verdict="caution", active=active.name)


def too_near_harvest(question: Question, product: Contents) -> Iterator[Reason]:
    """A caution if only some of the formulations that it may be would wait past the harvest."""
    if (left := question.days_to_harvest) is None:
        return
    for actives, periods in waiting_periods(question, product).items():
        if left < max(periods):
            yield Reason(
                rule="too_near_harvest",
                verdict="block" if left < min(periods) else "caution",
                active=" + ".join(actives),
                waiting_days=min(periods) if left < min(periods) else max(periods),
                harvest_on=question.season.harvest_on,
            )


def unknown_product(question: Question, product: Contents) -> Iterator[Reason]:
    for words in product.unknown:
        yield Reason(rule="unknown_product", verdict="unknown", said=words)


def highly_toxic(question: Question, product: Contents) -> Iterator[Reason]:
    """A warning: it is lawful and has not failed. It is never suggested."""
    for active in question.actives(product):
        if active.most_toxic:
            yield Reason(rule="highly_toxic", verdict="allow", active=active.name)


PRODUCT_RULES = (
    banned, wrong_class, pest_left_alone, beyond_reach, injures_crop, too_near_harvest,
    unknown_product, highly_toxic,
)  # fmt: skip
RULES_FOR_ANY_PEST = (banned, injures_crop, too_near_harvest, unknown_product, highly_toxic)


def pest_reasons(question: Question) -> Iterator[Reason]:
    """What holds for any product."""
    for aim in question.aims:
        if not aim.pest:
            yield Reason(rule="unknown_pest", verdict="caution", said=question.target.said)
        if aim.broad:
            # "Sucking pests" may be insects or mites. "Weeds" and "blight" call for one class.
            unlike = len(question.catalogue.pests.kinds(aim.pest) - {"bacterium"}) > 1
            yield Reason(rule="broad_pest", verdict="caution" if unlike else "allow", pest=aim.pest)


def beyond_cure(question: Question) -> Iterator[Reason]:
    """Said beside any product that is not stopped for it, and beside advice."""
    for aim in question.aims:
        if aim.kinds <= _INCURABLE and aim.vectors:
            vector = aim.vectors[0].pest
            yield Reason(rule="vector_only", verdict="allow", pest=aim.pest, other_pest=vector)
        elif aim.kinds <= _INCURABLE:
            yield Reason(rule="no_cure", verdict="allow", pest=aim.pest)


def _serves(active: Active, aim: Aim) -> bool:
    if aim.kinds <= {"deficiency", "disorder"}:
        return active.role in {"fertiliser", "growth_regulator"} or active.name in aim.pest
    targets = (aim, *aim.vectors)
    return not aim.pest or any(one.kinds.intersection(active.acts_on) for one in targets)
