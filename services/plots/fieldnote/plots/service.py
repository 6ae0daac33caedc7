"""The plots service: its messages, joined to the code that decides and stores."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fieldnote.common.contracts import plots
from fieldnote.common.contracts import register as land
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.service import Service
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots import (
    accounts,
    appliers,
    purchases,
    record,
    register,
    rereading,
    retiring,
    tables,
)
from fieldnote.plots.sheets.importing import register_sheets


@asynccontextmanager
async def _load_catalogue(platform: Platform) -> AsyncIterator[None]:
    await asyncio.to_thread(load_catalogue, platform.settings.catalogue)
    yield


service: Service[None] = Service("plots", tables=tables.metadata, lifespan=_load_catalogue)

service.handles(land.AddVillage)(register.add_village)
service.handles(land.CorrectVillage)(register.correct_village)
service.handles(land.MergeVillages)(register.merge_villages)
service.handles(land.PostStaff)(register.post_staff)
service.handles(land.EnrolFarmer)(register.enrol_farmer)
service.handles(land.CorrectFarmer)(register.correct_farmer)
service.handles(land.AddPlot)(register.add_plot)
service.handles(land.CorrectPlot)(register.correct_plot)
service.handles(land.RemovePlot)(register.remove_plot)
service.handles(land.SetSeason)(register.set_season)

service.handles(plots.RecordTreatment)(record.record_treatment)
service.handles(plots.CorrectTreatment)(record.correct_treatment)
service.handles(plots.ReportOutcome)(record.report_outcome)
service.handles(plots.WithdrawTreatment)(record.withdraw_treatment)
service.handles(plots.AddNote)(record.add_note)
service.handles(plots.WithdrawNote)(record.withdraw_note)
service.handles(plots.AnswerAdvice)(record.answer_advice)
service.answers(plots.ReadLedger)(accounts.read_ledger)

service.handles(plots.IdentifyAgain)(rereading.identify_again)
service.every(seconds=1)(rereading.Rereader())

register_sheets(service)
service.include(purchases.part, retiring.part)

service.applies(land.VillageAdded)(appliers.store_village)
service.applies(land.VillageChanged)(appliers.store_village)
service.applies(land.VillageMerged)(appliers.drop_village)
service.applies(land.FarmerEnrolled)(appliers.store_farmer)
service.applies(land.FarmerChanged)(appliers.store_farmer)
service.applies(land.StaffPosted)(appliers.store_posting)
service.applies(land.PlotAdded)(appliers.store_plot)
service.applies(land.PlotChanged)(appliers.store_plot)
service.applies(land.PlotRemoved)(appliers.drop_plot)
service.applies(plots.PlotNoted)(appliers.store_note)
service.applies(plots.NoteWithdrawn)(appliers.drop_note)
service.applies(plots.AdviceAnswered)(appliers.store_answer)
for event in appliers.TREATMENT_CHANGES:
    service.applies(event)(appliers.store_treatments)
