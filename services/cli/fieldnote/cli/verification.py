"""What `fieldnote replay --verify` prints."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import get_args

from fieldnote.cli import terminal
from fieldnote.common.runtime.replay.verifying import Count, Finding, Outcome

_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_DIFFERENCES_SHOWN = 8
_LONGEST_VALUE = 100


@dataclass
class Report:
    """Findings are printed as they come, since there may be millions."""

    as_json: bool
    differs: bool = False

    async def __call__(self, counts: Sequence[Count], findings: AsyncIterator[Finding]) -> None:
        self.differs = any(count.outcome == "differing" for count in counts)
        await (_print_json if self.as_json else _print_text)(counts, findings)


def _totals(counts: Sequence[Count]) -> dict[str, int]:
    totals = {
        name: sum(count.commits for count in counts if count.outcome == name) for name in _OUTCOMES
    }
    return {"checked": totals["same"] + totals["differing"]} | totals


def _by_service(counts: Sequence[Count]) -> dict[str, dict[str, int]]:
    names = dict.fromkeys(count.service for count in counts)
    return {name: _totals([c for c in counts if c.service == name]) for name in names}


def _reasons(counts: Sequence[Count]) -> Counter[str]:
    reasons = Counter[str]()
    for count in counts:
        if count.outcome == "not_checkable":
            reasons[count.why] += count.commits
    return reasons


async def _print_json(counts: Sequence[Count], findings: AsyncIterator[Finding]) -> None:
    summary = _totals(counts) | {"services": _by_service(counts), "reasons": _reasons(counts)}
    print(json.dumps(summary).removesuffix("}"), end=', "findings": [')
    separator = "\n"
    async for finding in findings:
        print(separator + json.dumps(finding.model_dump(mode="json")), end="")
        separator = ",\n"
    print("\n]}", flush=True)


async def _print_text(counts: Sequence[Count], findings: AsyncIterator[Finding]) -> None:
    async for finding in findings:
        if finding.outcome == "differing":
            _print_finding(finding)
    rows = _by_service(counts) | {"all": _totals(counts)}
    terminal.say_table(
        ("service", "checked", "same", "differing", "not checkable"),
        ((name, *(f"{n:,}" for n in totals.values())) for name, totals in rows.items()),
    )
    for why, commits in _reasons(counts).most_common():
        terminal.say(f"{commits:,} not checkable: {why}.")


def _print_finding(finding: Finding) -> None:
    when = finding.time.isoformat(" ", "seconds")
    terminal.say(f"Line {finding.line}: {finding.type} {finding.event_id} at {when}", "bold")
    if finding.why:
        terminal.say(f"  {finding.why}")
    for each in finding.differences[:_DIFFERENCES_SHOWN]:
        terminal.say(f"  {each.field}: logged {_brief(each.logged)}, today {_brief(each.today)}")
    if more := finding.differences[_DIFFERENCES_SHOWN:]:
        terminal.say(f"  and {len(more):,} more, which --json lists")
    terminal.say()


def _brief(value: object) -> str:
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
