"""What a research run found, what it assumed and what it could not see."""

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.research import Finding, ResearchRun
from fieldnote.explainer import figures
from fieldnote.explainer.market import wording
from fieldnote.explainer.reply import listed, paragraph, paragraphs

_QUOTES = 3
_ADD_SOURCES = (
    "Add articles or reports with `fieldnote sources add`, or a feed with `fieldnote feeds add`, "
    "and ask again."
)
_FINDINGS: dict[Finding, str] = {
    "new": "This is a new belief.",
    "reinforced": "New sources back what we have believed since {since}.",
    "duplicate": "No new independent source has appeared, so the belief of {since} stands.",
    "contradicted": "This reverses our earlier belief.",
}


def cited(run: ResearchRun) -> list[Belief]:
    if run.conclusion is None or run.conclusion.finding == "insufficient":
        return []
    return [*run.beliefs, *filter(None, [run.overturned])]


def describe(run: ResearchRun) -> str:
    if not (run.conclusion and run.beliefs and cited(run)):
        return _too_little(run)
    main, *others = run.beliefs
    verdict = paragraph(
        wording.sentence(f"{wording.claim(main)} ({wording.backing(main)})"),
        _finding(run.conclusion.finding, main, run.overturned),
    )
    heading = "What turned it:" if run.overturned else "It rests on:"
    also = [f"{wording.claim(one)} ({wording.backing(one)})" for one in others]
    return paragraphs(
        verdict,
        run.recommendation or "",
        listed(heading, wording.quotes(main.citations, _QUOTES)) if main.citations else "",
        wording.sentence(f"Also, {figures.listing(also)}") if also else "",
        objections(run),
        paragraph(_assumed(run), f"The newest is of {wording.day(main.confirmed_on)}."),
        missing(run),
    )


def _finding(finding: Finding, main: Belief, overturned: Belief | None) -> str:
    if overturned:
        held = f"{wording.claim(overturned, past=True)}, held {wording.tenure(overturned)}"
        return f"This reverses our belief that {held}."
    return _FINDINGS[finding].format(since=wording.day(main.held_from))


def objections(run: ResearchRun) -> str:
    challenged = run.critique and run.critique.challenges and run.criticism
    return f"The critic: {run.criticism}" if challenged else ""


def _too_little(run: ResearchRun) -> str:
    topic = run.brief.topic.words
    if not run.sources:
        cause = "I found no source on it."
    elif not run.citations:
        cause = f"I read {figures.count(len(run.sources), 'sources')}, and found no word on which"
        cause += " way it is moving."
    else:
        cause = objections(run) or "What the sources say does not settle it."
    return paragraphs(
        f"There is too little to say about {topic}, so I make no call. {cause}",
        _assumed(run),
        missing(run),
        _ADD_SOURCES,
    )


def _assumed(run: ResearchRun) -> str:
    place = run.brief.topic.place
    scope = f"on {place}" if place else "on all places"
    return f"I weighed sources {scope}, published by {wording.day(run.brief.as_of)}."


def missing(run: ResearchRun) -> str:
    providers: dict[str, list[str]] = {}
    for report in run.gathering.providers:
        if report.problem:
            providers.setdefault(report.problem, []).append(report.name)
    steps = (run.extraction, run.insight, run.critique)
    gaps = [
        *(f"{figures.listing(names)}: {problem}" for problem, names in providers.items()),
        *dict.fromkeys(warning for step in steps if step for warning in step.warnings),
    ]
    return listed("Missing:", gaps) if gaps else ""
