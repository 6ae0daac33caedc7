"""A whole Fieldnote to measure, on a temporary home."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.integration.stack import Stack


@contextmanager
def running_stack() -> Iterator[httpx.Client]:
    """An admin's client, once Hindsight too is up."""
    with (
        TemporaryDirectory() as folder,
        Stack(Path(folder, "home")) as stack,
        stack.wait_for_hindsight().client() as client,
    ):
        yield client
