"""What understanding keeps of a conversation between its turns."""

from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.requests import ImageryRequest


class Focus(Value):
    request: ImageryRequest | None = None


class FocusMoved(InquiryEvent, type="focus.moved", owner="understanding"):
    focus: Focus
