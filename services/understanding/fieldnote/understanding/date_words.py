"""Joins the words of each date into one term, tagged with its plain English.

Names are already joined, so their numbers are never dates.
"""

from collections.abc import Callable, Sequence
from datetime import date

from fieldnote.understanding.periods import figures_of, full_year
from fieldnote.understanding.terms import MEASURES, Term, ends_phrase, near

Found = tuple[int, dict[str, str]] | None
"""How many terms make one, and its tags."""


def join_dates(terms: Sequence[Term], today: date) -> list[Term]:
    """A `date` tag holds one date, or several parted by `|`. A `window` reaches up to today."""
    years = _join(terms, lambda i: _window(terms, i) or _year(terms, i, today))
    return _join(years, lambda i: _season(years, i) or _written(years, i))


def _join(terms: Sequence[Term], find: Callable[[int], Found]) -> list[Term]:
    joined, start = [], 0
    while start < len(terms):
        length, tags = find(start) or (1, None)
        words = terms[start : start + length]
        text, negated = "".join(word.text for word in words), any(word.negated for word in words)
        joined.append(Term(text, tags.get("year", ""), tags, negated=negated) if tags else words[0])
        start += length
    return joined


def _window(terms: Sequence[Term], i: int) -> Found:
    """The past five years."""
    count, span = near(terms, i + 1), near(terms, i + 2)
    if terms[i].has("past") and count.has("number") and span.has("span"):
        return 3, {"window": f"{count.tags['number']} {span.tags['span']} ago"}
    return None


def _year(terms: Sequence[Term], i: int, today: date) -> Found:
    """A year that is not written in full, so that a month or a season can take it."""
    term, second = terms[i], near(terms, i + 1)
    if term.has("years_ago"):
        return 1, {"year": str(today.year - int(term.tags["years_ago"]))}
    count = term.tags.get("number", "1" if term.key == "a" else "")
    if count and second.has("span") and near(terms, i + 2).has("ago"):
        if second.tags["span"] == "years" and count.isdecimal() and len(count) <= 2:
            return 3, {"year": str(today.year - int(count))}
        return 3, {"date": f"{count} {second.tags['span']} ago"}
    if term.key == "'" and second.attached and _two_digits(terms, i + 1):
        return 2, {"year": full_year(second.key)}
    if years := _short_years(terms, i, today):
        return years
    link = near(terms, i - 1)
    ends_range = (link.has("role") or link.key == "and") and near(terms, i - 2).has("year")
    return (1, {"year": full_year(term.key)}) if ends_range and _two_digits(terms, i) else None


def _short_years(terms: Sequence[Term], i: int, today: date) -> Found:
    """23-24 and "23 to 24", of years that Sentinel-2 has seen."""
    spelt = near(terms, i + 1).key in ("to", "vs", "se", "से") or (
        near(terms, i - 1).key,
        near(terms, i + 1).key,
    ) == ("between", "and")
    words = terms[i : i + 3 if spelt else i + 1]
    parts = [part for word in words[::2] for part in word.key.split("-")]
    after = near(terms, i + len(words))
    if len(parts) != 2 or not all(len(part) == 2 and part.isdecimal() for part in parts):
        return None
    alone = ends_phrase(after) or after.has("role_behind", "plain")
    if (
        alone
        and not near(terms, i - 1).has("month")
        and "15" <= parts[0] < parts[1] <= f"{today:%y}"
    ):
        return len(words), {"date": "|".join(map(full_year, parts))}
    return None


def _two_digits(terms: Sequence[Term], i: int) -> bool:
    key = near(terms, i).key
    return len(key) == 2 and key.isdecimal() and not near(terms, i + 1).has("month", *MEASURES)


def _season(terms: Sequence[Term], i: int) -> Found:
    """Summer 2019, the 2019 monsoon, rabi 2023-24, last winter, the end of 2019."""
    term, second = terms[i], near(terms, i + 1)
    if term.has("past") and second.has("season") and not near(terms, i + 2).has("year"):
        return 2, {"date": f"{second.tags['season']} last"}
    gap = int(second.has("possessive"))
    if term.has("year") and (season := near(terms, i + 1 + gap).tags.get("season")):
        return 2 + gap, {"date": f"{season} {term.key}"}
    name = term.tags.get("season") or term.tags.get("year_part")
    gap = int(second.key in ("of", "-"))
    when = near(terms, i + 1 + gap)
    years = [when.key] if when.has("year") else _figures(when.tags.get("number", ""))
    if term.has("season") and len(years) == 2 and int(years[1][:4]) - int(years[0][:4]) == 1:
        crosses = name in ("rabi", "winter", "dry")
        return 2 + gap, {"date": f"{name} {years[crosses][:4]}"}
    if name and years and all(year.isdecimal() for year in years):
        return 2 + gap, {"date": "|".join(f"{name} {year}" for year in years)}
    return (1, {"date": term.tags["season"]}) if term.has("season") else None


def _written(terms: Sequence[Term], i: int) -> Found:
    """A date in figures, a range of years, or a month with its day and year."""
    term = terms[i]
    if near(terms, i + 1).has("unit") or near(terms, i + 1).tags.get("aspect") == "percent":
        return None
    leads_month = near(terms, i + 1).has("month") and not near(terms, i + 2).has("year")
    if term.has("year") and not leads_month:
        return 1, {"date": term.key}
    if dates := _figures(term.tags.get("number", "")):
        return 1, {"date": "|".join(dates)}
    words, end = _month_words(terms, i)
    doubtful = words == ["may"] and not near(terms, i - 1).has("preposition", "role")
    return (end - i, {"date": " ".join(words)}) if words and not doubtful else None


def _figures(number: str) -> list[str]:
    parts = figures_of(number)
    match [len(part) for part in parts]:
        case [4, 4] | [4, 4, 4] if all("1900" <= part <= "2100" for part in parts):
            return parts
        case [4, 2] if "." not in number and parts[1] > max("12", parts[0][2:]):
            return [parts[0], parts[0][:2] + parts[1]]
        case [4, 1 | 2] | [1 | 2, 4] if "." not in number and "," not in number:
            return [number]
        case [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4] if "," not in number:
            return [number]
        case [4, 2, 2, 4, 2, 2]:
            return ["-".join(parts[:3]), "-".join(parts[3:])]
        case [8] if number.startswith(("19", "20")):
            return [f"{number[:4]}-{number[4:6]}-{number[6:]}"]
    return []


def _month_words(terms: Sequence[Term], start: int) -> tuple[list[str], int]:
    """The longest run of a month, a day and a year, in any order, each at most once."""
    parts: dict[str, str] = {}
    end = start
    for i in range(start, min(start + 6, len(terms))):
        term = terms[i]
        is_day = term.key[:1].isdecimal() and len(term.key.rstrip("stndrh")) <= 2
        part = "month" if term.has("month") else "year" if term.has("year") else is_day and "day"
        value = term.tags.get("month", term.key)
        if list(parts) == ["day", "month"] and _two_digits(terms, i):
            part, value = "year", full_year(value)  # 12-Mar-24
        if part and part not in parts and not near(terms, i + 1).has("unit"):
            parts[part], end = value, i + 1
        elif not parts or term.key not in ("of", ",", "-", ".", "/"):
            break
    words = [parts[part] for part in sorted(parts, key=lambda part: part == "year")]
    return (words if "month" in parts else []), end
