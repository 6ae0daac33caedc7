"""Sentences about evidence, with a module for each method. Every figure is the evidence's."""

from collections.abc import Sequence
from importlib import import_module

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.explainer.findings.result import Account, Result
from fieldnote.explainer.findings.suggestion import check, facts_of


def describe(plan: Plan, evidence: Sequence[Evidence]) -> str:
    """The answer, then what it assumed and what it could not see."""
    result = Result(plan, *evidence[:2])
    method = import_module(f"{__name__}.{result.analysis.method}")
    if result.evidence.comparison:
        # A table of zones ends with the answer for the whole region, which has its own check.
        is_zonal = result.rules.analysis == "zonal"
        checked = "" if is_zonal else check(plan.request, facts_of(result.evidence))
        return "\n\n".join(filter(None, [checked, method.describe(plan, evidence)]))
    account: Account = method.write(result)
    first, *others = account.paragraphs
    checked = check(result.request, account.facts, result.measures)
    certainty = account.certainty if result.request.aspect == "certainty" else ""
    caveats = f"{account.caveat} {result.whole_place}".strip()
    paragraphs = [certainty, caveats, checked, f"In {result.place}, {result.dates}, {first}"]
    small_print = [result.unseen(account.if_unseen), *result.assumptions(), *account.notes]
    small_print += plan.notes
    closing = " ".join(filter(None, [*small_print, *result.evidence.warnings]))
    return "\n\n".join(filter(None, [*paragraphs, *others, closing]))
