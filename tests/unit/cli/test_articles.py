import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.cli.client.articles import read_articles
from fieldnote.common.contracts.refusals import Refusal

RYE = {"title": "Rye firms", "text": "Rye rose, a little.", "published_on": "2024-03-14"}
prose = st.lists(st.sampled_from(["rye", ",", ";", '"up"', "\n", " ", "₹5", "|"])).map(
    lambda pieces: f"Rye {''.join(pieces)} rose."
)


def bodies(path, **defaults):
    return [article.body(defaults, "day_first") for article in read_articles(path)]


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding)
    return folder / name


@given(st.lists(prose, min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_articles_read_back_as_they_were_saved(tmp_path_factory, texts, separator):
    folder, rows = tmp_path_factory.mktemp("articles"), [RYE | {"text": text} for text in texts]
    with (folder / "news.csv").open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, RYE, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    lines = saved(folder, "news.jsonl", "\n\n".join(map(json.dumps, rows)), "utf-8-sig")
    array = saved(folder, "news.json", json.dumps(rows, indent=2))
    assert bodies(folder / "news.csv") == bodies(lines) == bodies(array) == rows


def test_headings_and_dates_are_read_as_people_write_them(tmp_path):
    text = "Cuttings\n\nNo.;Date;HEADLINE;Article Body\n;;;\n1;14/03/2024;Rye firms;" + RYE["text"]
    assert bodies(saved(tmp_path, "news.csv", text)) == [RYE]


def test_a_row_beats_what_was_given_for_the_whole_file(tmp_path):
    path = saved(tmp_path, "news.jsonl", json.dumps(RYE))
    assert bodies(path, published_on="2020-01-01", publisher="Us") == [RYE | {"publisher": "Us"}]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("news.jsonl", json.dumps(RYE) + '\n{"title": ', "not a JSON object"),
        ("news.jsonl", json.dumps(RYE) + "\n[1]", "not a JSON object"),
        ("news.jsonl", json.dumps(RYE) + '\n{"title": "Rye", "date": "March"}', "not a date"),
        ("news.csv", "date,text\n2024-03-14,Rye rose.\n2024-03-15,Rye rose, then fell.", "quotes"),
    ],
)
def test_a_bad_row_names_its_cause_and_spoils_no_other(tmp_path, name, text, cause):
    good, bad = read_articles(saved(tmp_path, name, text))
    assert good.body({}, "day_first")["published_on"] == "2024-03-14"
    assert bad.where.endswith(f"line {len(text.splitlines())}")
    with pytest.raises(Refusal, match=cause):
        bad.body({}, "day_first")


@pytest.mark.parametrize("text", ["", "plot,product\n1,neem", "date,price\n2024-03-14,5"])
def test_a_table_of_something_else_is_refused_whole(tmp_path, text):
    with pytest.raises(Refusal, match="holds no article"):
        read_articles(saved(tmp_path, "other.csv", text))
