"""Turns that lean on an earlier ranking or preference, on the estates of the comparing tests."""

import pytest

from tests.integration.product.test_comparing import ids  # noqa: F401
from tests.integration.product.using import Conversation

pytestmark = pytest.mark.usefixtures("ids")


def read(turn):
    assert turn["status"] == "answered", turn["text"]
    return turn["interpretation"]["analysis"], turn["interpretation"]["region"]["name"]


def test_the_figures_of_a_comparison_pick_the_next_place(chat):
    chat.say("Compare the vegetation loss in Quebrada and Lomita from 2021 to 2022")
    assert read(chat.say("NDVI trend for the one that lost more")) == ("trend", "Quebrada")


def test_the_figures_of_a_table_pick_a_compartment(chat):
    chat.say("Which compartment of Estancia lost most vegetation from 2021 to 2023?")
    assert read(chat.say("How green is it in the one that lost least?")) == ("state", "Bajo")


def test_a_preference_beside_a_question_outlasts_the_conversation(analyst, chat):
    assert read(chat.say("Always use acres. How green is Quebrada?")) == ("state", "Quebrada")
    assert "acres" in Conversation(analyst).say("How green is Quebrada?")["text"]
