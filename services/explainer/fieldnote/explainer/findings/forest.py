"""How much forest there is, or how much was lost and how sure that is."""

from collections.abc import Iterator

from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import Fact

_CERTAINTY = (
    "Trees are told from crops by a rule on colour and texture, which nobody checked on the ground "
    "here. It misses young, sparse or leafless woods, and can take a very wide, dark crop for one."
)
_NO_GAIN = "Trees grow too slowly for me to see a gain of forest, so this is its loss."


def write(result: Result) -> Account:
    return _loss(result) if result.is_change else _state(result)


def _state(result: Result) -> Account:
    forest = Extent(result, None)
    none = f"I found no forest in {result.seen}."
    found = f"forest covered {forest.tell()}" if forest.patches else none
    note = "I counted stands of trees in leaf, told from crops by their darkness and texture."
    return Account([found], _CERTAINTY, [note], facts=forest.facts("of forest"))


def _loss(result: Result) -> Account:
    lost, forest_ha = Extent(result, "decrease"), result.measures["forest_ha"]
    forest = f"the {result.area(forest_ha)} of forest"
    share = result.measures["forest_lost_percent"]
    if lost.patches:
        found = f"forest was lost on {lost.tell()}"
        paragraphs = [found, f"That is {figures.percent(share)} of {forest}. {_standing(result)}"]
    elif forest_ha:
        paragraphs = [f"I found no loss{result.size_rule} in {forest}."]
    else:
        paragraphs = [f"I found no forest in {result.seen} on the first date, so none was lost."]
    facts = [
        Fact("the share of the forest lost", "percent", share),
        *lost.facts("of forest lost"),
        Fact("the forest on the first date", "area", forest_ha),
    ]
    note = (
        f"I counted forest whose NDVI fell by {figures.number(result.rules.threshold)} or more. "
        "Felling, fire, storm and dieback all look alike."
    )
    caveat = _NO_GAIN if result.request.direction == "increase" else ""
    paragraphs.append(" ".join(_left_out(result)))
    return Account(paragraphs, _CERTAINTY, [note], caveat=caveat, facts=facts)


def _standing(result: Result) -> str:
    measures = result.measures
    if measures["dates_used"] == 2:
        return "It is provisional until a later clear scene confirms it."
    scene = f"The scene of {figures.day(result.plan.scenes[-1])}"
    if not measures["confirmed_ha"]:
        return f"{scene} could not confirm it, so it is provisional."
    if not measures["provisional_ha"]:
        return f"{scene} confirms all of it."
    confirmed, rest = (result.area(measures[f"{way}_ha"]) for way in ("confirmed", "provisional"))
    return f"{scene} confirms {confirmed}, and the other {rest} is provisional."


def _left_out(result: Result) -> Iterator[str]:
    for measure, sentence in (
        ("other_decrease_ha", "Vegetation that was no forest also decreased, on {}."),
        ("recovered_ha", "I left out {} where the canopy was back on the later date."),
        ("obscured_ha", "I left out {} of forest that seemed to stand in water or under haze."),
    ):
        if hectares := result.measures[measure]:
            yield sentence.format(result.area(hectares))
