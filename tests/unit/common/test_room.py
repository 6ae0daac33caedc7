"""The reserve is raised above any disk's size. The fault test fills a real one."""

import pytest

from fieldnote.common.runtime import room
from fieldnote.common.runtime.objects import ObjectStore
from tests.integration.stack import wait_for


@pytest.fixture
def store(tmp_path):
    return ObjectStore(tmp_path)


def fill(patch):
    patch.setattr(room, "RESERVE_BYTES", 2**70)


def test_no_work_begins_on_a_full_disk(store, monkeypatch):
    fill(monkeypatch)
    with pytest.raises(room.DiskFull), store.scratch():
        pytest.fail("it began")


def test_what_was_written_while_the_disk_was_full_is_not_kept_once_there_is_room(store):
    def work():
        with store.scratch() as scratch:
            (cut := scratch / "cut.tif").write_bytes(b"II*")
            with pytest.MonkeyPatch.context() as patch:
                fill(patch)
                wait_for(lambda: not cut.exists())
            store.keep_derived(cut, "cut.tif")

    with pytest.raises(room.DiskFull):
        work()
    assert not store.has("derived/cut.tif")


def test_a_file_is_not_kept_on_a_disk_that_has_just_filled(store, monkeypatch):
    def work():
        with store.scratch() as scratch:
            (cut := scratch / "cut.tif").write_bytes(b"II*")
            fill(monkeypatch)
            store.keep_derived(cut, "cut.tif")

    with pytest.raises(room.DiskFull):
        work()
    assert not store.has("derived/cut.tif")
