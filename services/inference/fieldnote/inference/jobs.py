"""The runs of one request: done at once if they are small, and else part by part."""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from math import prod
from uuid import uuid4

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.runs import (
    JobClosed,
    JobSplit,
    Output,
    PartFinished,
    PartQueued,
    RunsFinished,
    RunsRequested,
    SplitJob,
    SplitRun,
)
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.inference.engine import BLOCK_PX, Block
from fieldnote.inference.model import Model
from fieldnote.inference.runs import Part, Runner

SMALL_JOB_PX = 2 * BLOCK_PX**2
"""A few seconds of work, which one worker does without the queue."""
QUEUED_PARTS = 32
"""Of one job at a time, so that jobs take turns and a cancelled one leaves little behind."""
MOST_OBJECTS = 3_000_000
"""Of one job, since they are joined and measured in memory."""


def start(
    request: RunsRequested,
    models: Sequence[Model],
    store: ObjectStore,
    report: Callable[[float], None],
) -> list[Event]:
    with ExitStack() as stack:
        runners = [
            stack.enter_context(Runner(run, model, store, request.inquiry.id))
            for run, model in zip(request.runs, models, strict=True)
        ]
        blocks = [runner.blocks_with_data() for runner in runners]
        if sum(_pixels(block) for each in blocks for block in each.values()) <= SMALL_JOB_PX:
            outputs = _run_at_once(runners, [each.values() for each in blocks], report)
            return [RunsFinished(**dict(request), outputs=outputs)]
    runs = zip(request.runs, blocks, strict=True)
    split = tuple(SplitRun(run=run, blocks=tuple(numbers)) for run, numbers in runs)
    job = SplitJob(**dict(request) | {"runs": split}, id=uuid4())
    first = range(min(len(job.parts), QUEUED_PARTS))
    return [JobSplit(job=job), *(PartQueued(job_id=job.id, number=number) for number in first)]


def run_part(job: SplitJob, number: int, model: Model, store: ObjectStore) -> list[Event]:
    run, block = job.parts[number]
    with Runner(run, model, store, job.inquiry.id) as runner, store.scratch() as scratch:
        part = runner.part(runner.job.blocks[block])
        part.save(scratch / "part")
        store.hand_over(scratch / "part", job.inquiry.id, _file_of(job, number))
    return move_on(job, number, len(part.found))


def move_on(job: SplitJob, number: int, objects: int) -> list[Event]:
    """A part is over, and another takes its place on the queue."""
    events: list[Event] = [PartFinished(job_id=job.id, number=number, objects=objects)]
    if number + QUEUED_PARTS < len(job.parts):
        events.append(PartQueued(job_id=job.id, number=number + QUEUED_PARTS))
    return events


def close_if_done(job: SplitJob, finished: int, objects: int) -> list[Event]:
    if objects > MOST_OBJECTS:
        detail = f"There are over {MOST_OBJECTS:,} objects, which is the limit."
        raise Refusal(f"{detail} Choose a smaller region.", "too_large")
    return [JobClosed(job=job)] if finished == len(job.parts) else []


def join(job: SplitJob, models: Sequence[Model], store: ObjectStore) -> RunsFinished:
    files = (store.work_key(job.inquiry.id, _file_of(job, number)) for number in count())
    outputs = []
    for split, model in zip(job.runs, models, strict=True):
        with Runner(split.run, model, store, job.inquiry.id) as runner:
            blocks = (runner.job.blocks[block] for block in split.blocks)
            parts = ((block, Part.load(store.path(next(files)))) for block in blocks)
            outputs.append(runner.join(parts))
    return RunsFinished(**dict(job), outputs=tuple(outputs))


def _run_at_once(
    runners: Sequence[Runner], blocks: Sequence[Collection[Block]], report: Callable[[float], None]
) -> tuple[Output, ...]:
    """Side by side, so that one run is read or decoded while the network has another."""
    done, total = count(1), sum(map(len, blocks))

    def parts(runner: Runner, own: Collection[Block]) -> Iterator[tuple[Block, Part]]:
        for finished in runner.job.each(runner.part, own):
            report(next(done) / total)
            yield finished

    with ThreadPoolExecutor(2) as pool:
        return tuple(pool.map(Runner.join, runners, map(parts, runners, blocks)))


def _file_of(job: SplitJob, number: int) -> str:
    return f"{job.id}/{number}.npz"


def _pixels(block: Block) -> int:
    return prod(int(span.whole.stop - span.whole.start) for span in block)
