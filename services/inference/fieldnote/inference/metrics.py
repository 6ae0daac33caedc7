"""How much the imagery models get through. No label names a model, since users name their own."""

from prometheus_client import Counter

from fieldnote.common.runtime.service import Service

_TILES = Counter("fieldnote_inference_tiles", "Tiles that a network has run on", ["device"])
_PIXELS = Counter("fieldnote_inference_pixels", "Pixels of those tiles", ["device"])
_SECONDS = Counter("fieldnote_inference_seconds", "Time that the networks took", ["device"])

part: Service[None] = Service("inference")
for _counter in (_TILES, _PIXELS, _SECONDS):
    part.starts_at_zero(_counter, ["cpu", "gpu"])


def count_run(tiles: int, pixels: int, seconds: float, *, on_gpu: bool) -> None:
    for counter, amount in ((_TILES, tiles), (_PIXELS, pixels), (_SECONDS, seconds)):
        counter.labels("gpu" if on_gpu else "cpu").inc(amount)
