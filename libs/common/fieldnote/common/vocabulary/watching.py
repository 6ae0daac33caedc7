"""What is said of a watch, in its notices, in lists and in answers alike."""

from datetime import date
from functools import partial

from fieldnote.common.contracts.errand_talk import WatchStatus
from fieldnote.common.contracts.watches import Look, Watch, WatchNews
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.units import area, number

_MOVES = {"decrease": "loss", "increase": "gain", None: "change"}
_BY_NAME: dict[tuple[str | None, str | None], str] = {
    ("water", "increase"): "flooding",
    ("burn", "decrease"): "burning",
    ("burn", "increase"): "regrowth after fire",
}


def change_named(target: str | None, direction: str | None) -> str:
    plain = f"{(target or '').replace('_', '-')} {_MOVES[direction]}".strip()
    return _BY_NAME.get((target, direction), plain)


def subject(watch: Watch) -> str:
    return f"{change_named(watch.request.target, watch.request.direction)} in {watch.region.name}"


def limit(watch: Watch) -> str:
    return area(watch.limit_ha, watch.request.unit)


def news_text(news: WatchNews) -> str:
    opening = f"Your watch on {subject(news.watch)}"
    if news.look is None:
        return f"{opening} has ended, because the region was removed."
    return f"{opening}: {look_text(news.watch, news.look, news.seen_on)}"


def status_text(status: WatchStatus) -> str:
    watch, state = status.watch, status.state
    if state.last:
        standing = look_text(watch, state.last, state.seen_on)
    elif state.seen_on:
        standing = f"last seen clearly on {dated(state.seen_on)}, and no newer scene has come."
    else:
        standing = "not seen yet, as I have no scene of it with the bands that this needs."
    sentences = [standing]
    if state.unconfirmed and state.last and state.last.finding != "provisional":
        day = dated(state.unconfirmed.pair.after.day)
        sentences.append(f"The loss seen on {day} is still provisional.")
    if status.trouble:
        sentences.append(f"The last check was not complete. {status.trouble}")
    return " ".join(sentences)


def look_text(watch: Watch, look: Look, seen_on: date | None) -> str:
    day = dated(look.day)
    if look.moved_ha is None or look.baseline_on is None:
        since = f"not seen since {dated(seen_on)}" if seen_on else "not seen yet"
        if look.finding == "no_baseline":
            lack = f"The scene of {day} is clear, but no earlier one of its season is"
            return f"{since}. {lack}, so I cannot tell a change from the time of year."
        return f"{since}. On {day} cloud or missing data hid it, so I cannot say what has happened."
    sized, baseline = partial(area, unit=watch.request.unit), dated(look.baseline_on)
    moved, bound = sized(look.moved_ha), f"your limit of {limit(watch)}"
    known = f" Of that, {sized(look.known_ha)} is not new." if look.known_ha else ""
    unseen = look.unseen_percent
    hidden = f" I could not see {number(unseen)}% of the region." if unseen >= 0.1 else ""
    change = change_named(watch.request.target, watch.request.direction)
    found = f"{moved} of {change} between {baseline} and {day}.{known}"
    passes = f"{'The rest' if known else 'That'} is over {bound}."
    sentences = {
        "within": f"{found} {'The rest' if known else 'That'} is within {bound}.",
        "passed": f"{found} {passes}",
        "provisional": f"{found} {passes} It is provisional until a later scene confirms it.",
        "confirmed": f"the scene of {day} confirms {moved} of {change} since {baseline}.{known}",
        "withdrawn": f"I withdraw the provisional notice. The scene of {day} bears out only "
        f"{moved} of {change} since {baseline}.{known} What is new is within {bound}.",
    }
    return sentences[look.finding] + hidden
