"""What a row of a diary says of a spray."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from fieldnote.common.contracts.plots import Outcome, Plot, Season, Treatment
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.dates import Order, read_date
from fieldnote.common.vocabulary.outcomes import read_cause, read_outcome
from fieldnote.common.vocabulary.quantities import read_rupees
from fieldnote.plots.land import crop_on
from fieldnote.plots.sheets.holdings import UNPLACED
from fieldnote.plots.sheets.tables import PRODUCTS, Row
from fieldnote.plots.treatments import new_treatment, read_target, with_outcome
from fieldnote.plots.villages import name_key
from fieldnote.plots.words import tidy

_AWAITED = ("pending", "awaited", "unknown", "notknown", "notyet", "tbd", "पतानहीं", "తెలియదు")
_CLAUSE_END = re.compile(r"[,;:.(।–—]| -")
_MOST_WORDS_OF_OUTCOME = 3
_NOWHERE = Plot(
    id=UNPLACED,
    name="",
    village_id=UNPLACED,
    owner_id=UNPLACED,
    seasons=(Season(id=UNPLACED, crop=""),),
)

_read_date = lru_cache(maxsize=4096)(read_date)
# Excel saves ₹ as ? in a CSV file that is not UTF-8.
_read_cost = lru_cache(maxsize=4096)(lambda text: read_rupees(text.removeprefix("?")))


class Entry(NamedTuple):
    row: Row
    spray: Treatment


def read_entry(catalogue: Catalogue, row: Row, dose_unit: str, order: Order, today: date) -> Entry:
    """It is on no plot yet, so that a row is found sound before any plot is added for it."""
    day = _read_date(tidy(row["date"], "date"), order)
    product, dose = " + ".join(row[each] for each in PRODUCTS if row[each]), row["dose"]
    if row["active"] and (not product or catalogue.products.identify(product).unknown):
        product = row["active"]
    if dose_unit and dose.replace(".", "").isdecimal():
        dose = f"{dose} {dose_unit}"
    spray = new_treatment(
        catalogue,
        _NOWHERE,
        today,
        product=product,
        target=row["pest"],
        applied_on=day,
        cost=None if row["cost"].lower() in ("", "free") else _read_cost(row["cost"]),
        dose=dose,
    )
    outcome = _read_outcome(row["outcome"] or _remarked_outcome(catalogue, row["remarks"]))
    if outcome:
        cause = row["cause"] or next(filter(_names_cause, (row["outcome"], row["remarks"])), "")
        spray = with_outcome(spray, outcome, cause, today)
    return Entry(row, spray)


def on_plot(catalogue: Catalogue, plot: Plot, entry: Entry) -> Entry:
    """The crop settles which pest a word such as "fruit borer" means."""
    row, spray = entry
    target = read_target(catalogue, spray.target.said, crop_on(plot, spray.applied_on))
    return Entry(row, spray.model_copy(update={"plot_id": plot.id, "target": target}))


@lru_cache(maxsize=1024)
def _read_outcome(text: str) -> Outcome | None:
    outcome = "too_early" if name_key(text) in _AWAITED or not text else read_outcome(text)
    if outcome is None:
        raise Refusal(f"the outcome “{text}” is not clear: write worked, partly or failed")
    return None if outcome == "too_early" else outcome


@lru_cache(maxsize=1024)
def _remarked_outcome(catalogue: Catalogue, remarks: str) -> str:
    """Only a bare opening such as "no use" counts: "dealer said it works" is no outcome."""
    opening = _CLAUSE_END.split(remarks)[0]
    if len(opening.split()) > _MOST_WORDS_OF_OUTCOME or catalogue.products.find(opening):
        return ""
    return opening if read_outcome(opening, asked=False) else ""


@lru_cache(maxsize=1024)
def _names_cause(text: str) -> bool:
    return read_cause(text) is not None
