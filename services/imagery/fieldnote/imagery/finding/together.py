"""Waiting for several replies at once."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def together(work: Callable[[T], R], tasks: Sequence[T], at_once: int = 8) -> list[R]:
    """Results in order. The first failure is raised, and tasks that have not begun are dropped."""
    if len(tasks) < 2:
        return [work(task) for task in tasks]
    with ThreadPoolExecutor(at_once) as pool:
        return list(pool.map(work, tasks))
