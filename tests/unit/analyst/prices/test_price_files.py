from contextlib import suppress
from datetime import date, timedelta

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.prices import sheets
from fieldnote.analyst.prices.figures import decimal_mark, read_price
from fieldnote.analyst.prices.importing import read_price_file
from fieldnote.analyst.prices.recording import find_changes
from fieldnote.analyst.prices.words import mandi_commodity
from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.prices import ImportPrices
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.bus import MAX_MESSAGE_BYTES

TODAY = date(2025, 6, 30)
CLEAN = {"2025-03-04": 950.0, "2025-03-21": 1200.0}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("prices") / "upload"

    def read(content, subject="leeks", **fields):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        command = ImportPrices(file=Upload(name="", key="", sha256=""), subject=subject, **fields)
        return read_price_file(path, command, TODAY)[1]

    return read


def prices(quotes):
    [run] = quotes.runs
    return dict(zip(map(str, run.days), run.prices, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "date,price\n2025-03-04,950\n2025-03-21,1200",
        "\ufeffDATE;Price\r\n04.03.2025;950,00\r\n\r\n21.03.2025;1.200,00\r\n",
        "Date;Price\n04.03.2025;950\n21.03.2025;1.200",
        'Date,Open,Close,Adj Close,Volume\n2025/3/4,1,$950,3,4\n2025/3/21,1,"$1,200.00",3,4',
        "Date:,1 April 2025,Crop:,Leek,Market:,Hill\n\nDay,Rate\n4/3/25,Rs 950/-\n21/3/25,₹1200",
        'Date,Price\n"Mar 4, 2025",950\n21-Mar-25,1200',
        "observation_date,LEEKSPOT\n2025-03-04,950\n2025-03-21,1.2E+03",
        "date,arrivals,leek price\n,t,Rs\n4-Mar-2025,7,950\n21 March 2025,8,1 200\nTotal,15,2150",
        "date\tprice\n2025-03-04\t900\n2025-03-04\t950\n2025-03-04\t4000\n2025-03-21\t１２００",
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_prices(read, content):
    quotes = read(content)
    assert (prices(quotes), quotes.faults) == (CLEAN, [])
    assert quotes.runs[0].series.subject == "leek"


def test_a_workbook_is_read_with_its_merged_cells_and_without_its_notes(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx", {"default_date_format": "d/m/yy"}) as book:
        book.add_worksheet("Notes").write(0, 0, "Kept by the buying desk")
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Market", "Date", "Price"])
        sheet.merge_range(1, 0, 2, 0, "Hill")
        for at, (day, price) in enumerate(CLEAN.items(), 1):
            sheet.write_row(at, 1, [date.fromisoformat(day), price])
    quotes = read((tmp_path / "book.xlsx").read_bytes())
    assert (prices(quotes), quotes.runs[0].series.market) == (CLEAN, "Hill")
    assert "“Notes” was left out" in quotes.notices[0]


def test_agmarknet_and_data_gov_in_name_the_same_series(read):
    agmarknet = read(
        "State Name,District Name,Market Name,Commodity,Variety,Grade,Min Price (Rs./Quintal),"
        "Modal Price (Rs./Quintal),Price Date\n"
        "GUJARAT,Rajkot,GONDAL,Bengal Gram(Gram)(Whole),Desi,FAQ,1,950,04 Mar 2025",
        subject=None,
    )
    portal = read(
        "State,District,Market,Commodity,Variety,Grade,Arrival_Date,Modal_x0020_Price\n"
        "Gujarat,Rajkot,Gondal APMC ,Bengal Gram(Gram)(Whole),Desi,FAQ,04/03/2025,950",
        subject=None,
    )
    series = portal.runs[0].series
    assert prices(agmarknet) == prices(portal) == {"2025-03-04": 950}
    assert agmarknet.runs[0].series.id == series.id
    assert (series.market, series.places) == ("Gondal", ("Rajkot", "Gujarat"))
    assert mandi_commodity(series.subject) == "Bengal Gram(Gram)(Whole)"


def test_prices_in_another_unit_are_another_series(read):
    [kilo], [tonne] = (read(f"date,price (Rs/{unit})\n2025-03-04,9").runs for unit in ("kg", "t"))
    assert kilo.series.id != tonne.series.id


@pytest.mark.parametrize("month", ["2025-02", "2025M02", "Feb 2025", "February-2025"])
def test_a_months_price_is_known_only_at_its_end(read, month):
    assert prices(read(f"month,price\n{month},7")) == {"2025-02-28": 7}


def test_dates_that_could_be_either_way_need_their_order(read):
    monthly = "date,price\n1/1/2025,5\n2/1/2025,6\n3/1/2025,7"
    with pytest.raises(Refusal, match=r"“2/1/2025” may be day first.*date_order"):
        read(monthly)
    assert prices(read(monthly, date_order="month_first"))["2025-03-01"] == 7


def test_mandi_dates_are_day_first_unless_that_would_scatter_successive_days(read):
    assert list(prices(read("date,modal price\n02/03/2025,5\n03/03/2025,6\n04/03/2025,7"))) == [
        f"2025-03-0{day}" for day in (2, 3, 4)
    ]
    with pytest.raises(Refusal, match="date_order"):
        read("date,modal price\n03/02/2025,5\n03/03/2025,6\n03/04/2025,7")


def test_one_of_several_price_columns_must_be_named(read):
    wide = "date,Tin price,Zinc price\n2025-03-04,30,3"
    with pytest.raises(Refusal, match="one of: date, Tin price, Zinc price"):
        read(wide)
    assert prices(read(wide, column="zinc price")) == {"2025-03-04": 3}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Hill,2025-03-05,0", "cannot be compared"),
        ("Hill,2025-03-05,-4", "is not a price"),
        ("Hill,2025-03-05,NaN", "is not a price"),
        ("Hill,2025-03-05,900-1000", "is not a price"),
        ("Hill,2025-03-05,", "no price"),
        ("Hill,,900", "no date"),
        ("Hill,2025-02-30,900", "not a date"),
        ("Hill,2025-07-01,900", "has not come yet"),
        ("Hill,2025-03-05,1,700", "more cells than"),
        (",2025-03-05,900", "no market"),
        ("H" * 101 + ",2025-03-05,900", "over 100 characters"),
    ],
)
def test_a_bad_row_is_named_and_stops_no_other(read, row, cause):
    quotes = read(f"market,date,price\nHill,2025-03-04,950\n{row}\nHill,2025-03-21,1200")
    [fault] = quotes.faults
    assert (prices(quotes), fault.line) == (CLEAN, 3)
    assert cause in fault.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        ("date,price\n", "no rows"),
        ("2025-03-04,950\n2025-03-05,960", "a column headed `date`"),
        ("date,arrivals\n2025-03-04,950", "which column holds the price"),
        ("date,attribute,value\n2025-03-04,exports,950", "which column holds the price"),
        ("date,price\n2025-03-04,dear", "Line 2: “dear” is not a price"),
    ],
)
def test_a_file_without_prices_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_a_file_that_names_no_subject_needs_one(read):
    with pytest.raises(Refusal, match="Give `subject`"):
        read("date,price\n2025-03-04,950", subject=None)


