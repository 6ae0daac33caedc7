"""A call as a model is shown it. Signals go by number, which a model copies better than an id."""

from collections.abc import Iterable, Mapping
from typing import Any

from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.sources import Citation

_MOST_SUPPORTING = 8
_MOST_OPPOSING = 4


def numbered(call: MarketCall, citations: Iterable[Citation]) -> dict[int, Citation]:
    """The weightiest signals for and against."""
    by_id = {citation.id: citation for citation in citations}
    supporting = [by_id[id_] for id_ in call.supporting if id_ in by_id]
    opposing = [by_id[id_] for id_ in call.opposing if id_ in by_id]
    return dict(enumerate(supporting[:_MOST_SUPPORTING] + opposing[:_MOST_OPPOSING], start=1))


def case_for(call: MarketCall, evidence: Mapping[int, Citation]) -> dict[str, Any]:
    return {
        "call": call.about.model_dump(exclude_none=True) | {"direction": call.direction},
        "evidence": [
            {
                "number": number,
                "published": citation.source.published_on.isoformat(),
                "supports_call": citation.id in call.supporting,
                "quote": citation.signal.quote,
            }
            for number, citation in evidence.items()
        ],
    }
