"""Results side by side."""

from uuid import UUID

from fieldnote.common.contracts.messages import Value


class Comparison(Value):
    evidence_ids: tuple[UUID, ...]
