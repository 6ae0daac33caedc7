"""What is particular to a bucket: its local copies, its size of files, and its failures."""

import logging
import random
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from uuid import uuid4

import pytest
from obstore.store import S3Store

from fieldnote.cli.settings import read_settings
from fieldnote.common.runtime import room
from fieldnote.common.runtime.objects.bucket import Bucket
from tests.integration.objects.stores import (
    contents_under,
    file_of,
    in_a_process,
    kept,
    opened,
    refused,
)

MIB = 2**20
MOVES_A_LARGE_FILE = """
from resource import RUSAGE_SELF, getrusage
store.check()
before = getrusage(RUSAGE_SELF).ru_maxrss
with store.scratch() as scratch:
    with (path := scratch / "large").open("wb") as file:
        file.truncate(400 * 2**20)
    key = store.keep(path)
other = open_store(Settings(database_url="", nats_url=""))
print(other.path(key).stat().st_size, (getrusage(RUSAGE_SELF).ru_maxrss - before) * 1024)
"""


@pytest.fixture
def variables(s3):
    return s3.new_prefix()


@pytest.fixture
def writer(tmp_path, variables):
    return opened(tmp_path / "writer", variables)


@pytest.fixture
def closed_port():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


def test_copies_keep_to_their_limit_but_for_those_in_use(writer, variables, tmp_path):
    reader = opened(folder := tmp_path / "reader", variables, s3_cache_bytes=25_000)
    contents = [bytes([number]) * 10_000 for number in range(5)]
    keys = [kept(writer, content) for content in contents]
    for number in (0, 1, 0, 2):
        reader.read(keys[number])
    assert contents_under(folder) == [contents[0], contents[2]]

    in_use = [reader.path(key) for key in keys]
    reader.tidy()
    assert [path.read_bytes() for path in in_use] == contents
    del in_use[1:]
    reader.tidy()
    assert contents_under(folder) == [contents[0], contents[4]]


def test_copies_make_way_on_a_full_disk(writer, tmp_path, monkeypatch):
    in_use = writer.path(kept(writer, b"in use"))
    spare = kept(writer, b"spare")
    with monkeypatch.context() as full:
        full.setattr(room, "RESERVE_BYTES", 2**80)
        with refused("unavailable", "disk is full"):
            kept(writer, b"more")
        assert contents_under(tmp_path) == [in_use.read_bytes()]
        with refused("unavailable", "disk is full"):
            writer.path(spare)
    assert writer.read(spare) == b"spare"


def test_a_folders_own_objects_are_never_taken_for_copies(variables, tmp_path):
    key = kept(folder_store := opened(tmp_path, {}), b"a scene")
    bucket_store = opened(tmp_path, variables, s3_cache_bytes=0)
    assert not bucket_store.has(key)
    bucket_store.remove(kept(bucket_store, b"a scene"))
    bucket_store.tidy()
    assert folder_store.read(key) == b"a scene"


def test_many_readers_share_one_download(writer, variables, tmp_path, monkeypatch):
    key = kept(writer, content := random.Random(1).randbytes(20 * MIB))
    reader, download, downloads = opened(tmp_path / "reader", variables), Bucket._download, []
    monkeypatch.setattr(
        Bucket, "_download", lambda bucket, key: downloads.append(key) or download(bucket, key)
    )
    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(lambda _: reader.read(key) == content, range(8)))
    assert downloads == [key]


def test_a_large_file_goes_up_and_down_in_little_memory(variables, tmp_path):
    size, growth = map(int, in_a_process(tmp_path, variables, MOVES_A_LARGE_FILE).split())
    assert size == 400 * MIB
    assert growth < 250 * MIB
    assert contents_under(tmp_path) == []


