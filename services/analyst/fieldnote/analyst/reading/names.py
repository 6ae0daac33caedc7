"""Names of goods that hold a word which the lexicon knows as something else: "cut flowers"."""

from collections.abc import Iterator
from itertools import pairwise

from fieldnote.analyst.naming.subjects import GRADES, NEVER_NAMES, find_listed_names
from fieldnote.analyst.reading.lexicon import Kind, Trait
from fieldnote.analyst.reading.mentions import LONGEST_NAME
from fieldnote.analyst.reading.tokens import Token, at

_ASIDES: tuple[Kind, ...] = ("qualifier", "determiner", "place", "time")
_VERBS: tuple[Kind, ...] = ("move", "link", "verb", "reverse")
_ADJECTIVAL = frozenset[Trait]({"describes", "particle", "level"})
_NO_GOODS = _ADJECTIVAL | {"finite", "reports", "orders", "shares", "company", "market"}


def find_names(tokens: list[Token], text: str) -> set[int]:
    """The indexes of the tokens that are only words of a name, whatever their kind."""
    framed: set[int] = set()
    for index, token in enumerate(tokens):
        if token.kind == "measure" and "loose" not in token.traits:
            framed.update(_name_before(tokens, index, text), _name_after(tokens, index, text))
    return {*_listed(tokens), *(index for index in framed if tokens[index].kind != "word")}


def _listed(tokens: list[Token]) -> Iterator[int]:
    """As in "sweet potato". A "car maker" is listed too, but only stands for its goods."""
    for start, end, _ in find_listed_names([token.word for token in tokens]):
        deals = tokens[end - 1].kind != "unit" and "market" in tokens[end - 1].traits
        if end - start > 1 and not deals and all(each.kind != "and" for each in tokens[start:end]):
            yield from range(start, end)


def _name_before(tokens: list[Token], measure: int, text: str) -> range:
    """In "cut flower prices rose" the clause has its verb, so "cut" is not one."""
    verb = _verb_from(tokens, measure + 1)
    agrees = verb.kind == "move" and verb.form != tokens[measure].form  # Not "a price rise".
    if not (_is_tensed(verb) or (agrees and _moves_subject(verb))):
        return range(0)
    for start in range(max(measure - LONGEST_NAME, 0), measure):
        name = tokens[start:measure]
        takes_object = name[-1].kind in _VERBS and name[-1].form == "s"
        if _opens_clause(tokens, start) and not takes_object and _is_name(name, verb, text):
            return range(start, measure)
    return range(0)


def _name_after(tokens: list[Token], measure: int, text: str) -> range:
    """As in "the price of ball bearings fell", but not "the price of tin extends gains"."""
    start = measure + 2
    if at(tokens, measure + 1).word not in ("of", "for"):
        return range(0)
    for end in range(start + 1, min(start + LONGEST_NAME + 1, len(tokens))):
        name, verb = tokens[start:end], _verb_from(tokens, end)
        ends_in_a_noun = len(name) == 1 or name[-1].kind not in _VERBS
        is_verb = _is_tensed(verb) or (ends_in_a_noun and _moves_subject(verb))
        is_noun = _moves_subject(at(tokens, end + 1)) and tokens[end + 1].form == "ed"
        if verb.kind == "move" and verb is tokens[end] and is_noun:
            continue  # "The price of heat sinks fell."
        if is_verb and _is_name(name, verb, text):
            return range(start, end)
    return range(0)


def _opens_clause(tokens: list[Token], start: int) -> bool:
    """Not "saw" in "Peru saw tin prices rise", nor in "a year that saw tin prices rise"."""
    index = start - 1
    while at(tokens, index).kind in _ASIDES:
        index -= 1
    opener = at(tokens, index)
    if tokens[start].kind in ("link", "verb", "reverse"):
        passed = {token.kind for token in tokens[index + 1 : start]}
        if opener.kind == "comma" or opener.word == "that" or passed & {"place", "time"}:
            return False
    return opener.kind in ("stop", "opener", "comma") or opener.word in ("say", "says", "said")


def _verb_from(tokens: list[Token], index: int) -> Token:
    """Past "also" and "in Pune", and of "have fallen" the second word."""
    while at(tokens, index).kind in ("qualifier", "place", "time") or (
        at(tokens, index).kind == "preposition" and at(tokens, index + 1).kind in ("place", "time")
    ):
        index += 1
    verb, after = at(tokens, index), at(tokens, index + 1)
    is_perfect = "finite" in verb.traits and after.form == "ed" and _moves_subject(after)
    return after if is_perfect else verb


def _moves_subject(verb: Token) -> bool:
    is_verb = verb.kind == "move" and verb.form != "ing"
    return is_verb and not verb.traits & (_ADJECTIVAL | {"needs_object"})


def _is_tensed(verb: Token) -> bool:
    is_past = verb.form == "ed" and (_moves_subject(verb) or verb.kind == "link")
    return is_past or "finite" in verb.traits or verb.word in ("will", "may", "could")


def _is_name(name: list[Token], verb: Token, text: str) -> bool:
    *modifiers, head = _without_hyphenated(name, text)
    is_noun = head.form != "ed" or head.word == "rose"
    is_head = _is_nominal(head) and is_noun and head.kind != "filler"
    if head.form == "ing" and head.kind in ("move", "link"):  # "Rising", "selling".
        return False
    return (is_head or head.word == "gram") and all(
        _modifies(token, token is name[0], verb) for token in modifiers
    )


def _without_hyphenated(name: list[Token], text: str) -> list[Token]:
    """All of "low-sulphur" is of the name. "Record-high" and "near-term" end in what is not."""
    joined: set[Token] = set()
    for first, second in pairwise(name):
        is_part = second.kind in ("word", "other", "filler", "preposition", "verb")
        if is_part and text[first.end : second.start] == "-" and first.kind != "place":
            joined |= {first, second}
    return [token for token in name if token not in joined or token is name[-1]]


def _is_nominal(token: Token) -> bool:
    if token.kind == "word":
        return True
    is_open = token.kind in (*_VERBS, "other", "filler") and not token.traits & _NO_GOODS
    return is_open and token.word not in NEVER_NAMES


def _modifies(token: Token, is_first: bool, verb: Token) -> bool:
    """Of "soft wheat prices", only a move of their own shows that it is not they that are soft."""
    if token.word in GRADES:
        return token.kind != "move" or (_moves_subject(verb) and "causes" not in verb.traits)
    match token.form:
        case "ed":  # "Rolled oats", but not "reduced tin prices".
            fits = is_first and (token.kind in ("verb", "reverse") or token.word == "rose")
        case "ing":
            fits = token.kind not in ("move", "link")
        case form:
            fits = form == "base"
    return fits and _is_nominal(token)
