"""How well and how fast the rules read signals.

    python -m benchmarks.signals [DATA] [--misses]

It always scores the invented, model-labelled texts in signals.jsonl and signals_untuned.jsonl.
The first were used to improve the rules. The second were not, but for one row on hard drives.

DATA holds three files, of which people labelled the first two:
- gold_headlines.csv (headline, direction): Sinha and Khandait's gold news, from
  github.com/TGajanan/Sentiment-Analysis-of-Commodity-News-Gold-NLP at fa6241c;
- crude_events.jsonl (id, sentence, events): the gold-standard part of
  github.com/meisin/CrudeOilNews-Corpus at 9fa4cfc;
- onion_news_2017.jsonl (date, title, text), for speed: github.com/Nishant7007/ictd at e06c555.

Nothing is trained on them. The rules were written while reading the mistakes in two fifths of the
first two, so those parts are scored apart from the rest, which was not read.
"""

import csv
import json
import re
import time
import zlib
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from uuid import uuid4

import click
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline

from fieldnote.analyst.beliefs.scope import by_key
from fieldnote.analyst.beliefs.weighing import leaning
from fieldnote.analyst.naming.filing import Article, searches_for
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.reading.sentences import split_sentences
from fieldnote.analyst.reading.signals import read_signals
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Citation, Signal, SourceCard

DAY = date(2020, 1, 1)
ATTRIBUTES = {
    "price": r"\b(prices?|futures|contracts?)\b",
    "supply": r"\bsuppl(y|ies)\b",
    "demand": r"\b(demand|consumption)\b",
    "production": r"\b(production|output)\b",
    "stocks": r"\b(inventor|stock)",
    "exports": r"\bexports?\b",
}
DIRECTIONS = {
    "up": (
        "movement-up-gain",
        "cause-movement-up-gain",
        "grow-strong",
        "position-high",
        "oversupply",
    ),
    "down": (
        "movement-down-loss",
        "cause-movement-down-loss",
        "slow-weak",
        "position-low",
        "shortage",
    ),
    "flat": ("movement-flat",),
}
OIL = re.compile("oil|crude|brent|wti", re.IGNORECASE)


def was_read(number: int) -> bool:
    return number % 5 in (1, 2)


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def price_direction(headline: str, goods: str) -> str:
    signals = read_signals(headline, headline, DAY)
    prices = (each for each in signals if each.measure == "price" and goods in each.subject)
    return next((signal.direction for signal in prices), "none")


def score_gold(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        rows = [(row["headline"], row["direction"]) for row in csv.DictReader(file)]
    read = [row for number, row in enumerate(rows) if was_read(number)]
    unread = [row for number, row in enumerate(rows) if not was_read(number)]
    peer = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(C=10, max_iter=999)
    )
    peer.fit(*zip(*read, strict=True))
    methods = [
        ("rules, read rows", read, lambda text: price_direction(text, "gold")),
        ("rules, unread rows", unread, lambda text: price_direction(text, "gold")),
        (
            "rules, unread rows, gold renamed",
            unread,
            lambda text: price_direction(re.sub("(?i)gold", "zorbite", text), "zorbite"),
        ),
        ("TF-IDF trained on read rows, unread rows", unread, lambda text: peer.predict([text])[0]),
    ]
    for name, part, method in methods:
        started = time.process_time()
        found = [method(headline) for headline, _ in part]
        each_ms = (time.process_time() - started) / len(part) * 1000
        labels = [label for _, label in part]
        print(
            f"gold, {name} ({len(part)}): accuracy {accuracy_score(labels, found):.1%}, "
            f"macro-F1 {f1_score(labels, found, average='macro'):.3f}, {each_ms:.2f} ms each"
        )


def labelled(row: dict) -> dict[str, set[str]]:
    """A sentence's measures, each with its directions. What is negated counts as flat."""
    measures = defaultdict(set)
    for event in row["events"]:
        direction = next((way for way, types in DIRECTIONS.items() if event["type"] in types), None)
        if direction and (measure := measure_of(event)):
            measures[measure].add("flat" if event["polarity"] == "negative" else direction)
    return measures


def measure_of(event: dict) -> str | None:
    """Oil that moves, with no attribute, is its price."""
    arguments = dict(event["arguments"])
    if event["type"] in ("oversupply", "shortage"):
        return "supply"
    if "attribute" not in arguments:
        return "price" if OIL.search(arguments.get("item", "")) else None
    attribute = arguments["attribute"].lower()
    return next((name for name, words in ATTRIBUTES.items() if re.search(words, attribute)), None)


def read_article(rows: list[dict], alone: bool) -> list[list]:
    """Each sentence's signals, read on its own or in its article, whose first is the title."""
    sentences = [row["sentence"] for row in rows]
    if alone:
        return [read_signals(sentence, sentence, DAY) for sentence in sentences]
    signals = read_signals(sentences[0], "\n\n".join(sentences[1:]), DAY)
    quotes = [{part.text for part in split_sentences(sentence)} for sentence in sentences]
    return [[signal for signal in signals if signal.quote in own] for own in quotes]


