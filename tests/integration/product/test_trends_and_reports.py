import pytest
from lxml import html

from tests.integration.product.farming import add_plot
from tests.integration.product.using import FIRST_QUESTION, FOREST, analyse, new_user, ok

FILES = {"features": b"{", "gpkg": b"SQLite", "kml": b"<?xml", "table": b"\xef\xbb\xbfdate"}
FILES |= {"raster": b"II", "picture": b"\x89PNG", "chart": b"<svg"}


@pytest.fixture
def report_url(chat):
    return chat.turns.replace("turns", "report.html")


def test_the_clearings_of_the_sample_are_a_break_and_every_link_gives_its_file(analyst, sample):
    scenes = [id_ for name, id_ in sample.items() if name != FOREST]
    evidence = ok(analyse(analyst, scenes, "trend"))["evidence"]
    assert evidence["trend"]["verdict"] == "local_break"
    assert "2020-09-03" in [each["day"] for each in evidence["trend"]["skipped"]]
    for name, start in FILES.items():
        assert analyst.get(evidence["links"][name]).content.startswith(start), name


def test_a_report_holds_every_turn_and_needs_nothing_else(analyst, chat, report_url):
    questions = [
        FIRST_QUESTION,
        "How much, in percent?",
        f"Show the vegetation trend in {FOREST} from 2016 to 2020",
        "<script>alert(1)</script> ![x](/x.png)",
        "What is the cotton outlook?",
    ]
    turns = [chat.say(question) for question in questions]
    questions.append("Is thiamethoxam OK for whitefly?")
    turns.append(chat.say(questions[-1], plot_id=add_plot(analyst)["id"]))
    assert "shows a break in part of the area" in turns[2]["text"]

    page = html.fromstring(analyst.get(report_url).text)
    assert [heading.text for heading in page.iter("h2")] == questions
    assert not page.xpath("//script | //link | //a[not(starts-with(@href, '#'))]")
    kinds = [source.partition(";")[0] for source in page.xpath("//@src")]
    assert kinds == ["data:image/jpeg", "data:image/svg+xml", "data:image/jpeg"]
    for evidence in (each for turn in turns for each in turn["evidence"]):
        shown = page.get_element_by_id(f"evidence-{evidence['id']}").text_content()
        assert all(words in shown for words in (evidence["method"], *evidence["warnings"]))


def test_a_report_is_its_owners_alone(stack, analyst, report_url):
    assert "Nothing has been asked" in analyst.get(report_url).text
    with new_user(stack) as other:
        assert other.get(report_url).status_code == 404
