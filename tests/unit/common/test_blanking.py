from pathlib import Path
from typing import Literal, get_args, get_origin
from uuid import UUID, uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel
from sqlalchemy import Text, Uuid

from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.messages import Envelope, Message
from fieldnote.common.contracts.requests import PlotName
from fieldnote.common.runtime.erasure.blanking import Scope, blank, rewrite
from fieldnote.common.runtime.erasure.rows import personal_columns, whose
from tests.services import EVENTS, SERVICES

SAMPLES = (Path(__file__).parents[2] / "samples/events.jsonl").read_text("utf-8").splitlines()

NOT_PERSONAL = {
    "a name from a table or catalogue, or one that the code makes up": """
        Alternative.product Alternative.actives Alternative.groups Challenge.rule
        ClassPair.first ClassPair.second Contents.actives Contents.formulation Contents.brand
        Correction.target Counted.name Counted.classes Dose.formulation Evidence.kind
        Evidence.measures FarmQuestion.pests FarmQuestion.check Grid.crs
        GroupFailedInVillage.group GroupFailedInVillage.pest GroupFailedInVillage.actives
        GroupFailure.group GroupFailure.pest GroupFailure.actives ImageryRequest.analysis
        ImageryRequest.target ImageryRequest.cover ImageryRequest.into Insight.writer
        Interpretation.assistant Interpretation.analysis Interpretation.target Interpretation.task
        Interpretation.language Judgement.groups Judgement.catalogue_version Lineage.side
        Measurement.analysis Measurement.target Patch.label PlotNote.pests PlotNote.actives
        ProviderReport.name Reason.active Reason.group Reason.pest Reason.other_pest
        Reason.earlier_actives Reason.earlier_group Reason.source SourceCard.origin
        SourceRead.reader Target.pests Task.analysis Task.target Topic.sector Utterance.language
        VillageAlert.group VillageAlert.pest VillageAlert.actives VillageAlertMoved.group
        VillageAlertMoved.pest Wish.analysis Wish.target Wish.cover Wish.into
    """,
    "shared by all staff, and says nothing of who added it": """
        Band.name Band.file BeliefKey.subject BeliefKey.place BeliefKey.period CloudBand.file
        Feed.url Feed.title GroupFailure.village HubFolder.repository HubFolder.revision
        HubFolder.subfolder ImportReport.new_villages MarketCall.sector ModelAdded.files
        ModelCard.name ModelCard.digest ModelCard.classes ModelCard.bands ModelCard.optional_bands
        ModelCard.expected ModelCard.synonyms ModelUse.name ModelUse.hash ModelUse.provider
        PriceReport.subjects PriceSeries.subject PriceSeries.market PriceSeries.places
        PriceSeries.variety PriceSeries.unit PricesRecorded.subject PricesRemoved.subject
        Region.zones Scene.name Scene.sensor Scene.assumptions SourceCard.publisher SourceCard.url
        Village.name Village.aliases VillageView.village
    """,
    "a file that goes when its inquiry ends": """
        Output.objects Output.maps Picture.file Picture.bands
    """,
    "the hash of a random secret": """
        KeyIssued.key_hash SessionOpened.secret_hash UserInvited.secret_hash
    """,
}

TEXT_COLUMNS = {
    "emptied by an event of the erasure": """
        analyst.signals.head analyst.signals.tags analyst.sources.text gateway.keys.name
        gateway.sessions.device gateway.voice_notes.audio scheduler.watches.trouble
    """,
    "a copy of a field that is not personal": """
        analyst.calls.direction analyst.calls.measure analyst.calls.period analyst.calls.place
        analyst.calls.subject analyst.feeds.title analyst.feeds.url analyst.price_series.subject
        analyst.removed_sources.url analyst.signals.measure analyst.sources.reader
        analyst.sources.url gateway.invitations.hash gateway.keys.hash gateway.sessions.hash
        gateway.users.role guard.alerts.group guard.alerts.pest guard.judgements.pests
        guard.judgements.verdict inference.models.digest plots.advice_answers.did plots.notes.kind
        plots.treatments.actives plots.treatments.cause plots.treatments.outcome
        plots.treatments.pests plots.villages.names scheduler.told_beliefs.direction
        understanding.preferences.unit
    """,
}


def listed(reasons):
    return {name for names in reasons.values() for name in names.split()}


def unmarked_text(model, seen):
    def within(annotation):
        if get_origin(annotation) is Literal or "'personal': True" in repr(
            get_args(annotation)[1:]
        ):
            return
        yield annotation
        for argument in get_args(annotation):
            yield from within(argument)

    seen.add(model)
    for name, field in model.model_fields.items():
        for part in () if field.json_schema_extra else within(field.annotation):
            if part is str:
                yield f"{model.__name__}.{name}"
            elif isinstance(part, type) and issubclass(part, BaseModel) and part not in seen:
                yield from unmarked_text(part, seen)


def test_text_in_an_event_is_marked_personal_or_listed_here_with_a_reason():
    seen = set()
    found = {field for event in EVENTS for field in unmarked_text(event, seen)}
    assert found == listed(NOT_PERSONAL)


TABLES = [t for s in SERVICES.values() if s.tables for t in s.tables.tables.values()]


def test_a_text_column_is_marked_erased_or_listed_here_with_a_reason():
    found = {
        f"{table}.{column.name}"
        for table in TABLES
        for column in table.c
        if isinstance(getattr(column.type, "item_type", column.type), Text)
        and not (column.info.get("personal") or table.info.get("working"))
    }
    assert found == listed(TEXT_COLUMNS)


@pytest.mark.parametrize("table", [t for t in TABLES if personal_columns(t)], ids=str)
def test_personal_rows_are_found_by_an_indexed_id(table):
    [row_id] = table.primary_key
    assert isinstance(whose(table).type, Uuid)
    assert whose(table).name in {row_id.name, *(index.columns[0].name for index in table.indexes)}


def test_every_sample_event_is_valid_and_can_be_applied_once_blanked():
    for envelope in map(Envelope.model_validate_json, SAMPLES):
        kind = Message.registry[envelope.type]
        blanked = rewrite(kind, dict(envelope.data), blank)
        assert rewrite(kind, blanked, blank) == blanked
        SERVICES[kind.owner].applying(kind.model_validate(blanked), envelope.time)


@given(st.uuids(), st.uuids(), st.text(min_size=1))
def test_of_anothers_value_only_what_is_about_the_land_goes(theirs, other, name):
    def erased(plot_id):
        focus = FarmFocus(plot=PlotName(id=plot_id, name=name)).model_dump(mode="json")
        return Scope(land={theirs}).erase(FarmFocus, focus, [uuid4()])["plot"]["name"]

    assert (erased(theirs), erased(other)) == ("", "" if other == theirs else name)


@pytest.mark.parametrize(("quotes", "left"), [
    ({"ash"}, "Wash it. An elder said: … (a lot)."),
    ({"ash", "ash (a lot)"}, "Wash it. An elder said: …."),
    (set(), "Wash it. An elder said: ash (a lot)."),
])  # fmt: skip
def test_a_quote_is_taken_out_whole_and_never_out_of_a_word(quotes, left):
    answer = Answer(status="answered", text="Wash it. An elder said: ash (a lot).")
    scope = Scope(quoting={UUID(int=1)}, quotes=quotes)
    assert scope.erase(Answer, answer.model_dump(mode="json"), [UUID(int=1)])["text"] == left
