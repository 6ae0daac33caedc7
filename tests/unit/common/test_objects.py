import hashlib
from io import BytesIO

import pytest

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore


def test_a_kept_upload_outlives_its_scratch_folder_and_is_stored_once(tmp_path):
    store = ObjectStore(tmp_path)
    with store.scratch() as scratch:
        uploads = [store.stage(name, BytesIO(b"pixels"), scratch) for name in ("a", "../../b")]
        (key,) = {store.keep(store.path(upload.key)) for upload in uploads}
    assert key.endswith(hashlib.sha256(b"pixels").hexdigest())
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [store.path(key)]
    with pytest.raises(Refusal, match="missing from the object store"):
        store.path(uploads[0].key)


@pytest.mark.parametrize("key", ["/etc/hosts", "scratch/../../x", "sha256/..", "other/x", ""])
def test_a_key_cannot_leave_the_store(tmp_path, key):
    with pytest.raises(ValueError, match="not an object key"):
        ObjectStore(tmp_path).path(key)


def test_objects_that_share_a_file_are_each_read_back_whole(tmp_path):
    store, contents = ObjectStore(tmp_path), [b"one", b"", "రెండు".encode(), b"one"]
    keys = store.keep_all(contents)
    assert [store.read(key) for key in keys] == contents
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 1
