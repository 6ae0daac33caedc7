"""Where two scenes look different, whatever the cause."""

from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Account, Result


def write(result: Result) -> Account:
    changed = Extent(result, "changed")
    facts = changed.facts("that looks different")
    certainty = (
        "This compares the two pictures and knows nothing of what is in them. Shadows, season and "
        "haze can pass for a change, and a faint one can be missed, so check the map."
    )
    if not changed.patches:
        nothing = f"I found no visible change{result.size_rule} in {result.seen}."
        return Account([nothing], certainty, facts=facts)
    onward = "To learn what happened there, ask about vegetation, buildings or land cover."
    found = f"the ground looks different on {changed.tell()}"
    return Account(
        [found, onward if result.request.aspect == "summary" else ""], certainty, facts=facts
    )
