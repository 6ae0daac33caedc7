from pathlib import PurePosixPath

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.vocabulary.grouping import sort_files

HEAP = {
    ("2021/B2.tif", "2021/B10.tif", "2021/MTL.txt"): ("scene",),
    ("old_2019.tif", "old_2019.prj", "old_2019.tfw"): ("scene",),
    ("delivery.zip",): ("scene", "region"),
    ("delivery.tar",): ("scene",),
    ("wood.dbf", "wood.prj", "wood.shp", "wood.shx"): ("region",),
    ("2021/wood.shp",): ("region",),
    ("2021/estate.geojson",): ("region",),
    ("outlines/field.json",): ("region",),
}


@given(
    st.permutations([name for names in HEAP for name in names] + ["notes.docx", "2021/._B2.tif"])
)
def test_a_heap_is_sorted_into_the_same_scenes_and_regions_in_any_order(names):
    groups, unused = sort_files([PurePosixPath(name) for name in names])
    assert {tuple(map(str, group.names)): group.kinds for group in groups} == HEAP
    assert unused == [PurePosixPath("notes.docx")]
