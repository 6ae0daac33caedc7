from datetime import date

import pytest

from fieldnote.analyst.reading.signals import read_signals

DAY = date(2017, 8, 10)


def read(text, title=""):
    return read_signals(title, text, DAY)


def said(text, title=""):
    return [f"{each.subject} {each.measure} {each.direction}" for each in read(text, title)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leek arrivals rose sharply.", "leek supply up"),
        ("Demand for steel remains weak.", "steel demand down"),
        ("Inventories of zinc are building up at distributors.", "zinc stocks up"),
        ("Rain hits tea output", "tea production down"),
        ("Tea imports fell 20%.", "tea imports down"),
        ("Supply risk for EV batteries has receded.", "ev battery risk down"),
        ("Container freight rates jumped 18%.", "container freight price up"),
        ("Lead times for turbines have lengthened.", "turbine supply down"),
        ("Stocks of semiconductors used in cars fell.", "automotive chip stocks down"),
        ("The dairy price index fell.", "dairy price down"),
        ("Tin futures, mining shares fall", "tin price down"),
        ("Leeks get costlier", "leek price up"),
        ("Rice prices remained unchanged.", "rice price flat"),
    ],
)
def test_the_measure_is_the_one_that_moved(text, expected):
    assert said(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Leek prices did not rise.",
        "Leek prices haven't risen.",
        "Leek prices have n't fallen .",
        "Leek prices failed to rise.",
        "Leek prices neither rose nor fell.",
        "Leek prices have stopped rising.",
        "Leek prices show no sign of falling.",
        "There was no increase in the price of leeks.",
        "Analysts do not expect leek prices to recover.",
    ],
)
def test_a_move_that_is_denied_is_flat(text):
    assert said(text) == ["leek price flat"]


@pytest.mark.parametrize(
    "text",
    [
        "Rising leek prices have not deterred buyers.",
        "No respite from soaring leek prices",
        "Leek prices rose not only here but also abroad.",
        "It did not rain and leek prices rose.",
    ],
)
def test_a_denial_of_something_else_leaves_the_move(text):
    assert said(text) == ["leek price up"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wheat prices rose while barley fell.", ["wheat price up", "barley price down"]),
        ("Wheat exports rose while barley fell.", ["wheat exports up", "barley exports down"]),
        ("Tin rises, zinc falls", ["tin price up", "zinc price down"]),
        ("Tin and zinc prices climbed.", ["tin price up", "zinc price up"]),
        ("Prices of tin and zinc have doubled.", ["tin price up", "zinc price up"]),
        ("Sugar output, exports decline", ["sugar production down", "sugar exports down"]),
        ("Leek arrivals rose and prices fell.", ["leek supply up", "leek price down"]),
        ("The price of tin rose and that of zinc fell.", ["tin price up", "zinc price down"]),
    ],
)
def test_each_market_in_a_sentence_has_its_own_signal(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thin arrivals push up price of leeks", "leek price up"),
        ("Heavy rain has pushed cardamom prices higher.", "cardamom price up"),
        ("Weak peso drags silver lower", "silver price down"),
        ("A strong peso weighed on copper prices.", "copper price down"),
        ("Mills cut sugar output to lift prices.", "sugar production down"),
    ],
)
def test_a_cause_moves_its_object_and_that_signal_comes_first(text, expected):
    assert said(text)[0] == expected


@pytest.mark.parametrize(
    ("headline", "direction"),
    [
        ("zorbite gains", "up"),
        ("Zorbite Slips To Five-Year Low", "down"),
        ("dec. zorbite futures end $2.10 higher", "up"),
        ("Zorbite snaps five-day rally", "down"),
        ("Zorbite ends losing streak", "up"),
        ("Zorbite pares gains", "up"),
        ("Zorbite retreats from record high", "down"),
        ("Zorbite steady near two-week high", "flat"),
        ("Zorbite to trade in 2810-2890 range", "flat"),
        ("Zorbite crosses Rs 100 a kg", "up"),
    ],
)
def test_goods_that_move_in_a_headline_move_in_price_and_are_read_once(headline, direction):
    assert said(headline, title=headline) == [f"zorbite price {direction}"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cocoa price crash hurts growers", "cocoa price down"),
        ("Builders face a shortage of gravel.", "gravel supply down"),
        ("Gravel shortage eases", "gravel supply up"),
        ("Gravel shortage worsens", "gravel supply down"),
        ("The gravel shortage has not eased.", "gravel supply down"),
        ("The gravel shortage is over.", "gravel supply up"),
        ("Steel glut deepens", "steel supply up"),
        ("The rally in coffee prices has faded.", "coffee price down"),
        ("Fears of a cobalt shortage have eased.", "cobalt risk down"),
        ("Strike threatens cobalt supply", "cobalt risk up"),
        ("Cobalt supply is at risk.", "cobalt risk up"),
    ],
)
def test_a_verb_acts_on_the_condition_that_a_noun_names(text, expected):
    assert said(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Ministry imports lentils to check price rise",
        "Farmers demand higher cotton prices",
        "Will cotton prices rise?",
        "If the rains fail, cotton prices will rise.",
        "Cotton prices usually rise before the harvest.",
        "Cotton prices go up when mills restock.",
        "Minister denies cotton shortage",
        "Cotton prices were expected to rise, but did not.",
        "Growers sold cotton at a higher price.",
    ],
)
def test_aims_wishes_questions_and_rules_are_not_news(text):
    assert said(text, title=text if not text.endswith(".") else "") == []


