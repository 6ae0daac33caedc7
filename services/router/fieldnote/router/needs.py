"""What a request needs of its scenes, and which models will look at them."""

from collections.abc import Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.models import ListModels, ModelCard
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.analyses import Analysis, find_analysis, main_models, needed_bands

Team = tuple[ModelCard, ...]


@dataclass(frozen=True)
class Needs:
    analysis: Analysis
    teams: Sequence[Team]
    """Sets of models that could do the work, the best first."""

    def suit(self, scene: Scene) -> bool:
        return any(self._suits(team, scene) for team in self.teams)

    def team_for(self, scenes: Sequence[Scene]) -> Team:
        """If none suits, the one that takes the coarsest pixels, whose refusal names the cause."""
        suiting = (t for t in self.teams if all(self._suits(t, scene) for scene in scenes))
        return next(suiting, max(self.teams, key=_coarsest_m))

    def bands_of(self, scene: Scene) -> tuple[str, ...]:
        return needed_bands(self.analysis, self.team_for([scene]))

    def _suits(self, team: Team, scene: Scene) -> bool:
        has_bands = {band.name for band in scene.bands} >= set(needed_bands(self.analysis, team))
        return has_bands and all(card.resolves(scene.resolution_m) for card in team)


async def needs_of(request: ImageryRequest, platform: Platform) -> Needs | None:
    """None if the table has no such analysis, or no model knows the target."""
    analysis = find_analysis(request.analysis, request.target)
    if analysis is None:
        return None
    if not (analysis.by_class or analysis.models):
        return Needs(analysis, [()])
    models = await platform.bus.ask(ListModels())
    teams = find_teams(analysis, request.target, main_models(models.cards))
    return Needs(analysis, teams) if teams else None


def find_teams(analysis: Analysis, target: str | None, cards: Sequence[ModelCard]) -> list[Team]:
    """A user's own model of a class comes before the shipped one."""
    if analysis.by_class:
        detectors = (c for c in cards if c.origin == "added" or c.output != "classes")
        return [(card,) for card in detectors if target in card.classes]
    shipped = {card.name: card for card in cards if card.origin == "shipped"}
    return [tuple(shipped[name] for name in names) for names in analysis.models]


def _coarsest_m(team: Team) -> float:
    return min((card.coarsest_m for card in team), default=0)
