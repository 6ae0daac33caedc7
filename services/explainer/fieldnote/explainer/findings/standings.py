"""Sides or zones in order, and the words for having more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.comparisons import Order, Standing, Yardstick
from fieldnote.common.contracts.requests import Aspect, ImageryRequest
from fieldnote.explainer import figures

_ASKED_FOR: dict[Aspect, Yardstick] = {"percent": "percent", "amount": "area_ha"}
_DEGREES = {
    ("vegetation", "most"): ("greener", "greenest"),
    ("vegetation", "least"): ("less green", "least green"),
    ("moist ground", "most"): ("wetter", "wettest"),
    ("moist ground", "least"): ("drier", "driest"),
}
_UNSEEN_WORTH_SHOWING = 0.5


@dataclass(frozen=True)
class Contest:
    request: ImageryRequest
    thing: str
    """What is counted."""
    index: str
    usual: Yardstick

    @property
    def yardstick(self) -> Yardstick:
        return _ASKED_FOR.get(self.request.aspect, self.usual)

    @property
    def order(self) -> Order:
        return self.request.ranking.order if self.request.ranking else "most"

    def score(self, standing: Standing) -> float:
        return float(getattr(standing, self.yardstick))

    def in_order(self, standings: Sequence[Standing]) -> list[Standing]:
        return sorted(standings, key=self.score, reverse=self.order == "most")

    def figure(self, standing: Standing) -> str:
        return self._forms()[self.yardstick](self.score(standing))

    def told(self, standing: Standing) -> str:
        lead = f"mean {self.index} " if self.yardstick == "mean" else ""
        return lead + self.figure(standing)

    def are_level(self, one: Standing, other: Standing) -> bool:
        """Two that read the same are."""
        return self.figure(one) == self.figure(other)

    def against(self, one: Standing, other: Standing) -> str:
        return f"{self.told(one)} against {self.figure(other)}"

    def more(self, *, past: bool = False) -> str:
        """It goes between a name and "than"."""
        if self.yardstick == "mean":
            return f"{'was' if past else 'is'} {_DEGREES[self.thing, self.order][0]}"
        fewer = "fewer" if self.yardstick == "count" else "less"
        size = " for its size" if self.yardstick == "percent" and not past else ""
        more = "more" if self.order == "most" else fewer
        return f"{'had' if past else 'has'} {more} {self.thing}{size}"

    def verdict(self, ranked: Sequence[Standing], prefix: str = "") -> str:
        """Who leads, of several that are in order."""
        first = ranked[0]
        level = [prefix + each.name for each in ranked if self.score(each) == self.score(first)]
        if self.yardstick != "mean" and not any(map(self.score, ranked)):
            return f"none has any {self.thing}."
        names = figures.listing(level) if len(level) <= 3 else f"{level[0]} and others"
        if self.yardstick == "mean":
            claim = f"{'are' if level[1:] else 'is'} the {_DEGREES[self.thing, self.order][1]}"
        else:
            most = "fewest" if (self.order, self.yardstick) == ("least", "count") else self.order
            size = " by share" if self.yardstick == "percent" else ""
            claim = f"{'have' if level[1:] else 'has'} the {most} {self.thing}{size}"
        return f"{names} {claim}: {self.told(first)}."

    def table(self, standings: Sequence[Standing], heading: str = "Result") -> str:
        forms = self._forms()
        headings = {
            "mean": f"Mean {self.index}",
            "count": "Count",
            "area_ha": self.thing.capitalize(),
            "percent": "Share of what was seen",
        }
        shown = [c for c in forms if all(getattr(each, c) is not None for each in standings)]
        rows = [[heading, *(headings[column] for column in shown)]]
        rows += [[cell(s.name), *(forms[c](getattr(s, c)) for c in shown)] for s in standings]
        if any(each.unseen_percent >= _UNSEEN_WORTH_SHOWING for each in standings):
            unseen = ["Not seen", *(figures.percent(each.unseen_percent) for each in standings)]
            rows = [[*row, last] for row, last in zip(rows, unseen, strict=True)]
        return figures.table(rows)

    def _forms(self) -> dict[str, Callable[[float], str]]:
        return {
            "mean": "{:.2f}".format,
            "count": "{:,.0f}".format,
            "area_ha": lambda hectares: figures.area(hectares, self.request.unit),
            "percent": figures.percent,
        }


def cell(name: str) -> str:
    """A user's name for something, which must not end its cell of a table."""
    return name.replace("\\", "\\\\").replace("|", "\\|")
