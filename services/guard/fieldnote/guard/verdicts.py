"""The guard: a pure function of the catalogue, the question and the record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from fieldnote.common.contracts.agronomy import Contents
from fieldnote.common.contracts.guard import Reason, Rule, Verdict
from fieldnote.guard.aims import with_vectors
from fieldnote.guard.modes import Mode
from fieldnote.guard.product_rules import PRODUCT_RULES, beyond_cure, pest_reasons
from fieldnote.guard.question import Question
from fieldnote.guard.record import PestRecord, Sprays
from fieldnote.guard.record_rules import record_reasons, sister_failed, unknown_failed

_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
_RULES: tuple[Rule, ...] = ("nothing_against", *get_args(Rule))


class Guard:
    def __init__(self, question: Question, history: Sequence[Sprays]) -> None:
        self.question = question
        self.history = history
        self._records = [PestRecord(question, aim, history) for aim in with_vectors(question.aims)]
        self._known: dict[tuple[PestRecord, Mode], list[Reason]] = {}

    def reasons(self, product: Contents) -> tuple[Reason, ...]:
        """Worst first, so that the first holds the verdict."""
        reasons = list(self._against(product))
        if all(reason.rule != "no_cure" for reason in reasons):
            reasons += beyond_cure(self.question)
        if all(reason.verdict == "allow" for reason in reasons):
            reasons.append(Reason(rule="nothing_against", verdict="allow"))
        return worst_first([*reasons, *self._unknown_failures()])

    def advice(self) -> tuple[Reason, ...]:
        """With no product proposed: the groups to avoid."""
        each = (self._of_mode(record, mode) for record in self._records for mode in record.modes)
        avoid = (reason for reasons in each for reason in reasons if reason.verdict != "allow")
        general = (*pest_reasons(self.question), *beyond_cure(self.question))
        return worst_first([*avoid, *general, *self._unknown_failures()])

    def would_suggest(self, product: Contents) -> bool:
        """A plain allow, not among the most toxic, and no sister of a group in doubt."""
        if any(r.verdict != "allow" or r.rule == "highly_toxic" for r in self._against(product)):
            return False
        return all(
            reason.verdict == "allow"
            for _, record, mode in self._modes(product)
            for sister in record.sisters(mode)
            for reason in self._of_mode(record, sister)
        )

    def sites(self, product: Contents) -> set[Mode]:
        """Where it strikes these pests."""
        return {mode.site for _, _, mode in self._modes(product)}

    def of_record(self, product: Contents) -> Iterator[Reason]:
        """What earlier sprays against these pests say of it."""
        for active, record, mode in self._modes(product):
            for reason in self._of_mode(record, mode):
                yield reason.model_copy(update={"active": active})

    def _against(self, product: Contents) -> Iterator[Reason]:
        yield from pest_reasons(self.question)
        yield from self.of_record(product)
        for rule in PRODUCT_RULES:
            yield from rule(self.question, product)

    def _modes(self, product: Contents) -> Iterator[tuple[str, PestRecord, Mode]]:
        """Two actives of one group are judged once."""
        for record in self._records:
            modes = {mode: name for name in product.actives for mode in record.modes_in((name,))}
            yield from ((modes[mode], record, mode) for mode in sorted(modes, key=str))

    def _of_mode(self, record: PestRecord, mode: Mode) -> list[Reason]:
        if (record, mode) not in self._known:
            track = record.track(mode)
            reasons = record_reasons(track)
            if all(reason.verdict != "block" for reason in reasons):
                reasons += sister_failed(track, map(record.track, record.sisters(mode)))
            self._known[record, mode] = reasons
        return self._known[record, mode]

    def _unknown_failures(self) -> Iterator[Reason]:
        for record in self._records:
            yield from unknown_failed(record, self.question.today)


def worst_first(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(sorted(reasons, key=lambda r: (_VERDICTS.index(r.verdict), _RULES.index(r.rule))))
