"""Price boards, village views and crop reports as Evidence."""

from collections.abc import Sequence
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.crops import CropReport
from fieldnote.common.contracts.cross_views import CrossEvidence, load_cross_evidence
from fieldnote.common.contracts.failures import GroupFailure, VillageView
from fieldnote.common.contracts.price_boards import FRESH_DAYS, NEAR_KM, MandiPrice, PriceBoard

_NEARNESS = {
    "asked": "of the place that was asked for",
    "near": f"within {NEAR_KM} km in a straight line (towns from GeoNames)",
    "far": f"that are nearest, though none is within {NEAR_KM} km (towns from GeoNames)",
    "namesake": "of a place with the village's name",
    "unknown": "that reported last, since no distance is known",
}


class CrossingEvidence(BaseModel):
    id: UUID
    kind: Literal["prices", "village_view", "crop_report"]
    measures: dict[str, int | float]
    method: str
    inputs: dict[str, Any]
    warnings: tuple[str, ...] = ()
    prices: tuple[MandiPrice, ...] = ()
    failures: tuple[GroupFailure, ...] = ()


async def load_crossing(db: AsyncConnection, ids: Sequence[UUID]) -> dict[UUID, CrossingEvidence]:
    """Those that exist."""
    return {found.id: _publish(found) for found in await load_cross_evidence(db, ids)}


def _publish(evidence: CrossEvidence) -> CrossingEvidence:
    if isinstance(evidence, PriceBoard):
        return _of_board(evidence)
    return _of_view(evidence) if isinstance(evidence, VillageView) else _of_report(evidence)


def _of_board(board: PriceBoard) -> CrossingEvidence:
    ages = [(board.as_of - mandi.latest.day).days for mandi in board.prices]
    first = {"price": board.prices[0].latest.price, "age_days": ages[0]} if ages else {}
    stale = max(ages, default=0) > FRESH_DAYS
    return CrossingEvidence(
        id=board.id,
        kind="prices",
        measures={"mandis": len(board.prices), **first},
        method=f"The last stored price at each of the mandis {_NEARNESS[board.nearness]}.",
        inputs=board.model_dump(exclude={"id", "prices"}),
        warnings=(f"A price is over {FRESH_DAYS} days old.",) if stale else (),
        prices=board.prices,
    )


def _of_view(view: VillageView) -> CrossingEvidence:
    return CrossingEvidence(
        id=view.id,
        kind="village_view",
        measures={"villages": view.villages, "failing": len(view.failures) + view.unlisted},
        method="Unexplained failures of the last 365 days, by village, mode of action and pest.",
        inputs=view.model_dump(include={"day", "village"}),
        warnings=("Farmers' reports can suggest resistance, and never prove it.",),
        failures=view.failures,
    )


def _of_report(report: CropReport) -> CrossingEvidence:
    views = {
        name: getattr(report, name) for name in ("latest", "earlier", "last_season", "village")
    }
    means = {f"mean_{name}": view.mean for name, view in views.items() if view}
    figures = report.model_dump(include={"neighbours", "seen", "pixels", "views", "hidden_views"})
    return CrossingEvidence(
        id=report.id,
        kind="crop_report",
        measures=means | figures,
        method="Mean NDVI within the plot's outline, and within its neighbours' taken together.",
        inputs=report.model_dump(exclude={"id", *views, *figures})
        | {"dates": {name: view.day for name, view in views.items() if view}},
        warnings=("NDVI shows how green a plot is, weeds included, and not why.",),
    )
