"""Users' text in a CSV file."""

import re

_FORMULA = re.compile(r"'*[-=+@]")


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a user's text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
