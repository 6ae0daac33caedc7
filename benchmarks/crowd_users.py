"""What the people in a crowd do, each with a key of their own, and what they must be told."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.guard_village import GROUPS, PESTS
from tests.integration.product.farming import days_ago
from tests.integration.product.using import FOREST

Json = dict[str, Any]
Action = Callable[[], Awaitable[None]]

PLOTS_A_VILLAGE = 20
# Left to the one failure that every plot starts with, so that its verdict is known.
_FAILED, _SAME_GROUP, _PEST = "imidacloprid", "thiamethoxam", "whitefly"
_OTHER_PESTS = [pest for pest in PESTS if pest != _PEST]
_FARM_QUESTIONS = (
    f"The dealer offers {_SAME_GROUP} for {_PEST}. Is it OK?",
    "What should I spray for thrips?",
    "How much have I spent?",
)
_IMAGERY_QUESTIONS = (
    f"Where did vegetation decrease in {FOREST} between 2018 and 2019?",
    "Show only the major changes.",
    "How much is that in acres?",
    f"How did vegetation change in {FOREST} between 2016 and 2020?",
)
_PAIR = ("2018-07-01", "2019-07-01")
_TILE = "15/18400/11760"
"""In the middle of the forest."""


class Wrong(Exception):
    pass


class User:
    def __init__(self, session: aiohttp.ClientSession, key: str, number: int) -> None:
        self.random = Random(number)
        self.number = number
        self._session = session
        self._headers = {"Authorization": f"Bearer {key}", "Prefer": "wait=120"}

    def habits(self) -> dict[Action, int]:
        """Each action, with how often it is chosen."""
        raise NotImplementedError

    async def arrive(self) -> None:
        conversation = await self.call("POST", "/conversations")
        self._turns = f"/conversations/{conversation['id']}/turns"

    async def call(self, method: str, path: str, **body: Any) -> Any:
        headers = self._headers | ({"Idempotency-Key": uuid4().hex} if method == "POST" else {})
        request = self._session.request(method, f"/v1{path}", json=body or None, headers=headers)
        async with request as response:
            if not response.ok:
                raise Wrong(f"{response.status}: {await response.text()}")
            is_json = response.content_type == "application/json"
            return await (response.json() if is_json else response.read())

    async def say(self, text: str, **selected: str) -> Json:
        turn = await self.call("POST", self._turns, text=text, **selected)
        if turn["status"] != "answered":
            raise Wrong(f"{text!r} is {turn['status']}: {turn['text']}")
        return dict(turn)


class Farmer(User):
    def habits(self) -> dict[Action, int]:
        return {
            self.check_a_spray: 3,
            self.record_a_spray: 2,
            self.read_a_ledger: 3,
            self.farm_turn: 2,
        }

    async def arrive(self) -> None:
        await super().arrive()
        village = f"Village {self.number // PLOTS_A_VILLAGE}"
        point = {"type": "Point", "coordinates": [78.36, 17.46]}
        plot = {"name": "East field", "village": village, "crop": "cotton", "area_acres": 2}
        self._plot_id = (await self.call("POST", "/plots", **plot, geometry=point))["id"]
        await self._record(_FAILED, _PEST, 12, "failed")

    async def check_a_spray(self) -> None:
        asked = {"plot_id": self._plot_id, "product": _SAME_GROUP, "target": _PEST}
        if (verdict := (await self.call("POST", "/guard/checks", **asked))["verdict"]) != "block":
            raise Wrong(f"A spray that has failed was judged {verdict}.")

    async def record_a_spray(self) -> None:
        choose = self.random.choice
        product, pest = choose(choose(GROUPS[1:])), choose(_OTHER_PESTS)
        await self._record(product, pest, self.random.randint(8, 300), choose(("worked", "partly")))

    async def read_a_ledger(self) -> None:
        await self.call("GET", f"/plots/{self._plot_id}/ledger")

    async def farm_turn(self) -> None:
        await self.say(self.random.choice(_FARM_QUESTIONS), plot_id=self._plot_id)

    async def _record(self, product: str, pest: str, ago: int, outcome: str) -> None:
        spray = {"product": product, "target": pest, "applied_on": days_ago(ago), "cost": 600}
        treatment = await self.call("POST", "/treatments", plot_id=self._plot_id, **spray)
        await self.call("PUT", f"/treatments/{treatment['id']}/outcome", outcome=outcome)


class Analyst(User):
    def habits(self) -> dict[Action, int]:
        return {
            self.imagery_turn: 3,
            self.draw_a_tile: 4,
            self.new_analysis: 1,
            self.market_turn: 1,
        }

    async def arrive(self) -> None:
        await super().arrive()
        self._evidence = (await self.say(_IMAGERY_QUESTIONS[0]))["evidence"][0]
        scenes = (await self.call("GET", "/scenes"))["items"]
        self._scene_ids = [scene["id"] for scene in scenes if scene["acquired"] in _PAIR]
        self._asked = 0

    async def imagery_turn(self) -> None:
        self._asked += 1
        await self.say(_IMAGERY_QUESTIONS[self._asked % len(_IMAGERY_QUESTIONS)])

    async def draw_a_tile(self) -> None:
        await self.call("GET", f"/evidence/{self._evidence['id']}/tiles/{_TILE}.png")

    async def new_analysis(self) -> None:
        """With a threshold that nobody has used, so that the pixels are read again."""
        asked = {"analysis": "change", "target": "vegetation", "scene_ids": self._scene_ids}
        threshold = self.random.uniform(0.1, 0.4)
        analysis = await self.call("POST", "/analyses", **asked, threshold=threshold)
        if analysis["status"] != "answered":
            raise Wrong(f"An analysis is {analysis['status']}.")

    async def market_turn(self) -> None:
        self._asked = -1  # A follow-up would now be about the market.
        await self.say("What do we know about moonberry prices?")
