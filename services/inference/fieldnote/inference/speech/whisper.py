"""Whisper in ONNX Runtime, decoded greedily."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import log_softmax
from tokenizers import Tokenizer

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.audio import Samples
from fieldnote.inference.speech.doubts import Guess, doubt_in_words, is_looping
from fieldnote.inference.speech.models import open_session
from fieldnote.inference.speech.spectrogram import log_mel

_PROMPT_TOKENS = 150
"""Of the 448 that the prompt and the text share."""
_LOOP_CHECK_TOKENS = 32


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_text())
        self._special = json.loads((folder / "generation_config.json").read_text())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._encoder = open_session(folder / "encoder.onnx")
        self._decoder = open_session(folder / "decoder.onnx")

    def encode(self, samples: Samples) -> list[Samples]:
        """Most of the work, and the same for any prompt."""
        spectrogram = log_mel(samples, self._config["num_mel_bins"])
        return list(self._encoder.run(None, {"spectrogram": spectrogram[None]}))

    def decode(self, sound: Sequence[Samples], language: Language, names: Sequence[str]) -> Guess:
        """The names can lead the model astray, so a doubtful guess is tried again without them."""
        guess = self._greedy(sound, language, names)
        if names and doubt_in_words(guess, language, names):
            return self._greedy(sound, language, ())
        return guess

    def _greedy(self, sound: Sequence[Samples], language: Language, names: Sequence[str]) -> Guess:
        end = self._config["eos_token_id"]
        given = self._opening(language, names)
        heard = {f"sound_{place}": each for place, each in enumerate(sound)}
        past = [each[:, :, :0] for each in sound]
        text: list[int] = []
        chances: list[float] = []
        for length in range(len(given), self._config["max_target_positions"]):
            inputs = {
                "tokens": np.array([given]),
                "positions": np.arange(length - len(given), length)[None],
                **{f"past_{place}": each for place, each in enumerate(past)},
                **heard,
            }
            scores, *past = self._decoder.run(None, inputs)
            # Past the end token lie only marks of language and time.
            scores = scores[0, 0, : end + 1]
            scores[self._suppressed(end, is_first=not text)] = -np.inf
            given = [int(scores.argmax())]
            chances.append(log_softmax(scores).max())
            if given == [end]:
                return Guess(self._words(text), float(np.mean(chances)))
            text += given
            if len(text) % _LOOP_CHECK_TOKENS == 0 and is_looping(self._words(text)):
                break
        return Guess(self._words(text), float(np.mean(chances)), is_whole=False)

    def _opening(self, language: Language, names: Sequence[str]) -> list[int]:
        special = self._special
        task = []
        if special.get("is_multilingual"):
            task = [special["lang_to_id"][f"<|{language}|>"], special["task_to_id"]["transcribe"]]
        elif language != "en":
            raise Refusal("The speech model knows only English.", "unavailable")
        start = [special["decoder_start_token_id"], *task, special["no_timestamps_token_id"]]
        return [*self._prompt(names), *start]

    def _prompt(self, names: Sequence[str]) -> list[int]:
        """As many names as fit, as if they had just been said."""
        tokens: list[int] = []
        for name in names:
            more = self._tokens(f" {name},")
            if len(tokens) + len(more) > _PROMPT_TOKENS:
                break
            tokens += more
        return tokens and [*self._tokens("<|startofprev|>"), *tokens[:-1], *self._tokens(".")]

    def _suppressed(self, end: int, *, is_first: bool) -> list[int]:
        """Signs that are never spoken, and an empty start."""
        never = [token for token in self._special.get("suppress_tokens") or () if token < end]
        return [*never, end] if is_first else never

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _words(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()
