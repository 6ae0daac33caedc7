from datetime import date
from uuid import uuid4

import pytest

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.market_talk import MarketFocus, MarketTurnUnderstood
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm.reading import read_turn
from fieldnote.understanding.farm.roster import Roster
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.dialogue import decide_market_turn
from fieldnote.understanding.market.reading import MarketReader
from fieldnote.understanding.market.routing import Others, is_for_markets, is_worth_reading

TODAY = date(2026, 9, 16)
REGIONS = ("North Farm", "Kondapur Lake", "East Ridge", "Old Town")


class Talk:
    """A conversation, as far as the markets assistant sees it."""

    def __init__(self, reader, market_reader, *, on_plots=False, on_imagery=False):
        self.reader, self.market_reader = reader, market_reader
        self.on_plots, self.on_imagery = on_plots, on_imagery
        self.focus = MarketFocus()
        self.turn_ids = []
        self.gazetteer = Gazetteer(
            [
                Region(id=uuid4(), name=n, file="", bounds=(78, 17, 79, 18), area_ha=1)
                for n in REGIONS
            ]
        )

    def say(self, text):
        """The request, or else the question back. None, if the turn is another assistant's."""
        inquiry, cues = Inquiry(id=uuid4(), user_id=uuid4()), Cues(text)
        self.turn_ids.append(inquiry.id)
        imagery = self.reader.read(text, self.gazetteer, TODAY)
        if not is_worth_reading(cues, imagery, self.focus):
            return None
        market = self.market_reader.read(cues, TODAY)
        farm = read_turn(text, load_catalogue(), Roster(), TODAY)
        others = Others(imagery, farm, self.market_reader.english, self.on_plots, self.on_imagery)
        if not is_for_markets(market, others, self.focus):
            return None
        focus, outcome = decide_market_turn(inquiry, market, self.focus, TODAY)
        self.focus, self.on_plots = MarketFocus.model_validate_json(focus.model_dump_json()), False
        return outcome.request if isinstance(outcome, MarketTurnUnderstood) else outcome


@pytest.fixture(scope="session")
def new_talk(reader, embedder):
    market_reader = MarketReader(embedder)
    return lambda **standing: Talk(reader, market_reader, **standing)


@pytest.fixture
def talk(new_talk):
    return new_talk()


@pytest.fixture
def on_onions(talk):
    talk.say("Are onion prices going up?")
    return talk
