"""What a research run found, what it assumed and what it could not see."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.research import Finding, ResearchRun
from fieldnote.common.vocabulary.days import dated
from fieldnote.explainer import figures
from fieldnote.explainer.market import wording
from fieldnote.explainer.reply import Reply, listed, paragraphs

_ADD_SOURCES = (
    "Add articles or reports with `fieldnote sources add`, or a feed with `fieldnote feeds add`, "
    "and ask again."
)
_FINDINGS: dict[Finding, str] = {
    "new": "This is a new belief.",
    "reinforced": "New sources back what we have believed since {since}.",
    "duplicate": "We have believed this since {since}.",
    "contradicted": "This reverses an earlier belief.",
    "insufficient": "What is new is too little to turn the belief of {since}.",
}


def cited(run: ResearchRun) -> list[Belief]:
    return [*run.beliefs, *filter(None, [run.overturned])]


def describe(run: ResearchRun, subjects: Sequence[str]) -> Reply:
    """The analyst's recommendation holds the call, its confidence and its weightiest quotes."""
    if not (run.conclusion and run.beliefs and run.recommendation):
        return _too_little(run, subjects)
    finding = _finding(run.conclusion.finding, run.beliefs[0], run.overturned)
    parts = (run.recommendation, finding, objections(run), _assumed(run), missing(run))
    return Reply(paragraphs(*parts))


def _finding(finding: Finding, main: Belief, overturned: Belief | None) -> str:
    if overturned:
        held = f"{wording.claim(overturned, past=True)}, held {wording.tenure(overturned)}"
        return f"This reverses our belief that {held}."
    return _FINDINGS[finding].format(since=dated(main.held_from))


def objections(run: ResearchRun) -> str:
    return run.criticism if run.critique and run.critique.challenges else ""


def _too_little(run: ResearchRun, subjects: Sequence[str]) -> Reply:
    topic, typed = run.brief.topic.words, run.brief.topic.subject
    alike = next((one for one in subjects if OSA.distance(one, typed) == 1), None)
    meant = topic.lower().replace(typed, alike) if alike and typed in topic.lower() else alike
    if not run.sources:
        cause = "I found no source on it."
    elif not run.citations:
        read = figures.count(len(run.sources), "sources")
        cause = f"I read {read}, and found no word on which way it is moving."
    else:
        cause = objections(run) or "What the sources say does not settle it."
    text = paragraphs(
        f"There is too little to say about {topic}, so I make no call. {cause}",
        _assumed(run),
        missing(run),
        f"Did you mean {meant}?" if meant else _ADD_SOURCES,
    )
    return Reply(text, (f"Research {meant}",) if meant else ())


def _assumed(run: ResearchRun) -> str:
    place = run.brief.topic.place
    scope = f"kept to {place}" if place else "pooled all places"
    return f"I {scope}, and used only what was published by {dated(run.brief.as_of)}."


def missing(run: ResearchRun) -> str:
    steps = (run.extraction, run.insight, run.critique)
    gaps = [
        *(_failure(one.name, one.problem) for one in run.gathering.providers if one.problem),
        *dict.fromkeys(warning for step in steps if step for warning in step.warnings),
    ]
    return listed("Missing:", gaps) if gaps else ""


def _failure(provider: str, problem: str) -> str:
    return problem if provider.casefold() in problem.casefold() else f"{provider}: {problem}"
