import re
from datetime import UTC, date, datetime, timedelta
from typing import get_args
from uuid import uuid4

import pytest

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.beliefs import Belief, BeliefKey
from fieldnote.common.contracts.crops import CropReport, Greenness, Unseen
from fieldnote.common.contracts.failures import GroupFailure, VillageView
from fieldnote.common.contracts.farm_talk import FarmRequest, FarmResult
from fieldnote.common.contracts.price_boards import DatedPrice, MandiPrice, Nearness, PriceBoard
from fieldnote.common.contracts.prices import PriceSeries, TrackRecord
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.explainer.farm import crops, prices, villages

TODAY = date(2026, 9, 16)
ENGLISH = Speaker("en", load_catalogue())
BELIEF = Belief(
    id=uuid4(), run_id=uuid4(), about=BeliefKey(subject="cotton", measure="price"),
    direction="down", confidence=0.62, held_from=TODAY, confirmed_on=TODAY,
    learned_at=datetime.now(UTC), source_ids=[uuid4()], citations=[],
)  # fmt: skip
RECORD = TrackRecord(
    id=uuid4(), as_of=TODAY, horizon_days=14, scored=8, right=5, no_change_right=3, pending=0,
    calls=[],
)  # fmt: skip
ADVICE = re.compile(r"\b(sell|hold|wait|buy)|बेच|रुक|रोक|అమ్మ|ఆగ", re.IGNORECASE)


@pytest.fixture(params=get_args(Language))
def speaker(request):
    return Speaker(request.param, load_catalogue())


def priced(speaker=ENGLISH, nearness="near", age=2, unit="Rs/quintal", place=""):
    series = PriceSeries(id=uuid4(), subject="cotton", market="Adoni", unit=unit)
    mandi = MandiPrice(series=series, latest=DatedPrice(day=TODAY - timedelta(age), price=7150))
    board = PriceBoard(id=uuid4(), crop="cotton", as_of=TODAY, nearness=nearness, prices=[mandi])
    request = FarmRequest(task="prices", place="Adoni" if nearness == "asked" else place)
    return prices.describe(request, board, FarmResult(belief=BELIEF, track_record=RECORD), speaker)


def report(**fields):
    usual = {"seen": 1, "pixels": 100, "resolution_m": 10, "views": 2, "as_of": TODAY}
    ids = {"id": uuid4(), "plot_id": uuid4(), "evidence_id": uuid4()}
    return CropReport(**ids, latest=Greenness(day=TODAY, mean=0.6), **usual | fields)


def test_prices_say_how_their_mandis_were_chosen_and_never_what_to_do(speaker):
    texts = {priced(speaker, nearness) for nearness in get_args(Nearness)}
    assert len(texts) == len(get_args(Nearness))
    assert all("₹7,150" in text and "62%" in text and not ADVICE.search(text) for text in texts)


def test_a_belief_comes_with_its_record_and_that_of_saying_no_change():
    assert re.search("right 5 of 8.*right 3 of 8.*too few", priced())


def test_an_old_price_is_called_old():
    assert ["are old" in priced(age=age) for age in (14, 15)] == [False, True]


@pytest.mark.parametrize(("unit", "said"), [(None, ": 7,150 on"), ("USD/t", ": 7,150 USD/t on")])
def test_a_price_is_in_rupees_only_if_its_file_said_so(unit, said):
    assert said in priced(unit=unit)


def test_a_mandi_with_no_price_is_not_passed_over_in_silence():
    assert "no price from “Kurnool”" in priced(place="Kurnool")


@pytest.mark.parametrize(("then", "way"), [(0.55, "greener"), (0.56, "about as"), (0.7, "less")])
def test_a_step_within_the_noise_is_no_change(then, way):
    earlier = Greenness(day=TODAY - timedelta(30), mean=then)
    assert f"Trend: it is {way}" in crops.describe(report(earlier=earlier), "East", ENGLISH)


def test_what_cloud_or_a_small_plot_hides_is_said(speaker):
    assert "40%" in crops.describe(report(seen=0.6), "East", speaker)
    assert " 12" in crops.describe(report(pixels=12), "East", speaker)
    assert len({crops.unseen(why, "East", speaker) for why in get_args(Unseen)}) == 5


def test_a_village_view_names_the_group_the_place_and_the_first_day(speaker):
    failure = GroupFailure(
        village_id=uuid4(), village="Rampur", group="IRAC 4A", pest="whitefly", worked=0,
        actives=["imidacloprid"], failures=2, plots=2, owners=2, since=date(2026, 7, 21),
        latest=TODAY,
    )  # fmt: skip
    view = VillageView(id=uuid4(), day=TODAY, villages=2, failures=[failure])
    text = villages.describe(FarmRequest(task="village_view"), view, speaker)
    facts = ("Rampur", "IRAC 4A", speaker.pest("whitefly"), speaker.day(failure.since))
    assert all(fact in text for fact in facts)
