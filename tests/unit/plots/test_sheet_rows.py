from datetime import date
from decimal import Decimal
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.register import FarmerEvent, PlotAdded, PlotChanged
from fieldnote.common.contracts.sheets import SheetImported
from fieldnote.common.runtime.bus import MAX_MESSAGE_BYTES
from fieldnote.common.runtime.grids import Grid
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots.sheets.diary import Recorded, reconcile
from fieldnote.plots.sheets.enrolment import Enrolment
from fieldnote.plots.sheets.finding import Finder
from fieldnote.plots.sheets.reading import Reader
from fieldnote.plots.sheets.tables import Row, Table, read_tables
from fieldnote.plots.sheets.tally import Tally
from fieldnote.plots.villages import new_village

TODAY = date(2025, 12, 1)
ROLL = "name|phone|father|plot|crop|area|sowing date|gps"
DIARY = "plot|date|product|pest|cost|outcome|cause"


class Kondapur:
    """One village's register and record, kept by applying the events that the rules return."""

    def __init__(self):
        self.village = new_village("Kondapur")
        self.officer = uuid4()
        self.farmers, self.plots, self.record = {}, {}, {}

    def enrol(self, *lines, headings=ROLL):
        tables, tally, reader = self._open(headings, lines)
        known = list(self.farmers.values()), list(self.plots.values())
        enrolment = Enrolment(self.village, *known, self.officer, tally)
        enrolment.add(reader.holdings())
        tally.count(enrolment.events)
        for event in enrolment.events:
            if isinstance(event, FarmerEvent):
                self.farmers[event.farmer.id] = event.farmer
            elif isinstance(event, PlotAdded | PlotChanged):
                self.plots[event.plot_id] = event.plot
        return tally.report(tables, [])

    def spray(self, *lines, headings=DIARY):
        tables, tally, reader = self._open(headings, lines)
        plots = [(plot, self.farmers.get(plot.owner_id)) for plot in self.plots.values()]
        finder = Finder(load_catalogue(), {"kondapur": self.village}, plots, tables[0].rows)
        placed, _ = reader.place(reader.entries(TODAY), finder, may_enrol=False)
        for diary in reader.diaries(placed):
            record = [r for r in self.record.values() if r.now.plot_id == diary[0].spray.plot_id]
            events = reconcile(diary, record, tally)
            tally.count(events)
            self.record |= {t.id: Recorded(t) for event in events for t in event.treatments}
        return tally.report(tables, [])

    @property
    def sprays(self):
        return [each.now for each in self.record.values()]

    @property
    def holdings(self):
        return sorted(
            sorted(plot.name for plot in self.plots.values() if plot.owner_id == farmer)
            for farmer in self.farmers
        )

    def _open(self, headings, lines):
        grid = Grid("", enumerate((line.split("|") for line in (headings, *lines)), 1))
        tables, _ = read_tables([grid], "Kondapur")
        tally = Tally()
        return tables, tally, Reader(load_catalogue(), tables, None, tally)


@pytest.fixture
def village():
    return Kondapur()


@pytest.fixture
def farm(village):
    village.enrol("Ramesh|||PLOT-14|cotton")
    return village


def said(remarks):
    return {remark.line: remark.text for remark in remarks}


def test_a_row_enrols_a_farmer_with_a_plot(village):
    headings = "రైతు పేరు|Mobile|Language|फसल|Area (ha)|Sowing date|Lat|Long"
    village.enrol("రమేష్|98765 43210|తెలుగు|कपास|१|10/6/25|17°27'36\"N|78.36", headings=headings)
    [farmer], [plot] = village.farmers.values(), village.plots.values()
    assert (farmer.name, farmer.phone, farmer.language) == ("రమేష్", "+919876543210", "te")
    assert (plot.name, plot.owner_id, plot.area_acres) == ("cotton plot", farmer.id, 2.4711)
    assert (plot.seasons[0].sown_on, plot.location.latitude) == (date(2025, 6, 10), 17.46)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("|||A|cotton", "name is missing"),
        ("Ramesh|12345||A|cotton", "not a phone number"),
        ("Ramesh|9.84801E+09||A|cotton", "Excel has rounded"),
        ("Ramesh|||A", "crop is missing"),
        ("Ramesh|||A|cotton|3 bigha", "varies from state to state"),
        ("Ramesh|||A|cotton|||78.36,17.46", "latitude first"),
    ],
)
def test_a_bad_row_enrols_nobody_and_spares_the_others(village, line, cause):
    report = village.enrol("Lakshmi", line)
    assert cause in said(report.faults)[3]
    assert [farmer.name for farmer in village.farmers.values()] == ["Lakshmi"]


@pytest.mark.parametrize("heading", ["Extent (Ac.Gts)", "Area in acres-guntas", "Ac. Gts"])
@pytest.mark.parametrize(
    ("area", "acres"),
    [("2.20", 2.5), ("2.2", 2.5), ("2-2", 2.05), ("0.05", 0.125), ("3", 3), ("1 ha", 2.4711)],
)
def test_an_extent_in_acres_and_gunthas_is_no_decimal(village, heading, area, acres):
    report = village.enrol(f"Sita|rice|{area}", "Anil|rice|1.5", headings=f"name|crop|{heading}")
    assert [plot.area_acres for plot in village.plots.values()] == [acres]
    assert "an acre has 40" in said(report.faults)[3]


