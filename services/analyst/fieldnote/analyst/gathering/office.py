"""The text of PDF and Word files. Their libraries load slowly, so import this where it is used."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

import docx
from docx.table import Table
from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document

_MAX_PAGES = 300
_MAX_PAGE_BYTES = 4 * 2**20
_MAX_PDF_S = 15
_MAX_UNPACKED_BYTES = 50 * 2**20


def read_pdf(content: bytes) -> Document:
    deadline = time.monotonic() + _MAX_PDF_S
    pages = []
    with _parsing("PDF"):
        pdf = PdfReader(BytesIO(content))
        if len(pdf.pages) > _MAX_PAGES:
            raise Refusal(f"The PDF has more than {_MAX_PAGES} pages.", "too_large")
        for page in pdf.pages:
            if time.monotonic() > deadline:
                raise Refusal(f"The PDF takes more than {_MAX_PDF_S} s to read.", "too_large")
            drawing = page.get_contents()
            if drawing is not None and len(drawing.get_data()) > _MAX_PAGE_BYTES:
                raise Refusal(f"Page {len(pages) + 1} of the PDF is too intricate.", "too_large")
            pages.append(page.extract_text())
        title = str(pdf.metadata.title or "") if pdf.metadata else ""
    if not (text := unwrapped("\n".join(pages))):
        raise Refusal("The PDF holds no text. A scan must go through text recognition first.")
    return Document(title=title, text=text)


def read_docx(content: bytes) -> Document:
    with _parsing("Word (.docx)"):
        if sum(part.file_size for part in ZipFile(BytesIO(content)).filelist) > _MAX_UNPACKED_BYTES:
            most = _MAX_UNPACKED_BYTES // 2**20
            raise Refusal(f"The file unpacks to more than {most} MiB.", "too_large")
        file = docx.Document(BytesIO(content))
        lines: list[str] = []
        for block in file.iter_inner_content():
            if isinstance(block, Table):
                lines += (" | ".join(cell.text for cell in row.cells) for row in block.rows)
            else:
                lines.append(block.text)
        return Document(title=file.core_properties.title, text="\n".join(filter(None, lines)))


def unwrapped(text: str) -> str:
    """Joins the lines that a page's edge broke, so that a sentence can be quoted whole."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if not lines:
        return ""
    full_width = sorted(map(len, lines))[len(lines) * 9 // 10]
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        runs_on = following[:1].islower() or len(line) > max(0.8 * full_width, 50)
        pieces.append(line + (" " if runs_on else "\n"))
    return "".join(pieces).strip()


@contextmanager
def _parsing(kind: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (FileNotDecryptedError, DependencyError) as error:
        raise Refusal("The PDF is encrypted. Save a copy without protection.") from error
    except Exception as error:  # A damaged file can raise nearly anything in these parsers.
        raise Refusal(f"The file is damaged, or is no {kind} file.") from error
