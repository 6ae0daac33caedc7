"""Goods whose names hold a word that the lexicon knows as something else."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.analyst.naming.filing import Article, searches_for
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.reading.signals import read_signals

DAY = date(2021, 8, 10)
FRAMES = [
    "{} prices fell 10% this week.",
    "{} prices in Pune have fallen.",
    "Traders said {} prices fell.",
    "The price of {} fell on Monday.",
]


def said(text):
    return [f"{s.subject} {s.measure} {s.direction}" for s in read_signals("", text, DAY)]


def finds(topic, text):
    signals = read_signals("", text, DAY)
    assert signals
    filed = map(Article("", text, DAY, signals).file, signals)
    searches = searches_for(read_topic(topic, DAY))
    return any(search.finds(head, "price", tags) for head, tags in filed for search in searches)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "goods",
    [
        *("sweet potato", "tear gas", "ground beef", "flat glass", "cut flower", "soft wheat"),
        *("green gram", "horse gram", "gram", "hard drive", "flash drive", "rose", "date"),
        *("bearing", "heat sink", "broken rice", "carbon black", "long grain rice"),
        *("high-density polyethylene", "low-sulphur fuel oil", "short-staple cotton"),
    ],
)
def test_the_words_in_a_names_position_are_the_name(frame, goods):
    text = frame.format(goods)
    assert said(text) == [f"{goods.replace('-', ' ')} price down"]
    assert finds(f"{goods} prices", text)
    assert finds(f"price of {goods}", text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(["cut", "lift", "drop", "boost", "drive", "block", "ground", "hard", "flat"]),
    st.sampled_from(["zorbite", "bearing", "pump", "sink"]),
    st.sampled_from([("rose", "up"), ("fell", "down")]),
)
def test_no_word_of_a_name_gives_the_direction(first, last, move):
    verb, direction = move
    assert said(f"{first} {last} prices {verb}.") == [f"{first} {last} price {direction}"]


def test_a_hyphenated_word_is_neither_a_move_nor_a_joint():
    text = "Drop-in biofuel prices rose."
    assert [signal.direction for signal in read_signals("", text, DAY)] == ["up"]
    assert read_topic("drop-in biofuel prices", DAY).place is None
    assert finds("drop-in biofuel prices", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rising onion prices hurt.", ["onion price up"]),
        ("High wheat prices fell back.", ["wheat price down"]),
        ("Record-high tin prices fell.", ["tin price down"]),
        ("Rains drive leek prices up.", ["leek price up"]),
        ("Traders cut flower prices.", ["flower price down"]),
        ("Peru saw tin prices rise.", ["tin price up"]),
        ("It was a week that saw tin prices rise.", ["tin price up"]),
        ("Charts show tin prices fell.", ["tin price down"]),
        ("The price of tin extends gains.", ["tin price up"]),
        ("Leek retail prices rose.", ["leek price up"]),
        ("Soft tin demand is a worry.", ["tin demand down"]),
        ("Tin prices fell Rs 2 per gram.", ["tin price down"]),
        ("Continued tin demand has lifted prices.", ["tin price up"]),
        ("Share prices rose.", []),
    ],
)
def test_a_word_that_tells_of_the_market_is_no_part_of_the_name(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("broad", "goods", "is_a_grade"),
    [
        ("pepper", "black pepper", True),
        ("rice", "long grain rice", True),
        ("polyethylene", "high-density polyethylene", True),
        ("potato", "sweet potato", False),
        ("lime", "sweet lime", False),
        ("natural gas", "tear gas", False),
        ("black gram", "green gram", False),
    ],
)
def test_a_broad_topic_finds_a_grade_but_not_another_market(broad, goods, is_a_grade):
    text = f"{goods} prices rose."
    assert finds(f"{goods} prices", text)
    assert finds(f"{broad} prices", text) == is_a_grade


def test_a_listed_name_needs_no_frame():
    assert said("Floods caused a shortage of sweet potatoes.") == ["sweet potato supply down"]


@pytest.mark.parametrize(
    "topic",
    ["what drives prices of tin", "does rain drive tin prices", "factors driving tin prices"],
)
def test_drive_is_still_a_verb_in_a_question(topic):
    assert read_topic(topic, DAY).subject == "tin"