def test_of_two_phones_in_one_cell_the_first_is_kept(village):
    village.enrol("Sita|90000 00001 / 90000 00002")
    assert [farmer.phone for farmer in village.farmers.values()] == ["+919000000001"]


@pytest.mark.parametrize(
    "marks", [("9000000001|", "9000000002|"), ("|Venkat", "|Mallesh"), ("|", "9000000001|")]
)
def test_namesakes_who_differ_in_phone_or_father_are_two_farmers(village, marks):
    report = village.enrol(f"Ramesh|{marks[0]}|A|cotton", f"Ramesh|{marks[1]}|B|cotton")
    assert village.holdings == [["A"], ["B"]]
    assert "namesake" in said(report.notices)[3]


def test_rows_that_nothing_tells_apart_are_one_farmers_and_the_report_says_so(village):
    report = village.enrol("Ramesh|||12/1|cotton", "Sita|||C|rice", "RAMESH|||1/21|rice")
    assert village.holdings == [["1/21", "12/1"], ["C"]]
    assert "Lines 2, 4 are taken for one farmer's" in said(report.notices)[4]


def test_the_same_farmer_and_plot_twice_is_rejected_rather_than_merged(village):
    report = village.enrol("Ramesh||||cotton|2", "Ramesh||||cotton|3")
    assert "Line 2 has the same farmer and plot" in said(report.faults)[3]


def test_a_new_plot_is_never_given_to_one_of_two_namesakes_by_chance(village):
    village.enrol("Ramesh|9000000001||A|cotton", "Ramesh|9000000002||B|cotton")
    assert "Several farmers" in said(village.enrol("Ramesh|||C|rice").faults)[2]
    village.enrol("Ramesh|9000000002||C|rice")
    assert village.holdings == [["A"], ["B", "C"]]


def test_a_changed_phone_does_not_enrol_a_farmer_again(village):
    village.enrol("Ramesh|9000000001||A|cotton")
    assert "another phone" in said(village.enrol("Ramesh|9000000002||A|cotton").faults)[2]


def test_a_later_sheet_fills_gaps_and_replaces_nothing(farm):
    report = farm.enrol("Ramesh|9000000001||Plot 14|cotton|2.5|10/6/25")
    assert (report.farmers_completed, report.plots_completed) == (1, 1)
    report = farm.enrol("Ramesh|||14|cotton|4|12/6/25")
    assert said(report.notices) == {2: "The plot keeps its recorded sowing date and area."}
    farm.enrol("Ramesh|||14|maize||20/11/25")
    [plot] = farm.plots.values()
    assert (plot.area_acres, [season.crop for season in plot.seasons]) == (2.5, ["cotton", "maize"])


def lines_of(*columns):
    return st.lists(st.tuples(*map(st.sampled_from, columns)).map("|".join), max_size=8)


@given(
    lines_of(
        ["Ramesh", "Sita"], ["", "9000000001", "9000000002"], ["", "Venkat", "Mallesh"],
        ["", "A", "B"], ["", "cotton", "rice"], ["", "2"], ["", "10/6/25"],
    )
)  # fmt: skip
def test_enrolling_twice_changes_nothing(lines):
    village = Kondapur()
    village.enrol(*lines)
    before = dict(village.farmers), dict(village.plots)
    village.enrol(*lines)
    assert (village.farmers, village.plots) == before


def test_a_row_becomes_a_treatment(farm):
    report = farm.spray("Plot 14|5/6/25|Confidor|white fly|Rs. 1,700/-|did not work|it rained")
    [spray] = farm.sprays
    assert (spray.product.contents.actives, spray.target.pests) == (
        ("imidacloprid",),
        ("whitefly",),
    )
    assert (spray.cost, spray.outcome, spray.cause) == (Decimal(1700), "failed", "rain")
    assert (report.treatments_added, report.faults, report.notices) == (1, (), ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("14||Confidor", "date is missing"),
        ("14|5/6/26|Confidor", "in the future"),
        ("14|5/6/25|", "product is missing"),
        ("14|5/6/25|Confidor||-850", "not an amount"),
        ("14|5/6/25|Confidor|||purple", "outcome “purple” is not clear"),
        ("15|5/6/25|Confidor", "no plot “15”"),
        ("|5/6/25|Confidor", "plot is missing"),
    ],
)
def test_a_bad_row_is_reported_by_line_and_spares_the_others(farm, line, cause):
    report = farm.spray("14|1/6/25|Ulala", line)
    assert cause in said(report.faults)[3]
    assert (report.rows, report.rejected, len(farm.sprays)) == (2, 1, 1)


