"""Which classes of a result a request is about, and what to call them."""

from fieldnote.common.contracts.comparisons import OVERLAP, Counted
from fieldnote.common.contracts.evidence import Direction, Evidence
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.covers import EVERY_COVER, name_of, subject_of

_USUAL: dict[str, Direction] = {"burn": "decrease", "forest": "decrease"}
"""Whoever asks what burned does not mean what grew back as well."""
_WAYS = {"decrease": "loss", "increase": "gain", None: "change"}
_NAMES = {
    ("buildings", "increase"): "new buildings",
    ("buildings", "decrease"): "removed buildings",
    ("buildings", None): "new or removed buildings",
    ("burn", "decrease"): "burnt ground",
    ("burn", "increase"): "regrowth",
    ("moisture", "decrease"): "drier ground",
    ("moisture", "increase"): "wetter ground",
    ("any", None): "visible change",
}
_STATES = {"burn": "burnt ground", "built_up": "built-up ground", "moisture": "moist ground"}


def counted(request: ImageryRequest, evidence: Evidence) -> Counted:
    measured = evidence.inputs.measurement
    if measured.analysis == "compare":
        return Counted(name="overlap", classes=(OVERLAP,))
    if measured.analysis == "landcover":
        return _cover(request, evidence)
    if measured.target == "landcover":
        return _cover_change(request, evidence)
    target, legend = measured.target, evidence.legend
    if measured.analysis in ("state", "detect"):
        return Counted(name=_STATES.get(target, target), classes=tuple(k.name for k in legend))
    # Beside classes with a direction, those with none are in doubt.
    moves = [kind for kind in legend if kind.direction]
    way = (request.direction or _USUAL.get(target)) if moves else None
    return Counted(
        name=_NAMES.get((target, way), f"{target.replace('_', '-')} {_WAYS[way]}"),
        classes=tuple(kind.name for kind in moves or legend if way in (None, kind.direction)),
    )


def _cover(request: ImageryRequest, evidence: Evidence) -> Counted:
    classes = tuple(kind.name for kind in evidence.legend)
    if subject := subject_of(request.cover, classes):
        return Counted(name=name_of(subject.name), classes=tuple(subject.parts))
    return Counted(name=EVERY_COVER, classes=classes)


def _cover_change(request: ImageryRequest, evidence: Evidence) -> Counted:
    flows = {kind.name: kind.name.split("_to_") for kind in evidence.legend}
    covers = {source for source, _ in flows.values()}
    subject, into = subject_of(request.cover, covers), subject_of(request.into, covers)
    if subject is None:
        return Counted(name="land cover change", classes=tuple(flows))
    if into:
        name = f"{name_of(subject.name)} turned to {name_of(into.name)}"
        kept = (n for n, (old, new) in flows.items() if old in subject.parts and new in into.parts)
    else:
        name = f"{_WAYS[request.direction]} of {name_of(subject.name)}"
        ways = [request.direction] if request.direction else ["decrease", "increase"]
        kept = (n for n, flow in flows.items() if subject.direction(*flow) in ways)
    return Counted(name=name, classes=tuple(kept))
