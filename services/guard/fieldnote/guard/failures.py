"""What is failing in which village, counted as the guard's own rules count it. No I/O."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from fieldnote.common.contracts.failures import FailureFilter, GroupFailure
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.guard.modes import Mode, modes_in
from fieldnote.guard.record_rules import VILLAGE_OWNERS

_MOST_PLOTS = 100


class Trial(NamedTuple):
    """A spray that worked, or whose failure nothing explains."""

    village_id: UUID
    plot_id: UUID
    owner_id: UUID
    day: date
    actives: Sequence[str]
    pests: Sequence[str]
    failed: bool


def failures_of(
    catalogue: Catalogue,
    trials: Iterable[Trial],
    villages: Mapping[UUID, str],
    asked: FailureFilter,
) -> list[GroupFailure]:
    """The most owners first, and of those the latest."""
    pests = catalogue.pests.all.keys() & (asked.pests or catalogue.pests.all)
    tried: dict[tuple[UUID, Mode, str], list[Trial]] = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: (trial.day, trial.plot_id)):
        for pest in pests.intersection(trial.pests):
            modes = _modes(catalogue, pest, trial.actives)
            # A mixture's success clears none of its parts.
            for mode in modes if trial.failed or len(modes) == 1 else ():
                tried[trial.village_id, mode, pest].append(trial)
    found = [
        _summed_up(catalogue, villages[village_id], mode, pest, its_trials)
        for (village_id, mode, pest), its_trials in tried.items()
        if not mode.only_protects and any(trial.failed for trial in its_trials)
        if not asked.actives or mode in _modes(catalogue, pest, asked.actives)
    ]
    return sorted(
        found, key=lambda f: (-f.owners, -f.latest.toordinal(), f.village, f.group, f.pest)
    )


def _modes(catalogue: Catalogue, pest: str, actives: Sequence[str]) -> frozenset[Mode]:
    return modes_in(catalogue, catalogue.pests.kinds(pest), tuple(actives))


def _summed_up(
    catalogue: Catalogue, village: str, mode: Mode, pest: str, trials: Sequence[Trial]
) -> GroupFailure:
    """`trials` are in the order of spraying."""
    failed = [trial for trial in trials if trial.failed]
    firsts = sorted({trial.owner_id: trial.day for trial in reversed(failed)}.values())
    plots = list(dict.fromkeys(trial.plot_id for trial in reversed(failed)))
    sprayed = sorted({active for trial in failed for active in trial.actives})
    return GroupFailure(
        village_id=failed[0].village_id,
        village=village,
        group=str(mode),
        pest=pest,
        actives=tuple(one for one in sprayed if mode in _modes(catalogue, pest, [one])),
        failures=len(failed),
        plots=len(plots),
        owners=len(firsts),
        worked=sum(not trial.failed and trial.day >= failed[0].day for trial in trials),
        since=failed[0].day,
        latest=failed[-1].day,
        widespread_since=firsts[VILLAGE_OWNERS - 1] if len(firsts) >= VILLAGE_OWNERS else None,
        plot_ids=tuple(plots[:_MOST_PLOTS]),
    )
