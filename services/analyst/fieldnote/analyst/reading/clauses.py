"""A sentence's phrases as clauses, each with the subject that its verbs speak of."""

from dataclasses import dataclass, field

from fieldnote.analyst.reading.lexicon import Kind
from fieldnote.analyst.reading.tokens import EDGE, Token, at, back

VERBS: tuple[Kind, ...] = ("move", "link", "verb", "reverse", "unreal")


@dataclass(slots=True)
class Clause:
    opener: Token = field(default_factory=lambda: EDGE)
    subject: Token | None = None
    """It is among `tokens` unless it was borrowed from an earlier clause."""
    parent: "Clause | None" = None
    """The clause that this one completes, as in "analysts expect | prices to fall"."""
    tokens: list[Token] = field(default_factory=list)
    has_verb: bool = False

    @property
    def has_own_subject(self) -> bool:
        return self.subject in self.tokens

    @property
    def is_subordinate(self) -> bool:
        return self.opener.kind in ("relative", "opener") and "embeds" not in self.opener.traits

    @property
    def is_present(self) -> bool:
        return any(token.word in ("is", "are", "has", "have") for token in self.tokens)

    @property
    def is_past(self) -> bool:
        verb = next((token for token in self.tokens if token.kind in VERBS), EDGE)
        return verb.form == "ed" or verb.word in ("was", "were", "had", "did")


def split_clauses(phrases: list[Token]) -> list[Clause]:
    clauses = [Clause()]
    main: Token | None = None
    for index, token in enumerate(phrases):
        clause = clauses[-1]
        if token.kind == "comma" and "particle" in at(phrases, index + 1).traits:
            main = _compared(clause, main)
        if following := _opened_by(token, clause, main):
            clauses.append(following)
            continue
        if token.kind in ("noun", "pronoun") and _is_subject(phrases, index, clause):
            if clause.has_verb:
                if "causes" in at(phrases, index - 1).traits:
                    clause.tokens.append(token)  # In "cut output to lift prices", the object too.
                clause = Clause(at(phrases, index - 1), parent=clause)
                clauses.append(clause)
            refers_back = token.kind == "pronoun" and main and main.mentions
            clause.subject = main if refers_back else token
            if not (main and main.mentions) or clause.opener.kind not in ("opener", "preposition"):
                main = clause.subject
        clause.tokens.append(token)
        # In "rigs drilling for oil fell", the subject still awaits its verb.
        describes_subject = token.kind == "verb" and token.form == "ing"
        clause.has_verb |= token.kind in VERBS and not describes_subject
    return [clause for clause in clauses if clause.tokens]


def _compared(clause: Clause, main: Token | None) -> Token | None:
    """What is up in "dealers hold 9 weeks of inventory, up from 6"."""
    if main and main.mentions:
        return main
    return next((token for token in clause.tokens if token.is_measured), main)


def _opened_by(token: Token, clause: Clause, main: Token | None) -> Clause | None:
    awaits_verb = clause.has_own_subject and not clause.has_verb
    match token.kind:
        case "stop":
            return Clause(token, clause.subject if awaits_verb and token.word != ":" else None)
        case "opener" if "embeds" in token.traits:
            return Clause(token, clause.subject if awaits_verb else None, clause)
        case "opener":
            return Clause(token)
        case "relative":
            last = back(clause.tokens)
            about = last if last.kind == "noun" and not awaits_verb else clause.subject
            return Clause(token, about)
        case "and" if not awaits_verb:
            return Clause(token, clause.subject, clause)
        case "comma" if not awaits_verb or clause.opener.kind == "opener":
            return Clause(token, main, clause)
    return None


def _is_subject(phrases: list[Token], index: int, clause: Clause) -> bool:
    before, noun, after = at(phrases, index - 1), phrases[index], at(phrases, index + 1)
    oblique = before.kind in ("preposition", "to") or "compares" in before.traits
    current = clause.subject or EDGE
    if clause.has_verb:
        # In "gold ends floor session lower" it is still gold that is lower.
        priced = all(mention.measure in (None, "price") for mention in current.mentions)
        links = before.kind in ("link", "reverse") and "carries" not in before.traits
        inside_predicate = priced and links and after.kind == "move"
        if current.mentions and not noun.is_measured and (inside_predicate or after.kind == "to"):
            return False
        if oblique and clause.opener.word in ("that", "which") and not clause.has_own_subject:
            return False  # "Prices that were high for part of May have fallen."
        ahead = index + 1 if oblique or not noun.is_measured else _past_obliques(phrases, index)
        return _starts_predicate(phrases, ahead)
    if oblique:
        return not clause.has_own_subject and after.kind == "move" and after.form == "ing"
    if not clause.has_own_subject or not current.mentions:
        return True
    in_apposition = before.kind == "comma" and after.kind in ("comma", "relative")
    return not in_apposition and (noun.is_measured or noun.is_bare)


def _past_obliques(phrases: list[Token], index: int) -> int:
    index += 1
    while at(phrases, index).kind == "preposition" and at(phrases, index + 1).kind == "noun":
        index += 2
    return index


def _starts_predicate(phrases: list[Token], index: int) -> bool:
    token = at(phrases, index)
    if token.kind in ("to", "amount"):
        return at(phrases, index + 1).kind in ("move", "link")
    return token.kind in VERBS or token.kind in ("future", "negation")
