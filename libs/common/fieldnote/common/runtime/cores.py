"""How much of the machine this process has."""

from joblib import cpu_count

CORES: int = cpu_count()
"""Unlike `os.cpu_count()`, it heeds `taskset` and a container's quota."""
