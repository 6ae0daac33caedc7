"""What a clause claims: which market moves, which way and by how much."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from fieldnote.analyst.reading.clauses import Clause
from fieldnote.analyst.reading.phrases import is_measured, sign_of
from fieldnote.analyst.reading.stance import Stance, stance_at
from fieldnote.analyst.reading.tokens import Mention, Token, at


class Rank(IntEnum):
    """Of two claims on one market in one sentence, the lower is what the sentence is saying."""

    MOVE = 0
    LEVEL = 1
    ASIDE = 2
    DENIAL = 3


@dataclass(frozen=True, slots=True)
class Claim:
    mention: Mention
    sign: int
    rank: Rank
    stance: Stance
    clause: Clause
    noun: Token
    size: Token | None


def find_claims(clauses: list[Clause]) -> Iterator[Claim]:
    for number, clause in enumerate(clauses):
        moved: list[Token] = []
        for index, token in enumerate(clause.tokens):
            if token.kind == "move" and (noun := _moved_by(clause, index)):
                moved.append(noun)
                yield from _of_move(clause, index, noun)
            elif token.kind == "amount" and clause.subject:
                yield from _of_figure(clauses[max(number - 1, 0)], clause, index, clause.subject)
        for index, token in enumerate(clause.tokens):
            if token.kind == "noun" and not any(token is noun for noun in moved):
                yield from _of_phrase(clause, index)


def _moved_by(clause: Clause, index: int) -> Token | None:
    """The object of "lifts prices" and "pushes up prices", or else the clause's subject."""
    before, move, after = (at(clause.tokens, index + step) for step in (-1, 0, 1))
    if after.kind == "noun" and "compares" not in move.traits:
        if "causes" in move.traits or ("particle" in move.traits and before.kind == "link"):
            return after if is_measured(after) or not _reads_as_subjects(move) else None
        if not move.traits & {"particle", "level"}:
            return None
    if "needs_object" in move.traits and move.form != "ed" and not _after(clause, index, "link"):
        return None
    return clause.subject if _reaches_subject(clause, index) else None


def _reads_as_subjects(move: Token) -> bool:
    return "needs_object" not in move.traits and "particle" not in move.traits


def _after(clause: Clause, index: int, kind: str) -> bool:
    return any(token.kind == kind for token in clause.tokens[:index])


def _reaches_subject(clause: Clause, index: int) -> bool:
    """Only through linking verbs, and not from a baseline ("from a high") or a cause."""
    noun_like = clause.tokens[index].form != "ed"
    for distance, token in enumerate(reversed(clause.tokens[:index])):
        if token is clause.subject or token.kind in ("link", "reverse"):
            return True
        if token.kind in ("verb", "unreal") and token.form != "ing":
            return token.kind == "unreal"
        governs = distance == 0 or (distance == 1 and clause.tokens[index - 1].kind == "amount")
        if noun_like and governs and "baseline" in token.traits:
            return False
    return True


def _of_move(clause: Clause, index: int, noun: Token) -> Iterator[Claim]:
    move = clause.tokens[index]
    stance = stance_at(clause, index)
    if _is_reversed(clause, index):
        move = replace(move, sign=-move.sign)
    elif move.word == "off" and "level" in at(clause.tokens, index + 1).traits:
        return
    rank = Rank.LEVEL if "level" in move.traits else Rank.MOVE
    for mention in noun.mentions:
        if mention.condition and stance.negated and mention.sign is not None:
            sign: int | None = mention.sign  # "The shortage has not eased."
            yield from _claim(mention, sign, rank, replace(stance, negated=False), clause, noun)
            continue
        sign = sign_of(mention, move)
        mention = replace(mention, measure=move.measure or mention.measure)
        yield from _claim(mention, sign, rank, stance, clause, noun, _size(clause.tokens, index))


