"""Loads the evidence on which the answer to a request about a plot rests."""

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.cross_views import load_cross_evidence
from fieldnote.common.contracts.farm_talk import FarmPlanFinished
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.plot_views import load_judgements
from fieldnote.common.runtime.settings import Settings
from fieldnote.explainer.farm import answers


async def explain(event: FarmPlanFinished, db: AsyncConnection, settings: Settings) -> Answer:
    found, judgement, crossing = event.result, None, None
    if found.judgement_id:
        [judgement] = await load_judgements(db, [found.judgement_id])
    if found.cross_id:
        [crossing] = await load_cross_evidence(db, [found.cross_id])
    return answers.result(event, judgement, settings, crossing)
