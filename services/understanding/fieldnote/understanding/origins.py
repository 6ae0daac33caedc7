"""Where each part of a request came from, so that a user can see what to correct."""

from collections.abc import Sequence

from fieldnote.common.contracts.focus import Visit, Wish
from fieldnote.common.contracts.inquiries import InquiryEvent, TurnUnderstood
from fieldnote.common.contracts.requests import ImageryRequest, Origin, Origins
from fieldnote.understanding.covers import LANDCOVER


def with_origins(
    request: ImageryRequest, said: Wish, placed: Wish, visits: Sequence[Visit]
) -> ImageryRequest:
    """`placed` is what was `said`, with its place and any work that was taken up there.

    Each side of a comparison has origins of its own, so none are claimed for the whole.
    """
    if request.sides:
        return request
    carried = request.scene_ids or request.start or request.end or request.oldest
    otherwise: Origin = "conversation" if carried else "default"
    origins = Origins(
        place=request.region_source or "default",
        dates="text" if said.timings else "memory" if placed.timings else otherwise,
        target=_of_target(request, said, placed, visits),
    )
    return request.model_copy(update={"origins": origins})


def marked(request: ImageryRequest, **origins: Origin) -> ImageryRequest:
    """With these origins in place of those that its words suggest."""
    if request.sides:
        return request
    return request.model_copy(update={"origins": request.origins.model_copy(update=origins)})


def placed_by(origin: Origin | None, outcome: InquiryEvent) -> InquiryEvent:
    """For a turn whose place was settled before it was read."""
    if origin and isinstance(outcome, TurnUnderstood):
        return outcome.model_copy(update={"request": marked(outcome.request, place=origin)})
    return outcome


def _of_target(
    request: ImageryRequest, said: Wish, placed: Wish, visits: Sequence[Visit]
) -> Origin:
    if said.target or said.analysis == LANDCOVER:
        return "text"
    if placed.target:
        source = placed.region_source
        return source if source in ("memory", "conversation") else "text"
    # Trees become forest or vegetation in a change, and the other way round in a count.
    inherits = any(visit.request.target != "any" for visit in visits[-1:])
    repeats = any(visit.request.target == request.target for visit in visits[-1:])
    return "conversation" if inherits or repeats else "default"
