"""Price series, and how the analyst's calls have fared against them."""

from datetime import date
from typing import Literal
from uuid import UUID, uuid5

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value
from fieldnote.common.contracts.sheets import DateOrder, Remark
from fieldnote.common.contracts.sources import Movement

PRICED_SUBJECTS = UUID("b5e2a9c4-18d3-4c7f-a6e0-93f1d47c2b58")


class PriceSeries(Value):
    """What is quoted day after day. Prices are only ever compared within one series."""

    id: UUID
    subject: str
    market: str | None = None
    places: tuple[str, ...] = ()
    """Where the market lies, the narrowest first."""
    variety: str | None = None
    unit: str | None = None


class PriceRun(Value):
    series: PriceSeries
    days: tuple[date, ...]
    prices: tuple[float, ...]
    """One for each day."""


class AboutPrices(Value):
    subject: str

    @property
    def key(self) -> UUID:
        return uuid5(PRICED_SUBJECTS, self.subject)


class PricesRecorded(AboutPrices, Event, type="prices.recorded", owner="analyst"):
    """Each price takes the place of any other for its series and day."""

    runs: tuple[PriceRun, ...]


class PricesRemoved(AboutPrices, Event, type="prices.removed", owner="analyst"):
    series_id: UUID | None = None
    """None: every series of the subject."""


class RemovePrices(Command[PricesRemoved], type="prices.remove", owner="analyst"):
    """One series, or else all those of a subject."""

    series_id: UUID | None = None
    subject: str = ""


class PriceReport(Value):
    """The counts are whole. The lists hold the first hundred entries at most."""

    rows: int
    rejected: int
    added: int
    """Prices, of which a series has one a day."""
    corrected: int
    unchanged: int
    first: date
    last: date
    subjects: tuple[str, ...]
    series: int
    faults: tuple[Remark, ...] = ()
    """Why each rejected row was."""
    notices: tuple[Personal, ...] = ()
    """What was assumed."""


class PricesImported(Event, type="prices.imported", owner="analyst"):
    import_id: UUID
    report: PriceReport

    @property
    def key(self) -> UUID:
        return self.import_id


class ImportPrices(Command[PricesImported], type="prices.import", owner="analyst"):
    file: Upload
    subject: str | None = None
    """Of rows that name none."""
    place: str | None = None
    """Where all of the file's markets lie."""
    column: str | None = None
    """The heading of the prices."""
    date_order: DateOrder | None = None


class PricedSubject(Value):
    subject: str


class NameSubject(Query[PricedSubject], type="subject.name", owner="analyst"):
    """The name under which prices of this are kept."""

    words: str


class ChosenSeries(Value):
    ids: tuple[UUID, ...]


class ChooseSeries(Query[ChosenSeries], type="price_series.choose", owner="analyst"):
    """Of the series against which a key is checked, those with the most prices since a day."""

    about: BeliefKey
    first: date | None = None
    limit: int


class PriceMove(Value):
    """What the stored series did between two days."""

    first: date
    last: date
    direction: Movement
    percent: float
    markets: int


class ScoredCall(Value):
    call_id: UUID
    about: BeliefKey
    direction: Movement
    confidence: float
    called_on: date
    outcome: Movement | None = None
    """None: nothing later is known yet."""
    basis: Literal["prices", "signals"] | None = None
    move: PriceMove | None = None
    so_far: Movement | None = None
    """What has happened since a call whose horizon has not passed. It is not counted."""
    same_day_ids: tuple[UUID, ...] = ()
    """Earlier calls of that day about the same key, for which this one stands."""


class TrackRecord(Value):
    id: UUID
    """A hash of the rest, and its id as Evidence."""
    topic: Personal | None = None
    as_of: date
    horizon_days: int
    scored: int
    """The sample size."""
    right: int
    no_change_right: int
    """How often always saying `flat` would have been right."""
    pending: int
    calls: tuple[ScoredCall, ...]
    """The latest, newest first."""


class TrackRecords(Value):
    items: tuple[TrackRecord, ...]


class ScoreCalls(Query[TrackRecord], type="calls.score", owner="analyst"):
    topic: Personal | None = None
    as_of: date | None = None


class TrackRecordKept(Event, type="track_record.kept", owner="analyst"):
    record: TrackRecord

    @property
    def key(self) -> UUID:
        return self.record.id


class KeepTrackRecord(Command[TrackRecordKept], type="track_record.keep", owner="analyst"):
    """Score the calls and store the result, so that an answer can cite it."""

    topic: Personal | None = None
    as_of: date | None = None


class DescribeTrackRecords(Query[TrackRecords], type="track_records.describe", owner="analyst"):
    """Those that exist."""

    ids: tuple[UUID, ...]


class Decision(Value):
    """What someone did about a call."""

    id: UUID
    belief_id: UUID
    user_id: UUID
    note: Personal
    decided_on: date


class DecisionNoted(Event, type="decision.noted", owner="analyst"):
    decision: Decision

    @property
    def key(self) -> UUID:
        return self.decision.id


class NoteDecision(Command[DecisionNoted], type="decision.note", owner="analyst"):
    belief_id: UUID
    user_id: UUID
    note: Personal
    decided_on: date | None = None
    """Default: today."""


class AboutDecision(Value):
    decision_id: UUID

    @property
    def key(self) -> UUID:
        return self.decision_id


class DecisionRemoved(AboutDecision, Event, type="decision.removed", owner="analyst"):
    pass


class RemoveDecision(
    AboutDecision, Command[DecisionRemoved], type="decision.remove", owner="analyst"
):
    pass
