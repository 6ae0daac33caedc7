import zipfile
from datetime import date
from io import BytesIO

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from fieldnote.analyst.gathering.documents import clean_pasted, read_document, read_upload
from fieldnote.analyst.gathering.office import unwrapped
from fieldnote.common.contracts.refusals import Refusal

STORY = (
    "Okra prices rose by a fifth at the river market this week, after rain kept pickers out of "
    "the fields. Traders expect fresh loads within ten days."
)


def page(head="", body=STORY):
    return (
        f"<!doctype html><html><head><title>Okra dearer</title>{head}</head><body>"
        f"<nav><a href='/a'>Leek prices fall</a></nav><article><p>{body}</p></article>"
        "<footer>© 2024 The Valley Post</footer></body></html>"
    )


def pdf(*lines, password=None, pages=1):
    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    font = names(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for _ in range(pages):
        sheet = writer.add_blank_page(600, 800)
        sheet[NameObject("/Resources")] = names(Font=names(F=font))
        drawing = StreamObject()
        shown = " ".join(f"({line}) Tj T*" for line in lines)
        drawing.set_data(f"BT /F 10 Tf 12 TL 50 750 Td {shown} ET".encode())
        sheet.replace_contents(drawing)
    if password:
        writer.encrypt(password)
    writer.write(content := BytesIO())
    return content.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_a_page_gives_its_article_without_the_menus():
    document = read_document(page().encode(), "")
    assert (document.title, document.text) == ("Okra dearer", STORY)


def test_a_copyright_line_is_no_date():
    assert read_document(page().encode(), "").published_on is None


def test_a_page_is_dated_by_its_publication_and_not_its_last_edit():
    head = (
        '<meta property="article:modified_time" content="2024-09-30T08:00:00Z">'
        '<meta property="article:published_time" content="2024-03-05T08:00:00Z">'
    )
    assert read_document(page(head).encode(), "").published_on == date(2024, 3, 5)


@pytest.mark.parametrize(
    "head",
    [
        "Okra bulletin\n\nNo. 12    March 5, 2024\n",
        "Published on Tuesday, 5th Mar. 2024, 09:30 IST\n",
        "RIVERTON, 5 March 2024: ",
        "Highest since 1 May 2019\n2024-03-05\n",
    ],
)
def test_a_file_is_dated_by_its_head(head):
    assert read_document((head + STORY).encode(), "a.txt").published_on == date(2024, 3, 5)


@pytest.mark.parametrize(
    "head",
    [
        "On 5 March 2024 it rained. ",
        "03/05/2024\n",
        "31 February 2024\n",
        "Line\n" * 9 + "2024-03-05\n",
    ],
)
def test_a_date_in_a_sentence_or_in_doubt_does_not_date_a_file(head):
    assert read_document((head + STORY).encode(), "a.txt").published_on is None


def test_a_short_article_about_a_blockade_is_no_block_page():
    text = "Okra exports have been blocked at the border since Monday, and prices fell at home."
    assert read_document(page(body=text).encode(), "").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    document = read_document("Café news\r\nBeans rose to €5, a “record”.".encode(encoding), "a.txt")
    assert document.title == "Café news"
    assert document.text == "Café news\nBeans rose to €5, a “record”."


def test_a_stray_nul_is_dropped():
    assert read_document(b"Okra\0 rose.", "a.txt").text == "Okra rose."


def test_a_page_is_read_in_the_encoding_that_it_declares():
    content = page('<meta charset="windows-1251">', f"Бамия. {STORY}").encode("cp1251")
    assert read_document(content, "").text.startswith("Бамия.")


def test_markdown_loses_its_marks_and_its_line_breaks():
    content = b"# Okra\n\nPrices **rose** at\n[the market](https://example.org).\n\n- Leeks fell."
    document = read_document(content, "NOTES.MD")
    assert document.text == "Okra\nPrices rose at the market.\nLeeks fell."


def test_a_pdf_gives_whole_sentences_whatever_its_name():
    content = pdf("Weekly bulletin", "Okra prices rose by a fifth at the", "river market.")
    document = read_document(content, "download")
    assert document.text == "Weekly bulletin\nOkra prices rose by a fifth at the river market."


def test_a_word_file_gives_its_paragraphs_and_tables_in_order():
    file = docx.Document()
    file.add_heading("Okra")
    cells = file.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "May", "40"
    file.add_paragraph(STORY)
    file.save(content := BytesIO())
    assert read_document(content.getvalue(), "a.docx").text == f"Okra\nMay\n40\n{STORY}"


def test_tracked_changes_are_read_as_accepted():
    xml = (
        (
            '<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><body><p>'
            '<r><t xml:space="preserve">Okra </t></r><del><r><delText>fell</delText></r></del>'
            "<ins><r><t>rose</t></r></ins></p></body></document>"
        )
        .replace("<", "<w:")
        .replace("<w:/", "</w:")
        .replace("xmlns", "xmlns:w")
    )
    assert read_document(zipped("word/document.xml", xml), "a.docx").text == "Okra rose"


UNREADABLE = {
    "no text": b" \n",
    "turns programs away": page(body="Please enable JavaScript to carry on. " * 4).encode(),
    "no article": b"<html><body><div id='app'></div></body></html>",
    "tags": page(body="<b>a</b>" * 30_000).encode(),
    "a feed": b"<?xml version='1.0'?><rss version='2.0'><channel/></rss>",
    "Only HTML": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "text recognition": pdf(),
    "encrypted": pdf("Okra rose.", password="secret"),
    "300 pages": pdf("Okra rose.", pages=301),
    "no PDF": pdf("Okra rose.")[:200],
    "no Word": zipped("sheet.xml", "<a/>"),
    "unpacks": zipped("word/document.xml", bytes(21 * 2**20)),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_document(UNREADABLE[cause], "file")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "upload").write_bytes(b"a" * (10 * 2**20 + 1))
    with pytest.raises(Refusal, match=r"big\.txt is larger than 10 MiB"):
        read_upload(path, "big.txt")


@pytest.mark.parametrize("text", ["Okra up", "  Okra <5 kg & leeks >3 &amp;\r\n", "<Okra> rose"])
def test_pasted_plain_text_is_kept_letter_for_letter(text):
    assert clean_pasted(text) == text


@pytest.mark.parametrize(("html", "text"), [
    (page(), STORY),
    ("<p>Okra up.</p>", "Okra up."),
    ("Okra <b>rose</b> &amp; rose.<script>track()</script>", "Okra rose & rose."),
    (f"<nav>Home</nav><ul><li>Leeks fell</li></ul><p>{STORY}</p>", f"Leeks fell\n{STORY}"),
    (f"<div class='menu'>Home</div><article><p>{STORY}</p></article>", STORY),
    ("<div>Okra rose<br>Leeks fell</div>", "Okra rose\nLeeks fell"),
])  # fmt: skip
def test_pasted_html_is_cleaned_however_short(html, text):
    assert clean_pasted(html) == text


def test_pasted_html_that_is_nested_too_deeply_is_refused_and_not_cut_short():
    with pytest.raises(Refusal, match="nested"):
        clean_pasted(f"<p>Okra rose.{'<b>' * 5000}Leeks fell.")


@given(st.sampled_from([b"", b"<html><p>", b"%PDF-1.4\n", b"PK\3\4", b"\xff\xfe"]), st.binary())
def test_any_bytes_are_refused_or_give_text_that_can_be_stored(start, rest):
    try:
        document = read_document(start + rest, "file")
    except Refusal:
        return
    assert document.text
    assert b"\0" not in (document.title + document.text).encode()


@given(st.text(alphabet="aB. \n", max_size=400))
def test_joining_lines_keeps_every_word(text):
    assert unwrapped(text).split() == text.split()
