"""Finds words for a part of a region, or for ground beside it, that `ground` has not drawn."""

from collections.abc import Sequence

from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.terms import Term, near, said, values


def cut_part(terms: Sequence[Term]) -> tuple[list[Term], str]:
    """The text without such words, and the words."""
    named = {word for term in terms for region in term.regions for word in name_words(region.name)}
    for start in range(len(terms)):
        if length := _part_length(terms, start, named):
            before, after = terms[:start], terms[start + length :]
            if terms[0].has("check") and not (named or values(terms, "target")):
                # "Is it mostly in the north?" asks where it is.
                return [*before, Term(" where", "where", {"aspect": "where"}), *after], ""
            link = int(near(after, 0).key == "of")
            of_name = after[: link + 1] if near(after, link).has("name") else []
            return [*before, *after], said([*terms[start : start + length], *of_name])
    return list(terms), ""


def _part_length(terms: Sequence[Term], i: int, named: set[str]) -> int:
    before, term, second, third = (near(terms, i + step) for step in (-1, 0, 1, 2))
    if term.has("compass"):
        if second.has("part") or second.key in ("part", "parts", "side", "half"):
            return 2
        begins_name = second.strange or second.has("feature", "name", "compass")
        return int(second.key == "of" or (before.has("determiner") and not begins_name))
    if term.has("part"):
        whole = near(terms, i - 2).key in ("inside", "within") or before.key in ("whole", "entire")
        of_patch = second.key == "of" and any(
            t.has("patches", "direction") for t in terms[i : i + 5]
        )
        meant = term.tags["part"] == "unaided" or before.has("determiner", "feature")
        return 1 + second.has("part") if meant and not (whole or of_patch) else 0
    if term.has("beside"):
        return 2 if second.key in ("it", "of") else int(second.has("name"))
    if term.has("number"):
        degrees = term.key.count(".") - term.key.count(",") == 1 and not term.key.startswith("0")
        return 2 if second.has("distance") else int(degrees and before.key == "at")
    if (
        named
        and term.has("alongside")
        and second.has("determiner")
        and near(terms, i + 3).key != ":"
    ):
        return 3 if third.has("feature", "landmark") and third.key not in named else 0
    return 0
