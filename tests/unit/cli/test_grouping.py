from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.cli.client.scenes import gather
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.grouping import into_scenes

LANDSAT = "LC09_L2SP_144048_{}_20240301_02_T1_{}"
GRANULE = "S2B_MSIL2A_{0}T051119.SAFE/GRANULE/L2A_T43PGQ_A035_{0}T052/"


def landsat(day):
    parts = ("SR_B4.TIF", "SR_B5.TIF", "QA_PIXEL.TIF", "ST_TRAD.TIF", "SAA.TIF", "MTL.txt")
    return [LANDSAT.format(day, part) for part in parts]


def safe(day):
    granule = GRANULE.format(day)
    return [
        f"{granule}IMG_DATA/R10m/T43PGQ_{day}T051119_B04_10m.jp2",
        f"{granule}IMG_DATA/R20m/T43PGQ_{day}T051119_SCL_20m.jp2",
        f"{granule}QI_DATA/MSK_DETFOO_B04.jp2",
        f"{granule}MTD_TL.xml",
        f"S2B_MSIL2A_{day}T051119.SAFE/MTD_MSIL2A.xml",
    ]


def grouped(names):
    return [list(map(str, scene)) for scene in into_scenes(list(map(PurePosixPath, names)))]


@pytest.mark.parametrize(
    "scenes",
    [
        [["farm_2021-03-04.tif"], ["farm_2022-03-09.tif"]],
        [["farm_2021_1.tif"], ["farm_2021_12.tif"]],
        [["farm_2021-03-04_T43PGQ.tif"], ["farm_2021-03-04_T43PHQ.tif"]],
        [["Red_River_2021.tif"], ["Red_River_2022.tif"]],
        [["Red_River_2021_B4.tif", "Red_River_2021_nir.tif"], ["Red_River_2022_B4.tif"]],
        [["B04_2021-03-04.tif", "B08_2021-03-04.tif"], ["B04_2021-03-09.tif"]],
        [["a.tif", "a_SCL.tif", "a.json"], ["b.tif", "b_SCL.tif", "b.tif.aux.xml"]],
        [["may/B04.tif", "may/AOT.tif", "may/item.json"], ["june/B04.tif", "june/item.json"]],
        [["x/red.tif", "x/nir08.tif", "x/visual.tif", "x/S2A_43PGQ_20210304_0_L2A.json"]],
        [landsat("20240210"), landsat("20240226")],
        [safe("20240210"), safe("20240226")],
        [["one.zip"], ["two.tar.gz"]],
    ],
)
def test_files_are_sorted_into_their_scenes(scenes):
    assert grouped(name for scene in scenes for name in scene) == scenes


def test_metadata_that_could_belong_to_either_scene_goes_to_neither():
    assert grouped(["a_2021.tif", "a_2022.tif", "MTD_MSIL2A.xml"]) == [
        ["a_2021.tif"],
        ["a_2022.tif"],
    ]


@given(
    st.sets(st.dates(), min_size=1, max_size=4),
    st.sampled_from(["S2_{0}_{1}.tif", "{1}_{0}.TIF", "{0}/{1}.jp2", "T43PGQ_{0}_{1}_10m.jp2"]),
    st.randoms(),
)
def test_each_date_is_one_scene_in_any_order(days, pattern, random):
    scenes = {
        frozenset(pattern.format(day, band) for band in ("B04", "B8A", "SCL")) for day in days
    }
    names = sorted(name for scene in scenes for name in scene)
    random.shuffle(names)
    assert set(map(frozenset, grouped(names))) == scenes


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return [folder / name for name in names]


def test_a_folder_gives_its_name_and_its_bands_in_natural_order_without_litter(tmp_path):
    touch(tmp_path / "2021-03-04", "B10.tif", "B2.tif", "._B2.tif", "notes.docx", ".git/B3.tif")
    (tmp_path / "2021-03-04/loop").symlink_to(tmp_path)
    [files] = gather([tmp_path / "2021-03-04"])
    assert list(files) == ["2021-03-04/B2.tif", "2021-03-04/B10.tif"]


def test_named_files_keep_their_order_and_their_metadata_from_elsewhere(tmp_path):
    [files] = gather(touch(tmp_path, "bands/nir.tif", "bands/red.tif", "MTD_MSIL2A.xml"))
    assert list(files) == ["bands/nir.tif", "bands/red.tif", "MTD_MSIL2A.xml"]


def test_one_joins_files_whose_names_say_nothing(tmp_path):
    paths = touch(tmp_path, "first.tif", "second.tif")
    assert (len(gather(paths)), len(gather(paths, as_one=True))) == (2, 1)


def test_a_named_file_is_never_dropped_in_silence(tmp_path):
    scenes = gather(touch(tmp_path, "a_2021.tif", "a_2022.tif", "a_2023.img"))
    assert [list(files) for files in scenes] == [["a_2021.tif"], ["a_2022.tif"], ["a_2023.img"]]


def test_a_folder_without_imagery_is_refused(tmp_path):
    touch(tmp_path, "notes.txt")
    with pytest.raises(Refusal, match="Found no GeoTIFF"):
        gather([tmp_path])
