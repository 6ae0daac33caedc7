"""What a clause claims: which market moves, which way and by how much."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain

from fieldnote.analyst.reading.clauses import Clause
from fieldnote.analyst.reading.figures import sign_by_figures, size_of
from fieldnote.analyst.reading.mentions import measure_after, sign_of
from fieldnote.analyst.reading.stance import Stance, stance_at
from fieldnote.analyst.reading.tokens import EDGE, SUPPLY_SIDE, Mention, Token, at


class Rank(IntEnum):
    """Of two claims on one market in one sentence, the lower is what the sentence is saying."""

    MOVE = 0
    LEVEL = 1
    ASIDE = 2


@dataclass(frozen=True, slots=True)
class Claim:
    mention: Mention
    sign: int
    rank: Rank
    stance: Stance
    clause: Clause
    noun: Token
    size: Token | None = None


def find_claims(clauses: list[Clause]) -> list[Claim]:
    """The weightiest first."""
    claims: list[Claim] = []
    moved: list[Token] = []
    for number, clause in enumerate(clauses):
        said = [*_of_moves(clause), *_of_switches(clause)]
        moved += (claim.noun for claim in said)
        others = chain(
            _of_figures(clause, clauses[number - 1] if number else None), _of_phrases(clause)
        )
        said += (claim for claim in others if claim.noun not in moved)
        for claim in filter(None, map(_as_asserted, said)):
            claims.append(_in_parallel(claim, claims[-1]) if claims else claim)
    # Of "prices fell in May but are rising", the present is the news.
    return sorted(claims, key=lambda claim: (claim.rank, not claim.clause.is_present))


def _as_asserted(claim: Claim) -> Claim | None:
    """What did not rise, or did not fall, is taken to have held. "Not steady" says nothing."""
    if claim.stance.unreal or (claim.stance.negated and claim.sign == 0):
        return None
    if claim.stance.negated and _is_past_risk(claim):
        return replace(claim, sign=-1)
    if claim.stance.negated:
        return replace(claim, sign=0, rank=max(claim.rank, Rank.LEVEL), size=None)
    return claim


def _is_past_risk(claim: Claim) -> bool:
    words = {token.word for token in claim.clause.tokens}
    return {"no longer", "at risk"} <= words


def _in_parallel(claim: Claim, earlier: Claim) -> Claim:
    """In "wheat exports rose while corn fell", it is the exports of corn that fell."""
    beside = claim.clause.opener.kind in ("and", "comma") and claim.noun is claim.clause.subject
    leads = earlier.noun is earlier.clause.subject and not earlier.mention.condition
    leads &= "or_shares" not in earlier.mention.traits or bool(earlier.mention.goods)
    if not (beside and leads and earlier.mention.measure) or claim.mention.measure:
        return claim
    return replace(
        claim, mention=replace(claim.mention.loosened(), measure=earlier.mention.measure)
    )


def _of_moves(clause: Clause) -> Iterator[Claim]:
    for index, move in enumerate(clause.tokens):
        if move.kind != "move" or not (noun := _moved_by(clause, index)):
            continue
        stance, size = stance_at(clause, index), size_of(clause.tokens, index)
        rank = Rank.LEVEL if _is_background(clause, index) else Rank.MOVE
        turn = -1 if _is_undone(clause, index) else 1
        for mention in noun.mentions:
            if stance.negated and mention.condition and mention.sign:  # "The glut has not eased."
                yield Claim(
                    mention, mention.sign, rank, replace(stance, negated=False), clause, noun
                )
            elif (sign := sign_of(mention, move)) is not None:
                if measure := measure_after(mention, move):
                    named = mention if mention.measure else mention.loosened()
                    mention = replace(named, measure=measure)
                yield Claim(
                    mention, turn * sign, rank, stance, clause, noun, size if sign else None
                )


def _is_background(clause: Clause, index: int) -> bool:
    """As "up" is in "prices, up 20% since May, fell today"."""
    move = clause.tokens[index]
    interrupts = "particle" in move.traits and at(clause.tokens, index - 1).kind == "comma"
    return interrupts or "level" in move.traits or move.word == "off" or clause.is_subordinate


def _of_switches(clause: Clause) -> Iterator[Claim]:
    """As in "opened a cell plant" and "shipments were halted". Only works open or close."""
    for index, verb in enumerate(clause.tokens):
        if "switches" not in verb.traits:
            continue
        after = at(clause.tokens, index + 1)
        noun = after if after.kind == "noun" else clause.subject or EDGE
        for mention in noun.mentions:
            flows = mention.measure in (*SUPPLY_SIDE, "imports") and verb.kind != "link"
            if mention.sign is None and (flows or "works" in mention.traits):
                yield Claim(mention, verb.sign, Rank.MOVE, stance_at(clause, index), clause, noun)


def _moved_by(clause: Clause, index: int) -> Token | None:
    """The object of "lifts prices" and "pushes up prices", or else the clause's subject."""
    before, move, after = (at(clause.tokens, index + step) for step in (-1, 0, 1))
    needs_object = "needs_object" in move.traits
    is_replaced = "ends" in move.traits and "causes" not in move.traits  # "Gave way to a glut."
    if after.kind == "noun" and "compares" not in move.traits and not is_replaced:
        by_verb = "carries" in before.traits or (
            before.kind in ("link", "move") and after.is_measured
        )
        carried = by_verb and "particle" in move.traits and not move.measure
        if "causes" in move.traits or carried:
            return after if after.is_measured or needs_object or carried else None
        if not move.traits & {"particle", "level"}:
            return None
    if after.kind == "move" and (move.word == "off" or _is_of_a_move(move, after)):
        return None
    if (
        needs_object
        and move.form != "ed"
        and after.word not in ("to", "by")
        and before.kind != "link"
    ):
        return None
    return clause.subject if _reaches_subject(clause, index) else None


