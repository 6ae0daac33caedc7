"""The text of PDF and Word files. Their libraries load slowly, so import this where it is used."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document

_MAX_PAGES = 300
_MAX_PAGE_BYTES = 4 * 2**20
_MAX_PDF_S = 15
_MAX_UNPACKED_BYTES = 20 * 2**20
_MAIN_PART = re.compile(r"word/document\d*\.xml")


def read_pdf(content: bytes) -> Document:
    deadline = time.monotonic() + _MAX_PDF_S
    pages: list[str] = []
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
    """Only its main part is unpacked. Tracked changes are read as accepted."""
    with _parsing("Word (.docx)"), ZipFile(BytesIO(content)) as archive:
        # zipfile inflates its other methods without bound.
        parts = (each for each in archive.filelist if each.compress_type <= ZIP_DEFLATED)
        main = next(each for each in parts if _MAIN_PART.fullmatch(each.filename))
        xml = archive.open(main).read(_MAX_UNPACKED_BYTES + 1)
        if len(xml) > _MAX_UNPACKED_BYTES:
            most = _MAX_UNPACKED_BYTES // 2**20
            raise Refusal(f"The file's text unpacks to more than {most} MiB.", "too_large")
        lines = (
            "".join(run.text for run in paragraph.iter(qn("w:r")))
            for paragraph in parse_xml(xml).xpath("//w:p[not(ancestor::w:p)]")
        )
        return Document(title="", text="\n".join(filter(None, lines)))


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
