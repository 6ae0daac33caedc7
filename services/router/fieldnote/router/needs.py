"""What a request needs of its scenes, and which models will look at them."""

from collections.abc import Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.models import ListModels, ModelCard
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.analyses import BACKGROUND, Analysis, find_analysis, needed_bands
from fieldnote.common.vocabulary.cloud_models import cloud_model_for, wants_cloud_model
from fieldnote.router.choice import unlike_pixels

_CLOUD_PATIENCE_S = 2
_NO_TEAM_COST = 50
"""More than any dates cost, and less than a scene that shows nothing."""

Team = tuple[ModelCard, ...]


@dataclass(frozen=True)
class Needs:
    analysis: Analysis
    teams: Sequence[Team]
    """Sets of models that could do the work, the best first."""

    def suit(self, *scenes: Scene) -> bool:
        """Whether one team can work on them all."""
        return any(self._suits(team, scenes) for team in self.teams)

    def team_for(self, scenes: Sequence[Scene]) -> Team:
        """If none suits, the one that comes nearest, whose refusal names the cause."""

        def nearness(team: Team) -> tuple[bool, float]:
            return _resolves(team, scenes), _coarsest_m(team)

        suiting = (team for team in self.teams if self._suits(team, scenes))
        return next(suiting, max(self.teams, key=nearness))

    def bands_of(self, scene: Scene) -> tuple[str, ...]:
        return needed_bands(self.analysis, self.team_for([scene]))

    def of_catalogue(self) -> tuple[tuple[str, ...], float | None]:
        """The bands to fetch and the coarsest useful pixels, for the least demanding team."""
        team = max(self.teams, key=_coarsest_m)
        return needed_bands(self.analysis, team), _coarsest_m(team) or None

    def mismatch(self, one: Scene, other: Scene) -> float:
        """The cost of comparing them. An index means much the same at any size of pixel."""
        if self.analysis.index:
            return 0
        apart = len(self.teams) > 1 and not self.suit(one, other)
        return unlike_pixels(one, other) + _NO_TEAM_COST * apart

    def _suits(self, team: Team, scenes: Sequence[Scene]) -> bool:
        needed = set(needed_bands(self.analysis, team))
        return _resolves(team, scenes) and all(
            needed <= {band.name for band in scene.bands} and all(c.reads(scene) for c in team)
            for scene in scenes
        )


async def needs_of(request: ImageryRequest, platform: Platform) -> Needs | None:
    """None if the table has no such analysis, or no model knows the target."""
    analysis = find_analysis(request.analysis, request.target)
    if analysis is None:
        return None
    if not (analysis.by_class or analysis.models):
        return Needs(analysis, [()])
    teams = find_teams(analysis, request.target, (await platform.bus.ask(ListModels())).cards)
    return Needs(analysis, teams) if teams else None


def find_teams(analysis: Analysis, target: str | None, cards: Sequence[ModelCard]) -> list[Team]:
    """A user's own model of a class comes before the shipped one."""
    if analysis.by_class:
        detectors = (c for c in cards if c.origin == "added" or c.output != "classes")
        return [(card,) for card in detectors if target in card.classes and target != BACKGROUND]
    shipped = {card.name: card for card in cards if card.origin == "shipped"}
    return [tuple(shipped[name] for name in names) for names in analysis.models]


async def cloud_models_for(scenes: Sequence[Scene], platform: Platform) -> Team:
    """They are optional, so no answer waits for inference on their account."""
    if not any(map(wants_cloud_model, scenes)):
        return ()
    try:
        models = await platform.bus.ask(ListModels(), _CLOUD_PATIENCE_S)
    except Refusal:
        return ()
    found = (cloud_model_for(scene, models.cards) for scene in scenes)
    return tuple({card.digest: card for card in found if card}.values())


def _coarsest_m(team: Team) -> float:
    return min((card.coarsest_m for card in team), default=0)


def _resolves(team: Team, scenes: Sequence[Scene]) -> bool:
    return all(card.resolves(scene.resolution_m) for card in team for scene in scenes)
