"""Whatever a stranger sends, and however long it takes to read, a run goes on without it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.telemetry import log


@asynccontextmanager
async def contained(deadline: float) -> AsyncIterator[None]:
    """The block ends by then, on the monotonic clock, and fails only with a `Refusal`."""
    try:
        async with asyncio.timeout(deadline - time.monotonic()):
            yield
    except Refusal:
        raise
    except TimeoutError:
        raise Refusal("It was not read in the time that a run has for gathering.") from None
    except Exception as error:
        log.exception("a reply could not be read")
        raise Refusal("Its reply could not be read.") from error
