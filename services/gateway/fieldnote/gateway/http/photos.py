"""A photo is drawn afresh before it is stored, so nothing of it survives but its pixels."""

import hashlib
from io import BytesIO
from typing import IO
from uuid import UUID

from PIL import Image, ImageOps, UnidentifiedImageError

from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime.objects import ObjectStore

_FORMATS = ("JPEG", "PNG", "WEBP")
_MOST_PIXELS = 52_000_000
"""Room for a 50 megapixel camera."""
_KEPT_SIDE_PX = 2400


def cleaned(file: IO[bytes]) -> bytes:
    """An upright JPEG without location, camera, time, comment or thumbnail."""
    too_large = Refusal(f"The photo is over the limit of {_MOST_PIXELS:,} pixels.", "too_large")
    try:
        with Image.open(file, formats=_FORMATS) as photo:
            if photo.width * photo.height > _MOST_PIXELS:
                raise too_large
            photo.draft("RGB", (_KEPT_SIDE_PX, _KEPT_SIDE_PX))
            seen = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("file: send a photo in JPEG, PNG or WebP.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("file: the photo is damaged or incomplete.") from error
    seen.thumbnail((_KEPT_SIDE_PX, _KEPT_SIDE_PX))
    fresh = Image.new("RGB", seen.size, "white")
    fresh.paste(seen, mask=seen)
    fresh.save(jpeg := BytesIO(), "JPEG", quality=90)
    return jpeg.getvalue()


def hold(store: ObjectStore, plot_id: UUID, file: IO[bytes]) -> str:
    """Caches a photo until its purchase is confirmed, and gives its hash."""
    jpeg = cleaned(file)
    digest = hashlib.sha256(jpeg).hexdigest()
    with store.scratch() as scratch:
        path = scratch / held_key(plot_id, digest).removeprefix("cache/")
        path.write_bytes(jpeg)
        store.cache(path)
    return digest


def held_key(plot_id: UUID, digest: str) -> str:
    """It names the plot, so a hash gives access to no other file."""
    return f"cache/bill-{plot_id}-{digest}.jpg"


def keep(store: ObjectStore, plot_id: UUID, digest: str) -> str:
    """A held photo's permanent key. One that has left the cache has none."""
    with unless("not_found"):
        return store.keep(store.path(held_key(plot_id, digest)), digest)
    return ""
