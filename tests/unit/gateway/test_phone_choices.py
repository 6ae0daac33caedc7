import pytest

from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.gateway.http.phone.choices import catalogue_choices, pest_choice, pests_of

KNOWN = load_catalogue()


def test_every_product_tile_is_understood_when_it_is_sent_back():
    for tile in catalogue_choices(KNOWN).products:
        contents = KNOWN.products.identify(tile.name)
        assert (contents.actives and not contents.unknown) or KNOWN.labels.remedy(tile.name), tile


@pytest.mark.parametrize("crop", ["cotton", "rice", "chilli", "tomato", "wheat", "dragon tree"])
def test_a_pest_tile_means_that_pest_and_offers_nothing_banned_or_most_toxic(crop):
    for pest in pests_of(crop, KNOWN):
        assert KNOWN.pests.identify(pest, crop) == (KNOWN.pests.settle(pest, crop),)
        for tile in pest_choice(pest, crop, KNOWN).usual:
            contents = KNOWN.products.identify(tile.name)
            actives = list(map(KNOWN.products.active, contents.actives))
            assert actives, tile
            assert not contents.unknown, tile
            assert not any(active.bans or active.most_toxic for active in actives)


@pytest.mark.parametrize(
    ("crop", "common", "absent"),
    [
        ("cotton", {"whitefly", "jassid", "aphid", "thrips", "pink bollworm"}, "blast"),
        ("rice", {"brown planthopper", "yellow stem borer", "blast"}, "pink bollworm"),
    ],
)
def test_a_crops_common_pests_are_among_the_first_twelve(crop, common, absent):
    assert common <= set(pests_of(crop, KNOWN)[:12])
    assert absent not in pests_of(crop, KNOWN)


def test_a_brand_tells_its_active_in_each_script():
    [actara] = [tile for tile in catalogue_choices(KNOWN).products if tile.name == "Actara"]
    assert (actara.contains.en, actara.contains.te) == ("thiamethoxam", "థయోమిథాక్సామ్")
