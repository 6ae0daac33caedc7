"""How many sprays the guard stops."""

from typing import get_args

from prometheus_client import Counter

from fieldnote.common.contracts.guard import SprayJudged, Verdict
from fieldnote.common.runtime.service import Service

_ADVICE = "advice"
_VERDICTS = Counter("fieldnote_verdicts", "Checks of sprays, and advice on pests", ["verdict"])

part: Service[None] = Service("guard")
part.starts_at_zero(_VERDICTS, [*get_args(Verdict), _ADVICE])


@part.counts(SprayJudged)
def _(event: SprayJudged) -> None:
    _VERDICTS.labels(event.judgement.verdict or _ADVICE).inc()
