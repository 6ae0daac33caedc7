"""Which of several results that count the same thing has more."""

from collections.abc import Sequence
from dataclasses import replace

from fieldnote.common.contracts.comparisons import Standing, Yardstick
from fieldnote.explainer.findings.compared import SIDES, Compared, capitalised
from fieldnote.explainer.findings.standings import Contest

_SAME_VIEW = 0.99
"""Two looks at one place are compared whole if they share this much of what each saw."""


def decide(compared: Compared, ranked_by: Yardstick) -> list[str]:
    """The verdict, and a table."""
    request, first = compared.request, compared.sides[0]
    contest = Contest(request, compared.things[0], first.analysis.index, ranked_by)
    standings = [
        standing.model_copy(update={"name": label})
        for standing, label in zip(compared.comparison.standings, compared.labels, strict=True)
    ]
    if len(standings) > 2:
        standings = contest.in_order(standings)
        verdict = contest.verdict(standings, "the result " * compared.one_place)
        standings = standings[: request.ranking.top if request.ranking else None]
    elif compared.one_place:
        verdict = _of_two_times(compared, contest, standings)
    else:
        verdict = _of_two_places(contest, standings)
    return [capitalised(compared.setting + verdict), contest.table(standings)]


def _of_two_places(contest: Contest, standings: Sequence[Standing]) -> str:
    leader, other = contest.in_order(standings)
    if contest.are_level(leader, other):
        verdict = (
            f"{leader.name} and {other.name} are level in {contest.thing}: "
            f"{contest.told(leader)} each."
        )
    else:
        verdict = (
            f"{leader.name} {contest.more()} than {other.name}: {contest.against(leader, other)}."
        )
    by_share = replace(contest, usual="percent")
    ahead, behind = by_share.in_order(standings)
    if contest.yardstick != "area_ha" or by_share.are_level(ahead, behind):
        return verdict
    if ahead is leader and not contest.are_level(leader, other):
        return verdict
    return f"{verdict} But {ahead.name} {by_share.more()}: {by_share.against(ahead, behind)}."


def _of_two_times(compared: Compared, contest: Contest, standings: Sequence[Standing]) -> str:
    measures, ground = compared.evidence.measures, ""
    if 0 < (seen_ha := measures["both_seen_ha"]) < _SAME_VIEW * max(s.valid_ha for s in standings):
        # What cloud hid on one date must not pass for a difference.
        ground = f", on the {compared.sides[0].area(seen_ha)} seen in both"
        plain = contest.request.model_copy(update={"aspect": "summary"})
        usual: Yardstick = "count" if contest.usual == "count" else "area_ha"
        contest = replace(contest, request=plain, usual=usual)
        standings = [
            each.model_copy(
                update={
                    "area_ha": measures[f"{side}_both_seen_ha"],
                    "count": measures.get(f"{side}_count_seen"),
                }
            )
            for side, each in zip(SIDES, standings, strict=True)
        ]
    leader, other = contest.in_order(standings)
    if contest.are_level(leader, other):
        return f"the two are level in {contest.thing}: {contest.told(leader)} each{ground}."
    claim = f"the land {contest.more(past=True)} {leader.name} than {other.name}"
    return f"{claim}: {contest.against(leader, other)}{ground}."
