"""Tells whether speech is too urgent to be read back first."""

import asyncio

from fieldnote.common.contracts.speech import JudgeUrgency, Urgency
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm.dangers import emergency_of

part: Service[None] = Service("understanding")


@part.answers(JudgeUrgency)
async def judge_urgency(query: JudgeUrgency, context: Context[None]) -> Urgency:
    catalogue = load_catalogue(context.settings.catalogue)
    heard = await asyncio.to_thread(emergency_of, query.text, catalogue)
    return Urgency(is_emergency=heard is not None)
