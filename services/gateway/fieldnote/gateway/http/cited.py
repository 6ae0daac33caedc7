"""Evidence of every kind, in the form in which a turn or an analysis cites it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import BaseModel

from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.comparisons import Comparison
from fieldnote.common.contracts.evidence import Evidence, Inputs, MapClass, Patch, Product
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.plot_views import load_judgements
from fieldnote.common.contracts.trends import Trend
from fieldnote.common.contracts.views import load_evidence
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.crossing import CrossingEvidence, load_crossing
from fieldnote.gateway.http.farming import catalogue
from fieldnote.gateway.http.markets.evidence import MarketEvidence, load_market_evidence
from fieldnote.gateway.http.routes.guard import PublicJudgement, publish_judgement
from fieldnote.gateway.http.waiting import PENDING, InquiryRow, Outcome

OutcomeT = TypeVar("OutcomeT", bound=Outcome)
MEDIA_TYPES: dict[Product, str] = {
    "features.geojson": "application/geo+json",
    "features.gpkg": "application/geopackage+sqlite3",
    "features.kml": "application/vnd.google-earth.kml+xml",
    "table.csv": "text/csv",
    "raster.tif": "image/tiff; application=geotiff; profile=cloud-optimized",
    "picture.png": "image/png",
    "chart.svg": "image/svg+xml",
}
_LINK_NAMES: dict[Product, str] = {"features.gpkg": "gpkg", "features.kml": "kml"}
_GUARD_METHOD = "Mode-of-action rules over the plot's and the village's record."
_GUARD_WARNING = "The pack's label wins. No agronomist has reviewed these rules."


class ImageryEvidence(BaseModel):
    id: UUID
    kind: str
    measures: dict[str, int | float]
    method: str
    inputs: Inputs
    warnings: tuple[str, ...]
    bounds: Bounds
    patches: tuple[Patch, ...]
    legend: tuple[MapClass, ...]
    trend: Trend | None
    comparison: Comparison | None
    links: dict[str, str]


class GuardEvidence(PublicJudgement):
    kind: Literal["verdict", "advice"]
    measures: dict[str, int | float]
    method: str = _GUARD_METHOD
    inputs: dict[str, Any]
    warnings: tuple[str, ...] = (_GUARD_WARNING,)


PublicEvidence = ImageryEvidence | GuardEvidence | MarketEvidence | CrossingEvidence


@dataclass(frozen=True)
class Citing(Generic[OutcomeT]):
    """Presents inquiries with the evidence that their answers cite."""

    shape: Callable[[InquiryRow, Answer, list[PublicEvidence]], OutcomeT]

    async def many(self, caller: Caller, rows: Sequence[InquiryRow]) -> list[OutcomeT]:
        answers = [row.answer or PENDING for row in rows]
        cited = [evidence_id for answer in answers for evidence_id in answer.evidence_ids]
        evidence = await load_cited(cited, caller)
        return [
            self.shape(row, answer, [evidence[each] for each in answer.evidence_ids])
            for row, answer in zip(rows, answers, strict=True)
        ]

    async def one(self, caller: Caller, row: InquiryRow) -> OutcomeT:
        return (await self.many(caller, [row]))[0]


async def load_cited(ids: Sequence[UUID], caller: Caller) -> dict[UUID, PublicEvidence]:
    """A farmer gets no source's own words, and no picture, which shows the neighbours' fields."""
    is_staff = caller.user.role != "farmer"
    async with caller.platform.database.connect() as db:
        found: dict[UUID, PublicEvidence] = {
            evidence.id: _of_imagery(evidence, is_staff)
            for evidence in await load_evidence(db, ids)
        }
        judgements = await load_judgements(db, [id_ for id_ in ids if id_ not in found])
        found |= {each.id: _of_guard(each, catalogue(caller)) for each in judgements}
        found |= await load_crossing(db, [id_ for id_ in ids if id_ not in found])
    others = [id_ for id_ in dict.fromkeys(ids) if id_ not in found]
    return {**found, **await load_market_evidence(others, caller.platform.bus, quoted=is_staff)}


def _of_imagery(evidence: Evidence, with_picture: bool) -> ImageryEvidence:
    base = f"/v1/evidence/{evidence.id}"
    offered = {"chart.svg": bool(evidence.trend), "picture.png": with_picture}
    links = {
        _LINK_NAMES.get(product, product.partition(".")[0]): f"{base}/{product}"
        for product in MEDIA_TYPES
        if offered.get(product, True)
    }
    if evidence.table:
        links["rows"] = f"{base}/table/rows"
    links["tiles"] = base + "/tiles/{z}/{x}/{y}.png"
    return ImageryEvidence.model_validate(dict(evidence) | {"links": links})


def _of_guard(judgement: Judgement, known: Catalogue) -> GuardEvidence:
    public = publish_judgement(judgement, "en", known)
    records = dict.fromkeys(id_ for reason in public.reasons for id_ in reason.treatment_ids)
    measures = {
        "treatments_cited": len(records),
        "price": public.price and float(public.price),
        "waiting_days": public.waiting_days,
    }
    asked = public.model_dump(include={"plot_id", "day", "product", "target", "catalogue_version"})
    return GuardEvidence(
        **dict(public),
        kind="verdict" if judgement.product else "advice",
        measures={name: value for name, value in measures.items() if value is not None},
        inputs=asked | {"treatment_ids": list(records)},
    )
