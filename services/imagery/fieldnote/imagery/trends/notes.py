"""The method and the warnings of a trend."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.trends import SkippedDate, SkipReason, Trend
from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS
from fieldnote.imagery.doubts import UNLIKE_RESOLUTIONS
from fieldnote.imagery.study import Study
from fieldnote.imagery.trends.breaks import LASTING_DAYS
from fieldnote.imagery.wording import patch_rule

REASONS: dict[SkipReason, str] = {
    "cloud": "mostly hidden by cloud, shadow or snow",
    "haze": "hazy",
    "dark": "abnormally dark",
    "no_data": "mostly without data",
}
_DATES_NAMED = 3
_ASSUMPTIONS_NAMED = 4


def method(study: Study, trend: Trend) -> list[str]:
    analysis, rules = study.analysis, study.measurement
    (low, high), index = analysis.bands, analysis.index
    floor = f", where its higher value is at least {rules.min_index:g}" * (rules.min_index > -1)
    rule = (
        f"Each date is set against those within {SAME_SEASON_DAYS} days of its time of year in up "
        "to three earlier years. A break is a run of dates to one side of them, by "
        f"{rules.threshold / 2:g} or more for the mean and {rules.threshold:g} for a pixel{floor}, "
        f"that lasts {LASTING_DAYS} days over three dates or more, or into the next year."
    )
    if trend.verdict == "unknown":
        rule = (
            f"With no season to compare, the map shows where {index} moved by {rules.threshold:g} "
            f"or more from a pixel's first clear date to its last{floor}."
        )
    return [
        f"{index} = ({high} - {low}) / ({high} + {low}).",
        "Tiles of one date are merged. A date is skipped if half of the area is hidden, or if it "
        "is far hazier or darker than the dates on both sides. In a date's mean, a hidden pixel "
        "stands against the rest as it did on the nearest date that shows it.",
        f"A date's area is where {index} is {analysis.side} {analysis.level:g}.",
        rule,
        patch_rule(rules.min_patch_ha),
    ]


def skipped_dates(skipped: Sequence[SkippedDate]) -> str:
    parts = []
    for reason, count in Counter(each.reason for each in skipped).most_common():
        days = ", ".join(str(each.day) for each in skipped if each.reason == reason)
        parts.append(f"{days if count <= _DATES_NAMED else f'{count} dates'} ({REASONS[reason]})")
    return f"Skipped: {'; '.join(parts)}."


def warnings(trend: Trend, scenes: Sequence[Scene]) -> Iterator[str]:
    """`scenes` are those of the dates that count."""
    if trend.skipped:
        yield skipped_dates(trend.skipped)
    if any(scene.date_precision == "year" for scene in scenes):
        yield "A date is known only to the year, so the seasons may differ."
    sizes = [scene.resolution_m for scene in scenes]
    mixed = {
        "sensors": len({scene.sensor for scene in scenes} - {None}) > 1,
        "processing levels": len({scene.level for scene in scenes} - {"unknown"}) > 1,
        "pixel sizes": max(sizes) > UNLIKE_RESOLUTIONS * min(sizes),
    }
    if kinds := [kind for kind, differs in mixed.items() if differs]:
        yield f"The series mixes {' and '.join(kinds)}, which can look like a break."
    if any(scene.level == "uncalibrated" for scene in scenes):
        yield "Uncalibrated imagery gives a rough index, which drifts from date to date."
    if bare := sum(scene.cloud_band is None for scene in scenes):
        which = "any date" if bare == len(scenes) else f"{bare} of the dates"
        yield f"There is no cloud band for {which}, so some cloud may have passed for ground."
    assumptions = Counter(each for scene in scenes for each in scene.assumptions).most_common()
    yield from (assumption for assumption, _ in assumptions[:_ASSUMPTIONS_NAMED])
    if others := len(assumptions[_ASSUMPTIONS_NAMED:]):
        yield f"The scenes themselves list {others:,} further notes on how they were read."
