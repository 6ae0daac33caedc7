import pytest

from fieldnote.analyst.reading.measures import find_measure


@pytest.mark.parametrize(
    ("topic", "measure", "words"),
    [
        ("Onion Prices in Nashik", "price", "Prices"),
        ("EV battery supply risk in Southeast Asia", "risk", "supply risk"),
        ("automotive chip inventory", "stocks", "inventory"),
        ("corn ending stocks", "stocks", "ending stocks"),
        ("chip shortage", "supply", "shortage"),
        ("cobalt supply concerns", "risk", "supply concerns"),
    ],
)
def test_a_topics_measure_is_found_with_its_words(topic, measure, words):
    found, start, end = find_measure(topic)
    assert (found, topic[start:end]) == (measure, words)


@pytest.mark.parametrize("topic", ["cotton", "", "concerns about cotton"])
def test_a_topic_may_name_no_measure(topic):
    assert find_measure(topic) is None
