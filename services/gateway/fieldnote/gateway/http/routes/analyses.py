"""Measurements asked for directly, with no words to understand."""

from collections.abc import Sequence
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Response
from pydantic import Field
from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.inquiries import Answer, RequestAnalysis
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.common.vocabulary.analyses import find_analysis
from fieldnote.common.vocabulary.classes import class_name
from fieldnote.gateway.http.bodies import Body, Name
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.cited import Citing, PublicEvidence
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.regions import find_region
from fieldnote.gateway.http.waiting import Inquiries, InquiryRow, Outcome, Wait
from fieldnote.gateway.tables import inquiries


class NewAnalysis(Body):
    analysis: Name
    target: Name | None = Field(None, description="Default: vegetation. `detect` needs one.")
    scene_ids: Annotated[tuple[UUID, ...], Field(min_length=1, max_length=1000)]
    region_id: UUID | None = Field(None, description="Default: where the scenes overlap.")
    threshold: Annotated[float, Field(ge=-1, le=2)] | None = None
    min_index: Annotated[float, Field(ge=-1, le=1)] | None = None
    min_patch_ha: Annotated[float, Field(ge=0)] | None = None


class Analysis(Outcome):
    evidence: PublicEvidence | None


def _analysis(row: InquiryRow, answer: Answer, evidence: list[PublicEvidence]) -> Analysis:
    return Analysis(**dict(answer), id=row.id, evidence=evidence[0] if evidence else None)


_citing = Citing(_analysis)
_IS_ANALYSIS = inquiries.c.conversation_id.is_(None) & inquiries.c.research.is_(None)
analyses = Inquiries("analysis", "analyses", _IS_ANALYSIS, Analysis, _citing.one)
router = APIRouter(tags=["analyses"])
router.include_router(analyses.router)


@router.post(
    "/analyses", status_code=201, response_model=Analysis, responses={202: {"model": Analysis}}
)
async def analyse(body: NewAnalysis, caller: Staff, wait: Wait, response: Response) -> Any:
    region = None
    if not await caller.is_repeating():
        await _check_scenes_exist(body.scene_ids, caller)
        region = body.region_id and await find_region(body.region_id, caller)
    request = ImageryRequest(
        **body.model_dump(exclude={"analysis", "target", "region_id"}),
        analysis=body.analysis.lower(),
        target=await _target(body, caller),
        region=region and RegionName(id=region.id, name=region.name),
    )
    _check(request)
    asked = await caller.send(RequestAnalysis(inquiry=caller.inquiry(), request=request), body)
    return await analyses.created(caller, asked.inquiry.id, wait, response)


@router.get("/analyses")
async def list_analyses(caller: Staff, pager: Pager) -> Page[Analysis]:
    own = select(inquiries).filter_by(user_id=caller.user.id).where(analyses.of_kind)
    rows, cursor = await pager.read(own, inquiries.c.asked_at)
    return Page(items=await _citing.many(caller, rows), next=cursor)


async def _check_scenes_exist(scene_ids: Sequence[UUID], caller: Staff) -> None:
    stored = views.scenes.c.id
    async with caller.platform.database.connect() as db:
        found = set(await db.scalars(select(stored).where(stored.in_(scene_ids))))
    if missing := [scene_id for scene_id in scene_ids if scene_id not in found]:
        raise Refusal(f"There is no scene {missing[0]}.", "not_found")


async def _target(body: NewAnalysis, caller: Staff) -> str | None:
    """A class may be in any case or number, or be called by another of its words."""
    analysis = body.analysis.lower()
    if analysis == "detect" and body.target is None:
        raise Refusal("target: say what to detect, such as `buildings`.")
    if analysis == "landcover":
        return None
    written = body.target or "vegetation"
    known = find_analysis(analysis, name := class_name(written))
    if not (known and known.by_class):
        return written.lower()
    async with caller.platform.database.connect() as db:
        cards = await views.load_added_models(db)
    if any(name in card.classes for card in cards):
        return name
    return next((card.synonyms[name] for card in cards if name in card.synonyms), name)


def _check(request: ImageryRequest) -> None:
    """An analysis that is not in the table goes on, and is answered `unsupported`."""
    known = find_analysis(request.analysis, request.target)
    if known is None:
        return
    if len(request.scene_ids) != known.dates:
        raise Refusal(
            f"scene_ids: `{known.analysis}` takes {known.dates}, not {len(request.scene_ids)}."
        )
    if known.dates == 2 and request.threshold is not None and request.threshold <= 0:
        raise Refusal("threshold: give the size of the movement, above 0, whichever way it goes.")