def test_a_damaged_object_is_never_lent(writer, s3, variables, tmp_path):
    bucket, prefix = variables["FIELDNOTE_S3_URL"].split("/")[-2:]
    key = {"access_key_id": s3.key_id, "secret_access_key": s3.secret}
    options = {"prefix": prefix, "endpoint": s3.endpoint, "client_options": {"allow_http": True}}
    reader = opened(tmp_path / "reader", variables)
    with writer.shared([("scene", BytesIO(b"pixels"))]) as (upload,):
        for damaged in (kept(writer, b"pixels"), upload.key):
            S3Store(bucket, **options, **key).put(damaged, b"pixelz")
            with refused("failed", "is damaged"):
                reader.path(damaged)
    assert contents_under(tmp_path / "reader") == []


def test_an_outage_is_never_taken_for_a_missing_file(variables, closed_port, tmp_path):
    store, key = opened(tmp_path, variables, s3_url=f"{closed_port}/bucket"), "sha256/ab/abc"
    with file_of(store, b"pixels") as path:
        attempts = [
            store.check,
            lambda: store.has(key),
            lambda: store.read(key),
            lambda: store.remove(key),
            lambda: store.keep(path),
            lambda: store.hand_over(path, uuid4(), "part"),
            lambda: store.borrow("record", uuid4()),
            lambda: list(store.permanent_keys()),
            store.shared([("scene", BytesIO(b"pixels"))]).__enter__,
        ]

        def fails(attempt):
            with refused("unavailable", "does not answer"):
                attempt()

        with ThreadPoolExecutor(len(attempts)) as threads:
            list(threads.map(fails, attempts))
    assert contents_under(tmp_path) == []


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("s3_key_id", "unknown-key-id", "InvalidAccessKeyId. Check FIELDNOTE_S3_KEY_ID"),
        ("s3_secret", "mistyped-secret", "SignatureDoesNotMatch. Check .* FIELDNOTE_S3_SECRET"),
        ("s3_url", "{}/missing", "NoSuchBucket. Create the bucket"),
    ],
)
def test_a_wrong_setting_is_named_and_no_key_is(
    s3, variables, tmp_path, caplog, setting, value, advice
):
    caplog.set_level(logging.DEBUG)
    store = opened(tmp_path, variables, **{setting: value.format(s3.endpoint)})
    with refused("invalid", advice) as at_start:
        store.check()
    with refused("unavailable", "it answered 40") as later:
        kept(store, b"pixels")
    errors = (traceback.format_exception(raised.value) for raised in (at_start, later))
    told = caplog.text + "".join(line for error in errors for line in error)
    assert "the object store failed" in told
    assert not any(secret in told for secret in (s3.key_id, s3.secret, value))


def test_the_variables_of_another_aws_account_do_not_interfere(variables, closed_port, tmp_path):
    others = {
        "AWS_ACCESS_KEY_ID": "another",
        "AWS_SECRET_ACCESS_KEY": "another",
        "AWS_SESSION_TOKEN": "another",
        "AWS_ENDPOINT_URL": closed_port,
        "AWS_ENDPOINT_URL_S3": closed_port,
    }
    code = "store.check(); print(list(store.keys('scratch')))"
    assert in_a_process(tmp_path, variables | others, code) == "[]"


@pytest.mark.parametrize(
    ("given", "variable"),
    [
        ({"s3_url": "s3://bucket"}, "URL"),
        ({"s3_url": "https://s3.example.org"}, "URL"),
        ({"s3_url": "https://id:hidden@s3.example.org/bucket"}, "URL"),
        ({"s3_url": "https://s3.example.org/bucket/../other"}, "URL"),
        ({"s3_url": "https://s3.example.org:99999/bucket"}, "URL"),
        ({"s3_key_id": "hidden"}, "SECRET"),
        ({"s3_secret": "hidden"}, "SECRET"),
        ({"s3_key_id": "hidden\n", "s3_secret": "hidden"}, "KEY_ID"),
        ({"s3_region": "eu west"}, "REGION"),
    ],
)
def test_a_malformed_setting_is_named_and_not_quoted(tmp_path, given, variable):
    with refused("invalid", f"^FIELDNOTE_S3_{variable}: ") as raised:
        read_settings(database_url="", nats_url="", objects=tmp_path, **given)
    assert "hidden" not in raised.value.detail
