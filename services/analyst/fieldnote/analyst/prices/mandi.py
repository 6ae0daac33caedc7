"""Prices from data.gov.in's mandi API. Its key travels in the URL, so no error may quote one."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from fieldnote.analyst.prices.quotes import Terms, read_quotes
from fieldnote.analyst.prices.recording import find_changes, load_overlap
from fieldnote.analyst.prices.series import find_series, load_runs
from fieldnote.analyst.prices.sheets import find_rows
from fieldnote.analyst.prices.words import mandi_commodity
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.prices import PriceRun
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import Brief, Budget, ProviderReport
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.grids import Grid

NAME = "data.gov.in"
CURRENT = "9ef84268-d588-465a-a308-a864a43d0070"
HISTORY = "35985678-0d79-46b4-9ed6-6f13308a1d24"

_DAYS: dict[Budget, int] = {"low": 21, "mid": 45, "high": 90}
_LATE_REPORTS = timedelta(days=3)
"""Markets go on reporting a day for this long, so it is asked for again."""
_DEADLINE_S = 12
_AT_ONCE = 4
_PAGE = 1000
_MOST_A_DAY = 10_000

Record = dict[str, Any]


class Fetched(NamedTuple):
    runs: Sequence[PriceRun] = ()
    events: Sequence[Event] = ()
    """They store what is new of the runs."""
    problem: str | None = None


class _Page(BaseModel):
    total: int
    records: list[Record]


async def gather_prices(
    brief: Brief, context: Context[Tools]
) -> tuple[list[Event], ProviderReport | None]:
    """What arrived before a failure is kept, and the next run asks for the rest."""
    wanted = brief.topic.measure in (None, "price") and not brief.request.stored_only
    if not (wanted and context.settings.mandi_key):
        return [], None
    days = await _days_to_ask_for(brief, context)
    fetched = await fetch_prices(brief.topic.subject, days, _DEADLINE_S, context)
    found = sum(len(run.days) for run in fetched.runs)
    return [*fetched.events], ProviderReport(name=NAME, found=found, problem=fetched.problem)


async def fetch_prices(
    subject: str, days: Sequence[date], seconds: float, context: Context[Tools]
) -> Fetched:
    client = _Client(context, mandi_commodity(subject))
    problem = await client.fetch(days, seconds)
    try:
        runs = await asyncio.to_thread(_read, client.records, subject, context.settings.today())
    except Refusal:
        return Fetched(problem=f"{NAME} sent records that hold no prices.")
    changes = find_changes(runs, await load_overlap(context.database, runs))
    return Fetched(runs, changes.events, problem)


async def _days_to_ask_for(brief: Brief, context: Context[Tools]) -> list[date]:
    """The latest first."""
    days = [brief.as_of - timedelta(days=ago) for ago in range(_DAYS[brief.request.budget])]
    async with context.database.connect() as db:
        series = await find_series(db, brief.topic.subject, brief.topic.place)
        runs = await load_runs(db, series, days[-1], context.settings.today() - _LATE_REPORTS)
    held = {day for run in runs for day in run.days}
    return [day for day in days if day not in held]


class _Client:
    def __init__(self, context: Context[Tools], commodity: str) -> None:
        self.records: list[Record] = []
        self._web = context.state.web
        self._settings = context.settings
        self._commodity = commodity

    async def fetch(self, days: Sequence[date], seconds: float) -> str | None:
        """Gives the first problem. One request goes ahead, so a bad key is sent only once."""
        left = iter(days)

        async def work() -> None:
            for day in left:
                await self._fetch_day(day)

        problem = None
        try:
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                if latest := next(left, None):
                    await self._fetch_day(latest)
                for _ in range(_AT_ONCE):
                    group.create_task(work())
        except* Refusal as refusals:
            problem = str(refusals.exceptions[0])
        except* TimeoutError:
            problem = f"{NAME} did not send every day's prices in time."
        return problem

    async def _fetch_day(self, day: date) -> None:
        """A day is kept whole or not at all, since a day that is held is not asked for again."""
        resource, filters = CURRENT, {"commodity": self._commodity}
        if day < self._settings.today():
            resource = HISTORY
            filters = {"Commodity": self._commodity, "Arrival_Date": f"{day:%d/%m/%Y}"}
        records: list[Record] = []
        while True:
            page = await self._ask(resource, filters, offset=len(records))
            records += page.records
            if not page.records or len(records) >= min(page.total, _MOST_A_DAY):
                break
        self.records += records

    async def _ask(self, resource: str, filters: Mapping[str, str], offset: int) -> _Page:
        key = self._settings.mandi_key
        assert key, "without a key, nothing is asked"
        query = {"api-key": key.get_secret_value(), "format": "json"}
        query |= {"limit": str(_PAGE), "offset": str(offset)}
        query |= {f"filters[{field}]": value for field, value in filters.items()}
        url = f"{self._settings.mandi_url.rstrip('/')}/resource/{resource}"
        reply = await self._web.ask(NAME, url, params=query)
        if reply.status == 403:
            raise Refusal(f"{NAME} refused the key in FIELDNOTE_MANDI_KEY.")
        reply.require_success(NAME)
        try:
            return _Page.model_validate_json(reply.body)
        except ValidationError:
            raise Refusal(f"{NAME} sent a reply that is not a list of records.") from None


def _read(records: Sequence[Record], subject: str, today: date) -> list[PriceRun]:
    """As a file of the same rows would be. Only the subject's own are kept: not "Onion Green"."""
    if not records:
        return []
    lowered = [{name.lower(): value for name, value in each.items()} for each in records]
    fields = ["state", "district", "market", "commodity", "variety", "grade"]
    fields += ["arrival_date", "modal_price"]
    table = [fields, *([str(each.get(field) or "") for field in fields] for each in lowered)]
    rows, _ = find_rows([Grid("", enumerate(table))], None)
    runs = read_quotes(rows, Terms(date_order="day_first"), today).runs
    return [run for run in runs if run.series.subject == subject]
