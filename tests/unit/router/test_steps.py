from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.evidence import Patch
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.router.steps import evidence_id, first_step, step_after


def plan(analysis, target, **fields):
    request = ImageryRequest(analysis=analysis, target=target, **fields)
    return Plan(request=request, scenes=(), scenes_chosen=False)


def id_of(*asked, **fields):
    return evidence_id(first_step(plan(*asked, **fields)))


def patch(area_ha, **fields):
    return Patch(area_ha=area_ha, longitude=0, latitude=0, position="centre", **fields)


def evidence(measurement, *patches):
    return SimpleNamespace(inputs=SimpleNamespace(measurement=measurement), patches=patches)


@pytest.mark.parametrize(
    ("analysis", "target", "fields", "is_new"),
    [
        ("change", "vegetation", {"min_index": 0.5}, True),
        ("change", "vegetation", {"threshold": 0.2, "min_patch_ha": 0}, False),
        ("detect", "buildings", {"threshold": 0.8}, True),
        ("detect", "buildings", {"min_patch_ha": 0.01}, True),
        ("detect", "buildings", {"min_index": 0.5, "aspect": "where"}, False),
        ("change", "buildings", {"min_index": 0.5, "direction": "increase"}, False),
        ("landcover", None, {"threshold": 0.5, "min_index": 0.5, "cover": "water"}, False),
        ("change", "landcover", {"threshold": 0.5}, False),
        ("change", "any", {"min_index": 0.5}, False),
    ],
)
def test_only_what_an_analysis_heeds_makes_new_evidence(analysis, target, fields, is_new):
    assert (id_of(analysis, target, **fields) != id_of(analysis, target)) == is_new


@given(st.sampled_from(list(ANALYSES)), st.lists(st.just(0) | st.floats(1e-6, 1e6), max_size=3))
def test_major_takes_one_more_step_if_anything_has_a_size_and_never_a_third(row, sizes):
    major, patches = plan(*row, major_only=True), list(map(patch, sizes))
    second = step_after(major, evidence(first_step(major), *patches))
    assert bool(second) == any(sizes)
    assert not (second and step_after(major, evidence(second, *patches)))


@pytest.mark.parametrize(
    ("asked", "fields", "large", "small"),
    [
        (("landcover", None), {"cover": "water"}, {"label": "crops"}, {"label": "water"}),
        (
            ("change", "landcover"),
            {"cover": "trees"},
            {"label": "crops_to_bare"},
            {"label": "trees_to_bare"},
        ),
        (
            ("change", "buildings"),
            {"direction": "increase"},
            {"direction": "decrease"},
            {"direction": "increase"},
        ),
    ],
)
def test_major_is_judged_among_the_patches_that_were_asked_about(asked, fields, large, small):
    major = plan(*asked, major_only=True, **fields)
    found = evidence(first_step(major), patch(900, **large), patch(5, **small))
    assert step_after(major, found).min_patch_ha == 2
