"""The peak of this process's resident memory, on Linux."""

from pathlib import Path


def peak_mb() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
