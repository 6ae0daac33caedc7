import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.requests import ImageryRequest, Suggestion
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.explainer.findings.suggestion import Fact, check, fit
from tests.unit.explainer.test_findings import evidence, text

FACTS = [Fact("the loss", "area", 4), Fact("the gain", "area", 1), Fact("the count", "count", 40)]


def verdict(value, unit="hectares", bound=None, measures=None):
    suggested = Suggestion(value=value, unit=unit, bound=bound)
    return check(ImageryRequest(analysis="change", suggested=suggested), FACTS, measures)


@pytest.mark.parametrize(
    ("suggested", "said"),
    [
        ((4,), "bears your figure out: the loss is 4 ha"),
        ((1,), "depends on what you mean: the loss is 4 ha, and the gain is 1 ha"),
        ((4.3,), "close, but not exact: the loss is 4 ha"),
        ((57,), "too high: the loss is 4 ha."),
        ((1.05,), "too low: the loss is 4 ha"),
        ((10, "acres"), "bears your figure out: the loss is 9.88 acres"),
        ((41, "count"), "close, but not exact: the count is 40"),
        ((3, "hectares", "over"), "bears your figure out: the loss is 4 ha"),
        ((3, "hectares", "under"), "too low: the loss is 4 ha"),
        ((30, "percent"), "cannot check your figure"),
    ],
)
def test_a_suggested_figure_is_judged_and_the_true_one_named(suggested, said):
    assert said in verdict(*suggested)


def test_a_larger_figure_may_be_right_only_if_enough_was_unseen():
    unseen = {"region_ha": 100, "valid_ha": 95}
    assert "could not see" in verdict(8, measures=unseen)
    assert "could not see" not in verdict(12, measures=unseen)


@given(st.floats(0.01, 1e5), st.sampled_from(list(HECTARES_IN)))
def test_the_true_figure_is_right_in_any_unit_and_its_double_is_not(hectares, unit):
    fact, value = Fact("", "area", hectares), hectares / HECTARES_IN[unit]
    assert fit(Suggestion(value=value, unit=unit), fact) == "right"
    assert fit(Suggestion(value=2 * value, unit=unit), fact) == "too high"


@given(st.sampled_from([*HECTARES_IN, "percent", "count", "index"]))
def test_an_answer_never_repeats_a_wrong_figure(unit):
    answer = text(evidence(), suggested=Suggestion(value=937, unit=unit))
    assert answer.startswith("The evidence does not bear your figure out")
    assert "937" not in answer
