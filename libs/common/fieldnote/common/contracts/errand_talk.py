"""Turns about watches, exports and what is remembered, which need no measurement."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.errands import ExportFormat
from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.memory import Remembered
from fieldnote.common.contracts.messages import Personal, Value
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.contracts.watches import Watch, WatchState

OrderTask = Literal[
    "watch", "list_watches", "check_watches", "stop_watches", "export", "report", "recall", "forget"
]


class Order(Value):
    task: OrderTask
    ids: tuple[UUID, ...] = ()
    """Of the watches or the remembered items that are meant, or of the evidence to export."""
    everything: bool = False
    doubtful: bool = False
    """The words fit none, or several, so nothing is done and the user is asked."""
    export_as: ExportFormat | None = None
    result: Interpretation | None = None
    """Of what is exported."""
    language: Language = "en"


class WatchStatus(Value):
    watch: Watch
    state: WatchState
    trouble: Personal = ""


class OrderUnderstood(InquiryEvent, type="order.understood", owner="understanding", to=("router",)):
    order: Order


class OrderFinished(InquiryEvent, type="order.finished", owner="router", to=("explainer",)):
    order: Order
    watches: tuple[WatchStatus, ...] = ()
    """Those that were started, listed, checked or stopped, or from which to choose."""
    remembered: tuple[Remembered, ...] = ()
    """Likewise."""
    refusal: Personal = ""
