"""Which scenes make a series: all that show the place in the time asked for, of one kind."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.candidates import Candidate


def span_of(request: ImageryRequest) -> Period:
    """From the first day of its start to the last of its end. Either side may be open."""
    return Period(
        first=request.start.first if request.start else date.min,
        last=request.end.last if request.end else date.max,
    )


def choose_series(request: ImageryRequest, candidates: Sequence[Candidate]) -> list[Scene]:
    """Oldest first, from those in `span_of(request)`. Imagery says which it skips, and why."""
    analysis = analysis_of(request.analysis, request.target)
    alike = _of_one_level(candidates)
    chosen = _thinned(alike, analysis.dates + analysis.further_dates)
    if len({each.day for each in chosen}) < analysis.dates:
        return []
    # A fixed order gives the same series the same evidence id.
    return sorted((each.scene for each in chosen), key=lambda scene: (scene.acquired, scene.id))


def _of_one_level(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """A change of processing level moves an index as a break would, so the commonest is kept."""
    clear_days = {(each.scene.level, each.day) for each in candidates if each.sight.clear}
    known = Counter(level for level, _ in sorted(clear_days) if level != "unknown")
    for level, days in known.most_common(1):
        if days > 1:
            return [each for each in candidates if each.scene.level in (level, "unknown")]
    return candidates


def _thinned(candidates: Sequence[Candidate], most: int) -> Sequence[Candidate]:
    """Of too many, the clearest of each run of neighbours, so that the whole span stays."""
    if len(candidates) <= most:
        return candidates
    ordered, count = sorted(candidates, key=lambda each: each.day), len(candidates)
    runs = (ordered[count * run // most : count * (run + 1) // most] for run in range(most))
    return [max(run, key=lambda each: each.sight.clear) for run in runs]
