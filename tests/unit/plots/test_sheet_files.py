import zipfile
from contextlib import suppress
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.grids import read_grids
from fieldnote.common.vocabulary.dates import order_of, read_date
from fieldnote.plots.sheets import tables
from fieldnote.plots.sheets.headings import column_called


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets") / "upload"


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return tables.read_tables(read_grids(path, column_called))


def rows(path, content=None):
    [table], _ = read(path, content)
    return {row.line: row.fault or row.cells for row in table.rows}


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_separator_and_encoding_change_nothing(path, separator, encoding, newline):
    text = 'Sprays, 2025\n\nDATE~Product~Cost\n~~\n५/६/२०२५~వేప నూనె~"₹1,700"\n'
    content = text.replace("~", separator).replace("\n", newline).encode(encoding)
    assert rows(path, content) == {5: {"date": "५/६/२०२५", "product": "వేప నూనె", "cost": "₹1,700"}}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_accented_letters_are_decoded(path, encoding):
    content = "date,product,area\n5/6/25,Café,2½\n".encode(encoding)
    assert rows(path, content)[2] == {"date": "5/6/25", "product": "Café", "area": "2½"}


def test_one_rupee_sign_is_enough_to_be_read_as_utf_8(path):
    text = 'date,product,pest,cost\n2025-12-09,Confidor,white fly,"₹1,700"\nsoon,Ulala\n'
    assert rows(path, text)[2]["cost"] == "₹1,700"


@pytest.mark.parametrize(
    ("heading", "column", "unit"),
    [
        ("Date of Spray (DD/MM/YYYY)", "date", ""),
        ("applied_on", "date", ""),
        ("Date / तारीख", "date", ""),
        ("Date of sowing", "sown_on", ""),
        ("Name of the Farmer", "farmer", ""),
        ("Farmer's name*", "farmer", ""),
        ("FarmerName", "farmer", ""),
        ("Father's/Husband's Name", "relative", ""),
        ("రైతు పేరు", "farmer", ""),
        ("दवा का नाम", "product", ""),
        ("Pestiside used", "product", ""),
        ("Pest/Disease", "pest", ""),
        ("Cost in Rs.", "cost", ""),
        ("₹", "cost", ""),
        ("Rs", "cost", ""),
        ("area_acres", "area", "acres"),
        ("रकबा (हेक्टेयर)", "area", "hectares"),
        ("Guntas", "area", "gunthas"),
        ("Dose (ml/acre)", "dose", "ml/acre"),
        ("Dose per tank", "dose", "per tank"),
        ("Worked?", "outcome", ""),
        ("For what", "pest", ""),
        ("Cost of pesticide (Rs.)", "cost", ""),
    ],
)
def test_a_heading_is_known_in_any_common_wording(heading, column, unit):
    found = column_called(heading)
    assert (found.column, found.unit) == (column, unit)


@pytest.mark.parametrize(
    "heading", ["S.No", "Cost (per acre)", "Cost/ha", "Amount (lakh)", "Dealer name", ""]
)
def test_a_heading_that_means_something_else_is_not_read(heading):
    assert column_called(heading) is None


def test_of_two_columns_that_fit_the_more_exact_is_read_and_the_other_reported(path):
    [table], _ = read(path, "S.No,Date,Product,Price,Total cost\n1,5/6/25,Ulala,400,800\n")
    assert (table.rows[0]["cost"], table.ignored) == ("800", ["S.No", "Price"])


def test_ditto_marks_repeat_the_cell_above_and_a_blank_does_not(path):
    text = 'plot,date,product,cost\nA,5/6/25,x\n",-do-,y,"1,700"\n"""",",z\n,,w\n",1/7/25,v\n'
    assert rows(path, text) == {
        2: {"plot": "A", "date": "5/6/25", "product": "x"},
        3: {"plot": "A", "date": "5/6/25", "product": "y", "cost": "1,700"},
        4: {"plot": "A", "date": "5/6/25", "product": "z"},
        5: {"product": "w"},
        6: "the plot is a ditto mark with nothing above it",
    }


def test_totals_and_repeated_headings_are_no_rows(path):
    text = "date,product,cost\n5/6/25,Total,1\ndate,product,cost\n,Sub-total,1\nकुल,,1\n,,2\n"
    assert list(rows(path, text)) == [2]


def test_a_remark_does_not_make_a_row_a_total(path):
    assert list(rows(path, "plot,date,product,remarks\nA,,Ulala,total loss\n")) == [2]


def test_a_title_can_name_the_village_and_plot(path):
    text = "Village: Kondapur,Plot:,P-14\ndate,product\n5/6/25,x\n"
    assert rows(path, text)[3].items() >= {"village": "Kondapur", "plot": "P-14"}.items()


