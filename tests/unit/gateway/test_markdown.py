import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fieldnote.gateway.http.markets.markdown import bullets, escape, link, table

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>|~#!&-+=.:\n\t ", "12", "rice", "&amp;", "&#35;", "---", "```", "<b>"]
markup = st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip)


def structure(markdown):
    """The kinds of block, and the kind and text of all that is in them."""
    tokens = PARSER.parse(markdown)
    inline = [(child.type, child.content) for token in tokens for child in token.children or ()]
    return [token.type for token in tokens], inline


@pytest.mark.parametrize(
    "place", [str, "# {}".format, lambda text: bullets([text]), lambda text: table([text], [[""]])]
)
@given(text=markup)
@example(text="12. rice")
@example(text="![rice](rice.png)")
def test_any_text_renders_as_itself_wherever_it_is_put(place, text):
    blocks, inline = structure(place(escape(text)))
    assert blocks == structure(place("rice"))[0]
    assert inline == [("text", " ".join(text.split()))]


def test_ordinary_prose_is_left_as_it_is():
    prose = "Prices at R&D sites rose 4.5% (to $12.30) in mid-2024. “It's over,” one said: why?"
    assert escape(prose) == prose


@given(markup, markup)
def test_a_link_is_one_link_whatever_its_title_and_address(title, path):
    _, inline = structure(link(title, f"https://news.example/{path}"))
    assert inline == [("link_open", ""), ("text", " ".join(title.split())), ("link_close", "")]


@pytest.mark.parametrize("url", [None, "mailto:desk@news.example", "notes.txt"])
def test_only_a_web_address_is_linked(url):
    assert link("Rice", url) == "Rice"
