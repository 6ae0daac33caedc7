"""A Hindsight server of our own, which needs no language model, behind a key."""

import math
import os
import signal
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.packages import fetch_environment
from fieldnote.cli.stack.processes import LOOPBACK, Command, answers, run
from fieldnote.common.runtime.settings import Settings

_MODEL = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILES = ("onnx/model.onnx", "config.json", "tokenizer.json", "tokenizer_config.json")


@dataclass(frozen=True)
class Installation:
    program: Path
    model: Path


async def fetch(cache: Cache) -> Installation:
    description = "Hindsight, the long-term memory, in the background (1.2 GB on disk)"
    programs = await fetch_environment(cache, "hindsight", description) / "bin"

    async def download(folder: Path) -> None:
        arguments = ["download", _MODEL, *_MODEL_FILES, f"--local-dir={folder}"]
        await run(Command("hf download", [programs / "hf", *arguments], _inherited()))

    model = await cache.fetched("hindsight-model", "Hindsight's model (90 MB)", download)
    return Installation(programs / "hindsight-api", model)


def reflection_settings(settings: Settings) -> dict[str, object]:
    """Only reflect is given the language model, so nothing that is retained can reach it."""
    if not settings.llm_url or not settings.may_call(settings.llm_url):
        return {}
    return {
        # Hindsight 1.1.0's own `openai` provider fails at the start with version 3 of that SDK.
        "REFLECT_LLM_PROVIDER": "litellm",
        "REFLECT_LLM_BASE_URL": settings.llm_url,
        "REFLECT_LLM_MODEL": f"openai/{settings.llm_model}",
        # The SDK insists on a key, even for a server that wants none.
        "REFLECT_LLM_API_KEY": settings.llm_key.get_secret_value() if settings.llm_key else "none",
        "REFLECT_LLM_TIMEOUT": settings.llm_timeout_s,
        "REFLECT_WALL_TIMEOUT": math.ceil(settings.llm_timeout_s),
        "REFLECT_LLM_MAX_RETRIES": 1,
        "LLM_TEMPERATURE_REFLECT": 0,
        "REFLECT_MAX_COMPLETION_TOKENS": settings.llm_max_tokens,
        # A slow model must not hold up the start.
        "SKIP_LLM_VERIFICATION": "true",
    }


@dataclass(frozen=True)
class Hindsight:
    port: int
    key: str = field(repr=False)
    database_url: str = field(repr=False)
    reflection: Mapping[str, object] = field(default_factory=dict, repr=False)
    host: str = LOOPBACK

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def command(self, installation: Installation) -> Command:
        settings = {
            "HOST": self.host,
            "PORT": self.port,
            "TENANT_EXTENSION": "hindsight_api.extensions.builtin.tenant:ApiKeyTenantExtension",
            "TENANT_API_KEY": self.key,
            "DATABASE_URL": self.database_url,
            "DB_POOL_MIN_SIZE": 1,
            "DB_POOL_MAX_SIZE": 10,
            "LLM_PROVIDER": "none",
            **self.reflection,
            "RERANKER_PROVIDER": "rrf",
            "EMBEDDINGS_PROVIDER": "onnx",
            "EMBEDDINGS_ONNX_MODEL_ID": _MODEL,
            "EMBEDDINGS_ONNX_MODEL_PATH": installation.model / _MODEL_FILES[0],
            "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": installation.model,
            "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
            "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
            "WORKER_ID": "fieldnote",
            "MCP_ENABLED": "false",
            # At `info` it logs what users ask.
            "LOG_LEVEL": "warning",
            # It would keep a copy of every text for a day, which deleting a bank leaves behind.
            "LLM_TRACE_ENABLED": "false",
        }
        environment = {
            **_inherited(),
            **{f"HINDSIGHT_API_{name}": str(value) for name, value in settings.items()},
            "HF_HUB_OFFLINE": "1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "OMP_NUM_THREADS": "1",
            "ORT_DISABLE_TELEMETRY": "1",
            # A stray .env file would override all of this.
            "PYTHON_DOTENV_DISABLED": "1",
        }
        # It keeps all its state in Postgres, and while it starts it heeds no gentler signal.
        return Command("hindsight", [installation.program], environment, stop_signal=signal.SIGKILL)

    async def is_ready(self) -> bool:
        return await answers(f"{self.url}/health")


def _inherited() -> dict[str, str]:
    """Our environment, less what is meant for Fieldnote, its Python or some other Hindsight."""
    foreign = ("FIELDNOTE_", "HINDSIGHT_", "PROMETHEUS_", "PYTHON")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"HF_HUB_DISABLE_TELEMETRY": "1"}
