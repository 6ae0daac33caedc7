"""The report's page. All that a user or a source wrote goes into it as text."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from fieldnote.common.vocabulary.days import dated
from fieldnote.gateway.http.reports.images import Images
from fieldnote.gateway.http.reports.tables import figure, measures_of, tables_of, words
from fieldnote.gateway.http.routes.conversations import Conversation, Turn

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

# Answers hold lists and tables. With no other rule, a name cannot become a link, image or tag.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(["list", "table", "newline", "escape"])
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "prose": lambda text: Markup(_MARKDOWN.render(text)),
    "dated": dated,
    "figure": figure,
    "words": words,
    "measures": measures_of,
    "tables": tables_of,
}


def write_report(
    conversation: Conversation, turns: Sequence[Turn], images: Mapping[UUID, Images]
) -> str:
    first_cited: dict[UUID, int] = {}
    for number, turn in enumerate(turns, start=1):
        for evidence in turn.evidence:
            first_cited.setdefault(evidence.id, number)
    read = [turn.interpretation for turn in turns if turn.interpretation]
    places = (place.name for each in read if (place := each.region or each.plot))
    return _TEMPLATES.get_template("report.html.jinja").render(
        policy=POLICY,
        conversation=conversation,
        turns=turns,
        images=images,
        first_cited=first_cited,
        subjects=list(dict.fromkeys([*places, *(each.topic for each in read if each.topic)])),
    )
