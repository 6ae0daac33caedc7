"""What the label of a pack says: its brand, actives and strength, its size and its MRP."""

import re
from collections.abc import Sequence
from decimal import Decimal

from fieldnote.common.contracts.purchases import Doubt, DraftLine
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.inference.print.figures import figures, take_pack
from fieldnote.inference.print.page import SURE, Row, joined

_NET = re.compile(r"net ?(?:content|wt|weight|q(?:uanti)?ty|vol)", re.IGNORECASE)
_MRP = re.compile(r"m\.? ?r\.? ?p\b\.?|mrp|retail ?price", re.IGNORECASE)
_PRINTED = re.compile(r"caution|poison|antidote|children|reg(?:n|d|istration)|cir-|mfd|mfg", re.I)
_STRENGTH = re.compile(r"[^\W\d]{4}.*\d ?%")
_NO_BRAND = re.compile(r"icide|caution|poison|danger|warning|\bnet\b|\d ?%|ltd|limited", re.I)
_FILLER = re.compile(
    r"inert|solvent|emulsif|adjuvant|agent|other|total|stabili|q\.s|water|filler|gst", re.IGNORECASE
)
_DOSE = re.compile(r"dose|acre|\bper\b|/ ?(?:l|ha)", re.IGNORECASE)


def is_pack(rows: Sequence[Row]) -> bool:
    text = "\n".join(map(joined, rows))
    billed = re.search(r"invoice|\bbill\b|memo|gstin|receipt", text, re.IGNORECASE)
    return not billed and any(sign.search(text) for sign in (_NET, _MRP, _PRINTED))


def line_of_pack(rows: Sequence[Row], catalogue: Catalogue) -> DraftLine | None:
    """The MRP is always doubted, since it is only the most that may have been paid."""
    brand, actives = _brand(rows, catalogue), _actives(rows, catalogue)
    product = f"{brand} ({actives})" if brand and actives else brand or actives
    if not product:
        return None
    named, stated = (catalogue.products.identify(text).actives for text in (brand, actives))
    sure = bool(stated) and named in {(), stated}
    texts = [joined(row) for row in rows]
    prices = [each.value for each in figures(_after(_MRP, texts)) if 1 <= each.value < 10**6]
    sizes = {take_pack(text)[0] for text in texts if not _DOSE.search(text)} - {""}
    doubts: list[Doubt] = ["price"] if sure else ["product", "price"]
    return DraftLine(
        product=product[:200],
        quantity=Decimal(1),
        pack=take_pack(_after(_NET, texts))[0] or (sizes.pop() if len(sizes) == 1 else ""),
        price=round(prices[0], 2) if prices else None,
        doubts=tuple(doubts),
    )


def _after(label: re.Pattern[str], texts: Sequence[str]) -> str:
    """The rest of its row or, if that has no figure, the next."""
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        if match := label.search(text):
            rest = text[match.end() :]
            return rest if re.search(r"\d", rest) else following * (":" not in following)
    return ""


def _brand(rows: Sequence[Row], catalogue: Catalogue) -> str:
    """The largest print, unless that is an active."""
    phrases = [
        phrase
        for row in rows
        for phrase in row
        if re.search(r"[^\W\d]{3}", phrase.text) and not _NO_BRAND.search(phrase.text)
    ]
    largest = max(phrases, key=lambda phrase: phrase.height, default=None)
    heights = sorted(phrase.height for row in rows for phrase in row)
    if largest is None or largest.height < 1.3 * heights[(len(heights) - 1) // 2]:
        return ""
    level = (each for each in phrases if abs(each.middle - largest.middle) < largest.height / 3)
    text = joined(each for each in level if each.height > 0.7 * largest.height)
    contents = catalogue.products.identify(text)
    if contents.actives:
        return text if contents.brand or contents.unknown else ""
    return text if all(word.confidence > SURE for word in largest.words) else ""


def _actives(rows: Sequence[Row], catalogue: Catalogue) -> str:
    """The first statement of strength. The table of composition only repeats it."""
    texts = [joined(row) for row in rows]
    for at, text in enumerate(texts):
        following = "".join(texts[at + 1 : at + 2])
        if text.endswith("+") or following.startswith("+") or re.match(r"[\d.]+ ?%", following):
            text = f"{text} {following}"
        if _STRENGTH.search(text) and not _FILLER.search(text):
            text = text.rpartition(":")[2].strip(" ()")
            found = [each for each in catalogue.products.find(text) if each.value.actives]
            whole = "+" in text or text.count("%") > 1 or not found
            return text if whole else text[found[0].start : found[-1].end]
    return ""
