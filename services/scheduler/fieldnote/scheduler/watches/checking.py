"""One check of a watch: fetch what is new, and look at each new scene in turn."""

from dataclasses import dataclass, field, replace
from datetime import date

from fieldnote.common.contracts.watches import Glimpse, RecordLook, ScenePair, WatchState
from fieldnote.scheduler.watches import baselines, judging
from fieldnote.scheduler.watches.judging import Measured, Step
from fieldnote.scheduler.watches.lookout import Lookout

_DATES_A_POLL = 12
_LEAST_SHARE = 0.05
"""A scene that shows less is not worth measuring."""


async def open_watch(lookout: Lookout) -> WatchState:
    """Where the region stands now, by the catalogue's latest clear scene if that is newer."""
    target, stored = lookout.watch.request.target, await lookout.glimpses()
    seen = baselines.latest_clear(stored)
    found = await lookout.fetch_after(seen.day if seen else date.min, most=1)
    glimpses = await lookout.glimpses() if found.scene_ids else stored
    state = baselines.opening(glimpses, found.cloudy, target)
    if not found.scene_ids and found.shortfall and found.shortfall.kind in ("failed", "offline"):
        return state.model_copy(update={"unopened": found.shortfall.detail})
    if state.seen_on and not state.known and await lookout.fetch_baseline(state.seen_on):
        return baselines.opening(await lookout.glimpses(), found.cloudy, target)
    return state


@dataclass
class Check:
    """Each look commits by itself, so a check that is cut short goes on from where it was."""

    lookout: Lookout
    state: WatchState
    glimpses: list[Glimpse] = field(default_factory=list)

    async def run(self, *, polls: bool) -> str:
        """Returns what kept it from being complete, if anything did."""
        self.glimpses = await self.lookout.glimpses()
        waiting = any(baselines.is_new(scene, self.state) for scene in self.glimpses)
        if polls and self.state.unopened and not waiting:
            return await self._open_again()
        until = baselines.looked_until(self.state)
        found = (
            await self.lookout.fetch_after(until, _DATES_A_POLL, self.glimpses) if polls else None
        )
        if found and found.scene_ids:
            self.glimpses = await self.lookout.glimpses()
        for scene in tuple(self.glimpses):
            if baselines.is_new(scene, self.state):
                await self._look_at(scene)
        if found and found.cloudy:
            await self._record(judging.unseen(self.state, max(found.cloudy)))
        shortfall = found and found.shortfall
        return shortfall.detail if shortfall and shortfall.kind not in ("none", "cloud") else ""

    async def _open_again(self) -> str:
        """Otherwise all the years that the catalogue holds would pass for news."""
        state = await open_watch(self.lookout)
        if not state.unopened:
            await self._record(Step(state))
        return state.unopened

    async def _look_at(self, scene: Glimpse) -> None:
        watch, measured = self.lookout.watch, None
        if scene.clear >= _LEAST_SHARE:
            await self._confirm_by(scene)
            pair = await self._pair_for(scene)
            if pair is None and scene.clear >= baselines.SEEN_SHARE:
                return await self._record(judging.without_baseline(self.state, scene))
            if pair and (measured := await self._measure(pair)):
                return await self._record(judging.judge(watch, self.state, pair, measured))
        return await self._record(judging.unseen(self.state, scene.day, scene.scene_id))

    async def _confirm_by(self, scene: Glimpse) -> None:
        if loss := self.state.unconfirmed:
            measured = await self.lookout.measure(loss.pair.before, loss.pair.after, scene)
            if measured:
                measured = replace(measured, known_ha=loss.known_ha)
                await self._record(judging.confirm(self.lookout.watch, self.state, scene, measured))

    async def _pair_for(self, scene: Glimpse) -> ScenePair | None:
        target, began_on = self.lookout.watch.request.target, self.state.began_on
        pair = baselines.pair_for(scene, self.glimpses, target, began_on)
        if pair is None and await self.lookout.fetch_baseline(scene.day):
            self.glimpses = await self.lookout.glimpses()
            return baselines.pair_for(scene, self.glimpses, target, began_on)
        return pair

    async def _measure(self, pair: ScenePair) -> Measured | None:
        """With the part of the change that is no news, where that could decide the matter."""
        watch, known = self.lookout.watch, judging.no_news(self.state, pair)
        measured = await self.lookout.measure(pair.before, pair.after)
        if not (measured and known and judging.moved_ha(watch, measured.measures) > watch.limit_ha):
            return measured
        shared = await self.lookout.overlap(pair, known)
        if shared is None:
            return measured
        cited = (*measured.evidence_ids, *shared.evidence_ids)
        return Measured(measured.measures, cited, shared.measures["overlap_ha"])

    async def _record(self, step: Step) -> None:
        if step.state != self.state:
            watch = self.lookout.watch
            look = RecordLook(watch_id=watch.id, was=self.state, state=step.state, tell=step.tell)
            await self.lookout.platform.bus.send(look, watch.user_id)
            self.state = step.state
