"""What is believed, on what grounds, and how it came to change."""

from collections.abc import Sequence

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.market_talk import MarketRequest, Times
from fieldnote.common.contracts.research import ResearchRun
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.markets import credit, moving
from fieldnote.explainer import figures
from fieldnote.explainer.market import runs, wording
from fieldnote.explainer.reply import Reply, listed, paragraph, paragraphs

Turned = tuple[Belief, Belief]
"""A belief, and the one that took its place."""


def held(request: MarketRequest, beliefs: Sequence[Belief], unlisted: int) -> str:
    period, main = request.times.end, beliefs[0]
    lead = f"{wording.during(period)} we believed" if period else "we believe"
    more = f"{unlisted} more are not shown. Name a market to narrow it." if unlisted else ""
    if not request.topic and len(beliefs) > 1:
        return paragraphs(listed(f"{wording.sentence(lead)[:-1]}:", map(_line, beliefs)), more)
    return paragraphs(
        paragraph(
            wording.sentence(f"{lead} that {_stated(main, past=bool(period))}"),
            f"Its newest source is of {dated(main.confirmed_on)}.",
        ),
        _grounds("It rests on:", main, 3),
        listed("Also:", map(_line, beliefs[1:])) if beliefs[1:] else "",
        more,
    )


def none_held(request: MarketRequest) -> Reply:
    period, topic = request.times.end or request.times.start, request.topic
    about = f" about {topic}" if topic else ""
    if request.times.end and period:
        text = f"We held no belief{about} {wording.during(period)}."
        offer = f"Research {topic} as of {dated(period.last)}"
    else:
        text, offer = f"We hold no belief{about} yet.", f"Research {topic}"
    if not topic:
        return Reply(f"{text} Beliefs come from research: ask me for the outlook of any market.")
    return Reply(f"{text} Beliefs come from research, which I can do now.", (offer,))


def withdrawn(belief: Belief) -> str:
    return (
        f"The belief of {dated(belief.held_from)}, that {wording.claim(belief, past=True)}, is "
        "withdrawn, as sources that it rested on have been removed."
    )


def reasons(belief: Belief, run: ResearchRun) -> str:
    call = next((c for c in (run.insight.calls if run.insight else ()) if c.id == belief.id), None)
    against = [one for one in run.citations if call and one.id in call.opposing]
    return paragraphs(
        _belief(belief),
        _grounds("These sentences weighed most:", belief, 4),
        listed("Against it:", wording.quotes(against, 2)) if against else "",
    )


def sources(belief: Belief) -> str:
    cards = {citation.source.id: citation.source for citation in belief.citations}
    lines = [
        paragraph(f"“{card.title}” ({credit(card)})", card.url or "") for card in cards.values()
    ]
    heading = "The weightiest sources:" if len(cards) < len(belief.source_ids) else "Its sources:"
    return paragraphs(_belief(belief), listed(heading, lines) if lines else "")


def certainty(belief: Belief, run: ResearchRun) -> str:
    return paragraphs(
        paragraph(
            f"My confidence that {wording.claim(belief)} is {figures.rate(belief.confidence)}.",
            f"It rests on {figures.count(len(belief.source_ids), 'sources')},",
            f"the newest of {dated(belief.confirmed_on)}.",
            "The figure weighs the sources' independence, age and agreement: it is no probability.",
        ),
        runs.objections(run) or "The critic raised no objection.",
        runs.missing(run),
    )


def changes(
    request: MarketRequest, turned: Sequence[Turned], steady: Sequence[Belief], unlisted: int
) -> str:
    when = _window(request.times)
    ended = request.times.end is not None
    lines = (wording.sentence(_stated(belief, past=ended)) for belief in steady)
    standing = listed("What stood then:" if ended else "What stands:", lines)
    if not turned:
        about = f"about {request.topic}" if request.topic else ""
        return paragraphs(wording.sentence(paragraph("No belief", about, "turned", when)), standing)
    total = len(turned) + unlisted
    count = {1: "once", 2: "twice"}.get(total, f"{total} times")
    narrower = "dates" if request.topic else "a market or dates"
    shown = f"Here are {len(turned)}: name {narrower} for the others." if unlisted else ""
    start = request.times.start
    if start and any(after.held_from < start.first for _, after in turned):
        when += ", counting what we learned since then from older sources"
    markets = dict.fromkeys(after.about for _, after in turned[::-1])
    return paragraphs(
        paragraph(wording.sentence(paragraph("We changed our mind", count, when)), shown),
        *(_story([pair for pair in turned if pair[1].about == market]) for market in markets),
        standing if steady else "",
    )


def _story(turned: Sequence[Turned]) -> str:
    first, last = turned[0][0], turned[-1][1]
    same = first.direction == last.direction
    back = f"So by {dated(last.held_from)} we were back at the first view." if same else ""
    opening = wording.sentence(f"We believed that {_stated(first, past=True)}")
    return paragraphs(opening, *(reversal(after) for _, after in turned), back)


def reversal(after: Belief) -> str:
    lead = f"On {dated(after.held_from)} that turned to {moving(after.direction)}"
    return _grounds(f"{lead} ({wording.backing(after)}), because:", after, 2) or f"{lead}."


def _window(times: Times) -> str:
    start, end = times.start, times.end
    if start and end and start == end:
        return wording.during(end)
    if start and end:
        return f"between {dated(start.first)} and {dated(end.last)}"
    if start:
        return f"since {dated(start.first)}"
    return f"up to {dated(end.last)}" if end else ""


def _stated(belief: Belief, *, past: bool = False) -> str:
    details = f"held {wording.tenure(belief)}; {wording.backing(belief)}"
    return f"{wording.claim(belief, past=past)} ({details})"


def _belief(belief: Belief) -> str:
    ended = belief.held_until is not None
    return f"We {'believed' if ended else 'believe'} that {_stated(belief, past=ended)}."


def _line(belief: Belief) -> str:
    return wording.sentence(_stated(belief, past=belief.held_until is not None))


def _grounds(heading: str, belief: Belief, most: int) -> str:
    return listed(heading, wording.quotes(belief.citations, most)) if belief.citations else ""
