from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.vocabulary.phrases.speaker import Speaker
from fieldnote.gateway.http.routes.do_not_spray import publish_blocks
from fieldnote.guard.block_list import block_list
from tests.unit.guard.ledger import CATALOGUE, TODAY, Past, check, failed, plot_of, worked

PRODUCTS = st.sampled_from(
    ["imidacloprid", "Actara", "sulfoxaflor", "acephate + imidacloprid", "neem oil", "mancozeb"]
)
TARGETS = st.sampled_from(
    ["whitefly", "whitefly", "jassid", "sucking pests", "leaf curl virus", "zorbs"]
)
PAST = st.builds(
    Past,
    outcome=st.sampled_from(["failed", "failed", "failed", "worked", None]),
    product=PRODUCTS,
    target=TARGETS,
    ago=st.sampled_from([0, 7, 45, 365, 366]),
    by=st.sampled_from(["", "", "Anil", "Bala", "Chitra"]),
    cause=st.sampled_from([None, None, None, "rain"]),
)
RECORDS = st.lists(PAST, min_size=2, max_size=10, unique=True)
CROPS = st.sampled_from(["cotton", "chilli"])
BY_THE_RECORD = {"failed_here", "suspected_resistance", "failed_in_village"}
VILLAGE = [failed("acephate", by=owner) for owner in ("Anil", "Bala", "Chitra")]


def listed(record, crop="cotton", language="en"):
    plot = plot_of(crop)
    found = block_list(CATALOGUE, plot, [past.stored(crop) for past in record], TODAY)
    return publish_blocks(plot.id, found, Speaker(language, CATALOGUE))


def holds(blocks, product, target):
    actives = CATALOGUE.products.identify(product).actives
    return any(target in block.targets and {*actives} & {*block.actives} for block in blocks)


def is_blocked_by_the_record(*question, **details):
    reasons = check(*question, **details).reasons
    return any(one.verdict == "block" and one.rule in BY_THE_RECORD for one in reasons)


def test_a_failure_lists_its_group_with_brands_for_the_pest_and_for_what_it_carries():
    answer = listed([failed("Confidor"), worked("flonicamid"), *VILLAGE], language="te")
    own, village = (block for block in answer.by_pest if not block.if_failed)
    assert (own.rule, own.group, own.pest) == ("failed_here", "IRAC 4A", "తెల్లదోమ")
    assert own.actives[0] == "imidacloprid"
    assert "Actara" in own.brands
    assert {"whitefly", "తెల్లదోమ", "leaf curl virus"} <= {*own.targets}
    assert (village.rule, village.group) == ("failed_in_village", "IRAC 1B")
    assert not any(str(past.id) in answer.model_dump_json() for past in VILLAGE)


@given(RECORDS, st.sampled_from([[], VILLAGE]), PRODUCTS, TARGETS, CROPS)
def test_it_holds_just_what_a_check_blocks_by_the_record(record, village, product, target, crop):
    record = [past for past in record + village if not past.by or past.target != "zorbs"]
    blocks = [block for block in listed(record, crop).by_pest if not block.if_failed]
    expected = is_blocked_by_the_record(product, target, record, crop=crop)
    assert holds(blocks, product, target) == expected


@given(RECORDS, CROPS, st.randoms())
def test_a_check_blocks_every_spelling_that_it_holds(record, crop, random):
    answer = listed(record, crop)
    for block in (*(one for one in answer.by_pest if not one.if_failed), *answer.any_pest):
        name = random.choice([*block.actives, *block.brands])
        product = random.choice(answer.products[name].spellings)
        target = random.choice(getattr(block, "targets", ["whitefly", "weeds", "zorbs"]))
        assert check(product, target, record, crop=crop).verdict == "block"


@given(RECORDS, PAST, PRODUCTS, TARGETS)
def test_it_foresees_what_a_failure_would_block(record, spray, product, target):
    spray = replace(spray, outcome=None, by="", cause=None, ago=3)
    foreseen = [one for one in listed([*record, spray]).by_pest if one.if_failed == spray.id]
    failure = replace(spray, outcome="failed")
    reasons = check(product, target, [*record, failure]).reasons
    expected = any(r.verdict == "block" and failure.id in r.treatment_ids for r in reasons)
    assert holds(foreseen, product, target) == expected


def test_what_is_barred_depends_on_the_crop():
    def rules(crop):
        return {name: one.rule for one in listed([], crop).any_pest for name in one.actives}

    assert (rules("cotton")["endosulfan"], rules("cotton")["2,4-d"]) == ("banned", "injures_crop")
    assert "2,4-d" not in rules("wheat")
