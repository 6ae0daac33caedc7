"""JSON logs and Prometheus metrics."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import structlog
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram
from prometheus_client.multiprocess import MultiProcessCollector

from fieldnote.common.contracts.messages import Envelope, Message, Query
from fieldnote.common.contracts.refusals import Refusal

WORK_SECONDS = Histogram(
    "fieldnote_work_seconds",
    "Time taken by handlers, jobs and reads",
    ["service", "type", "outcome"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 300),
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
        except Refusal:
            outcome = "refused"
            raise
        except Exception:
            log.exception("work failed")
            raise
        finally:
            in_hand.reset(token)
            seconds = time.perf_counter() - started
            WORK_SECONDS.labels(service, envelope.type, outcome).observe(seconds)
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