def _is_of_a_move(move: Token, after: Token) -> bool:
    """In "heavy losses" and "cuts its losses" only the second word says which way."""
    is_noun = after.form in ("base", "s") and not after.traits & {"particle", "level"}
    return is_noun and bool(move.traits & {"describes", "causes"})


def _reaches_subject(clause: Clause, index: int) -> bool:
    """Only through linking verbs, and never from a baseline: "from a record high"."""
    governor = at(clause.tokens, index - 1 - (at(clause.tokens, index - 1).kind == "amount"))
    is_noun = clause.tokens[index].form != "ed"
    if "baseline" in governor.traits and is_noun:
        return False
    for token in reversed(clause.tokens[:index]):
        if token is clause.subject or token.kind in ("link", "reverse", "unreal"):
            break
        if token.kind == "verb" and token.form != "ing":
            return False
        if "cause" in token.traits and token.word != "on" and is_noun:
            return False
    return True


def _is_undone(clause: Clause, index: int) -> bool:
    """As in "snaps its rally", "ends a losing streak" and "off its highs"."""
    move = clause.tokens[index]
    words = (
        token
        for token in reversed(clause.tokens[:index])
        if token.kind != "amount" and token is not clause.subject
    )
    before = next(words, clause.opener)
    if "particle" in move.traits or move.form == "ed":
        return False
    ends_run = move.word.endswith(("streak", "rally", "run", "slide")) and before.word.startswith(
        "end"
    )
    return ends_run or before.kind == "reverse" or before.word == "off"


def _of_phrases(clause: Clause) -> Iterator[Claim]:
    for index, noun in enumerate(clause.tokens):
        before = at(clause.tokens, index - 1)
        is_subject = noun is clause.subject
        over = is_subject and clause.tokens[-1].word in ("ends", "ended", "over", "reversed")
        for mention in noun.mentions:
            if mention.sign is None or _only_compares(mention, before):
                continue
            sign = -mention.sign if over or before.kind == "reverse" else mention.sign
            rank = Rank.LEVEL if is_subject else Rank.ASIDE
            size = size_of(clause.tokens, index) if mention.condition else None
            for said in _said_of_subject(mention, before, clause):
                yield Claim(said, sign, rank, stance_at(clause, index), clause, noun, size)


def _only_compares(mention: Mention, before: Token) -> bool:
    """Neither "up from low prices" nor "sold at a higher price" says how prices are moving."""
    of_a_sale = mention.measure == "price" and (
        before.word in ("at", "for") or before.word.startswith(("fetch", "get", "got"))
    )
    return not mention.condition and ("baseline" in before.traits or of_a_sale)


def _said_of_subject(mention: Mention, before: Token, clause: Clause) -> list[Mention]:
    """In "onions are scarce" and "chips are in short supply", the subject names the goods."""
    linked = before.kind == "link" or before.word in ("in", "into")
    if mention.goods or not linked or not clause.subject:
        return [mention]
    goods = [each.goods for each in clause.subject.mentions if each.goods]
    return [replace(mention.loosened(), goods=each) for each in goods] or [mention]


def _of_figures(clause: Clause, previous: Clause | None) -> Iterator[Claim]:
    if not clause.subject:
        return
    lead = previous.tokens if previous and not clause.has_own_subject else []
    for index, token in enumerate(clause.tokens):
        if token.kind != "amount" or not _reaches_subject(clause, max(index - 1, 0)):
            continue
        sign = sign_by_figures(lead + clause.tokens, len(lead) + index)
        for mention in clause.subject.mentions:
            if sign is not None and not mention.condition:
                turn = -1 if "inverse" in mention.traits else 1
                stance = stance_at(clause, index)
                yield Claim(mention, turn * sign, Rank.LEVEL, stance, clause, clause.subject)
