from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.dates import dates_in_name, dates_in_text, parse_acquired
from tests.unit.imagery.intake.making import NIR, RED, image, red_and_nir

DAYS = st.dates(date(1972, 1, 1), date(2025, 12, 31))
SPELLINGS = ["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%d %B %Y", "%b %d, %Y", "%Y-%m-%dT10:20:30+05:30"]


@given(DAYS, st.sampled_from(SPELLINGS))
def test_an_unambiguous_spelling_gives_its_day(day, spelling):
    assert parse_acquired(day.strftime(spelling)).day == day


@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]))
def test_day_and_month_in_either_order_are_never_misread(day, spelling):
    assert day in [found.day for found in dates_in_text(day.strftime(spelling))]


@given(st.text("0123456789-_./ Tjanmy"))
def test_any_text_gives_at_most_two_readings(text):
    assert len(dates_in_text(text)) <= 2


@pytest.mark.parametrize(
    ("text", "day", "precision"),
    [(" 2016 ", date(2016, 7, 1), "year"), ("March 2016", date(2016, 3, 15), "month")],
)
def test_a_year_or_month_stands_for_its_middle(text, day, precision):
    assert (parse_acquired(text).day, parse_acquired(text).precision) == (day, precision)


@pytest.mark.parametrize("text", ["2021-02-30", "2099-01-01", "last summer", "03/04/2021"])
def test_a_date_that_is_impossible_or_ambiguous_is_refused(text):
    with pytest.raises(Refusal, match="`acquired`"):
        parse_acquired(text)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("LC09_L2SP_201024_20220614_20230411_02_T1_SR_B4.TIF", ["2022-06-14"]),
        ("LT50440342011256PAC01_B3.TIF", ["2011-09-13"]),
        ("HLS.S30.T10SEG.2020123T184919.v2.0.B04.tif", ["2020-05-02"]),
        ("T33UUP_20210101T102030_B04_10m.jp2", ["2021-01-01"]),
        ("m_4012019_ne_10_060_20180705_20190210.tif", ["2018-07-05"]),
        ("farm-25062024.tif", ["2024-06-25"]),
        ("farm-03042024.tif", ["2024-04-03", "2024-03-04"]),
        ("orchard_2014_11.tif", ["2014"]),
        ("orchard_2014_2000x2000.tif", ["2014"]),
        ("marsh_5Aug2019.tif", ["2019-08-05"]),
        ("median_2019-06-01_2019-08-31.tif", ["2019-07"]),
        ("median_20190601-20190611.tif", ["2019-06-06"]),
        ("median_20190101_to_20191231.tif", ["2019"]),
        ("median_2017-01-01_2019-12-31.tif", ["2017-01-01", "2019-12-31"]),
        ("B04.tif", []),
    ],
)
def test_a_name_gives_its_first_date(name, expected):
    assert [str(found) for found in dates_in_name(name)] == expected


def test_the_user_beats_the_tags_which_beat_the_name(add_scene):
    files = {"a_2020-01-01.tif": red_and_nir(tags={None: {"ACQUISITION_DATE": "2019-05-06"}})}
    assert add_scene(files).acquired == date(2019, 5, 6)
    assert add_scene(files, acquired="2018-02-03").acquired == date(2018, 2, 3)


def test_a_folder_dates_its_files(add_scene):
    assert add_scene({"2020-06-07\\clip.tif": red_and_nir()}).acquired == date(2020, 6, 7)


@pytest.mark.parametrize("name", ["clip.tif", "clip_03042021.tif"])
def test_an_unknown_date_is_asked_for_and_the_day_of_saving_is_no_answer(add_scene, name):
    saved = {None: {"TIFFTAG_DATETIME": "2024:01:02 03:04:05"}}
    with pytest.raises(Refusal, match="Give `acquired`"):
        add_scene({name: red_and_nir(tags=saved)})


def test_files_of_two_dates_are_refused(add_scene):
    with pytest.raises(Refusal, match=r"2020-06-01.*2021-06-01"):
        add_scene({"20200601_red.tif": image(RED), "20210601_nir.tif": image(NIR)})


def test_numbers_that_look_like_years_do_not_overrule_the_user(add_scene):
    files = {"img_2001.tif": image(RED), "img_2002.tif": image(NIR)}
    assert add_scene(files, bands="red,nir", acquired="2020-06-07").acquired == date(2020, 6, 7)
