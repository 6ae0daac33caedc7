"""Reads the settings, and names the variable that is wrong."""

from typing import Any

from pydantic import ValidationError

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings


def read_settings(**known: Any) -> Settings:
    try:
        return Settings(**known)
    except ValidationError as error:
        # Pydantic's own message would quote the values, passwords among them.
        faults = (
            f"FIELDNOTE_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()
        )
        raise Refusal(" ".join(faults)) from None
