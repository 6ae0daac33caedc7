"""Opens an inquiry into what satellites saw around a spray."""

from datetime import datetime

from sqlalchemy import Executable, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.farm_talk import RequestSprayView, SprayViewRequested
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.tables import inquiries

part: Service[None] = Service("gateway")


@part.handles(RequestSprayView)
async def request_view(command: RequestSprayView, db: AsyncConnection, _: Settings) -> list[Event]:
    return [SprayViewRequested(**dict(command))]


@part.applies(SprayViewRequested)
def _(event: SprayViewRequested, time: datetime) -> list[Executable]:
    row = event.inquiry.model_dump(exclude={"role"})
    return [insert(inquiries).values(**row, asked_at=time, started_at=time)]
