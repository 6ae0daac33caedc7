"""What holds alike for a shared folder and for a bucket, as two replicas see it."""

import hashlib
import time
from io import BytesIO
from uuid import uuid4

import pytest

from fieldnote.common.runtime import room
from tests.integration.objects.stores import (
    cached,
    contents_under,
    file_of,
    in_a_process,
    kept,
    opened,
    refused,
)

DAY_S = 24 * 3600
DIES_DURING_AN_UPLOAD = """
with store.shared([("note", io.BytesIO(b"a voice"))]) as (upload,):
    print(upload.key)
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(params=["folder", "bucket"])
def variables(request):
    return request.getfixturevalue("s3").new_prefix() if request.param == "bucket" else {}


@pytest.fixture
def here(tmp_path, variables):
    return opened(tmp_path / "here", variables)


@pytest.fixture
def there(tmp_path, variables):
    return opened(tmp_path / ("there" if variables else "here"), variables)


@pytest.fixture
def later(monkeypatch):
    now = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now + seconds)


def test_an_upload_that_another_replica_keeps_outlives_its_request(here, there):
    files = [(name, BytesIO(b"pixels")) for name in ("a", "../../b")]
    with here.shared(files) as uploads:
        (key,) = {there.keep(there.path(each.key), each.sha256) for each in uploads}
    assert key.endswith(hashlib.sha256(b"pixels").hexdigest())
    assert (list(here.permanent_keys()), here.read(key)) == ([key], b"pixels")
    assert list(here.keys("scratch")) == []
    with refused("not_found", "missing from the object store"):
        there.path(uploads[0].key)


@pytest.mark.parametrize("key", ["/etc/hosts", "scratch/../../x", "sha256/..", "other/x", ""])
def test_a_key_cannot_leave_the_store(here, key):
    for method in (here.path, here.read, here.has, here.remove):
        with pytest.raises(ValueError, match="not an object key"):
            method(key)


def test_objects_that_share_a_file_are_each_read_back_whole(here, there):
    contents = [b"one", b"", "రెండు".encode(), b"one"]
    keys = [*here.keep_all(contents), kept(here, b"")]
    assert [there.read(key) for key in keys] == list(there.read_each(keys)) == [*contents, b""]
    assert len(list(there.permanent_keys())) == 2


def test_what_is_removed_is_gone_for_all_at_once_and_from_every_disk(here, there, tmp_path):
    key = kept(here, b"a photo")
    held = there.path(key)
    here.remove(key)
    here.remove(key)
    assert not there.has(key)
    with refused("not_found", "missing"):
        there.path(key)
    assert (held.exists(), contents_under(tmp_path)) == (False, [])


def test_a_replica_that_is_never_asked_again_drops_its_copy_too(here, there, tmp_path):
    gone, stays = kept(here, b"a photo"), kept(here, b"a scene")
    assert list(there.read_each([gone, stays])) == [b"a photo", b"a scene"]
    here.remove(gone)
    there.tidy()
    assert set(contents_under(tmp_path)) == {b"a scene"}


def test_a_cached_file_is_replaced_for_all_and_a_derived_one_never(here, there):
    for content in (b"first", b"other"):
        assert there.read(cached(here, "record", content)) == content
        with file_of(here, content) as path:
            assert there.read(here.keep_derived(path, "result/map.png")) == b"first"


def test_work_is_handed_over_until_its_inquiry_is_discarded(here, there):
    ended, running = uuid4(), uuid4()
    for inquiry_id in (ended, running, ended):
        with file_of(here, content := uuid4().bytes) as path:
            assert there.read(here.hand_over(path, inquiry_id, "part")) == content
    assert sorted(there.inquiries_at_work()) == sorted([ended, running])
    there.discard_work(ended)
    assert here.inquiries_at_work() == [running]
    assert not here.has(here.work_key(ended, "part"))


def test_what_was_borrowed_outlasts_the_cache(here, there, later):
    cached(here, "small", b"maps")
    cached(here, "large", bytes(100))
    borrowed = there.borrow("small", uuid4())
    here.trim_cache(most_bytes=50, most_idle_s=DAY_S)
    assert list(there.keys("cache")) == ["cache/small"]
    later(2 * DAY_S)
    here.trim_cache(most_bytes=50, most_idle_s=DAY_S)
    assert (there.borrow("small", uuid4()), here.read(borrowed)) == (None, b"maps")


def test_what_a_crash_left_is_removed_and_work_in_hand_is_not(here, tmp_path, variables, later):
    key = in_a_process(tmp_path / "here", variables, DIES_DURING_AN_UPLOAD)
    assert here.has(key)
    with file_of(here, b"a picture") as path:
        work = here.hand_over(path, uuid4(), "picture")
    permanent = kept(here, b"a scene")

    with file_of(here, b"in hand") as in_hand:
        here.tidy()
        assert b"a voice" not in contents_under(tmp_path)
        later(2 * DAY_S)
        here.tidy()
        assert (here.has(key), here.has(work)) == (False, True)
        later(8 * DAY_S)
        here.tidy()
        assert (here.has(work), here.has(permanent), in_hand.exists()) == (False, True, True)


def test_tidying_spares_an_upload_that_another_replica_is_receiving(here, there):
    with here.shared([("scene", BytesIO(b"pixels"))]) as (upload,):
        there.tidy()
        assert there.read(upload.key) == b"pixels"


def test_a_full_disk_is_an_outage_and_keeps_nothing(here, monkeypatch):
    with refused("unavailable", "disk is full"), file_of(here, b"cut short") as path:
        monkeypatch.setattr(room, "RESERVE_BYTES", 2**80)
        here.keep(path)
    assert list(here.permanent_keys()) == []
