from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.reading.signals import read_signals
from fieldnote.analyst.sources.intake import new_source
from fieldnote.analyst.sources.stories import Telling, group_stories
from fieldnote.common.contracts.sources import Document

DAY = date(2021, 8, 10)
SENTENCES = [
    "Garlic prices rose 12% in Indore on Monday as rain kept carts off the roads.",
    "The modal rate touched Rs 4,100 a quintal before the auction closed at noon.",
    "Commission agents said that many growers were holding their bulbs back for the festivals.",
    "A member of the market committee blamed a washed-out bridge for much of the trouble.",
    "Hotels have begun to buy peeled cloves from smaller towns, where the roads are open.",
]
WIRE = " ".join(SENTENCES)
BRIEF = " ".join(SENTENCES[:2])


def telling(text, title="Rain and the roads", days_later=0, publisher=None):
    day = DAY + timedelta(days=days_later)
    document = Document(title=title, text=text, published_on=day, publisher=publisher)
    card = new_source(document, "pasted", day).source
    return Telling(card, text, read_signals(title, text, day))


def stories(*tellings):
    return len(set(group_stories(tellings).values()))


@pytest.mark.parametrize(
    "copy",
    [
        telling(WIRE, publisher="Another paper"),
        telling(WIRE, "Garlic prices soar", days_later=1),
        telling(WIRE, days_later=40),
        telling(f"BHOPAL (Wire) - {WIRE} Read more in our app, for Rs 99 a month."),
        telling(BRIEF),
        telling(SENTENCES[0]),
        telling(" ".join(SENTENCES[1:])),
        telling(WIRE.replace("rose", "climbed").replace("said", "added").replace("%", " per cent")),
        telling(WIRE.replace("on Monday", "yesterday").replace("4,100", "4100"), days_later=1),
        telling(WIRE.replace("4,100", "4,150")),
        telling(WIRE.upper()),
    ],
)
def test_a_copy_is_the_same_story_though_edited_trimmed_or_retitled(copy):
    assert stories(telling(WIRE), copy) == 1


@pytest.mark.parametrize("text", [SENTENCES[0], BRIEF, WIRE])
@pytest.mark.parametrize(
    ("old", "new", "days_later"),
    [
        ("rose", "fell", 0),
        ("Garlic", "Ginger", 0),
        ("Indore", "Guntur", 0),
        ("12%", "7%", 7),
        ("Monday", "Tuesday", 1),
    ],
)
def test_the_same_words_about_another_fact_are_another_story(text, old, new, days_later):
    assert stories(telling(text), telling(text.replace(old, new), days_later=days_later)) == 2


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Garlic prices rose today.", "A glut has sent the price of garlic down."),
        (
            "Garlic prices rose. Garlic prices fell later.",
            "Garlic prices fell. Garlic prices rose later.",
        ),
    ],
)
def test_shared_background_does_not_join_opposite_news(ours, theirs):
    background = " ".join(SENTENCES[2:])
    assert stories(telling(f"{ours} {background}"), telling(f"{theirs} {background}")) == 2


def test_short_reports_that_merely_agree_are_independent():
    reports = [
        "Garlic prices rose 12% in Indore.",
        "Garlic prices rose 12% in Indore on Monday, a dealer told this paper.",
        "Garlic prices rose in Indore on Monday because the harvest is late.",
        WIRE,
    ]
    assert stories(*map(telling, reports)) == 4


def test_one_days_reports_with_figures_of_their_own_are_independent():
    report = "Garlic prices rose {}% this week as rain kept carts off the roads, traders said."
    assert stories(*(telling(report.format(size)) for size in (10, 12, 15))) == 3


def test_one_sentence_is_a_copy_only_in_the_very_same_words():
    report = "Garlic prices {} sharply this week as rain kept carts off the roads, traders said."
    assert stories(*(telling(report.format(verb)) for verb in ("rose", "climbed", "jumped"))) == 3
    assert stories(telling(report.format("rose")), telling(f"{report.format('rose')} More.")) == 1


def test_a_dateline_or_a_credit_does_not_make_a_short_story_new():
    forms = ("{}", "BHOPAL (Wire) - {}", "{} (With word from agencies)")
    assert stories(*(telling(form.format("Garlic prices rose in Indore.")) for form in forms)) == 1


def test_a_late_copy_finds_its_original_in_a_long_series():
    series = [telling(BRIEF.replace("12%", f"{day}%"), days_later=day) for day in range(1, 60)]
    copy = telling(series[0].text, days_later=90)
    grouped = group_stories([*series, copy])
    assert (len(set(grouped.values())), grouped[copy.card.id]) == (59, series[0].card.id)


def test_a_story_is_named_by_its_earliest_copy():
    first, second = telling(WIRE), telling(BRIEF, days_later=2)
    assert group_stories([second, first]) == {
        each.card.id: first.card.id for each in (first, second)
    }


@given(st.permutations([WIRE, BRIEF, SENTENCES[3], WIRE.replace("rose", "fell"), "", "Dear."]))
def test_the_order_of_sources_is_no_matter(texts):
    assert group_stories(map(telling, texts)) == group_stories(map(telling, sorted(texts)))
