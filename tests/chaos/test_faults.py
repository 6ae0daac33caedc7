import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.chaos.faults import FAULTS, schedule


@pytest.mark.timeout(3600)
def test_nothing_is_lost_to_one_fault_of_every_kind(tmp_path):
    options = ["--seed", "1", "--faults", str(len(FAULTS)), "--folder", tmp_path]
    run = subprocess.run(
        [sys.executable, "-m", "tests.chaos", *options],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"\n{len(FAULTS)} faults" in run.stdout
    assert "missed real damage: none" in run.stdout


@given(st.integers(), st.integers(0, 300))
def test_a_seed_fixes_the_schedule_and_every_kind_has_its_share(seed, count):
    rounds = schedule(list(FAULTS), count, Random(seed))
    assert rounds == schedule(list(FAULTS), count, Random(seed))
    dealt = [kind for faults in rounds for kind, _ in faults]
    assert len(dealt) == count
    assert all(dealt.count(kind) - count // len(FAULTS) in (0, 1) for kind in FAULTS)
