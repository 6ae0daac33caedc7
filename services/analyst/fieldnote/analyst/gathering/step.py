"""The first step of a run."""

import asyncio
import time
from collections.abc import Sequence

from fieldnote.analyst.gathering.collecting import Collector, Outcome
from fieldnote.analyst.gathering.leads import DEPTHS, Findings, Horizon, in_turns
from fieldnote.analyst.gathering.providers import ask_providers
from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.mandi import gather_prices
from fieldnote.analyst.sources.store import matching_sources
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.research import (
    Brief,
    Gathering,
    ProviderReport,
    ResearchPlanned,
    SourcesGathered,
)
from fieldnote.common.runtime.context import Context

# A caller waits 30 s unless it says otherwise, and three steps follow.
_DEADLINE_S = 18
_PAGES_S = 7
"""The least that the providers leave of it."""


async def gather(planned: ResearchPlanned, context: Context[Tools]) -> list[Event]:
    request, today = planned.request, context.settings.today()
    as_of = min(request.as_of or today, today)
    brief = Brief(request=request, topic=read_topic(request.topic, as_of), as_of=as_of)
    collector = Collector(context, Horizon(as_of, today), time.monotonic() + _DEADLINE_S)
    context.report("gathering sources")

    given, (found, reports), (prices, price_report) = await asyncio.gather(
        _read_given(brief, collector), _search(brief, collector), gather_prices(brief, context)
    )
    async with context.database.connect() as db:
        stored = await matching_sources(db, brief.topic, as_of, DEPTHS[request.budget].stored)

    outcomes = [*given, *found]
    added = {each.source_id: each.added for each in outcomes if each.added}
    source_ids = [*(each.source_id for each in outcomes if each.source_id), *stored]
    gathering = Gathering(
        source_ids=tuple(dict.fromkeys(source_ids)),
        providers=(
            ProviderReport(name="stored", found=len(stored)),
            *map(_report_page, given),
            *reports,
            *filter(None, [price_report]),
        ),
    )
    gathered = SourcesGathered(inquiry=planned.inquiry, brief=brief, gathering=gathering)
    return [*added.values(), *prices, gathered]


async def _read_given(brief: Brief, collector: Collector) -> list[Outcome]:
    return await asyncio.gather(*map(collector.follow_given, dict.fromkeys(brief.request.urls)))


async def _search(brief: Brief, collector: Collector) -> tuple[list[Outcome], list[ProviderReport]]:
    findings = await ask_providers(brief, collector.context, collector.deadline - _PAGES_S)
    leads = in_turns(findings, collector.horizon)
    outcomes = await collector.first(DEPTHS[brief.request.budget].outside, leads)
    return outcomes, [_report(each, outcomes) for each in findings]


def _report(findings: Findings, outcomes: Sequence[Outcome]) -> ProviderReport:
    """A provider that gave a source has not failed, whatever else went wrong."""
    own = [each for each in outcomes if each.lead.origin == findings.name]
    if found := sum(each.source_id is not None for each in own):
        return ProviderReport(name=findings.name, found=found)
    problem = f"None of its pages could be used. {own[0].problem}" if own else findings.problem
    return ProviderReport(name=findings.name, problem=problem)


def _report_page(outcome: Outcome) -> ProviderReport:
    found = int(outcome.source_id is not None)
    return ProviderReport(name=outcome.lead.url, found=found, problem=outcome.problem)
