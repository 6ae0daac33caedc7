"""The server's voices: Piper's where one is set for the language, and otherwise espeak-ng's."""

import json
import re
import shutil
import subprocess
import unicodedata
from functools import cache, partial
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import Voice, Voiced
from fieldnote.common.runtime.audio import Samples, as_mp3, read_audio
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.inference.lanes import Lane
from fieldnote.inference.speech.models import models_folder, open_session

_PIPER_VOICES = "rhasspy/piper-voices"
_WORDS_A_MINUTE = 150
_MOST_SECONDS = 600
_ESPEAK_TIMEOUT_S = 60
_lane = Lane("sentences", most_waiting=32)


async def voice(query: Voice, store: ObjectStore, settings: Settings) -> Voiced:
    return await _lane.run(partial(_voiced, query, store, settings), settings.speech_timeout_s)


def _voiced(query: Voice, store: ObjectStore, settings: Settings) -> Voiced:
    if piper := _piper_for(query.language, settings):
        return Voiced(mp3=as_mp3(piper.say(query.text), piper.rate))
    with store.scratch() as scratch:
        return Voiced(mp3=as_mp3(espeak(query.text, query.language, scratch)))


def espeak(text: str, language: str, scratch: Path) -> Samples:
    wave = scratch / "speech.wav"
    _run_espeak(text, "-v", language, "-s", str(_WORDS_A_MINUTE), "-w", str(wave))
    return read_audio(wave, _MOST_SECONDS)


def _run_espeak(text: str, *options: str) -> str:
    if not (program := shutil.which("espeak-ng")):
        raise Refusal("This server has no voice. Install espeak-ng on it.", "unavailable")
    command = [program, *options, "--stdin"]
    return subprocess.check_output(command, input=text, encoding="utf-8", timeout=_ESPEAK_TIMEOUT_S)


class Piper:
    """A voice by its name on the hub, such as te_IN-venkatesh-medium, or by its file's path."""

    def __init__(self, name: str, models: Path) -> None:
        graph, card = (self._file(name, ending, models) for ending in (".onnx", ".onnx.json"))
        self._card = json.loads(card.read_text("utf-8"))
        self._session = open_session(graph)
        self.rate: int = self._card["audio"]["sample_rate"]

    @staticmethod
    def _file(name: str, ending: str, models: Path) -> Path:
        if Path(name).is_absolute():
            return Path(name.removesuffix(".onnx") + ending)
        place = f"{name.partition('_')[0]}/{name.replace('-', '/')}/{name}{ending}"
        if not (models / place).exists():
            hf_hub_download(_PIPER_VOICES, place, local_dir=models)
        return models / place

    def say(self, text: str) -> Samples:
        known, manner = self._card["phoneme_id_map"], self._card["inference"]
        signs = ["^", *(sign for sign in self._phonemes(text) if sign in known)]
        ids = [*(id_ for sign in signs for id_ in known[sign] + known["_"]), *known["$"]]
        scales = [manner["noise_scale"], manner["length_scale"], manner["noise_w"]]
        inputs = {
            "input": np.array([ids]),
            "input_lengths": np.array([len(ids)]),
            "scales": np.array(scales, np.float32),
        }
        if self._card["num_speakers"] > 1:
            inputs["sid"] = np.array([0])
        samples = self._session.run(None, inputs)[0].ravel()
        return np.asarray(0.9 * samples / max(np.abs(samples).max(), 0.01), np.float32)

    def _phonemes(self, text: str) -> str:
        """espeak-ng prints a clause a line, and "(en)" where it changes language."""
        printed = _run_espeak(text, "-q", "--ipa", "-v", self._card["espeak"]["voice"])
        clauses = re.sub(r"\([a-z-]+\)", "", printed).strip().splitlines()
        said = ", ".join(map(str.strip, clauses)) + ("?" if text.endswith("?") else ".")
        return unicodedata.normalize("NFD", said)


def _piper_for(language: str, settings: Settings) -> Piper | None:
    name = next((one for one in settings.voices if Path(one).name.startswith(f"{language}_")), None)
    try:
        return _open_piper(name, models_folder(settings)) if name else None
    except Exception:  # The hub, the disk and the file each have their own.
        log.error("could not open a voice, so espeak-ng speaks", voice=name, exc_info=True)
        return None


_open_piper = cache(Piper)
