"""Numbers and pack sizes, as they come out of OCR."""

import re
from decimal import Decimal
from typing import NamedTuple

from fieldnote.common.vocabulary.quantities import western_digits

_MEASURES = {
    "ml": r"m[l1i]s?|मिली|మిలీ|మి\.లీ",
    "l": r"l|lts?|ltrs?|lit(?:re|er)?s?|लीटर|లీటర్",
    "g": r"g|gms?|grms?|grams?|ग्राम|గ్రా",
    "kg": r"kgs?|किलो|కిలో|కేజీ",
}
_MEASURE = "|".join(f"(?P<{unit}>{words})" for unit, words in _MEASURES.items())
_COUNTED = r"n[o0]s?|pcs?|pkts?|packets?|packs?|bags?|btls?|bottles?|tins?|units?|ea|box|नग|बोरी"
UNIT = re.compile(rf"(?:{_MEASURE}|{_COUNTED})\.?", re.IGNORECASE)
_PACK = re.compile(
    rf"(?<![\d.,:])(\d[\dO]{{0,3}}(?:\.\d{{1,3}})?) ?(?:{_MEASURE})(?![a-z/\d])\.?", re.IGNORECASE
)
_FIGURE = re.compile(
    r"(?P<sign>₹|Rs\.?|INR|रु\.?|రూ\.?|[%?*R=FEZT])?"
    r"(?P<whole>\d{1,3}(?:[,.]\d\d)*(?:,\d{3}|\.\d{3}(?=[.,]\d\d))|\d{1,7})"
    r"(?:[.,=-](?P<paise>\d{1,2})|\.(?P<part>\d{3}))?(?:/-?|\.)?",
    re.IGNORECASE,
)
_LOOKALIKES = re.compile(r"(?<=[\d.,])[Oo]+(?![A-Za-z])")
_PERCENT = re.compile(r"(?<![\d.])(\d{1,2}(?:\.\d{1,2})?) ?%")


class Figure(NamedTuple):
    value: Decimal
    less_first_digit: Decimal | None = None
    """What it is if it begins with a ₹ that was read as 2 or 7."""
    signed: bool = False

    @property
    def readings(self) -> list[Decimal]:
        return [self.value, *filter(None, [self.less_first_digit])]


def figure(word: str) -> Figure | None:
    """Such as ₹1,23,450.00, 850/- or 850=00. A phone or licence number is too long to be one."""
    plain = _LOOKALIKES.sub(lambda o: "0" * len(o[0]), western_digits(word).strip("|:()[]@"))
    if not (match := _FIGURE.fullmatch(plain)):
        return None
    whole, fraction = re.sub(r"\D", "", match["whole"]), match["paise"] or match["part"] or "0"
    if len(whole) > 7:
        return None
    # "2,850" is grouped as it stands, so its 2 is a digit.
    misread = not match["sign"] and re.match("[27][1-9]", match["whole"])
    rest = Decimal(f"{whole[1:]}.{fraction}") if misread else None
    return Figure(Decimal(f"{whole}.{fraction}"), rest, signed=bool(match["sign"]))


def figures(text: str) -> list[Figure]:
    """Those that stand as words of their own, less percentages."""
    words = re.split(r"[\s:]+|(?=₹)", _PERCENT.sub(" ", text))
    return [found for word in words if (found := figure(word))]


def percentages(text: str) -> list[Decimal]:
    return [Decimal(number) for number in _PERCENT.findall(western_digits(text))]


def take_pack(text: str) -> tuple[str, str]:
    """The last size in a text, such as "250 ml", and the text without it."""
    text = western_digits(text)
    for match in reversed(list(_PACK.finditer(text))):
        size = Decimal(match[1].upper().replace("O", "0"))
        granules = match["g"] == "G" and size <= 10  # Phorate 10G.
        if size and not granules:
            rest = f"{text[: match.start()]} {text[match.end() :]}"
            return f"{size.normalize():f} {match.lastgroup}", rest
    return "", text
