"""Says which ground a turn has kept as a region."""

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import Answer, AnswerWritten
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.places import RegionKept
from fieldnote.common.contracts.requests import Interpretation, RegionName
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.explainer import figures

part: Service[None] = Service("explainer")


@part.handles(RegionKept)
async def acknowledge_region(kept: RegionKept, db: AsyncConnection, _: Settings) -> list[Event]:
    region, size = kept.region, figures.area(kept.region.area_ha, "hectares")
    if region.listed:
        said = (f"{region.name} is now a region, of {size}.", region.description)
    else:
        naming = "To use it in other conversations, say “call it” and a name."
        said = (f"We are now looking at {region.name}: {size}.", f"{region.description} {naming}")
    named = RegionName(id=region.id, name=region.name)
    answer = Answer(
        status="answered",
        text=" ".join(said).strip(),
        interpretation=Interpretation(assistant="imagery", region=named),
    )
    return [AnswerWritten(inquiry=kept.inquiry, answer=answer)]
