"""The Hindsight client: one document a note. Of what it says, only document ids are kept."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

import aiohttp
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ApiException, NotFoundException
from hindsight_client_api.models.recall_result import RecallResult
from hindsight_client_api.models.reflect_fact import ReflectFact

from fieldnote.common.contracts.memory import HindsightState
from fieldnote.common.contracts.research import Budget
from fieldnote.common.runtime.settings import Settings

_CALL_SECONDS = 20
_HEALTH_SECONDS = 2
_BANKS_A_PAGE = 100
_NO_FLOOR: dict[str, Any] = {"min_scores": {"semantic": 0.0}}
"""By default, hits under a similarity of 0.3 drop."""


class Memory(NamedTuple):
    id: UUID
    time: datetime
    text: str
    tags: list[str]


class Scope(NamedTuple):
    """Memories that bear no `barred` tag and, if any is `wanted`, one of those."""

    barred: Sequence[str]
    wanted: Sequence[str] = ()

    def tag_groups(self) -> list[dict[str, Any]]:
        barred = {"not": {"tags": list(self.barred), "match": "any_strict"}}
        wanted = {"tags": list(self.wanted), "match": "any_strict"}
        return [barred, wanted] if self.wanted else [barred]


class HindsightDown(Exception):
    pass


class BankMissing(HindsightDown):
    pass


class Banks:
    def __init__(self, settings: Settings) -> None:
        key = settings.hindsight_key.get_secret_value() if settings.hindsight_key else None
        url = settings.hindsight_url
        self._client = Hindsight(url, key, _CALL_SECONDS, max_attempts=1) if url else None
        model_s = settings.llm_timeout_s
        self._patient_client = Hindsight(url, key, model_s, max_attempts=1) if url else None
        self._starting_until = time.monotonic() + settings.hindsight_start_s

    async def state(self) -> HindsightState:
        with suppress(HindsightDown), _calling(self._client) as client:
            await client.monitoring.health_endpoint_health_get(_request_timeout=_HEALTH_SECONDS)
            self._starting_until = 0
            return "up"
        return "starting" if time.monotonic() < self._starting_until else "down"

    async def has(self, bank: str) -> bool:
        with suppress(BankMissing), _calling(self._client) as client:
            await client.alist_memories(bank, limit=1)
            return True
        return False

    async def retain(self, bank: str, memories: Sequence[Memory]) -> None:
        """Safe to repeat: a document id that Hindsight already has is replaced."""
        items = [
            {"content": m.text, "document_id": str(m.id), "timestamp": m.time, "tags": m.tags}
            for m in memories
        ]
        with _calling(self._client) as client:
            # Keep the text as sent, even on a server that has a language model.
            await client.acreate_bank(
                bank, retain_extraction_mode="chunks", enable_observations=False
            )
            await client.aretain_batch(bank, items)

    async def remove(self, bank: str, memory_id: UUID) -> None:
        """Safe to repeat: a missing document is answered as a missing bank is."""
        with suppress(BankMissing), _calling(self._client) as client:
            await client.documents.delete_document(
                bank, str(memory_id), _request_timeout=_CALL_SECONDS
            )

    async def named(self, prefix: str) -> list[str]:
        """The banks whose names begin so. Writes reorder the list, so it may be read again."""
        names: set[str] = set()
        offset = 0
        with _calling(self._client) as client:
            while True:
                page = await client.banks.list_banks(
                    prefix, _BANKS_A_PAGE, offset, _request_timeout=_CALL_SECONDS
                )
                names.update(bank.bank_id for bank in page.banks)
                if len(names) >= page.total:
                    return [name for name in names if name.startswith(prefix)]
                offset = offset + len(page.banks) if page.banks else 0

    async def drop(self, bank: str) -> None:
        """Safe to repeat."""
        with suppress(BankMissing), _calling(self._client) as client:
            await client.banks.delete_bank(bank, _request_timeout=_CALL_SECONDS)

    async def rank(self, bank: str, query: str, tags: Sequence[str] = ()) -> list[str]:
        """With tags, it gives only good matches that bear one of them. Without, it ranks all."""
        # By default, untagged memories pass any filter.
        scope = {"tags": list(tags), "tags_match": "any_strict"} if tags else _NO_FLOOR
        return await self._recall(bank, query, **scope)

    async def rank_within(
        self, bank: str, query: str, scope: Scope, now: datetime, budget: Budget
    ) -> list[str]:
        """Ranks all that is in scope. Of two like memories, the nearer to `now` comes first."""
        return await self._recall(
            bank,
            query,
            tag_groups=scope.tag_groups(),
            query_timestamp=now.isoformat(),
            budget=budget,
            **_NO_FLOOR,
        )

    async def reflect(self, bank: str, question: str, scope: Scope, budget: Budget) -> list[str]:
        """What the model's answer rests on, or all that it was shown if it names nothing."""
        with _calling(self._patient_client) as client:
            answer = await client.areflect(
                bank,
                question,
                budget,
                tag_groups=scope.tag_groups(),
                include_facts=True,
                # The banks hold nothing else, and each further kind would cost a model call.
                fact_types=["world"],
                exclude_mental_models=True,
            )
        return _document_ids((answer.based_on and answer.based_on.memories) or ())

    async def _recall(self, bank: str, query: str, **options: Any) -> list[str]:
        with _calling(self._client) as client:
            return _document_ids((await client.arecall(bank, query, **options)).results)

    async def aclose(self) -> None:
        for client in filter(None, (self._client, self._patient_client)):
            await client.aclose()  # type: ignore[no-untyped-call]


@contextmanager
def _calling(client: Hindsight | None) -> Iterator[Hindsight]:
    if client is None:
        raise HindsightDown("no URL is set")
    try:
        yield client
    except NotFoundException as error:
        raise BankMissing from error
    except (ApiException, aiohttp.ClientError, TimeoutError) as error:
        raise HindsightDown(f"{type(error).__name__} {getattr(error, 'status', '')}") from error


def _document_ids(facts: Iterable[RecallResult | ReflectFact]) -> list[str]:
    return list(dict.fromkeys(fact.document_id for fact in facts if fact.document_id))
