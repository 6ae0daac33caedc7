"""How far Hindsight is behind Postgres."""

from dataclasses import dataclass
from datetime import UTC, datetime

from prometheus_client import Gauge

from fieldnote.common.runtime.gauges import shared_gauge

_NEVER = datetime.min.replace(tzinfo=UTC)

HINDSIGHT_UP = shared_gauge("fieldnote_hindsight_up", "1 if Hindsight answers")
_PENDING = shared_gauge("fieldnote_memory_pending", "Notes not yet retained", "bank")
_SECONDS = shared_gauge("fieldnote_memory_lag_seconds", "How long the oldest has waited", "bank")


@dataclass
class Lag:
    """Of one kind of bank, as its catching up last found it. So it costs no query of its own."""

    kind: str
    pending: int = 0
    _oldest: datetime | None = None
    _level_at: datetime = _NEVER

    def found(self, pending: int, oldest: datetime | None) -> None:
        self.pending, self._oldest = pending, oldest
        if not pending:
            self._level_at = datetime.now(UTC)
        for gauge, value in zip(self.gauges(), (pending, self.seconds()), strict=True):
            gauge.set(value)

    def seconds(self) -> float:
        """A note may be dated long ago, but cannot have waited since before the bank was level."""
        if self._oldest is None:
            return 0
        return max((datetime.now(UTC) - max(self._oldest, self._level_at)).total_seconds(), 0)

    def gauges(self) -> tuple[Gauge, Gauge]:
        return _PENDING.labels(self.kind), _SECONDS.labels(self.kind)
