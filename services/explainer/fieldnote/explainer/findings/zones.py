"""A result zone by zone, and then for the whole region."""

from collections.abc import Sequence

from fieldnote.common.contracts.comparisons import MOST_RANKED
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.explainer import figures, findings
from fieldnote.explainer.findings.standings import Contest

_LISTED = 10


def describe(plan: Plan, evidence: Sequence[Evidence]) -> str:
    table, whole, *_ = evidence
    own_warnings = [warning for warning in table.warnings if warning not in whole.warnings]
    rows = f"The table has a row for each of the {figures.count(table.measures['zones'], 'zone')}."
    unsplit = plan.request.model_copy(update={"by_zone": False, "ranking": None})
    overall = findings.describe(plan.model_copy(update={"request": unsplit}), evidence[1:])
    return "\n\n".join([*_ranking(plan, table, whole), " ".join([rows, *own_warnings]), overall])


def _ranking(plan: Plan, table: Evidence, whole: Evidence) -> list[str]:
    request, comparison, rules = plan.request, table.comparison, whole.inputs.measurement
    if not (comparison and comparison.ranked_by and comparison.standings):
        return []
    thing, index = (
        table.inputs.measurement.counted[0].name,
        analysis_of(rules.analysis, rules.target).index,
    )
    contest = Contest(request, thing, index, comparison.ranked_by)
    ranked, with_any = contest.in_order(comparison.standings), table.measures["zones_with_any"]
    opening = contest.verdict(ranked)
    if contest.yardstick != "mean":
        if not with_any:
            return [f"I found no {thing} in any zone that I could see."]
        opening += f" I found {thing} in {figures.count(with_any, 'zone')}."
    top = min((request.ranking and request.ranking.top) or _LISTED, MOST_RANKED)
    return [opening, contest.table(ranked[:top], "Zone")]
