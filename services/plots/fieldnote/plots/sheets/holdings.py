"""What a row says of a farmer and a plot."""

import json
import re
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.plots import Farmer, Plot
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.dates import Order, read_date
from fieldnote.common.vocabulary.quantities import read_acres, western_digits
from fieldnote.plots import land
from fieldnote.plots.sheets.headings import ACRES_AND_GUNTHAS
from fieldnote.plots.sheets.names import Person, full_name, phone_of
from fieldnote.plots.sheets.tables import Row
from fieldnote.plots.villages import name_key, new_farmer
from fieldnote.plots.words import tidy

UNPLACED = UUID(int=0)
_LANGUAGES: dict[Language, tuple[str, ...]] = {
    "en": ("en", "eng", "english", "अंग्रेज़ी", "अंग्रेजी", "ఇంగ్లీష్", "ఆంగ్లం"),
    "hi": ("hi", "hin", "hindi", "हिंदी", "हिन्दी", "హిందీ"),
    "te": ("te", "tel", "telugu", "तेलुगु", "తెలుగు"),
}
_LANGUAGE_CALLED = {name_key(name): code for code, names in _LANGUAGES.items() for name in names}
_DEGREES = (
    r"(-?\d{1,3}(?:[.,]\d+)?) ?°?(?: ?(\d\d?) ?['′](?: ?(\d\d?(?:\.\d+)?) ?[\"″])?)? ?([NSEW]?)"
)
_POSITION = re.compile(rf"\(?{_DEGREES}[,;/ ]+{_DEGREES}\)?", re.IGNORECASE)
_ACRES_AND_GUNTHAS = re.compile(r"(\d+)([-.])(\d\d?)")
_SHORTEST_SEASON = timedelta(days=60)


@dataclass(frozen=True)
class Holding:
    """Its farmer and plot have yet to be given their village and owner."""

    row: Row
    person: Person
    farmer: Farmer | None
    plot: Plot | None


def read_holding(catalogue: Catalogue, row: Row, area_unit: str, order: Order) -> Holding:
    tidy(row["village"], "village")
    farmer = None
    if row["farmer"]:
        farmer = new_farmer(full_name(row), UNPLACED, phone_of(row), _language(row["language"]))
    plot = None
    if row.cells.keys() & {"plot", "crop", "area", "sown_on", "coordinates", "latitude"}:
        days = (
            read_date(row[day], order) if row[day] else None for day in ("sown_on", "harvest_on")
        )
        season = land.new_season(catalogue, row["crop"], *days)
        acres = _acres(row["area"], area_unit) if row["area"] else None
        name = row["plot"] or f"{season.crop} plot"
        plot = land.new_plot(name, UNPLACED, UNPLACED, season, acres, _point(row))
    return Holding(row, Person.of(farmer) if farmer else Person(""), farmer, plot)


def completed(plot: Plot, said: Plot) -> Plot:
    """The record gains what it lacks, or a later season. Nothing in it is replaced."""
    now, season = plot.seasons[-1], said.seasons[-1]
    if season.sown_on and (
        season.sown_on > now.sown_on + _SHORTEST_SEASON if now.sown_on else season.crop != now.crop
    ):
        plot = land.with_season(plot, season, season.sown_on)
    elif season.crop == now.crop and (season.sown_on == now.sown_on or not now.sown_on):
        plot = land.with_dates(plot, season.sown_on, now.harvest_on or season.harvest_on)
    return plot.model_copy(
        update={
            "area_acres": plot.area_acres or said.area_acres,
            "location": plot.location or said.location,
        }
    )


def differences(plot: Plot, said: Plot) -> list[str]:
    season = said.seasons[-1]
    sowings = [each.sown_on for each in plot.seasons if each.crop == season.crop]
    differs = {
        "crop": not sowings,
        "sowing date": sowings and season.sown_on not in (None, *sowings),
        "area": said.area_acres and abs(said.area_acres - (plot.area_acres or 0)) > 0.01,
        "location": said.location not in (None, plot.location),
    }
    return [what for what, does in differs.items() if does]


def _acres(text: str, unit: str) -> float:
    """Under "Ac.Gts", land records write 2.20 for 2 acres and 20 gunthas, and Excel saves 2.2."""
    if unit == ACRES_AND_GUNTHAS:
        unit = "acres"
        if match := _ACRES_AND_GUNTHAS.fullmatch(western_digits(text)):
            gunthas = int(match[3].ljust(2, "0") if match[2] == "." else match[3])
            if gunthas >= 40:
                raise Refusal(f"“{text}” is not acres and gunthas, since an acre has 40 of them")
            text = f"{match[1]} acres {gunthas} gunthas"
    return read_acres(text, unit or "acres")


def _language(text: str) -> Language | None:
    if text and name_key(text) not in _LANGUAGE_CALLED:
        raise Refusal(f"the language “{text}” is not English, Hindi or Telugu: leave it blank")
    return _LANGUAGE_CALLED.get(name_key(text))


def _point(row: Row) -> str:
    """As GeoJSON. Latitude comes first, as a map gives it."""
    text = row["coordinates"] or f"{row['latitude']}; {row['longitude']}".strip("; ")
    if not text:
        return ""
    both = re.sub(r"(\.\d+),", r"\1 ", western_digits(text))
    if not (match := _POSITION.fullmatch(both)):
        raise Refusal(f"“{text}” is not a latitude and a longitude, such as 17.46, 78.36")
    latitude, longitude = _degrees(*match.groups("")[:4]), _degrees(*match.groups("")[4:])
    if abs(latitude) > 60:
        raise Refusal(f"“{text}” is far from any farm: give the latitude first")
    return json.dumps({"type": "Point", "coordinates": [longitude, latitude]})


def _degrees(whole: str, minutes: str, seconds: str, side: str) -> float:
    size = (
        abs(float(whole.replace(",", "."))) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    )
    return -size if whole.startswith("-") or side.upper() in ("S", "W") else size
