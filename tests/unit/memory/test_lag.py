from datetime import UTC, datetime, timedelta

from fieldnote.memory.lag import Lag

YEAR = timedelta(days=365)


def test_an_old_note_has_waited_only_since_its_bank_was_last_level():
    lag, long_ago = Lag("user"), datetime.now(UTC) - YEAR
    lag.found(3, long_ago)
    assert lag.seconds() >= YEAR.total_seconds()
    lag.found(0, None)
    assert lag.seconds() == 0
    lag.found(1, long_ago)
    assert lag.seconds() < YEAR.total_seconds() / 2
