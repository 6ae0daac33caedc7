from datetime import date

import pytest

from fieldnote.analyst.naming.filing import Article, searches_for
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.reading.signals import read_signals

DAY = date(2021, 8, 10)
CHIPS = "automotive chip inventory"
BATTERIES = "EV battery supply risk in Southeast Asia"
NASHIK = "onion prices in Nashik"


def found(words, title, text):
    """The directions of the signals that the topic finds."""
    signals = read_signals(title, text, DAY)
    assert signals
    article = Article(title, text, DAY, signals)
    searches = searches_for(read_topic(words, DAY))
    return {
        signal.direction
        for signal, (head, tags) in zip(signals, map(article.file, signals), strict=True)
        if any(search.finds(head, signal.measure, tags) for search in searches)
    }


@pytest.mark.parametrize(
    ("topic", "title", "text"),
    [
        (CHIPS, "Parts", "Inventories of auto chips fell."),
        (CHIPS, "Parts", "Automotive semiconductor stockpiles fell."),
        (CHIPS, "Parts", "Chip inventories at carmakers fell."),
        (CHIPS, "Parts", "Toyota idled two lines. Chip inventories fell."),
        (CHIPS, "Parts", "Memory chip inventories rose while auto chip inventories fell."),
        (CHIPS, "Parts", "Carmakers face a shortage of chips."),
        (BATTERIES, "Indonesia bans nickel exports", "It is a blow to EV battery makers."),
        ("onion prices in Delhi and Pune", "Markets", "Onion prices fell in Pune."),
        (NASHIK, "Markets", "Onion prices fell in Delhi, Pune and Nashik."),
        ("widget a1b2 prices", "Markets", "Widget-a1b2 prices fell."),
        ("vitamin C prices", "Markets", "Vitamin C prices fell."),
        ("chip inventory", "Parts", "Auto chip inventories fell."),
        (BATTERIES, "Plants", "The supply risk for electric vehicle batteries in Vietnam fell."),
        (BATTERIES, "Thai EV plants wait", "Lithium-ion battery supply fell."),
        (BATTERIES, "Mines", "EV battery makers are uneasy. Nickel output in Indonesia fell."),
        (BATTERIES, "Plants", "EV plants in Thailand and Malaysia are idle. Battery supply fell."),
        ("onion prices", "Markets", "Red onion prices fell in Delhi."),
        (NASHIK, "Markets", "Onion prices fell at Lasalgaon."),
        (NASHIK, "Gloom in Nashik", "Onion prices fell. Buyers from Delhi stayed away."),
        ("onion prices in Zorbia", "Markets", "Traders in Zorbia are glum. Onion prices fell."),
        ("onion prices in India", "Gloom in Nashik", "Onion prices fell in Kethwadi."),
        ("palm oil prices", "Palm oil harvest peaks", "Oil prices fell."),
        ("crude prices", "Cheaper oil for drivers", "Oil prices fell."),
        ("crude prices", "Tin, oil and more", "Oil prices fell."),
        ("coffee prices", "Markets", "Arabica prices fell."),
        ("memory chip prices", "Markets", "DRAM prices fell."),
        ("corn production in 2021", "Crops", "Maize output fell."),
    ],
)
def test_a_topic_finds_its_signals_however_they_are_worded(topic, title, text):
    assert found(topic, title, text) == {"down"}


@pytest.mark.parametrize(
    ("topic", "title", "text"),
    [
        (CHIPS, "Phones", "Smartphone makers are uneasy. Chip inventories fell."),
        (CHIPS, "Parts", "Memory chip inventories fell. Cars use few of them."),
        (CHIPS, "Parts", "Auto chip prices fell."),
        ("chip prices", "Snacks", "Potato chip prices fell."),
        (BATTERIES, "Plants", "EV battery supply fell in Europe."),
        (BATTERIES, "Mines", "Steel makers are uneasy. Nickel output in Indonesia fell."),
        ("onion prices", "Markets", "Small onion prices fell."),
        ("onion prices", "Markets", "Onion seed prices fell."),
        ("onion prices", "Small onions pile up", "Onion prices fell."),
        ("oil prices", "Markets", "Palm oil prices fell."),
        ("oil prices", "Palm oil harvest peaks", "Oil prices fell."),
        ("palm oil prices", "Markets", "Crude oil prices fell."),
        (NASHIK, "Markets", "Onion prices fell in Delhi."),
        (NASHIK, "Relief in Delhi", "Onion prices fell. Trucks came from Nashik."),
        (NASHIK, "Markets", "Onion prices fell."),
        ("onion prices in Delhi and Pune", "Markets", "Onion prices fell in Nashik."),
        ("US corn production", "Iowa's fields", "Global corn production fell."),
        ("2021/22 corn production", "Crops", "Corn production for 2020/21 fell."),
    ],
)
def test_a_topic_leaves_other_markets_alone(topic, title, text):
    assert found(topic, title, text) == set()
