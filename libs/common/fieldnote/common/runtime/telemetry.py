"""JSON logs and Prometheus metrics."""

import logging
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

import structlog
from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    disable_created_metrics,
    values,
)
from prometheus_client.multiprocess import MultiProcessCollector

from fieldnote.common.contracts.messages import Envelope, Message, Query
from fieldnote.common.contracts.refusals import Refusal

PROCESS_NAME = "PROMETHEUS_MULTIPROC_NAME"
BUCKETS_S = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600)
_OUTCOMES = ("done", "refused", "unavailable", "failed")
_UNKNOWN = "unknown"

# A process that is started again under its name goes on in its files. Named by process id, they
# would pile up with each restart. Its own children must not take the name too.
if _process := os.environ.pop(PROCESS_NAME, None):
    values.ValueClass = values.MultiProcessValue(lambda: _process)  # type: ignore[no-untyped-call]
disable_created_metrics()  # type: ignore[no-untyped-call]

_WORK = Counter("fieldnote_work", "Tries of handlers, jobs, reads", ["service", "type", "outcome"])
_WORK_SECONDS = Histogram(
    "fieldnote_work_seconds", "Time taken by those", ["service", "type"], buckets=BUCKETS_S
)
DEAD_LETTERS = Counter("fieldnote_dead_letters", "Messages parked for an operator", ["service"])
REPUBLISHED = Counter("fieldnote_republished", "Overdue deliveries sent again", ["service"])

_QUERIES = {name for name, kind in Message.registry.items() if issubclass(kind, Query)}

in_hand: ContextVar[Envelope | None] = ContextVar("in_hand", default=None)
"""The message being worked on, which is the cause of any call made meanwhile."""

structlog.configure(
    processors=[
        structlog.stdlib.filter_by_level,
        structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
    ],
    logger_factory=structlog.stdlib.LoggerFactory(),
    wrapper_class=structlog.stdlib.BoundLogger,
    cache_logger_on_first_use=True,
)
log: structlog.stdlib.BoundLogger = structlog.get_logger()


@cache
def _meters(service: str, message_type: str) -> tuple[Histogram, dict[str, Counter]]:
    tries = {outcome: _WORK.labels(service, message_type, outcome) for outcome in _OUTCOMES}
    return _WORK_SECONDS.labels(service, message_type), tries


def expect_work(service: str, message_types: Iterable[str]) -> None:
    """Start a service's series at zero. `increase` cannot see one that begins at 1."""
    for message_type in (*message_types, _UNKNOWN):
        _meters(service, message_type)
    for counter in (DEAD_LETTERS, REPUBLISHED):
        counter.labels(service)


@contextmanager
def observed(service: str, envelope: Envelope) -> Iterator[None]:
    """Time the work on a message, and put its correlation id on every log line."""
    started, outcome = time.perf_counter(), "failed"
    token = in_hand.set(envelope)
    with structlog.contextvars.bound_contextvars(
        service=service, type=envelope.type, correlation_id=str(envelope.correlation_id)
    ):
        try:
            yield
            outcome = "done"
        except Refusal as refusal:
            outcome = refusal.kind if refusal.kind in _OUTCOMES else "refused"
            raise
        except Exception:
            log.exception("work failed")
            raise
        finally:
            in_hand.reset(token)
            seconds = time.perf_counter() - started
            # A stray message may claim any type, and each new label would be kept for ever.
            known = envelope.type in Message.registry
            timing, tries = _meters(service, envelope.type if known else _UNKNOWN)
            timing.observe(seconds)
            tries[outcome].inc()
            # Reads such as tiles and health checks would drown the log.
            level = logging.DEBUG if envelope.type in _QUERIES else logging.INFO
            log.log(level, "work ended", outcome=outcome, ms=round(seconds * 1000, 1))


def metrics_registry() -> CollectorRegistry:
    """This process's metrics, or those of all that share a multiprocess folder."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry


def configure_logs(level: str) -> None:
    """One JSON object a line on stderr, from our code and from libraries alike."""
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.contextvars.merge_contextvars,
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.format_exc_info,
                structlog.processors.JSONRenderer(),
            ]
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("fieldnote").setLevel(level.upper())
    logging.captureWarnings(True)
