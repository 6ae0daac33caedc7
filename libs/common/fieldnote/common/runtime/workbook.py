"""A program that prints a workbook's visible sheets as JSON: `{name: rows of text}`.

The reader gives memory to every cell up to the farthest one, so a stray mark in a tiny file can
cost gigabytes. In a process of its own, that ends in a refusal and harms no service.
"""

import json
import resource
import sys
from contextlib import suppress
from datetime import date

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MERGED = "\ufffc"
"""Stands in a cell that is merged with the one above."""
LOCKED, DAMAGED, TOO_LARGE = 10, 11, 12
"""Exit statuses."""

_MAX_MEMORY_BYTES = 2**29
_MAX_OUTPUT_BYTES = 2**26


def _text(cell: object) -> str:
    match cell:
        case bool():
            return "yes" if cell else "no"
        case float():
            return f"{cell:.15g}"
        case date():
            return cell.isoformat()[:10]
        case CellError():
            return cell.value
    return str(cell)


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_text(cell) for cell in row] for row in cells]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = MERGED if rows[top][left] else ""
    return rows


def main() -> int:
    with suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    try:
        book = CalamineWorkbook.from_filelike(sys.stdin.buffer)
        sheets = {
            about.name: _rows(book.get_sheet_by_name(about.name, load_merged_cells=True))
            for about in book.sheets_metadata
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        }
        output = json.dumps(sheets, ensure_ascii=False).encode()
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else DAMAGED
    if len(output) > _MAX_OUTPUT_BYTES:
        return TOO_LARGE
    sys.stdout.buffer.write(output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