def test_a_file_of_too_many_rows_is_refused(read, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 2)
    with pytest.raises(Refusal, match="over 2 rows"):
        read("date,price\n" + "2025-03-04,950\n" * 3)


@given(st.lists(st.integers(1, 10**10), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_column_shows_its_own_decimal_mark(cents, signs):
    texts = [f"{each / 100:,.2f}".translate(str.maketrans(",.", signs)) for each in cents]
    mark = decimal_mark(texts)
    assert [read_price(text, mark) for text in texts] == [each / 100 for each in cents]


@given(st.lists(st.text('0123456789.,-/ e$Mar"', max_size=12), min_size=2, max_size=2))
def test_any_cells_give_a_usable_price_or_a_refusal(read, cells):
    with suppress(Refusal):
        [(day, price)] = prices(read(f"date;price\n{cells[0]};{cells[1]}")).items()
        assert day <= str(TODAY)
        assert price > 0


def test_only_what_is_new_or_differs_is_logged(read):
    stored = read("date,price\n2025-03-04,950\n2025-03-21,1200").runs
    later = read("date,price\n2025-03-04,950\n2025-03-21,1250\n2025-03-22,1300").runs
    changes = find_changes(later, stored)
    assert (changes.added, changes.corrected, changes.unchanged) == (1, 1, 1)
    assert [run.prices for event in changes.events for run in event.runs] == [(1250, 1300)]
    assert find_changes(stored, stored).events == []


def test_long_and_many_series_are_cut_into_events_that_fit_a_message(read):
    [seed] = read("date,price\n2025-03-04,950").runs
    days = tuple(TODAY - timedelta(days=ago) for ago in range(40_000))
    long = seed.model_copy(update={"days": days, "prices": (1e-7 / 3,) * len(days)})
    events = find_changes([long, *[seed] * 8000], []).events
    assert sum(len(run.days) for event in events for run in event.runs) == 48_000
    assert max(len(Envelope.wrap(e).model_dump_json()) for e in events) < MAX_MESSAGE_BYTES
