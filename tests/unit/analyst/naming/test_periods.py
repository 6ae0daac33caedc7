from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.naming.periods import find_period, period_span, periods_around

DAY = date(2021, 8, 10)


@pytest.mark.parametrize(
    ("sentence", "period"),
    [
        ("Prices had crashed last year.", "2020"),
        ("Prices fell in May.", "2021-05"),
        ("Prices had fallen in July.", "2021-07"),
        ("Prices fell last November.", "2020-11"),
        ("Prices fell on 3 March.", "2021-03"),
        ("Prices may rise next month.", "2021-09"),
        ("Prices will ease in February.", "2022-02"),
        ("Supply will fall in Q4 2021.", "2021-Q4"),
        ("Exports rose in the first quarter.", "2021-Q1"),
        ("Stocks grew in the second half of 2020.", "2020-H2"),
        ("Demand will double by 2030.", "2030"),
        ("The 2021/22 crop is cut.", "2021/22"),
        ("Output rose in FY2019-2020.", "2019/20"),
        ("Officials said on Monday that exports fell in March.", "2021-03"),
    ],
)
def test_a_stated_period_is_named(sentence, period):
    assert find_period(sentence, DAY) == period


@pytest.mark.parametrize(
    "sentence",
    [
        "Prices rose on August 9.",
        "Prices have risen this year.",
        "Inventories rose in July.",
        "Inventories rose in the second quarter.",
        "Prices will stay high until November.",
        "Prices rose today, undoing their fall in May.",
    ],
)
def test_the_present_and_the_latest_figures_are_now(sentence):
    assert find_period(sentence, DAY) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "Prices are up 20% from last year.",
        "Prices rose to Rs 2,000 from Rs 500 in May.",
        "Prices are the highest since March 2015.",
        "Prices rose 9% over the same period last year.",
        "Prices rose after a crash in May.",
        "December tin rose.",
        "Tin for December delivery rose.",
        "Prices rose to Rs 2000.",
        "Demand rose by 2000 tonnes.",
        "Prices may rise.",
    ],
)
def test_a_baseline_a_contract_or_an_amount_is_no_period(sentence):
    assert find_period(sentence, DAY) is None


def test_a_signal_speaks_of_every_period_that_holds_its_own():
    assert periods_around("2021-Q1", DAY) == {"2021-Q1", "2021-H1", "2021", "2020/21"}
    assert periods_around("2021/22", DAY) == {"2021/22"}


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)))
def test_a_day_lies_in_every_period_around_it(day):
    spans = [period_span(period) for period in periods_around(None, day)]
    assert len(spans) == 5
    assert all(first <= day <= last for first, last in spans)


@given(
    st.lists(
        st.sampled_from(["in", "last", "Q3", "h4", "may", "2019", "2020-21", "2021-13", "of"])
    ),
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
)
def test_any_period_that_is_found_has_days(words, day):
    if period := find_period(" ".join(words), day):
        first, last = period_span(period)
        assert first < last
