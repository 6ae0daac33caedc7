"""Which lines of a log a home still needs. It reads nothing but the file."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO, NamedTuple
from uuid import UUID

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.replay.cuts import Cuts, Span, commit_of
from fieldnote.common.runtime.replay.lines import BadLine, Line, read_lines

_ANOTHER_LOG = (
    "This home holds part of another log, or lines that it has already taken have been changed."
    " Finish with the log that it began with, or replay into a new home."
)


class Mark(NamedTuple):
    """How far earlier replays have come."""

    last_event_id: UUID
    digest: bytes
    verifying: bool
    finished: bool


def lines_to_replay(file: BinaryIO, span: Span, mark: Mark | None) -> Iterator[Line]:
    cuts = _cut(file, span)
    lines = read_lines(file)
    held = 0
    if mark:
        held, lines = _pass(lines, mark)
    if cuts.start > held:
        raise Refusal(
            f"That would leave a gap: this home lacks {cuts.start - held:,} of the events from"
            " before --since. Give an earlier time, or none."
        )
    if cuts.stop is None:
        return lines
    if cuts.stop < held:
        raise Refusal("This home already holds events from after --until. Replay into a new one.")
    return islice(lines, cuts.stop - held)


def _cut(file: BinaryIO, span: Span) -> Cuts:
    cuts = Cuts(span)
    if not span:
        return cuts
    if not file.seekable():
        raise Refusal("With --since or --until the log is read twice, so it cannot be a pipe.")
    time = None
    for line in read_lines(file):
        try:
            envelope = line.envelope()
        except BadLine:
            # It counts as its neighbour does, and is a fault only if it comes to be replayed.
            if time is None:
                raise
            cuts.show(time, line.number)
        else:
            time = envelope.time
            cuts.show(time, commit_of(envelope.id, envelope.type, envelope.causation_id))
    file.seek(0)
    return cuts


def _pass(lines: Iterator[Line], mark: Mark) -> tuple[int, Iterator[Line]]:
    """How many lines the home already holds, and the rest."""
    first = next(lines, None)
    if first is None and mark.finished:
        return 0, lines
    lines = chain(filter(None, [first]), lines)
    if first and mark.finished and first.envelope().follows == mark.last_event_id:
        return 0, lines
    last = str(mark.last_event_id).encode()
    for held, line in enumerate(lines, 1):
        if mark.finished:
            # Not by the digest: this may be a later export, in which words have been erased.
            if last in line.text and line.envelope().id == mark.last_event_id:
                return held, lines
        elif line.digest == mark.digest:
            return held, lines
    if not mark.finished:
        raise Refusal(_ANOTHER_LOG, "conflict")
    raise Refusal(
        f"This log does not go on from the last event that this home took, {mark.last_event_id}."
        " It is another home's, or there is a gap: export it with an earlier --since.",
        "conflict",
    )
