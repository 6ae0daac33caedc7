"""The parser alone: its phrases are typeset here, and pass through no OCR."""

import re
from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.made_bills import TUNED, gst_invoice, made_bill, pack, tally, till_roll
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.inference.print.drafts import draft_of
from fieldnote.inference.print.figures import figure, take_pack
from fieldnote.inference.print.page import Phrase, Word

TODAY = date(2027, 1, 4)
CATALOGUE = load_catalogue()
SEEDS = st.integers(0, 10**5)
HEADINGS = "Item                          Qty       Rate        Amount"


def phrase(text, left, middle, size):
    letter = size / 2
    spans = re.finditer(r"\S+", text)
    words = (Word(m[0], left + m.start() * letter, left + m.end() * letter) for m in spans)
    return Phrase(tuple(words), middle, size * 1.3)


def typeset(bill, misread=lambda text: text):
    shares = {"l": 0, "m": 0.5, "r": 1}
    return [
        phrase(misread(text), x - shares[anchor] * len(text) * size / 2, y, size)
        for text, x, y, size, anchor in bill.texts
    ]


def read(*rows):
    """Two spaces part one phrase from the next."""
    phrases = [
        phrase(match[0], match.start() * 10, at * 40, 20)
        for at, row in enumerate(rows)
        for match in re.finditer(r"\S+(?: \S+)*", row)
    ]
    return draft_of(phrases, CATALOGUE, TODAY)


def summary(draft):
    return [(line.product, line.quantity, line.price, line.doubts) for line in draft.lines]


def actives(name):
    return CATALOGUE.products.identify(name).actives


@given(st.sampled_from(TUNED), SEEDS, st.randoms())
@settings(max_examples=150)
def test_a_bill_without_misreadings_is_read_exactly_in_any_order(layout, seed, random):
    bill = made_bill(layout, seed, TODAY)
    phrases = typeset(bill)
    random.shuffle(phrases)
    draft = draft_of(phrases, CATALOGUE, TODAY)
    assert draft.bought_on == bill.day
    for line, true, paid in zip(draft.lines, bill.lines, bill.paid, strict=True):
        assert (actives(line.product), line.quantity) == (actives(true.name), true.quantity)
        assert abs(line.price - paid) <= 1


@given(st.sampled_from([gst_invoice, tally, till_roll]), SEEDS, st.sampled_from("%27"))
def test_a_misread_rupee_sign_never_gives_a_wrong_price_unmarked(layout, seed, sign):
    bill = made_bill(layout, seed, TODAY)
    draft = draft_of(typeset(bill, lambda text: text.replace("₹", sign)), CATALOGUE, TODAY)
    for line, paid in zip(draft.lines, bill.paid, strict=True):
        assert "price" in line.doubts or abs(line.price - paid) <= 1


@given(SEEDS, st.data())
def test_one_misread_digit_never_gives_a_wrong_figure_unmarked(seed, data):
    bill = made_bill(till_roll, seed, TODAY)
    at = data.draw(st.sampled_from([at for at, t in enumerate(bill.texts) if figure(t.text)]))
    text = bill.texts[at].text
    place = data.draw(st.sampled_from([m.start() for m in re.finditer(r"\d", text)]))
    wrong = text[:place] + data.draw(st.sampled_from("0123456789")) + text[place + 1 :]
    bill.texts[at] = bill.texts[at]._replace(text=wrong)
    draft = draft_of(typeset(bill), CATALOGUE, TODAY)
    for line, true, paid in zip(draft.lines, bill.lines, bill.paid, strict=True):
        assert "price" in line.doubts or abs(line.price - paid) <= 2
        assert "quantity" in line.doubts or line.quantity == true.quantity


JUNK = st.sampled_from(
    [HEADINGS, "Total", "MRP", "Urea", "0", "2 x 0", "9999999", "31/02/26", "CGST 9%", "0 kg", "("]
) | st.text(max_size=12)


@given(st.lists(st.lists(JUNK, max_size=6).map("  ".join), max_size=8))
@settings(max_examples=200)
def test_any_print_gives_a_draft_that_could_be_saved(rows):
    draft = read(*rows)
    assert draft.bought_on is None or draft.bought_on <= TODAY
    for line in draft.lines:
        assert line.price is None or 0 <= line.price <= 10**7
        assert line.quantity is None or line.quantity > 0


@given(st.decimals(1, 9_999_999, places=2), st.sampled_from(["", "₹", "Rs.", "%"]))
def test_indian_grouping_is_read(amount, sign):
    assert figure(sign + format_decimal(amount, "#,##,##0.00", locale="en_IN")).value == amount


@pytest.mark.parametrize(
    ("word", "value"),
    [("850/-", 850), ("850=50", 850.5), ("1.700.00", 1700), ("8O0", 800), ("८५०", 850)],
)
def test_amounts_as_dealers_write_them(word, value):
    assert figure(word).value == value


