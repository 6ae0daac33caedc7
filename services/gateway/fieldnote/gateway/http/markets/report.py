"""A finished run as a Markdown report: the call first, then the trail by which to check it."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from uuid import UUID

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.prices import Decision
from fieldnote.common.contracts.research import Challenge, Finding
from fieldnote.common.contracts.sources import SourceCard
from fieldnote.gateway.http.markets.beliefs import PublicBelief, PublicCitation
from fieldnote.gateway.http.markets.markdown import bullets, document, escape, link, table
from fieldnote.gateway.http.markets.runs import Research

_FINDINGS: dict[Finding, str] = {
    "new": "We held no belief about this before.",
    "reinforced": "New, independent sources agree with what we believed.",
    "duplicate": "No new independent source was found, so our belief stands as it was.",
    "contradicted": "New sources have turned what we believed.",
    "insufficient": "There is too little evidence to make a call, or to turn one.",
}
_WITHDRAWN = "Its sources have since been removed, so it no longer stands."
_REFLECTIONS = {
    "hindsight": "Hindsight reflected across every retained call.",
    "recalled": "The draft was compared with the recalled calls.",
    "unavailable": "Long-term memory could not be reached.",
}
_DISSENTS = 3
_UNCOUNTED = 10
Numbers = Mapping[UUID, int]
"""Each source's number in the list of sources."""


def write_report(
    run: Research, recalled: Sequence[PublicBelief], decisions: Sequence[Decision]
) -> str:
    assert run.finding
    beliefs = [*run.beliefs, *filter(None, [run.overturned])]
    cited = [citation.source for belief in beliefs for citation in belief.citations]
    newest_first = sorted(run.sources, key=lambda source: source.published_on, reverse=True)
    sources = {source.id: source for source in (*cited, *newest_first)}
    numbers = {source_id: number for number, source_id in enumerate(sources, start=1)}
    failures = [f"{each.name}: {each.problem}" for each in run.providers if each.problem]
    noted = bullets(f"{each.decided_on}: {escape(each.note)}" for each in decisions)
    is_withdrawn = not run.beliefs and run.finding != "insufficient"
    verdict = _WITHDRAWN if is_withdrawn else _FINDINGS[run.finding]
    doubts = "## What could be wrong" if run.beliefs else "## Why there is no call"
    report = document(
        f"# Market report: {escape(run.topic)}",
        f"As of {run.as_of}. **Finding: {run.finding}.** {verdict}",
        _section("## Recommendation", escape(run.recommendation or "")),
        _section("## What we believe", _beliefs(run.beliefs)),
        _section("## Why", _quotes(run.citations, numbers)),
        _section("## What we no longer believe", _overturned(run.overturned, numbers)),
        _section(doubts, document(escape(run.critique), _dissent(run, numbers))),
        _section("## What we could not see", bullets(map(escape, (*failures, *run.warnings)))),
        _section("## What we did", noted),
        "## Audit trail",
        f"Run `{run.id}`, asked for on {run.asked_at:%Y-%m-%d at %H:%M} UTC, budget {run.budget}.",
        _gathering(run, sources.values()),
        _signals(run, numbers),
        _insight(run, recalled),
        _critic(run),
    )
    return report + "\n"


def _section(heading: str, body: str) -> str:
    return body and document(heading, body)


def _market(about: BeliefKey | PublicBelief | PublicCitation) -> str:
    where = about.place and f"in {about.place}"
    when = about.period and f"({about.period})"
    return escape(" ".join(filter(None, (about.subject, about.measure, where, when))))


def _beliefs(beliefs: Iterable[PublicBelief]) -> str:
    return table(
        ("Market", "Direction", "Confidence", "Held", "Newest source", "Sources"),
        (
            (
                _market(belief),
                belief.direction,
                f"{belief.confidence:.0%}",
                _held(belief),
                belief.confirmed_on,
                len(belief.source_ids),
            )
            for belief in beliefs
        ),
    )


def _held(belief: PublicBelief) -> str:
    return f"from {belief.held_from}" + (f" until {belief.held_until}" if belief.held_until else "")


