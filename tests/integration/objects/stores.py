"""Stores as separate processes would open them."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import open_store
from fieldnote.common.runtime.settings import Settings
from tests.integration.stack import isolated_environment


def settings_of(folder, variables, **chosen):
    named = {name.removeprefix("FIELDNOTE_").lower(): value for name, value in variables.items()}
    return Settings(database_url="", nats_url="", objects=folder, **named | chosen)


def opened(folder, variables, **chosen):
    return open_store(settings_of(folder, variables, **chosen))


@contextmanager
def file_of(store, content, name="file"):
    with store.scratch() as scratch:
        (path := scratch / name).write_bytes(content)
        yield path


def kept(store, content):
    with file_of(store, content) as path:
        return store.keep(path)


def cached(store, name, content):
    with file_of(store, content, name) as path:
        return f"cache/{store.cache(path)}"


def contents_under(folder):
    return sorted(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@contextmanager
def refused(kind, match):
    with pytest.raises(Refusal, match=match) as raised:
        yield raised
    assert raised.value.kind == kind


def in_a_process(folder, variables, code):
    """Runs `code`, which is given `store`, and returns what it printed."""
    prelude = """
import io, os, signal
from fieldnote.common.runtime.objects import open_store
from fieldnote.common.runtime.settings import Settings
store = open_store(Settings(database_url="", nats_url=""))
"""
    environment = isolated_environment(FIELDNOTE_OBJECTS=str(folder), **variables)
    command = [sys.executable, "-u", "-c", prelude + code]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ended.stdout, ended.stderr
    return ended.stdout.strip()
