"""Bills are read on a thread of their own, so that none waits for a job over imagery."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fieldnote.common.contracts.purchases import Draft, ReadBill
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue

_MOST_WAITING = 16
_thread = ThreadPoolExecutor(1, "print")
_places = asyncio.Semaphore(_MOST_WAITING)

part: Service[None] = Service("inference")


@part.answers(ReadBill)
async def read_bill(query: ReadBill, context: Context[None]) -> Draft:
    def read() -> Draft:
        # OpenCV and the networks are loaded on first need.
        from fieldnote.inference.print.reading import read_photo

        catalogue = load_catalogue(context.settings.catalogue)
        return read_photo(context.store.read(query.photo), catalogue, context.settings.today())

    if _places.locked():
        raise Refusal(f"{_MOST_WAITING} photos are waiting. Try again shortly.", "unavailable")
    async with _places:
        return await context.loop.run_in_executor(_thread, read)
