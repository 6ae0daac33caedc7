"""The market that a run of nouns names, and what a move does to it."""

from dataclasses import replace

from fieldnote.analyst.reading.tokens import NOUNS, SUPPLY_SIDE, Mention, Token, at
from fieldnote.common.contracts.sources import Measure

LONGEST_NAME = 4


def mention_in(run: list[Token]) -> Mention | None:
    """Its last noun decides: "onion export prices" are prices, and "onion export duty" is none."""
    nouns = [token for token in run if token.kind in NOUNS and token.kind != "filler"]
    measures: list[Token] = []
    while nouns and nouns[-1].kind in ("measure", "state"):
        measures.insert(0, nouns.pop())
    owner = nouns[-1] if nouns else None
    goods = goods_before(run, run.index(owner) + (owner.kind == "word")) if owner else None
    foreseen = any(token.kind == "filler" and "ahead" in token.traits for token in run)
    if not measures:
        if goods and owner and "works" in owner.traits:
            return Mention(goods, "production", frozenset({"works"}))
        if foreseen or (owner and not (goods and owner.kind == "word")):
            return None
        definite = not owner or run[0].kind == "determiner"
        return Mention(goods, None, definite=definite)
    # In "surplus chip stocks" the condition stands before the goods.
    states = [noun for noun in nouns if noun.kind == "state" and noun.word == "surplus"]
    mention = _measured(goods, measures + states)
    if owner and owner.kind == "other":
        return None
    # A "teacher shortage" is no market's, but "consumer demand" is that for the story's goods.
    if owner and owner.kind == "person" and not goods and (mention.condition or mention.traits):
        return None
    return replace(mention, traits=mention.traits | {"ahead"}) if foreseen else mention


def goods_before(tokens: list[Token], end: int) -> str | None:
    """An adjective may be part of a name ("natural gas"), but never its last word."""
    if "describes" in at(tokens, end - 1).traits:
        return None
    start = end
    while end - start < LONGEST_NAME and at(tokens, start - 1).kind == "word":
        start -= 1
    # Without its hyphen, the "in" of "plug-in hybrid" would end the name.
    return " ".join(token.word for token in tokens[start:end] if token.word != "in") or None


def _measured(goods: str | None, measures: list[Token]) -> Mention:
    """In "supply risk" the last word is the measure, and in "inventory glut" the first."""
    head = measures[-1]
    traits = head.traits - {"loose", "or_shares"} if len(measures) > 1 else head.traits

    if head.kind != "state":
        return Mention(goods, head.measure, traits)
    named = measures[0].measure if measures[0].measure in ("stocks", "production") else None
    measure = head.measure if "worry" in traits else named or head.measure
    return Mention(goods, measure, traits, head.sign, condition=True)


def as_risk(mention: Mention) -> Mention | None:
    """What "fears of" makes of a mention. A worry about prices or demand is no risk to supply."""
    if mention.measure not in SUPPLY_SIDE or (mention.sign or 0) > 0:
        return None
    return Mention(mention.goods, "risk", sign=1, condition=True)


def with_move(mention: Mention, move: Token, condition: bool) -> Mention:
    """The mention as "weak demand" or "a fall in demand" makes it."""
    if not (mention.measure or move.measure or condition or move.form == "ing"):
        return replace(mention, definite=True)  # "Lower grades" have not fallen.
    if move.word == "growth" or (mention.condition and "describes" in move.traits):
        return mention  # What grows or slows in "demand growth slows" is demand.
    return replace(
        mention,
        measure=measure_after(mention, move),
        traits=mention.traits | (move.traits & {"ahead"}),
        sign=sign_of(mention, move),
        condition=condition or mention.condition,
    )


def measure_after(mention: Mention, move: Token) -> Measure | None:
    """Some moves name their own: goods that are "dearer" move in price."""
    if "if_bare" in move.traits:
        return mention.measure or move.measure
    return move.measure or mention.measure


def sign_of(mention: Mention, move: Token) -> int | None:
    """Which way a move takes the measure: a shortage that grows is supply that falls."""
    if not _can_move(move, mention):
        return None
    if mention.condition and mention.sign == -1 and move.word.startswith("lift"):
        return 1  # A ban that is lifted has not grown.
    inverse = "inverse" in mention.traits
    unwelcome = mention.condition or mention.measure == "risk" or inverse
    sign = -move.sign if "judges" in move.traits and unwelcome else move.sign
    if mention.sign is not None and (mention.condition or "ends" in move.traits):
        # Only a verb of degree speaks of "the price fall" itself. "Below $9" is where it went.
        if mention.measure == "price" and "quantity" in move.traits and sign < 0:
            return 0  # A rise that slows has not become a fall.
        of_degree = mention.measure not in (None, "price") or move.traits & {"fades", "quantity"}
        return sign * mention.sign if of_degree and "level" not in move.traits else mention.sign
    return -sign if inverse else sign


def _can_move(move: Token, mention: Mention) -> bool:
    if "ends" in move.traits:
        return mention.sign is not None or mention.measure == "risk"
    if "quantity" in move.traits and not (mention.measure or move.measure):
        return False
    is_barred = "never_price" in move.traits and mention.measure == "price"
    return not is_barred and "works" not in mention.traits