@pytest.mark.parametrize(
    ("result", "remarks", "outcome", "cause"),
    [
        ("", "no use", "failed", None),
        ("", "Not worked - rain after spray", "failed", "rain"),
        ("failed", "it rained an hour later", "failed", "rain"),
        ("worked", "no use", "worked", None),
        ("", "dealer said it works", None, None),
        ("", "Actara failed", None, None),
        ("", "no", None, None),
        ("", "do", None, None),
        ("failed", "rain " * 200, "failed", "rain"),
    ],
)
def test_a_remark_gives_only_a_plain_outcome_or_a_cause(farm, result, remarks, outcome, cause):
    line = f"14|5/6/25|Confidor|{result}|{remarks}"
    report = farm.spray(line, headings="plot|date|product|result|remarks")
    assert [(spray.outcome, spray.cause) for spray in farm.sprays] == [(outcome, cause)]
    assert report.noticed == bool(outcome and not result)


def test_an_unknown_product_is_kept_and_reported_and_can_be_respelt(farm):
    assert farm.spray("14|5/6/25|Zxconfi|whitefly|850").unknown_products == ("Zxconfi",)
    assert farm.spray("14|5/6/25|Confidor|whitefly|850").treatments_completed == 1
    assert [spray.product.said for spray in farm.sprays] == ["Confidor"]


def test_a_plot_that_two_farmers_have_needs_its_farmer(farm):
    farm.enrol("Sita|||PLOT-14|cotton")
    lines = "14||5/6/25|Ulala", "14|Sita|5/6/25|Ulala", "|Sita|6/6/25|Ulala", "14|Anil|7/6/25|Ulala"
    faults = said(farm.spray(*lines, headings="plot|farmer|date|product").faults)
    assert (list(faults), "add the farmer" in faults[2]) == ([2, 5], True)
    assert {farm.farmers[farm.plots[s.plot_id].owner_id].name for s in farm.sprays} == {"Sita"}


def test_a_copied_plot_id_does_not_overrule_the_name_beside_it(farm):
    [plot_id] = farm.plots
    farm.enrol("Sita|||North|cotton")
    report = farm.spray(f"North|{plot_id}|5/6/25|Ulala", headings="plot|plot id|date|product")
    assert "clear the id" in said(report.faults)[2]


@pytest.mark.parametrize("columns", ["Insecticide|Fungicide", "Product 1|Product 2"])
def test_products_in_columns_of_their_own_are_one_tank_mix(farm, columns):
    farm.spray("14|5/6/25|Confidor|Saaf", "14|6/6/25||Saaf", headings=f"plot|date|{columns}")
    assert [spray.product.said for spray in farm.sprays] == ["Confidor + Saaf", "Saaf"]


def test_two_kinds_of_trap_on_one_day_are_two_treatments(farm):
    assert farm.spray("14|5/6/25|yellow sticky traps").unknown_products == ()
    assert farm.spray("14|5/6/25|pheromone traps").treatments_added == 1


def test_a_spray_in_other_words_is_the_same_spray(farm):
    farm.spray("14|5/6/25|Confidor|white fly|850")
    assert farm.spray("PLOT-14|2025-06-05|imidacloprid|whitefly|₹850.00").unchanged == 1


def test_two_identical_rows_are_two_sprays_and_the_report_says_so(farm):
    line = "14|5/6/25|Confidor|whitefly|850"
    assert "repeats line 2" in said(farm.spray(line, line).notices)[3]
    assert (farm.spray(line, line).unchanged, len(farm.sprays)) == (2, 2)


def test_a_row_fills_in_an_outcome_but_never_overturns_one(farm):
    line = "14|5/6/25|Confidor|whitefly|850|"
    farm.spray(line)
    assert farm.spray(line + "failed").treatments_completed == 1
    assert "keeps its recorded outcome" in said(farm.spray(line + "worked").notices)[2]
    assert [(spray.outcome, spray.ask_on) for spray in farm.sprays] == [("failed", None)]


@given(
    lines_of(
        ["14"], ["5/6/25", "6/6/25"], ["Confidor", "imidacloprid", "Zxconfi", "Ulala"],
        ["", "whitefly", "aphid", "blorp"], ["", "850", "400"], ["", "failed", "worked"],
        ["", "rain"],
    ),
    st.randoms(),
)  # fmt: skip
def test_importing_twice_in_any_order_changes_nothing(lines, random):
    farm = Kondapur()
    farm.enrol("Ramesh|||14|cotton")
    farm.spray(*lines)
    before = farm.sprays
    assert farm.spray(*random.sample(lines, len(lines))).unchanged == len(before) == len(lines)
    assert farm.sprays == before


def test_the_longest_report_fits_one_message():
    tally, text = Tally(), "🌱" * 1000
    rows = [Row(text, line, {}) for line in range(1000)]
    for row in rows:
        tally.reject(row, text)
        tally.notice(row, text)
    names = [f"{line}{text}" for line in range(1000)]
    report = tally.report([Table("", {}, rows, names)], names)
    lists = dict.fromkeys(
        ("new_villages", "unknown_products", "unknown_pests"), report.ignored_sheets
    )
    event = SheetImported(import_id=uuid4(), report=report.model_copy(update=lists))
    assert (report.rejected, len(report.faults)) == (1000, 300)
    assert len(event.model_dump_json().encode()) < MAX_MESSAGE_BYTES