@pytest.mark.parametrize(
    "text",
    [
        "Temperatures rose to 44 degrees.",
        "Senator Hale gains in polls",
        "Her approval rating fell 5%.",
        "The bridge collapsed.",
        "The number of visitors rose 20%.",
        "Interest rates rose.",
        "Asian stocks fall as Wall Street slides",
        "The risk of gout rises with age.",
        "Schools face a teacher shortage.",
        "Cotton export duty cut",
    ],
)
def test_what_is_not_a_market_gives_no_signal(text):
    assert said(text, title=text) == []


@pytest.mark.parametrize(
    ("text", "forecast"),
    [
        ("Cotton prices fell.", False),
        ("Cotton prices continue to fall.", False),
        ("Cotton prices to fall, say traders", True),
        ("Cotton prices may come under pressure.", True),
        ("Drop in cotton price likely", True),
        ("Cotton output is forecast at 9 million bales, down 13 percent.", True),
        ("The ministry cut its forecast of cotton output.", True),
    ],
)
def test_a_forecast_is_told_from_a_report(text, forecast):
    assert [(each.direction, each.forecast) for each in read(text)] == [("down", forecast)]


def test_the_cause_of_a_forecast_is_a_report():
    signals = read("Cotton prices may fall on weak demand.")
    assert [(each.measure, each.forecast) for each in signals] == [
        ("price", True),
        ("demand", False),
    ]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("Cotton prices had crashed last year.", ["2016"]),
        ("Last year, when mills closed, cotton prices crashed.", ["2016"]),
        ("Cotton prices had crashed.", []),
        ("Cotton prices crashed three years ago.", []),
        ("Cotton prices are up 13% from last year.", [None]),
        ("December cotton futures fell.", [None]),
        ("Cotton prices will fall by February.", ["2018-02"]),
    ],
)
def test_the_past_carries_its_period_or_is_left_out(text, periods):
    assert [each.period for each in read(text)] == periods


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Tin prices rose 3.5% to $20,000.", "3.5%"),
        ("Tin prices fell by Rs. 25 a kg.", "Rs. 25"),
        ("Tin prices closed 2 per cent lower.", "2 per cent"),
        ("Tin prices rose to $20,000.", None),
    ],
)
def test_the_size_is_the_change_and_never_the_level(text, size):
    assert [each.size for each in read(text)] == [size]


def test_figures_give_a_direction_that_no_word_does():
    assert said("The price of leeks has gone from Rs 20 a kg to Rs 35.") == ["leek price up"]
    assert said("Leek prices are Rs 30 a kg, against Rs 80 in May.") == ["leek price down"]


def test_a_market_may_move_two_ways_in_two_places():
    signals = read("Leek prices rose in Nashik and fell in Delhi.")
    assert [(each.place, each.direction) for each in signals] == [
        ("Nashik", "up"),
        ("Delhi", "down"),
    ]


def test_a_destination_and_a_wire_dateline_are_not_the_place():
    assert [each.place for each in read("LONDON (Reuters) - Tea exports to Iran fell.")] == [None]


def test_subject_and_place_come_from_the_title_or_an_earlier_sentence():
    text = "Prices doubled this week.Garlic arrivals rose in Indore.Prices fell as a result."
    signals = read(text, title="Leek growers cheer in Nashik")
    assert [(each.subject, each.place, each.quote) for each in signals] == [
        ("leek", "Nashik", "Prices doubled this week."),
        ("garlic", "Indore", "Garlic arrivals rose in Indore."),
        ("garlic", "Indore", "Prices fell as a result."),
    ]


def test_a_crop_report_keeps_its_heading_and_its_year_across_wrapped_lines():
    report = (
        "MILLET:  Projected 2031/32 production is down 5 million bushels due to drought in\n"
        "Kenya.  Ending stocks are\nlowered 2 million bushels.\n\n"
        "SORGHUM:  Exports are raised."
    )
    assert [(each.subject, each.measure, each.direction, each.period) for each in read(report)] == [
        ("millet", "production", "down", "2031/32"),
        ("millet", "stocks", "down", "2031/32"),
        ("sorghum", "exports", "up", "2031/32"),
    ]


def test_a_dateline_gives_the_place_only_if_the_title_names_none():
    text = "MUMBAI: Leek prices rose."
    assert [each.place for each in read(text, title="Leek trade at Lasalgaon")] == ["Lasalgaon"]
    assert [each.place for each in read(text, title="Leek trade")] == ["Mumbai"]


def test_a_superscript_is_not_a_figure():
    assert said("Tin prices went to ² from ².") == []


def test_a_repeated_sentence_counts_again_only_for_other_goods():
    report = "OATS: Use is flat. Exports rose. Exports rose.\n\nRYE: Use is flat. Exports rose."
    exports = [each for each in said(report) if "exports" in each]
    assert exports == ["oat exports up", "rye exports up"]