def _quotes(citations: Iterable[PublicCitation], numbers: Numbers) -> str:
    return bullets(
        f"“{escape(each.quote)}” ({escape(each.source.publisher or each.source.title)},"
        f" {each.source.published_on}, source {numbers[each.source_id]})"
        for each in citations
    )


def _dissent(run: Research, numbers: Numbers) -> str:
    signals = {signal.id: signal for signal in run.signals}
    against = [signals[id_] for call in _drafts(run)[:1] for id_ in call.opposing if id_ in signals]
    return _section("Against the run's main call:", _quotes(against[:_DISSENTS], numbers))


def _drafts(run: Research) -> Sequence[MarketCall]:
    return run.steps.insight.calls if run.steps.insight else ()


def _overturned(belief: PublicBelief | None, numbers: Numbers) -> str:
    if not (belief and belief.held_until):
        return ""
    believed = (
        f"We believed **{_market(belief)}: {belief.direction}** {_held(belief)}, with"
        f" {belief.confidence:.0%} confidence."
    )
    return document(believed, _quotes(belief.citations, numbers))


def _gathering(run: Research, sources: Iterable[SourceCard]) -> str:
    providers = table(
        ("Provider", "Found", "Answered"),
        ((escape(one.name), one.found, "no" if one.problem else "yes") for one in run.providers),
    )
    listed = table(
        ("No.", "Published", "Source", "Publisher", "Came from"),
        (
            (
                number,
                source.published_on if source.dated else f"undated, seen {source.published_on}",
                link(source.title, source.url),
                escape(source.publisher or ""),
                escape(source.origin),
            )
            for number, source in enumerate(sources, start=1)
        ),
    )
    return document("### 1. Gather", providers, listed or "No source was found.")


def _signals(run: Research, numbers: Numbers) -> str:
    counted = {id_: "against" for call in _drafts(run) for id_ in call.opposing}
    counted |= {id_: "for" for call in _drafts(run) for id_ in call.supporting}
    had_a_say = [signal for signal in run.signals if signal.id in counted]
    others = [signal for signal in run.signals if signal.id not in counted]
    signals = table(
        ("Source", "Market", "Direction", "Size", "Kind", "Counted", "Quote"),
        (
            (
                numbers[signal.source_id],
                _market(signal),
                signal.direction,
                escape(signal.size or ""),
                "forecast" if signal.forecast else "report",
                counted.get(signal.id, "no"),
                escape(signal.quote),
            )
            for signal in (*had_a_say, *others[:_UNCOUNTED])
        ),
    )
    more = len(others[_UNCOUNTED:])
    return document(
        "### 2. Signals",
        signals or "No sentence says which way this market is moving.",
        f"{more} more did not count. `GET /v1/research/{run.id}` lists them." if more else "",
    )


def _insight(run: Research, recalled: Sequence[PublicBelief]) -> str:
    if (insight := run.steps.insight) is None:
        return ""
    drafts = table(
        ("Draft call", "Direction", "Signals for", "Signals against"),
        (
            (_market(call.about), call.direction, len(call.supporting), len(call.opposing))
            for call in insight.calls
        ),
    )
    return document(
        "### 3. Insight",
        drafts and f"Written by {escape(insight.writer)}.",
        drafts or "No call was drafted.",
        _section("Earlier calls that memory recalled and the record confirms:", _beliefs(recalled))
        or "No earlier call was recalled.",
    )


def _critic(run: Research) -> str:
    critique = run.steps.critic
    if not (critique and _drafts(run)):
        return ""
    return document(
        "### 4. Critic",
        *(_challenged(call, critique.challenges) for call in _drafts(run)),
        _REFLECTIONS[critique.reflection],
    )


def _challenged(call: MarketCall, challenges: Sequence[Challenge]) -> str:
    own = [challenge for challenge in challenges if challenge.call_id == call.id]
    left = call.confidence * prod(challenge.factor for challenge in own)
    return document(
        f"**{_market(call.about)}: {call.direction}.** Confidence {call.confidence:.0%} before the"
        f" critic, {f'{left:.0%} after' if left else 'which rejected it'}.",
        table(
            ("Challenge", "Factor", "Why"),
            (
                (escape(each.rule.replace("_", " ")), f"{each.factor:.2f}", escape(each.text))
                for each in own
            ),
        ),
    )