def test_a_row_is_numbered_by_the_line_on_which_it_starts(path):
    assert list(rows(path, 'date,product\n5/6/25,"two\nlines"\n6/6/25,x\n')) == [2, 4]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5/6/25,x,1,700,", "more cells than there are headings"),
        ("5/6/25,????? ???,1,", "CSV UTF-8"),
        (f"5/6/25,{'x' * 501},1,", "over 500 characters"),
    ],
)
def test_a_row_that_cannot_be_trusted_says_why(path, line, cause):
    assert cause in rows(path, f"date,product,cost,dose\n{line}\n")[2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no heading that is known"),
        (b"farmer,village,product,pest\nRamesh,Kondapur,x,y\n", "has farmer, village, product"),
        (b'date,product\n1/6/25,x\n2/6/25,"open\n3/6/25,y\n', "from line 3"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither CSV text nor"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(path, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(path, content)


@pytest.mark.parametrize("filler", "\n,")
def test_a_file_of_endless_lines_or_cells_is_refused(path, filler):
    with pytest.raises(Refusal, match="lines, or one of over"):
        read(path, "date,product\n" + filler * 2**20)


def test_too_many_rows_are_refused(path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 3)
    assert len(rows(path, "date,product\n" + "5/6/25,x\n" * 3)) == 3
    with pytest.raises(Refusal, match="over 3 rows"):
        read(path, "date,product\n" + "5/6/25,x\n" * 4)


def test_a_workbook_is_read_with_its_dates_merges_and_other_sheets(path):
    with xlsxwriter.Workbook(path, {"default_date_format": "mm/dd/yy"}) as book:
        book.add_worksheet("Cover").write("A1", "Kharif")
        sheet, old = book.add_worksheet("Sprays"), book.add_worksheet("Old")
        sheet.merge_range("B2:E2", "Spray diary")
        sheet.write_row("B4", ["Plot", "Date", "Product", "Cost", "Phone"])
        sheet.merge_range("B5:B6", 14)
        sheet.merge_range("E5:E6", 850.5)
        sheet.write_row("C5", [date(2025, 6, 5), "Confidor"])
        sheet.write_row("C6", ["15/6/25", "Saaf"])
        sheet.write("F6", 9876543210)
        old.write_row("A1", ["Date", "Product"])
        old.hide()
    [table], others = read(path)
    assert (table.name, others) == ("Sprays", ["Cover"])
    assert {row.line: row.cells for row in table.rows} == {
        5: {"plot": "14", "date": "2025-06-05", "product": "Confidor", "cost": "850.5"},
        6: {"plot": "14", "date": "15/6/25", "product": "Saaf", "phone": "9876543210"},
    }


@pytest.mark.parametrize("stray", ["XFD1048576", "CA1048576"])
def test_a_stray_cell_far_away_is_refused(path, stray):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["date", "product"])
        sheet.write(stray, "x")
    with pytest.raises(Refusal, match="too many cells"):
        read(path)


def test_an_archive_that_unpacks_to_too_much_is_refused(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2**27 + 1))
    with pytest.raises(Refusal, match="unpacks to over"):
        read(path)


@given(st.binary() | st.text(',;"\n\r\0 ax1'))
def test_any_file_is_read_or_refused(path, tail):
    with suppress(Refusal):
        found = rows(path, b"date,product\n" + (tail.encode() if isinstance(tail, str) else tail))
        assert all(line > 1 for line in found)


@pytest.mark.parametrize(
    "text",
    [
        "5/6/2025", "05-06-25", "5.6.2025", "5 6 25", "05/06/2025 10:30 AM", "2025-06-05",
        "2025/6/5", "2025-06-05T00:00:00", "20250605", "45813", "5 June 2025", "05-Jun-25",
        "5th Jun, 2025", "June 5, 2025", "Thu, 5 Jun 2025", "५/६/२०२५", "౦౫-౦౬-౨౦౨౫", "5 जून 2025",
        "5 జూన్ 2025", "Thu 5/6/25", "05.06.2025 (Thursday)",
    ],
)  # fmt: skip
def test_a_date_is_read_day_first_in_any_spelling(text):
    assert read_date(text) == date(2025, 6, 5)


@pytest.mark.parametrize(
    "text",
    [
        "5 June",
        "June 2025",
        "5/6",
        "31/02/2025",
        "6/15/2025",
        "yesterday",
        "850",
        "2025-13",
        "31 Feb 25",
    ],
)
def test_a_date_is_never_guessed(text):
    with pytest.raises(Refusal):
        read_date(text)


@pytest.mark.parametrize(
    ("others", "meant"),
    [
        ([], date(2025, 6, 5)),
        (["15/6/25", "6/20/25"], date(2025, 6, 5)),
        (["6/15/25", "6/20/25"], date(2025, 5, 6)),
    ],
)
def test_the_other_dates_tell_which_way_to_read_one(others, meant):
    assert read_date("5/6/25", order_of(["5/6/25", *others])) == meant


def test_one_month_first_date_leaves_the_doubtful_ones_unread():
    order = order_of(["5/6/25", "6/15/25"])
    assert read_date("6/15/25", order) == date(2025, 6, 15)
    with pytest.raises(Refusal, match="day first or month first"):
        read_date("5/6/25", order)


def test_dates_that_an_american_excel_swapped_are_not_believed():
    order = order_of(["2025-05-06", "2025-01-07", "2025-09-07", "15/6/25", "22/6/25", "30/7/25"])
    with pytest.raises(Refusal, match="swapped"):
        read_date("2025-05-06", order)


@given(st.lists(st.dates(date(2000, 1, 1), date(2040, 1, 1)), min_size=1))
def test_a_file_that_is_evidently_month_first_is_never_read_day_first(days):
    texts = {f"{day:%m/%d/%Y}": day for day in [*days, date(2025, 6, 15)]}
    order = order_of(texts)
    for text, day in texts.items():
        with suppress(Refusal):
            assert read_date(text, order) == day
