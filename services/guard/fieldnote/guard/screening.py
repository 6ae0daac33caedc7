"""Products that are already bought. A bill names no pest, so none of them is ever allowed."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.purchases import Screening, ScreenProducts
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.guard.history import load_failed_pests, load_history, load_plot
from fieldnote.guard.product_rules import RULES_FOR_ANY_PEST
from fieldnote.guard.question import Question
from fieldnote.guard.verdicts import Guard, worst_first

part: Service[None] = Service("guard")


@part.answers(ScreenProducts)
async def screen_products(query: ScreenProducts, context: Context[None]) -> Screening:
    """It is a read, so it can neither count as money saved nor open a follow-up."""
    catalogue, today = load_catalogue(context.settings.catalogue), context.settings.today()
    async with context.database.connect() as db:
        plot, _ = await load_plot(db, query.plot_id)
        pestless = Question(catalogue, plot, Target(said=""), today)
        questions = [
            replace(pestless, target=Target(said=pest, pests=(pest,)))
            for pest in await load_failed_pests(db, plot)
            if pest in catalogue.pests.all
        ]
        history = await load_history(db, plot, (aim for q in questions for aim in q.aims), today)
    guards = [Guard(question, history) for question in questions]
    return Screening(judgements=tuple(screen(said, pestless, guards) for said in query.products))


def screen(said: str, pestless: Question, guards: Sequence[Guard]) -> Judgement:
    """By the rules that need no pest, and by the record of each pest that a guard stands for."""
    contents = pestless.catalogue.products.identify(said)
    general = [reason for rule in RULES_FOR_ANY_PEST for reason in rule(pestless, contents)]
    blamed = {
        reason: guard
        for guard in guards
        for reason in guard.of_record(contents)
        if reason.verdict != "allow" and reason.rule != "needs_rotation"
    }
    reasons = worst_first([*general, *blamed])
    question = blamed[worst_first(blamed)[0]].question if blamed else pestless
    return Judgement(
        id=uuid4(),
        plot_id=question.plot.id,
        day=question.today,
        crop=question.crop,
        target=question.target,
        product=Product(said=said, contents=contents),
        verdict=next((reason.verdict for reason in reasons if reason.verdict != "allow"), None),
        groups=question.groups(contents),
        reasons=reasons,
        harms_bees=question.harms_bees(contents),
        catalogue_version=question.catalogue.version,
    )
