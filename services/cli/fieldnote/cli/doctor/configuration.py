"""The settings, and the files that they name."""

import os
from collections.abc import Generator, Iterator
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from typing import Any

from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.cli.settings import read_settings
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.status import Certificate
from fieldnote.common.vocabulary.agronomy import load_catalogue

_PREFIX = "FIELDNOTE_"
_OF_THE_COMMAND_LINE = ("HOME", "URL", "KEY", "CACHE", "CONDA_CHANNEL")
_RENEW_WITHIN = timedelta(days=14)
_SETTINGS, _CERTIFICATE = Check("settings"), Check("certificate")
_RENEW = "Renew it. The gateway takes up a new file within a minute."


def settings(**known: Any) -> Generator[Finding, None, Settings | None]:
    """Returns them, if they can be read."""
    yield from _misspelt()
    try:
        chosen = read_settings(**known)
        if chosen.catalogue:
            load_catalogue(chosen.catalogue)
    except (Refusal, OSError) as error:
        yield _SETTINGS.problem(str(error), "Correct or unset it. docs/running.md lists them all.")
        return None
    yield _SETTINGS.ok("They are valid.")
    return chosen


def certificate(found: Certificate) -> Finding:
    if not (expires := found.expires):
        return _CERTIFICATE.problem(str(found.fault), "Mend its files, or name the right ones.")
    left, day = expires - datetime.now(UTC), f"{expires:%Y-%m-%d %H:%M} UTC"
    if left < timedelta(0):
        return _CERTIFICATE.problem(f"It expired at {day}, so browsers refuse it.", _RENEW)
    if left < _RENEW_WITHIN:
        return _CERTIFICATE.warning(f"It expires at {day}.", _RENEW)
    return _CERTIFICATE.ok(f"It is valid until {day}.")


def _misspelt() -> Iterator[Finding]:
    known = [*map(str.upper, Settings.model_fields), *_OF_THE_COMMAND_LINE]
    for variable in sorted(os.environ):
        name = variable.removeprefix(_PREFIX)
        if name != variable and name not in known:
            for meant in get_close_matches(name, known, n=1, cutoff=0.8):
                detail = f"{variable} is no setting, and is ignored."
                yield _SETTINGS.warning(detail, f"You may mean {_PREFIX}{meant}.")
