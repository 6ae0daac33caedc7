"""`fieldnote sources` and `fieldnote feeds`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from rich.progress import MofNCompleteColumn

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.articles import TABLES, Article, read_articles
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.uploads import sendable, walk
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.threads import in_parallel
from fieldnote.common.vocabulary.dates import Order, order_of

_AT_ONCE = 8
_Sending = tuple[str, Callable[[], Json]]
"""What to call a source if it is refused, and how to send it."""


def add(
    api: Api,
    places: Sequence[str],
    fields: Mapping[str, str | None],
    order: Order | None,
    as_json: bool,
) -> bool:
    """Whether every source was added. One that is refused does not hold up the rest."""
    stated = {name: value for name, value in fields.items() if value}
    sendings = [each for place in places for each in _sendings(api, place, stated, order)]
    if "title" in stated and len(sendings) > 1:
        raise Refusal(f"--title names one source, and these are {len(sendings):,}.")
    added: dict[str, Json] = {}
    refused = 0
    with terminal.progress(MofNCompleteColumn()) as bar:
        sent = in_parallel(_send, sendings, _AT_ONCE, ahead=4 * _AT_ONCE)
        for result in bar.track(sent, len(sendings), description="Adding"):
            if isinstance(result, str):
                refused += 1
                terminal.note(result, "red")
            else:
                added[result["id"]] = result
    if not added:
        raise Refusal("No source was added.")
    (terminal.say_json if as_json else _summarise)(list(added.values()))
    return not refused


def show(sources: Sequence[Json]) -> None:
    terminal.say_table(
        ("id", "published", "publisher", "title"),
        (
            (each["id"][:SHORT_ID], each["published_on"], each["publisher"] or "", each["title"])
            for each in sorted(sources, key=lambda source: source["published_on"])
        ),
    )


def show_feeds(feeds: Sequence[Json]) -> None:
    rows = ((feed["id"][:SHORT_ID], feed["title"], feed["url"]) for feed in feeds)
    terminal.say_table(("id", "title", "address"), rows)


def _sendings(
    api: Api, place: str, stated: Mapping[str, str], order: Order | None
) -> Iterator[_Sending]:
    if "://" in place:
        yield place, partial(api.post, "/v1/sources", json={"url": place, **stated})
        return
    if not (path := Path(place)).exists():
        raise Refusal(f"There is no file {place}. A page's address begins with https://.")
    for file in walk(path) if path.is_dir() else [path]:
        if file.suffix.lower() not in TABLES:
            yield str(file), partial(_upload, api, file, stated)
            continue
        articles = read_articles(file)
        own_order = order or order_of(each.fields.get("published_on", "") for each in articles)
        for article in articles:
            yield article.where, partial(_paste, api, article, stated, own_order)


def _upload(api: Api, file: Path, stated: Mapping[str, str]) -> Json:
    with file.open("rb") as content:
        return api.post("/v1/sources", files={"file": (sendable(file.name), content)}, data=stated)


def _paste(api: Api, article: Article, stated: Mapping[str, str], order: Order) -> Json:
    return api.post("/v1/sources", json=article.body(stated, order))


def _send(sending: _Sending) -> Json | str:
    """The source less its text, or why it was refused."""
    label, send = sending
    try:
        return {name: value for name, value in send().items() if name != "text"}
    except (Refusal, OSError, UnicodeError) as error:
        if isinstance(error, Refusal) and error.kind == "unavailable":
            raise
        return f"Not added: {label}. {error}"


def _summarise(added: Sequence[Json]) -> None:
    signals = terminal.some(sum(len(source["signals"]) for source in added), "signal")
    if len(added) > 1:
        terminal.say(f"Added {len(added):,} sources, with {signals}.")
    else:
        terminal.say(f"Added {added[0]['title']} ({added[0]['published_on']}), with {signals}.")
    if undated := sum(not source["dated"] for source in added):
        terminal.say(
            f"{terminal.some(undated, 'source')} bore no date, so today's was taken."
            " --published-on gives one.",
            "yellow",
        )
