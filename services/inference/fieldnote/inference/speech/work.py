"""Speech is answered as reads, so it never queues behind imagery.

Its libraries are imported on first need, since they would slow every start of the service.
"""

import asyncio
from importlib import import_module

from fieldnote.common.contracts.speech import Transcribe, Transcript, Voice, Voiced
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service

part: Service[None] = Service("inference")


@part.answers(Transcribe)
async def transcribe(query: Transcribe, context: Context[None]) -> Transcript:
    await asyncio.to_thread(import_module, f"{__package__}.hearing")
    from fieldnote.inference.speech.hearing import hear

    return await hear(query, context.store, context.settings)


@part.answers(Voice)
async def say(query: Voice, context: Context[None]) -> Voiced:
    await asyncio.to_thread(import_module, f"{__package__}.voices")
    from fieldnote.inference.speech.voices import voice

    return await voice(query, context.store, context.settings)
