from datetime import date, timedelta
from uuid import uuid4

from fieldnote.common.contracts.catalogue import Scene, Sight
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.candidates import Candidate
from fieldnote.router.series import choose_series

TREND = ImageryRequest(analysis="trend", target="vegetation")


def candidate(days, clear=1.0, level="surface"):
    scene = Scene.model_construct(
        id=uuid4(), acquired=date(2016, 1, 1) + timedelta(days), level=level
    )
    return Candidate(scene, Sight(scene_id=scene.id, covered=1, clear=clear))


def test_two_tiles_of_one_date_are_both_kept_but_are_no_series():
    tiles = [candidate(0), candidate(0)]
    assert choose_series(TREND, tiles) == []
    assert len(choose_series(TREND, [*tiles, candidate(5)])) == 3


def test_the_rarer_processing_level_is_left_out():
    surface = [candidate(days) for days in (0, 10, 20)]
    chosen = choose_series(TREND, [candidate(5, level="top_of_atmosphere"), *reversed(surface)])
    assert chosen == [each.scene for each in surface]


def test_too_many_are_thinned_to_the_clearest_over_the_whole_span():
    row = analysis_of("trend", "vegetation")
    many = [candidate(n, clear=n % 2) for n in range(2 * (row.dates + row.further_dates))]
    assert choose_series(TREND, many) == [each.scene for each in many[1::2]]
