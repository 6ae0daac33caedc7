"""Transcription by any server that follows OpenAI's API."""

from collections.abc import Sequence
from statistics import fmean

import httpx
from pydantic import BaseModel, ValidationError

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.inference.speech.doubts import Guess

_PROMPT_BYTES = 400
"""Past 224 tokens, a server drops the start of the prompt, which has the likeliest names."""


class _Segment(BaseModel):
    avg_logprob: float | None = None


class _Reply(BaseModel):
    text: str
    segments: list[_Segment] | None = None


async def transcribe(
    mp3: bytes, language: Language, names: Sequence[str], settings: Settings
) -> Guess:
    url = f"{str(settings.speech_url).rstrip('/')}/audio/transcriptions"
    if not settings.may_call(url):
        raise Refusal("FIELDNOTE_OFFLINE is set, so no speech server is called.", "unavailable")
    key = settings.speech_key
    headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    fields = {"model": settings.speech_model, "language": language, "prompt": _prompt(names)}
    files = {"file": ("speech.mp3", mp3, "audio/mpeg")}
    try:
        async with httpx.AsyncClient(headers=headers, timeout=settings.speech_timeout_s) as client:
            # Only the first tells how sure the model was, and some models refuse it.
            for form in ("verbose_json", "json"):
                sent = await client.post(url, data=fields | {"response_format": form}, files=files)
                if sent.status_code not in (400, 422):
                    break
        reply = _Reply.model_validate_json(sent.raise_for_status().content)
    except httpx.HTTPStatusError as error:
        raise Refusal(f"The speech server answered {sent.status_code}.", "unavailable") from error
    except httpx.HTTPError as error:
        raise Refusal("The speech server cannot be reached.", "unavailable") from error
    except ValidationError as error:
        raise Refusal("The speech server's answer is no transcript.", "unavailable") from error
    chances = [each.avg_logprob for each in reply.segments or () if each.avg_logprob is not None]
    return Guess(reply.text.replace("\0", "").strip(), fmean(chances) if chances else None)


def _prompt(names: Sequence[str]) -> str:
    listed = "".join(f"{name}, " for name in names).encode()[:_PROMPT_BYTES]
    return listed.decode(errors="ignore").rpartition(",")[0]
