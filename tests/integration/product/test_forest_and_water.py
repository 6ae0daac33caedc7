import pytest

from tests.integration.product.using import FOREST


def test_forest_loss_is_confirmed_by_a_later_scene_and_a_wrong_figure_is_corrected(chat):
    turn = chat.say(f"How much forest was lost in {FOREST} between 2018 and 2019?")
    assert turn["interpretation"]["target"] == "forest", turn["text"]
    assert turn["interpretation"]["dates"] == ["2018-07-01", "2019-07-01"]
    measures = turn["evidence"][0]["measures"]
    assert measures["decrease_ha"] == pytest.approx(3.9, abs=0.1)
    assert measures["confirmed_ha"] > 3
    assert "5 July 2020 confirms" in turn["text"]

    doubted = chat.say("So it was 47 hectares?")
    assert doubted["evidence"][0]["id"] == turn["evidence"][0]["id"]
    assert "does not bear your figure out" in doubted["text"]
    assert "47 h" not in doubted["text"]


def test_water_needs_no_swir_and_a_burn_is_refused_without_it(chat):
    flood = chat.say(f"Did {FOREST} flood in 2019?")
    assert flood["evidence"][0]["measures"]["flooded_ha"] == 0, flood["text"]

    burn = chat.say("How much of it burned?")
    assert burn["status"] == "no_imagery"
    assert "has no swir22 band" in burn["text"]