def count_crude(articles: list[list[dict]], alone: bool) -> dict[str, Counter]:
    counts = defaultdict(Counter)
    for rows in articles:
        for row, signals in zip(rows, read_article(rows, alone), strict=True):
            labels = labelled(row)
            found = {signal.measure: signal.direction for signal in reversed(signals)}
            for measure in ATTRIBUTES:
                counts[measure].update(
                    labelled=measure in labels,
                    found=measure in found,
                    both=measure in labels and measure in found,
                    right=found.get(measure) in labels.get(measure, ()),
                )
    return counts


def score_crude(path: Path) -> None:
    articles = defaultdict(list)
    for row in read_lines(path):
        articles[row["id"].rpartition("_")[0]].append(row)
    for name, read, alone in [
        ("read", True, False),
        ("unread", False, False),
        ("unread, each sentence alone", False, True),
    ]:
        part = [
            rows for key, rows in articles.items() if was_read(zlib.crc32(key.encode())) == read
        ]
        counts = count_crude(part, alone)
        counts["price, supply and demand"] = counts["price"] + counts["supply"] + counts["demand"]
        print(f"crude, {name} ({len(part)} articles):")
        for measure, count in counts.items():
            print(
                f"  {measure} ({count['labelled']}): "
                f"precision {count['both'] / count['found']:.1%}, "
                f"recall {count['both'] / count['labelled']:.1%}, "
                f"F1 {2 * count['both'] / (count['found'] + count['labelled']):.1%}, "
                f"direction {count['right'] / count['both']:.1%}"
            )


def time_articles(path: Path) -> None:
    articles = read_lines(path)
    started = time.process_time()
    for article in articles:
        read_signals(article["title"], article["text"], date.fromisoformat(article["date"]))
    each_ms = (time.process_time() - started) / len(articles) * 1000
    words = sum(len(article["text"].split()) for article in articles) / len(articles)
    print(f"{len(articles)} articles of {words:.0f} words: {each_ms:.1f} ms each")
    joined = "\n\n".join(article["text"] for article in articles)
    for length in (25_000, 250_000):
        started = time.process_time()
        read_signals("", joined[:length], DAY)
        print(f"one text of {length:,} characters: {time.process_time() - started:.2f} s")


def fits(label: str, signal: Signal) -> bool:
    """A label is "onion price up", perhaps with "forecast" after it."""
    goods, measure, direction = label.removesuffix(" forecast").rsplit(" ", 2)
    return (
        goods in signal.subject
        and (measure, direction) == (signal.measure, signal.direction)
        and label.endswith(" forecast") <= signal.forecast
    )


def is_read_rightly(labels: list[str], signals: list[Signal]) -> bool:
    """Every label is found. Any other signal is of another measure of the labelled goods."""
    markets = [label.removesuffix(" forecast").rsplit(" ", 2)[:2] for label in labels]
    for signal in signals:
        measures = [measure for goods, measure in markets if goods in signal.subject]
        is_labelled = any(fits(label, signal) for label in labels)
        if not measures or (signal.measure in measures and not is_labelled):
            return False
    return all(any(fits(label, signal) for signal in signals) for label in labels)


def direction_for(words: str, title: str, text: str, signals: list[Signal]) -> str:
    """What a run on the topic would make of this one source."""
    try:
        topic = read_topic(words, DAY)
    except Refusal:
        return "refused"
    article, searches = Article(title, text, DAY, signals), searches_for(topic)
    source = SourceCard(id=uuid4(), title=title, published_on=DAY)
    citations = []
    for signal in signals:
        head, tags = article.file(signal)
        if any(search.finds(head, signal.measure, tags) for search in searches):
            citations.append(Citation(id=uuid4(), signal=signal, source=source))
    main = next(iter(by_key(topic, citations, []).values()), [])
    return leaning(main, {}) or "none"


def score_invented(path: Path, show_misses: bool) -> None:
    outcomes = defaultdict(list)
    for row in read_lines(path):
        signals = read_signals(row["title"], row["text"], DAY)
        if "topic" in row:
            found = direction_for(row["topic"], row["title"], row["text"], signals)
            kind, right = "topics", found == row["direction"]
        else:
            kind = "market texts" if row["signals"] else "other texts"
            right = is_read_rightly(row["signals"], signals)
        outcomes[kind].append(right)
        if show_misses and not right:
            said = (f"{s.subject} {s.measure} {s.direction}" for s in signals)
            print(*row.values(), "=>", "; ".join(said))
    scores = (f"{kind} {sum(rights)} of {len(rights)}" for kind, rights in outcomes.items())
    print(f"{path.name}: {', '.join(scores)}")


@click.command()
@click.argument(
    "data", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--misses", is_flag=True, help="Print the invented texts that are misread.")
def main(data: Path | None, misses: bool) -> None:
    for path in sorted(Path(__file__).parent.glob("signals*.jsonl")):
        score_invented(path, misses)
    if data:
        score_gold(data / "gold_headlines.csv")
        score_crude(data / "crude_events.jsonl")
        time_articles(data / "onion_news_2017.jsonl")


if __name__ == "__main__":
    main()
