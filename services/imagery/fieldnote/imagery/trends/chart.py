"""A trend as an SVG chart, with no script and no outside font."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from fieldnote.common.contracts.trends import Trend, TrendBreak, TrendPoint, TrendVerdict
from fieldnote.common.vocabulary.days import dated
from fieldnote.imagery.trends.breaks import GAP_DAYS
from fieldnote.imagery.trends.notes import REASONS

_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 932, 104, 384
_INSET = 14
_MOST_TICKS = 9
_LEAST_RANGE = 0.2
"""Of the axis, or noise would look like an event."""
_LONGEST_TITLE = 76
_LABEL_PX = 135
_PARTLY_SEEN = 0.9
_VERDICTS: dict[TrendVerdict, str] = {
    "break": "A break, beyond the usual season",
    "local_break": "A break in part of the area",
    "possible_break": "A possible break, not yet confirmed",
    "drift": "A gradual drift",
    "season": "A season that repeats, with no lasting break",
    "steady": "Steady, with no lasting break",
    "irregular": "No regular season, and no lasting break",
    "unknown": "Too few years or dates to tell a break from the season",
}
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class _Axes:
    first: date
    last: date
    low: float
    high: float

    def x(self, day: date) -> float:
        share = (day - self.first) / (self.last - self.first)
        return round(_LEFT + _INSET + share * (_RIGHT - _LEFT - 2 * _INSET), 1)

    def y(self, value: float) -> float:
        return round(_BOTTOM - (value - self.low) / (self.high - self.low) * (_BOTTOM - _TOP), 1)

    def lines(self, points: Sequence[tuple[date, float | None]]) -> tuple[str, str]:
        """Paths between neighbours: of those close in time, and of those across a gap."""
        near, far = list[str](), list[str]()
        for (day, value), (next_day, next_value) in pairwise(points):
            if value is not None and next_value is not None:
                step = f"M{self.x(day)} {self.y(value)}L{self.x(next_day)} {self.y(next_value)}"
                (far if (next_day - day).days > GAP_DAYS else near).append(step)
        return "".join(near), "".join(far)


def draw_chart(trend: Trend, title: str, index: str) -> str:
    points = trend.points
    days = [*(point.day for point in points), *(each.day for each in trend.skipped)]
    levels = _value_ticks(points)
    axes = _Axes(min(days), max(days), levels[0], levels[-1])
    whole_ha = max(point.valid_ha for point in points)
    partly = [point for point in points if point.valid_ha < _PARTLY_SEEN * whole_ha]
    key = {
        "mean": f"Mean {index}",
        "partly": partly and "Partly hidden",
        "usual": any(point.usual is not None for point in points) and "Usual in earlier years",
        "break": trend.breaks and "When it broke",
        "skipped": trend.skipped and "Skipped date",
    }
    title = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    return _TEMPLATES.get_template("chart.svg.jinja").render(
        title=title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…",
        verdict=_VERDICTS[trend.verdict],
        trend=trend,
        index=index,
        axes=axes,
        box={"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": _BOTTOM},
        levels=levels,
        ticks=_date_ticks(axes.first, axes.last),
        mean=axes.lines([(point.day, point.mean) for point in points]),
        usual=axes.lines([(point.day, point.usual) for point in points])[0],
        partly={point.day for point in partly},
        key={mark: words for mark, words in key.items() if words},
        labelled=_with_room(trend.breaks, axes),
        reasons=REASONS,
        dated=dated,
    )


def _with_room(breaks: Sequence[TrendBreak], axes: _Axes) -> list[TrendBreak]:
    """Those whose label would not run into an earlier one's."""
    labelled: list[TrendBreak] = []
    for each in breaks:
        if all(abs(axes.x(each.by) - axes.x(other.by)) > _LABEL_PX for other in labelled):
            labelled.append(each)
    return labelled


def _value_ticks(points: Sequence[TrendPoint]) -> list[float]:
    values = [value for p in points for value in (p.mean, p.usual) if value is not None]
    spare = max(_LEAST_RANGE - (max(values) - min(values)), 0.04) / 2
    low, high = max(min(values) - spare, -1), min(max(values) + spare, 1)
    step = next(step for step in (0.05, 0.1, 0.2, 0.5) if (high - low) / step < _MOST_TICKS - 2)
    return [round(n * step, 2) for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _date_ticks(first: date, last: date) -> list[tuple[date, str]]:
    """Round years or months, or the two ends of a short series."""
    months = range(12 * first.year + first.month - (first.day == 1), 12 * last.year + last.month)
    if len(months) < 2:
        return [(day, dated(day)) for day in (first, last)]
    steps = 1, 2, 3, 6, 12, 24, 60
    step = next((step for step in steps if len(months) / step <= _MOST_TICKS), 240)
    days = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return [(day, f"{day:%Y}" if step >= 12 else f"{day:%b %Y}") for day in days]
