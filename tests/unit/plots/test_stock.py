from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.plots.stock import Draw, Holding, use_up

START = date(2026, 6, 1)
ENTRIES = st.lists(
    st.tuples(st.integers(0, 60), st.none() | st.integers(0, 2000), st.sampled_from("ab")),
    max_size=8,
)


def left(bought, sprayed):
    """Each is a day, an amount and its goods."""

    def dated(entries):
        return [
            (START + timedelta(day), cost and Decimal(cost), goods) for day, cost, goods in entries
        ]

    holdings = [
        Holding(uuid4(), day, goods, frozenset(), cost) for day, cost, goods in dated(bought)
    ]
    use_up(holdings, [Draw(day, goods, cost) for day, cost, goods in dated(sprayed)])
    return [(holding.sprayed, holding.unused) for holding in holdings]


def test_a_spray_draws_on_the_oldest_purchase_first():
    bought = [(2, 500, "a"), (1, 500, "a"), (3, 500, "a")]
    assert left(bought, [(5, 700, "a")]) == [(True, 300), (True, 0), (False, 500)]


def test_other_goods_an_earlier_spray_and_one_a_year_on_draw_nothing():
    assert left([(5, 500, "a")], [(6, 99, "b"), (4, 99, "a"), (370, 99, "a")]) == [(False, 500)]


def test_a_spray_without_a_cost_leaves_the_money_with_the_purchase():
    assert left([(1, 500, "a"), (2, 400, "a")], [(3, None, "a")]) == [(True, 500), (False, 400)]


@given(ENTRIES, ENTRIES)
def test_no_rupee_is_counted_twice_or_lost(bought, sprayed):
    later = [(day + 60, cost, goods) for day, cost, goods in sprayed]
    priced = [entry for entry in bought if entry[1] is not None]
    results = left(priced, later)
    for goods in "ab":
        paid, spent = (sum(e[1] or 0 for e in each if e[2] == goods) for each in (priced, later))
        unused = sum(r[1] for r, entry in zip(results, priced, strict=True) if entry[2] == goods)
        assert unused + spent == max(paid, spent)
