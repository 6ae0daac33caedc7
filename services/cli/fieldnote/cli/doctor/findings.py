"""What a check finds, and how it is told."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from fieldnote.cli import terminal

Level = Literal["ok", "warning", "problem"]
"""With a warning Fieldnote works, but not all of it, or not for long."""
_STYLES: dict[Level, str | None] = {"ok": None, "warning": "yellow", "problem": "red"}
_LINE = "{:<8} {:<13} {}"


@dataclass(frozen=True)
class Finding:
    check: str
    level: Level
    detail: str
    fix: str | None = None


@dataclass(frozen=True)
class Check:
    name: str

    def ok(self, detail: str) -> Finding:
        return Finding(self.name, "ok", detail)

    def warning(self, detail: str, fix: str) -> Finding:
        return Finding(self.name, "warning", detail, fix)

    def problem(self, detail: str, fix: str) -> Finding:
        return Finding(self.name, "problem", detail, fix)


def report(findings: Iterable[Finding], as_json: bool) -> int:
    """Prints each as it comes, since a silent server takes a while. Returns the exit status."""
    seen = []
    for finding in findings:
        seen.append(finding)
        if not as_json:
            line = _LINE.format(finding.level, finding.check, finding.detail)
            terminal.say(line, _STYLES[finding.level])
            if finding.fix:
                terminal.say(_LINE.format("", "", f"Fix: {finding.fix}"))
    levels = [finding.level for finding in seen]
    problems, warnings = levels.count("problem"), levels.count("warning")
    if as_json:
        terminal.say_json({"ok": not problems, "findings": [asdict(each) for each in seen]})
    else:
        counts = f"{terminal.some(problems, 'problem')}, {terminal.some(warnings, 'warning')}."
        terminal.say(f"\n{counts}" if problems or warnings else "\nAll is well.", "bold")
    return 1 if problems else 0
