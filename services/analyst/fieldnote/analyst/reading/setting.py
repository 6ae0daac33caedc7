"""Where and when a claim holds, by the words in and around its clause."""

from datetime import date

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.reading.claims import Claim
from fieldnote.analyst.reading.clauses import Clause
from fieldnote.analyst.reading.story import Parsed
from fieldnote.analyst.reading.tokens import Token, at

_WITHIN_A_DATE = ("time", "qualifier", "determiner", "amount", "place")


def words_around(claim: Claim, clauses: list[Clause], parsed: Parsed) -> list[int]:
    """The indexes of a claim's tokens: its clause, its subject's, and a lead-in ("In May, ...")."""
    starts = [0, *(_start(clause) for clause in clauses[1:]), len(parsed.sentence.text)]
    spans = []
    for number, clause in enumerate(clauses):
        holds_noun = any(token is claim.noun for token in clause.tokens)
        leads_in = number == 0 and not clause.has_verb and not clause.has_own_subject
        if (
            clause is claim.clause
            or holds_noun
            or leads_in
            or clause is claim.clause.parent
            and clause.subject
            and not clause.subject.mentions
        ):
            spans.append((starts[number], starts[number + 1]))
    return [
        index
        for index, token in enumerate(parsed.tokens)
        if any(start <= token.start < end for start, end in spans)
    ]


def _start(clause: Clause) -> int:
    return clause.opener.end or clause.tokens[0].start


def _governor(tokens: list[Token], index: int) -> Token:
    index -= 1
    while at(tokens, index).kind in _WITHIN_A_DATE:
        index -= 1
    return at(tokens, index)


def place_of(claim: Claim, tokens: list[Token], around: list[int]) -> str | None:
    """The nearest place, but not where the goods go to or come from."""
    places = [
        tokens[index]
        for index in around
        if tokens[index].kind == "place"
        and _governor(tokens, index).word not in ("to", "from", "than", "against")
    ]
    nearest = min(places, key=lambda place: abs(place.start - claim.noun.start), default=None)
    return nearest.word if nearest else None


def times_of(claim: Claim, tokens: list[Token], around: list[int]) -> list[Token]:
    """Less the baseline of "up from last year", and the delivery month of "June gold"."""
    times = []
    for index in around:
        token = tokens[index]
        if token.kind != "time":
            continue
        governor = _governor(tokens, index)
        compared = "baseline" in governor.traits or governor.word in ("over", "above", "below")
        delivery = (
            "month" in token.traits
            and claim.mention.measure in (None, "price")
            and (
                claim.noun.start <= token.start < claim.noun.end
                and governor.word != "in"
                or governor.word == "for"
                or at(tokens, index - 2).word == "delivery"
            )
        )
        if not compared and not delivery:
            times.append(token)
    return times


def period_of(times: list[Token], parsed: Parsed, published_on: date) -> str | None:
    if not times:
        return None
    # What introduces a date tells "in May" from the verb.
    first = parsed.tokens.index(times[0])
    start = at(parsed.tokens, first - 1).start if first else 0
    words = [parsed.sentence.text[start : times[0].start].strip()]
    for time in times:
        before = at(parsed.tokens, parsed.tokens.index(time) - 1)
        if time is not times[0] and before.kind != "time":
            words.append(parsed.sentence.text[before.start : before.end])
        words.append(parsed.sentence.text[time.start : time.end])
    return find_period(" ".join(words), published_on)
