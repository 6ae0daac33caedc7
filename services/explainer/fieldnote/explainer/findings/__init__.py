"""Sentences about evidence, with a module for each method. Every figure is the evidence's."""

from collections.abc import Sequence
from importlib import import_module

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.explainer.findings.result import Account, Result


def describe(plan: Plan, evidence: Sequence[Evidence]) -> str:
    """The answer, then what it assumed and what it could not see."""
    result = Result(plan, *evidence)
    account: Account = import_module(f"{__name__}.{result.analysis.method}").write(result)
    first, *others = account.paragraphs
    certainty = account.certainty if result.request.aspect == "certainty" else ""
    caveats = f"{account.caveat} {result.whole_place}".strip()
    paragraphs = [certainty, caveats, f"In {result.place}, {result.dates}, {first}", *others]
    small_print = [result.unseen(account.if_unseen), *result.assumptions(), *account.notes]
    closing = " ".join(filter(None, [*small_print, *result.evidence.warnings]))
    return "\n\n".join(filter(None, [*paragraphs, closing]))
