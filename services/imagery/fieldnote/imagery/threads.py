"""Work on windows, spread over the cores in bounded memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from fieldnote.imagery.layers import WORKERS

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


def in_parallel(
    work: Callable[[ItemT], ResultT], items: Iterable[ItemT], ahead: int
) -> Generator[ResultT, None, None]:
    """Like `map`, with at most `ahead` results waiting."""
    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[ResultT]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
