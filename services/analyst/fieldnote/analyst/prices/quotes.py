"""From rows to series of prices. It does no I/O."""

import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial
from statistics import median
from uuid import uuid5

from fieldnote.analyst.prices.figures import decimal_mark, read_price
from fieldnote.analyst.prices.sheets import Row
from fieldnote.analyst.prices.words import BRACKETED, subject_of
from fieldnote.common.contracts.prices import PRICED_SUBJECTS, PriceRun, PriceSeries
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.sheets import DateOrder, Remark
from fieldnote.common.vocabulary.dates import MONTHS, Order, order_of, read_date

_NAMING = ("subject", "market", "district", "state", "country", "variety", "grade")
_NUMBERED_MONTH = re.compile(r"(?P<year>\d{4})[-/M](?P<month>\d\d?)")
_NAMED_MONTH = re.compile(r"(?P<month>[A-Za-z]{3,9})[-, ]{1,2}(?P<year>\d{4})")
_APMC = re.compile(r"\bAPMC\b", re.IGNORECASE)


@dataclass(frozen=True)
class Terms:
    """What the sender says of a file."""

    subject: str | None = None
    place: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Quotes:
    runs: Sequence[PriceRun]
    faults: Sequence[Remark]
    notices: Sequence[str]


def read_quotes(rows: Sequence[Row], terms: Terms, today: date) -> Quotes:
    """Several prices of one series on one day count as their median."""
    sound = [row for row in rows if not row.fault]
    if sound and not (terms.subject or any(row["subject"] for row in sound)):
        raise Refusal("The file does not say what these are the prices of. Give `subject`.")
    order = terms.date_order or _date_order(sound)
    mark = decimal_mark(row["price"] for row in sound)
    with_markets = {row.sheet for row in sound if row["market"]}
    read_day = cache(partial(_read_day, order=order, today=today))
    read_figure = cache(partial(read_price, mark=mark))
    name_series = cache(partial(_name_series, terms=terms))

    found: dict[PriceSeries, dict[date, list[float]]] = defaultdict(lambda: defaultdict(list))
    first_named: dict[object, PriceSeries] = {}
    faults = []
    for row in rows:
        try:
            if row.fault or (row.sheet in with_markets and not row["market"]):
                raise Refusal(row.fault or "it names no market")
            day, price = read_day(row["day"]), read_figure(row["price"])
            unit = "/".join(filter(None, [row["currency"], row["unit"]])) or row.sheet.unit
            series = name_series(*(row[column] for column in _NAMING), unit)
            found[first_named.setdefault(series.id, series)][day].append(price)
        except Refusal as refusal:
            text = f"{refusal.detail[0].upper()}{refusal.detail[1:].rstrip('.')}."
            faults.append(Remark(line=row.line, sheet=row.sheet.name, text=text))

    runs = [
        PriceRun(series=series, days=tuple(days), prices=tuple(map(median, days.values())))
        for series, days in found.items()
    ]
    assumed = {
        "Dates are read month first.": order == "month_first" and not terms.date_order,
        "The comma is read as the decimal mark.": mark == ",",
    }
    return Quotes(runs, faults, [text for text, holds in assumed.items() if holds])


def _date_order(rows: Sequence[Row]) -> Order:
    """Read day first, an American monthly series would become twelve days of January."""
    texts = list(dict.fromkeys(row["day"] for row in rows))
    order = order_of(texts)
    if order != "day_first":
        return order
    readings = {text: _dates_meant(text) for text in texts}
    if any(day_first and not month_first for day_first, month_first in readings.values()):
        return order
    doubtful = {text: days for text, days in readings.items() if days[0] and days[0] != days[1]}
    # Mandis write the day first, but a spreadsheet may have saved their days as months.
    by_day, by_month = ({days[at] for days in doubtful.values()} for at in (0, 1))
    from_mandis = all(row.sheet.is_from_mandis for row in rows)
    if doubtful and not (from_mandis and _span(by_day) <= _span(by_month)):
        raise Refusal(
            f"“{next(iter(doubtful))}” may be day first or month first, and no other date settles "
            "it. Give `date_order`: day_first or month_first."
        )
    return order


def _span(days: Iterable[date | None]) -> timedelta:
    known = sorted(filter(None, days))
    return known[-1] - known[0]


def _dates_meant(text: str) -> list[date | None]:
    """Day first, and month first."""
    days: list[date | None] = [None, None]
    orders: tuple[DateOrder, ...] = ("day_first", "month_first")
    for at, order in enumerate(orders):
        with unless("invalid"):
            days[at] = read_date(text, order)
    return days


def _read_day(text: str, order: Order, today: date) -> date:
    day = _end_of_month(text) or read_date(text, order)
    if day > today:
        raise Refusal(f"“{text}” is read as {day}, which has not come yet")
    return day


def _end_of_month(text: str) -> date | None:
    """A month's price is not known before then."""
    match = _NUMBERED_MONTH.fullmatch(text) or _NAMED_MONTH.fullmatch(text)
    if not match:
        return None
    year, name = int(match["year"]), match["month"].lower()
    month = int(name) if name.isdecimal() else MONTHS.get(name, 0)
    return date(year, month, monthrange(year, month)[1]) if year and 1 <= month <= 12 else None


def _name_series(*cells: str, terms: Terms) -> PriceSeries:
    """Case, spacing and "APMC" make no other series, so a file and the API fill the same one."""
    commodity, market, district, state, country, variety, grade, unit = cells
    subject = subject_of(commodity) if commodity else terms.subject
    if not subject:
        raise Refusal("it names no commodity")
    market = _as_name(_APMC.sub(" ", market).strip(" ,-"))
    places = dict.fromkeys(map(_as_name, filter(None, [district, state, country, terms.place])))
    kind = ", ".join(filter(None, [*BRACKETED.findall(commodity), variety, grade]))
    identity = [subject, market, *places, kind, unit]
    return PriceSeries(
        id=uuid5(PRICED_SUBJECTS, re.sub(r"[ .]", "", "\n".join(identity).casefold())),
        subject=subject,
        market=market or None,
        places=tuple(places),
        variety=kind or None,
        unit=unit or None,
    )


def _as_name(text: str) -> str:
    """Exports shout, but "USA" is no word."""
    return text.title() if text.islower() or (text.isupper() and len(text) > 3) else text