def _is_reversed(clause: Clause, index: int) -> bool:
    move, before = clause.tokens[index], at(clause.tokens, index - 1)
    if "particle" in move.traits or move.form == "ed":
        return False
    ends_run = "streak" in move.word and before.word.startswith("end")
    undone = before.kind == "reverse" or (
        before.kind == "amount" and at(clause.tokens, index - 2).kind == "reverse"
    )
    return ends_run or undone or before.word == "off"


def _of_phrase(clause: Clause, index: int) -> Iterator[Claim]:
    noun, before = clause.tokens[index], at(clause.tokens, index - 1)
    signed = [mention for mention in noun.mentions if mention.sign is not None]
    if not signed or ("baseline" in before.traits and not signed[0].condition):
        return
    stance = stance_at(clause, index)
    last = clause.tokens[-1]
    ends = noun is clause.subject and last.word in ("ends", "ended", "over") and signed[0].condition
    turn = -1 if before.kind == "reverse" or ends else 1
    size = before if before.kind == "amount" else _size(clause.tokens, index)
    for mention in signed:
        # In "chipmakers face a shortage" and "onions are scarce", the subject may be the goods.
        if not mention.goods and before.word in ("is", "are") and clause.subject:
            mention = replace(
                mention, goods=next((each.goods for each in clause.subject.mentions), None)
            )
        rank = Rank.LEVEL if noun is clause.subject else Rank.ASIDE
        yield from _claim(mention, turn * (mention.sign or 0), rank, stance, clause, noun, size)


def _of_figure(previous: Clause, clause: Clause, index: int, noun: Token) -> Iterator[Claim]:
    """ "From Rs 20 to Rs 25", "$2, against $3 last year" and "crossed Rs 100"."""
    before, figure = at(clause.tokens, index - 1), clause.tokens[index]
    sign = None
    if "reaches" in before.traits and "market" in figure.traits:
        sign = 1
    elif "baseline" in before.traits:
        later = [token for token in clause.tokens[index + 1 : index + 6] if token.kind == "amount"]
        earlier = (
            clause.tokens[:index]
            if clause.has_own_subject or previous is clause
            else previous.tokens
        )
        others = later if before.word == "from" and later else reversed(earlier)
        unit = _NUMBER.sub("", figure.word)
        now = next(
            (
                each
                for each in others
                if each.kind == "amount" and _NUMBER.sub("", each.word) == unit
            ),
            None,
        )
        if now:
            sign = (_value(now) > _value(figure)) - (_value(now) < _value(figure))
    if sign is not None and _reaches_subject(clause, index - 1):
        for mention in noun.mentions:
            if not mention.condition:
                turn = -1 if "inverse" in mention.traits else 1
                yield from _claim(
                    mention, turn * sign, Rank.LEVEL, stance_at(clause, index), clause, noun
                )


_NUMBER = re.compile(r"\d[\d,]*(\.\d+)?")


def _value(amount: Token) -> float:
    number = _NUMBER.search(amount.word)
    return float(number[0].replace(",", "")) if number else 0


def _claim(
    mention: Mention,
    sign: int | None,
    rank: Rank,
    stance: Stance,
    clause: Clause,
    noun: Token,
    size: Token | None = None,
) -> Iterator[Claim]:
    """What did not rise, or did not fall, is taken to have held. What is not steady says nothing."""
    if sign is None or stance.unreal or (stance.negated and sign == 0):
        return
    if stance.negated:
        yield Claim(mention, 0, Rank.DENIAL, stance, clause, noun, None)
    else:
        yield Claim(mention, sign, rank, stance, clause, noun, size if sign else None)


def _size(tokens: list[Token], index: int) -> Token | None:
    """The change, as in "up 5%", "fell by Rs 2" and "3% lower"; never the level that it reached."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if after.word in ("by", "of", "over", "up to", "as much as", "about"):
        after = at(tokens, index + 2)
    if after.kind == "amount" and not tokens[index].traits & {"compares", "level"}:
        return after
    is_level = at(tokens, index - 2).word in ("at", "to")
    return before if before.kind == "amount" and not is_level else None
