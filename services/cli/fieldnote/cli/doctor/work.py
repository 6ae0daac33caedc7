"""Whether the services run, and keep up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from fieldnote.cli import terminal
from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.common.contracts.memory import MemoryHealth
from fieldnote.common.runtime.status import Backlog

BACKLOG_S, MEMORY_LAG_S = 300, 900
"""The alerts of deploy/prometheus have the same."""


@dataclass(frozen=True)
class Advice:
    """What differs between a home and a cluster."""

    logs: str
    """Where they are."""
    options: str = ""
    """What a command needs in order to reach the same server."""

    def look_at(self, what: str) -> str:
        return f"See that {what} runs and can be reached, and read why not in {self.logs}."


def services(ready: Mapping[str, bool], advice: Advice) -> Finding:
    check, down = Check("services"), [name for name, consumes in ready.items() if not consumes]
    if not down:
        return check.ok(f"All {len(ready)} consume.")
    if len(down) == len(ready):
        return check.problem("None consumes.", advice.look_at("each of Postgres and NATS"))
    return check.problem(f"Not consuming: {', '.join(down)}.", advice.look_at("each of them"))


def backlog(backlogs: Sequence[Backlog], advice: Advice) -> Iterator[Finding]:
    check, slow = Check("backlog"), [each for each in backlogs if each.oldest_s > BACKLOG_S]
    for each in slow:
        yield check.problem(
            f"{each.service} owes {terminal.some(each.owed, 'event')}, and one has waited for"
            f" {each.oldest_s / 60:,.0f} minutes.",
            f"If it is busy, add replicas. If not, what it calls is away: see {advice.logs}.",
        )
    if not slow:
        yield check.ok(f"{terminal.some(sum(each.owed for each in backlogs), 'event')} in hand.")


def dead_letters(backlogs: Sequence[Backlog], advice: Advice) -> Finding:
    check = Check("dead letters")
    parked = [f"{each.dead_letters:,} of {each.service}" for each in backlogs if each.dead_letters]
    if not parked:
        return check.ok("None is waiting.")
    return check.warning(
        f"Waiting: {', '.join(parked)}.",
        f"`fieldnote dead-letters list{advice.options}` gives the causes. Then retry or discard.",
    )


def memory(health: MemoryHealth | None, advice: Advice) -> Finding:
    """Never a problem: notes wait in Postgres, and all but recall works."""
    check = Check("hindsight")
    if health is None:
        return check.warning("The memory service does not answer for it.", advice.look_at("memory"))
    behind = f"{terminal.some(health.pending, 'note')} not yet retained"
    if health.hindsight == "starting":
        return check.warning(f"It is starting, with {behind}.", "Wait: it may be downloading.")
    if health.hindsight == "down":
        detail = f"It is down, with {behind}. Earlier conversations are not recalled."
        return check.warning(detail, advice.look_at("Hindsight"))
    if health.lag_s > MEMORY_LAG_S:
        return check.warning(
            f"It is {health.lag_s / 60:,.0f} minutes behind, with {behind}.",
            f"Wait while that number falls. If it does not, check FIELDNOTE_HINDSIGHT_KEY, and"
            f' look for "could not retain" in {advice.logs}.',
        )
    return check.ok(f"It is up, with {behind}.")


def store(fault: str | None) -> Finding:
    check = Check("object store")
    if fault:
        return check.problem(
            fault, "Mend the folder or the bucket. docs/files.md says what it needs."
        )
    return check.ok("It can be written and read.")
