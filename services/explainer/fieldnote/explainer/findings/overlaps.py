"""Where two results fall on the same ground."""

from collections import defaultdict

from fieldnote.common.contracts.comparisons import OVERLAP
from fieldnote.common.vocabulary.covers import EVERY_COVER, name_of
from fieldnote.explainer import figures
from fieldnote.explainer.findings.compared import SIDES, Compared, capitalised


def tell(compared: Compared) -> str:
    measures, things = compared.evidence.measures, compared.things
    if not measures["both_seen_ha"]:
        return "no ground was seen in both results, so they cannot overlap."
    if EVERY_COVER in things:
        return _by_cover(compared, things.index(EVERY_COVER))
    # Which buildings of one date stand on those of another says little: nearly all do.
    counted = [at for at, side in enumerate(SIDES) if f"{side}_count_seen" in measures]
    if counted and things[0] != things[1]:
        return f"{_objects(compared, counted[0])} {capitalised(_areas(compared))}"
    return _areas(compared)


def _objects(compared: Compared, at: int) -> str:
    own, measures = compared.things[at], compared.evidence.measures
    found, seen, within = (measures[f"{SIDES[at]}_count{n}"] for n in ("", "_seen", "_within"))
    if not found:
        return f"I found no {own}, so none stands {_on(compared, 1 - at)}."
    many, verb = f"{within:,.0f}" if within else "none", "stand" if within > 1 else "stands"
    sentence = f"{many} of the {seen:,.0f} {own} {verb} {_on(compared, 1 - at)}."
    if found == seen:
        return sentence
    return f"{sentence} The other result did not see the ground under {found - seen:,.0f} more."


def _on(compared: Compared, at: int) -> str:
    thing = compared.things[at]
    return f"on {thing}" if compared.sides[at].evidence.objects else f"where there is {thing}"


def _areas(compared: Compared) -> str:
    measures, first, things = (
        compared.evidence.measures,
        compared.sides[0],
        compared.distinct_things,
    )
    seen = f"the {first.area(measures['both_seen_ha'])} seen in both"
    if not measures["overlap_ha"]:
        return f"the {things[0]} and the {things[1]} do not overlap in {seen}."
    shares = (
        f"{figures.percent(measures[f'overlap_percent_of_{side}'])} of the {thing}"
        for side, thing in zip(SIDES, things, strict=True)
    )
    patches = [patch for patch in compared.evidence.patches if patch.label == OVERLAP]
    return (
        f"the two overlap on {first.size(measures['overlap_ha'])} of {seen}, which is "
        f"{' and '.join(shares)}.{first.largest(patches, 'The largest overlaps')}"
    )


def _by_cover(compared: Compared, at: int) -> str:
    hectares = defaultdict[str, float](float)
    for pair in compared.comparison.class_pairs:
        hectares[getattr(pair, SIDES[at])] += pair.area_ha
    other, size = compared.things[1 - at], compared.sides[0].size
    if not hectares:
        return f"I found no {other} on the ground that was seen in both."
    largest_first = sorted(hectares, key=hectares.__getitem__, reverse=True)
    parts = [f"{name_of(cover)} on {size(hectares[cover])}" for cover in largest_first]
    return f"{_on(compared, 1 - at)}, the land cover is {figures.listing(parts)}."
