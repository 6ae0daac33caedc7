"""Gauges of the whole installation, which every replica of a service reads for itself."""

import asyncio
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from prometheus_client import Gauge

READ_EVERY_S = 5
_PATIENCE_S = 20


def shared_gauge(name: str, meaning: str, *labels: str) -> Gauge:
    documentation = f"{meaning}. Replicas report the same figure: take the max, never the sum"
    return Gauge(name, documentation, labels, multiprocess_mode="mostrecent")


@asynccontextmanager
async def reading(gauges: Iterable[Gauge]) -> AsyncIterator[None]:
    """If the block fails, the gauges say NaN. `max` skips that, but would keep a stale figure."""
    try:
        async with asyncio.timeout(_PATIENCE_S):
            yield
    except Exception:
        for gauge in gauges:
            gauge.set(math.nan)
        raise
