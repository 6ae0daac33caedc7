"""What the results in a comparison have in common."""

from collections.abc import Sequence
from itertools import combinations

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.vocabulary.bounds import overlap


def of_one_place(results: Sequence[Evidence]) -> bool:
    """Whole scenes have no region to go by, so they must overlap."""
    regions = {result.inputs.measurement.region_id for result in results}
    if regions != {None}:
        return len(regions) == 1
    return all(overlap(one.bounds, other.bounds) for one, other in combinations(results, 2))
