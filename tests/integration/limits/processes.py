"""The stack's processes, frozen or measured."""

import os
import signal
from contextlib import contextmanager
from pathlib import Path

CHILDREN = ("core", "imagery", "inference")


@contextmanager
def frozen(stack, *children):
    pids = [stack.pid(child) for child in children]
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def _mebibytes(pid, field):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def _cpu_seconds(pid):
    """With that of the children that it has waited for."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def capped(stack, mebibytes, cpu_seconds):
    """No service may die within the block, grow by more than that, or compute for longer."""
    pids = {child: stack.pid(child) for child in CHILDREN}
    for pid in pids.values():
        Path(f"/proc/{pid}/clear_refs").write_text("5")  # The peak starts again from here.
    before = {child: (_mebibytes(pid, "VmRSS"), _cpu_seconds(pid)) for child, pid in pids.items()}
    yield
    for child, (resident, computed) in before.items():
        assert stack.pid(child) == pids[child], f"{child} died"
        assert _mebibytes(pids[child], "VmHWM") - resident < mebibytes, child
        assert _cpu_seconds(pids[child]) - computed < cpu_seconds, child
