"""The maps and charts of a report, as data URLs."""

import asyncio
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from uuid import UUID

from PIL import Image

from fieldnote.common.contracts.evidence import Product, RenderEvidence
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.gateway.http.cited import ImageryEvidence, PublicEvidence

MOST_MAPS = 60
_AT_ONCE = 2


@dataclass(frozen=True)
class Images:
    map: str = ""
    chart: str = ""
    missing: str = ""
    """Why there is no map."""


async def images_of(cited: Sequence[PublicEvidence], platform: Platform) -> dict[UUID, Images]:
    """The latest results get theirs. One that cannot be drawn costs the report only its map."""
    mapped = {each.id: each for each in reversed(cited) if isinstance(each, ImageryEvidence)}
    turns = asyncio.Semaphore(_AT_ONCE)

    async def draw(place: int, evidence: ImageryEvidence) -> Images:
        if place >= MOST_MAPS:
            return Images(missing=f"A report draws only the latest {MOST_MAPS} maps.")
        try:
            async with turns:
                picture = await _embedded(evidence, "picture.png", platform)
                return Images(picture, await _embedded(evidence, "chart.svg", platform))
        except Refusal as refusal:
            return Images(missing=f"The map could not be drawn. {refusal}")

    drawn = await asyncio.gather(*(draw(*each) for each in enumerate(mapped.values())))
    return dict(zip(mapped, drawn, strict=True))


async def _embedded(evidence: ImageryEvidence, product: Product, platform: Platform) -> str:
    """Empty unless the evidence offers it to this reader."""
    if not any(link.endswith(product) for link in evidence.links.values()):
        return ""
    rendering = await platform.bus.ask(RenderEvidence(evidence_id=evidence.id, product=product))
    path = await asyncio.to_thread(platform.store.path, rendering.key)
    return await asyncio.to_thread(data_url, path, product)


def data_url(path: Path, product: Product) -> str:
    """Photographs are several times smaller as JPEG, so that a report can go by mail."""
    if product == "chart.svg":
        return f"data:image/svg+xml;base64,{b64encode(path.read_bytes()).decode()}"
    with Image.open(path) as picture:
        picture.save(jpeg := BytesIO(), "JPEG", quality=88, subsampling=0)
    return f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
