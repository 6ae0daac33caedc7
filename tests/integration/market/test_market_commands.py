"""The command line's part in research."""

import json

from fieldnote.cli.client import market_demo
from fieldnote.cli.client.api import Api
from fieldnote.cli.client.conversation import Conversation

CUTTINGS = """\
Date;Headline;Body
05/08/2024;Pepper heats up;Black pepper prices climbed for a fifth week as growers held back.
14/10/2024;Imports bite;Cheap cargoes from abroad have dragged black pepper prices down by 12%.
soon;A stray row;Nothing happened.
"""


def test_articles_are_added_researched_and_reported(stack, tmp_path):
    cuttings, report = tmp_path / "cuttings.csv", tmp_path / "pepper.md"
    cuttings.write_text(CUTTINGS)
    added = stack.run("sources", "add", cuttings)
    assert (added.returncode, added.stdout.partition(",")[0]) == (3, "Added 2 sources")
    assert "line 4. “soon” is not a date" in added.stderr

    first = stack.run("research", "black pepper prices", "--as-of", "2024-08-31", "--json")
    assert json.loads(first.stdout)["finding"] == "new"
    second = stack.run("research", "black", "pepper", "prices", "--report", report)
    assert (second.returncode, second.stdout.splitlines()[0]) == (0, "Finding: contradicted")
    assert report.read_text().startswith("# Market report: black pepper prices\n")

    assert "down" in stack.run("beliefs", "black pepper").stdout
    assert "Cheap cargoes" in stack.run("beliefs", "black pepper", "--changes").stdout
    assert stack.run("sources", "remove", "imports bite").stdout == "Removed Imports bite\n"
    [belief] = json.loads(stack.run("beliefs", "black pepper", "--json").stdout)
    assert belief["direction"] == "up"


def test_a_folder_of_documents_takes_the_date_that_is_given(stack, tmp_path):
    (tmp_path / "oats.txt").write_text("Oat prices rose on Friday, millers said.")
    (tmp_path / "hops.md").write_text("# Hops\n\nHop prices fell again, brewers said.")
    added = stack.run("sources", "add", tmp_path, "--published-on", "3 May 2024", "--json")
    assert [source["published_on"] for source in json.loads(added.stdout)] == ["2024-05-03"] * 2


def test_prices_are_added_less_their_bad_rows_and_can_be_removed(stack, tmp_path):
    prices = tmp_path / "prices.csv"
    prices.write_text("date,price\n2024-08-05,510\n2024-08-06,525\n2024-08-07,dear\n")
    added = stack.run("prices", "add", prices, "--subject", "nutmeg")
    assert added.returncode == 3
    assert "Line 4 rejected" in added.stdout
    assert "2 added" in added.stdout
    assert "2024-08-06" in stack.run("prices", "list").stdout
    assert stack.run("prices", "remove", "nutmeg").stdout == "Removed nutmeg\n"
    assert "nutmeg" not in stack.run("prices", "list").stdout


def test_the_exit_status_tells_too_little_from_failure(stack):
    assert stack.run("research", "amaranth prices").returncode == 3
    failed = stack.run("research", "prices")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.startswith("Error: ")


def test_the_demo_reverses_on_its_invented_crop_alone_and_is_safe_to_repeat(analyst, desk, capsys):
    api = Api(analyst, "")
    for findings in (("new", "contradicted"), ("duplicate", "duplicate")):
        market_demo.reverse(api)
        lines = capsys.readouterr().out.splitlines()
        assert tuple(line[9:] for line in lines if line.startswith("Finding: ")) == findings
        conversation = Conversation(api)
        known, changed = (conversation.ask(question, {}) for question in market_demo.QUESTIONS)
        assert known["evidence"][0]["direction"] == "down"
        assert "dropped to Rs 41 a kg" in changed["text"]

    for line in market_demo.ARTICLES.read_text().splitlines():
        source = desk.add(**json.loads(line))
        assert {signal["subject"] for signal in source["signals"]} == {"moonberry"}
        assert "invented" in source["title"]
        assert "invented" in source["publisher"]
    assert analyst.get("/v1/track-record?topic=moonberry").json()["scored"] == 0
    for run in desk.items("/v1/research", order="newest", limit=2):
        providers = analyst.get(f"/v1/research/{run['id']}").json()["providers"]
        assert [provider["name"] for provider in providers] == ["stored"]
