"""The foot of a bill: what the goods came to, what was added and taken off, and what was paid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from fieldnote.inference.print.figures import Figure, figures
from fieldnote.inference.print.page import Row, joined

_LABELS = {
    "aside": r"total ?(?:qty|items?|quantity|tax|gst|sav)|you saved|in words|rupees\b|balance|paid|"
    r"received|tender|change|due\b|terms|thank|goods once|signat|e\.? ?& ?o",
    "subtotal": r"sub ?-?total|taxable|gross",
    "tax": r"(?:output ?)?(?:[csi]\.? ?)?gst(?! ?in)|tax\b|vat\b|hamali|freight|transport",
    "discount": r"(?:less|cash ?)?\W*disc|less\b|छूट",
    "rounding": r"r(?:ound(?:ed|ing)?|\.|/) ?o",
    "total": r"(?:grand|g\.|net|bill|invoice) ?(?:total|am(?:oun)?t|value|payable)|t[o0]ta[l1i]|"
    r"(?:amount )?payable|to pay|कुल|योग|మొత్త",
}
_LABEL = re.compile(
    r"(?<![a-z])(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()) + ")",
    re.IGNORECASE,
)
_MINUS = re.compile(r"(?<![\d/])-")


@dataclass
class Totals:
    total: Figure | None = None
    subtotals: list[Figure] = field(default_factory=list)
    taxes: list[Figure] = field(default_factory=list)
    """And other charges."""
    discounts: list[Figure] = field(default_factory=list)

    def added(self, *, signed: bool) -> set[Decimal]:
        """What the foot may add to the goods: as read or, if `signed`, less each misread ₹."""
        return {
            sum((each.readings[way] for each in self.taxes), Decimal(0))
            - sum(each.readings[way] for each in self.discounts)
            for way in ((0, -1) if signed else (0,))
        }


def is_summary(row: Row) -> bool:
    """Whether it ends the list of goods. "Total" is also a brand, which has a size beside it."""
    text = joined(row).lstrip("( ")
    label = _LABEL.match(re.sub(r"^add\W*", "", text, flags=re.IGNORECASE))
    return label is not None and not re.search(r"\d ?(?:ml|gm?|%? ?(?:ec|wg|wp|sc))\b", text, re.I)


def totals_of(foot: Sequence[Row]) -> Totals:
    """A table of taxes may follow the total, and has a total of its own."""
    totals = Totals()
    for row in foot:
        text = joined(row)
        if totals.total and re.search("hsn|in words", text, re.IGNORECASE):
            break
        labels = list(_LABEL.finditer(text))
        if not labels or not (amounts := figures(_MINUS.sub(" ", text[labels[-1].end() :]))):
            continue
        match labels[-1].lastgroup:
            case "total":
                totals.subtotals += [totals.total] if totals.total else []
                totals.total = amounts[-1]
            case "subtotal":
                totals.subtotals.append(amounts[-1])
            case "tax":
                totals.taxes.append(amounts[-1])
            case "discount":
                totals.discounts.append(amounts[-1])
    return totals
