from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.gateway.http.shares import Busy, Rate


def rate_with_clock(a_minute):
    time = SimpleNamespace(now=0.0)
    return Rate("requests", a_minute, lambda: time.now), time


@given(st.integers(1, 50), st.lists(st.floats(0, 30), max_size=200))
def test_no_more_pass_than_a_minutes_allowance_and_what_has_come_back(a_minute, pauses):
    (rate, time), passed = rate_with_clock(a_minute), 0
    for pause in [0] * a_minute + pauses:
        time.now += pause
        with suppress(Busy):
            rate.spend("user")
            passed += 1
    assert a_minute <= passed <= a_minute * (1 + time.now / 60) + 1e-6


@given(st.integers(1, 200))
def test_whoever_waits_as_told_passes_and_nobody_else_has_to_wait(a_minute):
    rate, time = rate_with_clock(a_minute)
    for _ in range(a_minute):
        rate.spend("eager")
    with pytest.raises(Busy) as refused:
        rate.spend("eager")
    rate.spend("another")
    time.now += refused.value.wait_s + 1e-9
    rate.spend("eager")