@pytest.mark.parametrize("word", ["9000012345", "38089199", "PL/214/2019", "12/08/26", "17.8%"])
def test_phone_licence_and_tariff_numbers_are_no_amounts(word):
    assert figure(word) is None


@pytest.mark.parametrize(
    ("text", "size"),
    [("Confidor 17.8 SL 250ML", "250 ml"), ("Phorate 10G", ""), ("Phorate 10G 5 KG", "5 kg")],
)
def test_a_strength_is_no_pack_size(text, size):
    assert take_pack(text)[0] == size


def test_the_quantity_tells_a_rupee_sign_from_a_two():
    draft = read(HEADINGS, "Confidor                        2       2425          2850")
    assert summary(draft) == [("Confidor", 2, 850, ("price",))]


def test_figures_that_disagree_are_marked_unless_the_total_settles_them():
    rows = [HEADINGS, "Confidor                        2        425           650"]
    assert summary(read(*rows)) == [("Confidor", 2, 650, ("quantity", "price"))]
    assert summary(read(*rows, "Total     850")) == [("Confidor", 2, 850, ())]


def test_a_misread_total_does_not_pass_for_a_discount():
    line = "Confidor                        2        500         1,000"
    draft = read(HEADINGS, line, "Sub Total  1,000", "Discount  50", "Total  850")
    assert draft.lines[0].doubts == ("price",)


def test_a_missing_line_shows_against_the_total():
    draft = read(
        HEADINGS, "Confidor                        2        425           850", "Total  1,350"
    )
    assert (draft.total, draft.adds_up) == (1350, False)


def test_tax_that_the_prices_include_is_not_added_again():
    line = "Confidor                        2        590         1,180"
    draft = read(HEADINGS, line, "CGST 9%  90.00", "SGST 9%  90.00", "Total  1,180.00")
    assert summary(draft) == [("Confidor", 2, 1180, ())]


def test_taxes_at_unstated_and_differing_rates_leave_the_shares_in_doubt():
    draft = read(
        HEADINGS,
        "Confidor                        1        500           500",
        "Urea                            1        500           500",
        "GST  115",
        "Total  1,115",
    )
    assert [(line.price, line.doubts) for line in draft.lines] == [
        (Decimal("557.5"), ("price",))
    ] * 2


def test_an_unknown_brand_stays_unknown_unless_its_active_is_printed():
    draft = read(
        HEADINGS,
        "Zorvex                          1        500           500",
        "Nuvrex                          1        400           400",
        "Acephate 75 SP",
    )
    assert [actives(line.product) for line in draft.lines] == [(), ("acephate",)]


def test_a_tariff_code_tells_an_unknown_seed_from_an_unknown_pesticide():
    draft = read(
        "Item            HSN          Qty       Amount",
        "Mallika         1207           1          864",
        "Zorvex          3808           1          500",
    )
    assert [line.seed_or_fertiliser for line in draft.lines] == [True, False]


def test_a_subtotal_without_a_label_is_no_product():
    draft = read(
        HEADINGS,
        "Confidor                        1        500           500",
        "Saaf",
        "Batch 2207                      2        250           500",
        "                                                     1,000",
        "Output CGST @ 9%                                        90",
        "Output SGST @ 9%                                        90",
        "Total                       3 Nos                  ₹ 1,180",
    )
    assert summary(draft) == [("Confidor", 1, 590, ()), ("Saaf", 2, 590, ())]


def test_a_product_whose_figures_are_lost_is_still_listed():
    draft = read(
        HEADINGS, "Confidor                        1        500           500", "Endosulfan"
    )
    assert summary(draft)[1] == ("Endosulfan", None, None, ("quantity", "price"))


def test_loose_goods_are_counted_in_their_measure():
    [line] = read(HEADINGS, "Sulphur                    2.5 kg        120           300").lines
    assert (line.quantity, line.pack, line.price) == (Decimal("2.5"), "1 kg", 300)


@pytest.mark.parametrize(
    ("rows", "day"),
    [
        (["Date: 03/08/26"], date(2026, 8, 3)),
        (["Exp Date: 03/08/26"], None),
        (["Lic. dated 01-04-2019", "Date 3 Aug 2026"], date(2026, 8, 3)),
        (["Expiry Date      Dated", "01/02/26         03/08/26"], date(2026, 8, 3)),
        (["Date: 03/08/27"], None),
        (["01/02/26", "03/08/26"], None),
    ],
)
def test_the_date_is_day_first_and_never_an_expiry_or_a_guess(rows, day):
    line = "Confidor                        1        500           500"
    assert read(*rows, HEADINGS, line).bought_on == day


def test_a_pack_whose_brand_and_active_differ_is_doubted():
    bill = made_bill(pack, 1, TODAY)
    phrases = typeset(
        bill, lambda text: "Endosulfan 35% EC" if text == bill.lines[0].name else text
    )
    [line] = draft_of(phrases, CATALOGUE, TODAY).lines
    assert "endosulfan" in actives(line.product)
    assert "product" in line.doubts
