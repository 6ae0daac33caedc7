from dataclasses import replace
from datetime import date
from uuid import uuid4

import pytest

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.focus import Focus, Wish
from fieldnote.common.contracts.inquiries import Inquiry, TurnUnderstood
from fieldnote.common.contracts.memory import Recollection
from fieldnote.common.contracts.requests import Correction, Interpretation
from fieldnote.understanding.corrections import correct
from fieldnote.understanding.dialogue import Turn, decide
from fieldnote.understanding.embedder import Embedder
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.own_classes import OwnClasses
from fieldnote.understanding.places import Surroundings
from fieldnote.understanding.reading import Reader, Reading
from fieldnote.understanding.requests import Preferences

NAMES = ("Upland Farm", "Mallaram Lake", "West Hill", "Plot 13")
TODAY = date(2026, 5, 20)
SHOWN = (date(2021, 7, 4), date(2022, 7, 9))


class Chat:
    """A conversation in which every request is answered from scenes of the dates in SHOWN."""

    def __init__(self, reader, names):
        self.reader = reader
        self.regions = [
            Region(id=uuid4(), name=name, file="", bounds=(78, 17, 79, 18), area_ha=10)
            for name in names
        ]
        self.focus = Focus()
        self.answered = {}
        self.models = []
        self.scene_days = SHOWN
        self.standings = ()
        self.days = {}
        self.preferences = Preferences()
        self.recollection = Recollection(available=True)

    def region(self, name):
        return next(region for region in self.regions if region.name == name)

    def read(self, text):
        return self.reader.read(text, Gazetteer(self.regions), TODAY, OwnClasses(self.models))

    def say(self, text, select=None, errand=None):
        """The request, or else the clarification, or else the event."""
        gazetteer, inquiry = Gazetteer(self.regions), Inquiry(id=uuid4(), user_id=uuid4())
        selection = select and self.region(select).id
        usual = self.preferences.usual_place
        around = Surroundings(gazetteer, self.focus, selection, self.recollection, self.days, usual)
        reading = self.read(text)
        reading = replace(reading, wish=reading.wish.model_copy(update={"errand": errand}))
        turn = Turn(
            inquiry,
            reading,
            around,
            self.answered,
            self.preferences,
            self.scene_days,
            self.standings,
        )
        return self._take(inquiry, *decide(turn))

    def correct(self, turn_id=None, **parts):
        """Like `say`. By default it corrects the last request."""
        inquiry, reading = Inquiry(id=uuid4(), user_id=uuid4()), Reading("measure", Wish())
        around = Surroundings(Gazetteer(self.regions), self.focus)
        turn = Turn(inquiry, reading, around, self.answered, self.preferences)
        correction = Correction(turn_id=turn_id or self.focus.visits[-1].inquiry_id, **parts)
        return self._take(inquiry, *correct(turn, correction))

    def _take(self, inquiry, focus, outcome):
        self.focus = Focus.model_validate_json(focus.model_dump_json())
        if not isinstance(outcome, TurnUnderstood):
            return getattr(outcome, "clarification", outcome)
        request = outcome.request
        dates = SHOWN if request.analysis == "change" else SHOWN[-1:]
        scene_ids = request.scene_ids or tuple(uuid4() for _ in dates)
        self.answered[inquiry.id] = Interpretation(
            assistant="imagery", analysis=request.analysis, dates=dates, scene_ids=scene_ids
        )
        return request


@pytest.fixture(scope="session")
def embedder():
    return Embedder(None)


@pytest.fixture(scope="session")
def reader(embedder):
    return Reader(embedder)


@pytest.fixture(scope="session")
def new_chat(reader):
    return lambda *names: Chat(reader, names)


@pytest.fixture
def chat(new_chat):
    return new_chat(*NAMES)


@pytest.fixture
def ongoing(chat):
    chat.say("Map the vegetation lost at Upland Farm from 2021 to 2022")
    return chat
