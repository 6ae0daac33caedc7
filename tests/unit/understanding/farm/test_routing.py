from uuid import uuid4

import pytest

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.common.contracts.models import ModelCard
from fieldnote.understanding.farm.routing import Standing, is_for_plots
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.own_classes import OwnClasses

REGION = Region(id=uuid4(), name="Upland Farm", file="", bounds=(78, 17, 79, 18), area_ha=10)
CROPS = ModelCard.model_construct(classes=("cotton", "weeds"))
AFTER_IMAGERY = Standing(FarmFocus(), farmer=False, used_imagery=True)
AFTER_PLOTS = Standing(FarmFocus(active=True), farmer=False, used_imagery=True)


@pytest.fixture
def for_plots(reader, new_farm):
    farm = new_farm()

    def route(text, standing):
        imagery = reader.read(text, Gazetteer([REGION]), farm.today, OwnClasses([CROPS]))
        return is_for_plots(farm.read(text), imagery, standing)

    return route


@pytest.mark.parametrize(
    "text",
    [
        "what about Ulala?",
        "when can I spray?",
        "how much have I wasted?",
        "whitefly is back",
        "Is Super Tiger OK for zorbs?",
        "kal dawa dali",
        "how is my crop doing?",
        "how is Plot 3 doing?",
        "which groups are failing in my villages?",
        "stem borer came after the flood",
    ],
)
def test_words_of_plots_leave_imagery(for_plots, text):
    assert for_plots(text, AFTER_IMAGERY)


@pytest.mark.parametrize(
    "text",
    [
        "Where did vegetation die?",
        "what about Upland Farm?",
        "did the lake shrink?",
        "Plot NDVI here",
        "locust damage at Upland Farm",
        "count the trees in Upland Farm",
        "count the trees",
        "how much cropland",
        "what share is built up?",
        "how did land use change?",
        "count the weeds",
        "हरियाली कहाँ कम हुई?",
        "how much flooded?",
        "how bad was the burn severity?",
        "has moisture dropped since March?",
        "watch this forest",
        "compare 2023 with 2024",
        "export that as GeoJSON",
        "how many hectares was that?",
        "vegetation trend of Plot 3",
        "how is the crop doing in Upland Farm?",
    ],
)
def test_words_of_imagery_leave_plots(for_plots, text):
    assert not for_plots(text, AFTER_PLOTS)


@pytest.mark.parametrize("text", ["yes", "the second", "it didn't work", "thanks", "last year?"])
def test_other_words_stay_with_the_last_assistant(for_plots, text):
    assert for_plots(text, AFTER_PLOTS)
    assert not for_plots(text, AFTER_IMAGERY)


@pytest.mark.parametrize("text", ["cotton", "it is cotton", "the weeds are back in my cotton"])
def test_a_users_classes_do_not_take_talk_of_plots(for_plots, text):
    assert for_plots(text, AFTER_PLOTS)


def test_a_hello_is_for_plots_when_they_have_news(for_plots):
    assert for_plots("hello", Standing(FarmFocus(), farmer=False, has_news=True))
    assert not for_plots("hello", Standing(FarmFocus(), farmer=False))


@pytest.mark.parametrize(
    "text",
    [
        "Mean NDBI for Upland Farm on the 2025-03-08 scene.",
        "List Upland Farm's compartments by how much moisture each lost",
    ],
)
def test_a_whole_question_about_a_region_is_for_imagery(for_plots, text):
    assert not for_plots(text, AFTER_PLOTS)
