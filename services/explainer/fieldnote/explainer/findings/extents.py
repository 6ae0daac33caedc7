"""How much ground one class of a result takes up, and where."""

from dataclasses import dataclass

from fieldnote.explainer import figures
from fieldnote.explainer.findings.result import Result
from fieldnote.explainer.findings.suggestion import Fact


def area_facts(result: Result, what: str, hectares: float) -> list[Fact]:
    share = 100 * hectares / result.measures["valid_ha"]
    return [Fact(f"the area {what}", "area", hectares), Fact(f"the share {what}", "percent", share)]


@dataclass(frozen=True)
class Extent:
    result: Result
    name: str | None
    """With which its measures begin. None for the one class of a state."""

    @property
    def hectares(self) -> float:
        return self.result.measures[f"{self.name or 'area'}_ha"]

    @property
    def percent(self) -> float:
        return self.result.measures[f"{self.name or 'area'}_percent"]

    @property
    def patches(self) -> float:
        return self.result.measures[f"{self.name}_patches" if self.name else "patches"]

    def facts(self, what: str) -> list[Fact]:
        """`what` follows "the area", as "that burned" does."""
        return [
            *area_facts(self.result, what, self.hectares),
            Fact(f"the number of patches {what}", "count", self.patches),
        ]

    def tell(self, detail: str = "") -> str:
        """It ends a sentence such as "vegetation decreased on", and goes on as the aspect asks."""
        return f"{self._amount()}.{detail}{self._with_smaller()}{self.where()}"

    def where(self, heading: str = "The largest patches") -> str:
        result = self.result
        own = [p for p in result.evidence.patches if self.name in (None, p.direction, p.label)]
        if self.patches == len(own) == 1 and result.request.aspect in ("summary", "where"):
            return f" It is {figures.whereabouts(own[0])}."
        if result.request.aspect != "where":
            return result.largest(own)
        sectors = result.sectors(f"{self.name or 'area'}_{{}}_ha")
        parts = [f"{result.size(hectares)} in the {sector}" for hectares, sector in sectors]
        spread = f" Of that, there is {figures.listing(parts)}." if parts else ""
        return spread + result.largest(own, heading)

    def _amount(self) -> str:
        result = self.result
        amount = result.area(self.hectares)
        share = f"{figures.percent(self.percent)} of {result.seen}"
        patches = f", in {figures.count(self.patches, 'patch')}{result.size_rule}"
        if result.request.aspect == "percent":
            return f"{share}: {amount}{patches if result.size_rule else ''}"
        return f"{amount} ({share}){patches}"

    def _with_smaller(self) -> str:
        result = self.result
        if not result.unfiltered:
            return ""
        whole = Extent(Result(result.plan, result.unfiltered), self.name)
        patches = figures.count(whole.patches, "patch")
        return f" With the smaller ones, it is {result.area(whole.hectares)} in {patches}."
