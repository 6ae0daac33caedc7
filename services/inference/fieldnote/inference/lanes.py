"""Work for which someone is waiting, apart from the workers that imagery keeps busy."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fieldnote.common.contracts.refusals import Refusal

ResultT = TypeVar("ResultT")


class Lane:
    """One piece of work at a time, in order."""

    def __init__(self, of_what: str, most_waiting: int) -> None:
        self._of_what = of_what
        self._places = asyncio.Semaphore(most_waiting)
        self._worker = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], ResultT], timeout_s: float | None = None) -> ResultT:
        """Work that has started runs on after a timeout, so a model's download is not lost."""
        if self._places.locked():
            raise Refusal(
                f"Too many {self._of_what} are waiting. Try again shortly.", "unavailable"
            )
        try:
            async with self._places, asyncio.timeout(timeout_s):
                return await asyncio.wrap_future(self._worker.submit(work))
        except TimeoutError:
            detail = f"The model took over {timeout_s:g} seconds. It may still be downloading."
            raise Refusal(detail, "unavailable") from None
