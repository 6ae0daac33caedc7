from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.analyst.reading.lexicon import TERMS
from fieldnote.analyst.reading.sentences import LONGEST_QUOTE, split_sentences
from fieldnote.analyst.reading.signals import MOST_SIGNALS, read_signals

DAY = date(2024, 3, 5)

ONE_OF_EACH_SENSE = sorted({term: " ".join(words) for words, term in TERMS.items()}.values())
words = st.sampled_from(ONE_OF_EACH_SENSE) | st.sampled_from(
    ["tin", "Leeks", "prices", "rose", "of", "from", "to", "5%", "$3", "2023/24", "Kenya", "(", ")"]
)
gaps = st.sampled_from([" "] * 8 + [", ", ".", ". ", "? ", "-", "\n", "\n\n"])
prose = st.lists(st.tuples(words, gaps).map("".join), max_size=40).map("".join)
goods = st.from_regex(r"z[aeiou][bdgkmnprt]{2}ite", fullmatch=True)
RISES = [("rose", "rise"), ("climbed", "climb"), ("went up", "go up"), ("increased", "increase")]


@settings(max_examples=300)
@given(prose | st.text(), prose | st.text())
def test_any_text_is_read_and_every_quote_is_letter_for_letter(title, text):
    for signal in read_signals(title, text, DAY):
        assert signal.subject
        assert signal.quote in title or signal.quote in text


@given(st.text() | prose.map(lambda text: text.replace("\n", " ").replace(".", "") * 20))
def test_sentences_come_in_order_and_fit_a_quote(text):
    rest = text
    for sentence in split_sentences(text):
        assert 0 < len(sentence.text) <= LONGEST_QUOTE
        _, found, rest = rest.partition(sentence.text)
        assert found


@given(goods, st.sampled_from(RISES), st.sampled_from([str.lower, str.upper, str.title]))
def test_any_goods_in_any_case_rise_unless_that_is_denied(name, verb, case):
    def read(text):
        return [(each.subject, each.direction) for each in read_signals(case(text), "", DAY)]

    assert read(f"{name} prices {verb[0]}") == [(name, "up")]
    assert read(f"{name} prices did not {verb[1]}") == [(name, "flat")]


def test_a_long_text_gives_no_more_than_the_most_signals():
    text = " ".join(f"Tin prices rose {size}%." for size in range(MOST_SIGNALS + 50))
    assert len(read_signals("", text, DAY)) == MOST_SIGNALS
