"""The object store: files by content hash, so that messages carry only keys."""

from fieldnote.common.runtime.objects.records import BucketUnavailable
from fieldnote.common.runtime.objects.store import ObjectStore, permanent_key
from fieldnote.common.runtime.settings import Settings

__all__ = ["BucketUnavailable", "ObjectStore", "open_store", "permanent_key"]


def open_store(settings: Settings) -> ObjectStore:
    """In a bucket if the settings name one, or else in a folder. Nothing is asked of either yet."""
    if not settings.s3_url:
        return ObjectStore(settings.objects)
    from fieldnote.common.runtime.objects.bucket import Bucket

    return ObjectStore(settings.objects, Bucket(settings))
