import asyncio
import io
import threading
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.audio import RATE, read_audio
from fieldnote.inference.lanes import Lane
from fieldnote.inference.speech.doubts import Guess, doubt_in_sound, doubt_in_words
from tests.sounds import CODECS, decoded, encoded, hiss, silence, speech

NAMES = ("rupees", "whitefly", "Confidor", "imidacloprid", "pink bollworm")


@pytest.mark.parametrize("kind", CODECS)
def test_what_phones_record_is_read_even_if_cut_short(kind):
    content = encoded(hiss(3), kind)
    assert len(decoded(content)) / RATE == pytest.approx(3, abs=0.1)
    with pytest.raises(Refusal, match="longer than 2 seconds"):
        decoded(content, most_seconds=2)
    if kind != "mp4":  # Its index comes last.
        assert len(decoded(content[:-500])) > RATE


@pytest.mark.parametrize("rate", [100, 1_000_000])
def test_a_rate_that_no_microphone_has_is_refused_before_it_is_resampled(rate):
    with wave.open(content := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(bytes(2000))
    with pytest.raises(Refusal, match=f"{rate:,} samples a second"):
        decoded(content.getvalue())


@given(st.sampled_from([b"", b"RIFF", b"OggS", b"\x1aE\xdf\xa3"]), st.binary(max_size=64))
def test_junk_is_refused(start, rest):
    with pytest.raises(Refusal, match="holds no sound"):
        decoded(start + rest)


def test_a_playlist_is_not_followed(tmp_path):
    (tmp_path / "other.wav").write_bytes(encoded(hiss()))
    (tmp_path / "upload").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(Refusal, match="holds no sound"):
        read_audio(tmp_path / "upload", 30)


def test_only_bursts_of_sound_count_as_speech():
    yes = np.concatenate([silence(1), speech("yes"), silence(3)])
    hum = np.sin(np.arange(2 * RATE, dtype=np.float32) * 2 * np.pi * 100 / RATE)
    assert doubt_in_sound(silence()) == doubt_in_sound(hiss() / 100) == "silence"
    assert doubt_in_sound(hiss(0.01)) == "silence"
    assert doubt_in_sound(hiss()) == doubt_in_sound(hum) == "noise"
    assert doubt_in_sound(yes) is doubt_in_sound(yes / 10) is None
    assert doubt_in_sound(yes + hiss(10)[: len(yes)] / 4) is None


@pytest.mark.parametrize(
    ("language", "guess", "doubt"),
    [
        ("en", Guess("Whitefly."), None),
        ("en", Guess("Confidor, imidacloprid"), None),
        ("en", Guess("No, no, no. It was 1000000000", -0.6), None),
        ("hi", Guess("सफेद मक्खी पर Confidor डालूँ?", -0.3), None),
        ("te", Guess("tella doma ki mandu"), None),
        ("en", Guess("..."), "noise"),
        ("en", Guess("Thanks for watching!"), "noise"),
        ("en", Guess("Whitefly, Confidor, imidacloprid."), "echo"),
        ("en", Guess("I am going to spray. " * 3), "loop"),
        ("te", Guess("దలమాడాడాడాడాడాడాడాడాడా"), "loop"),
        ("hi", Guess("سفید مکھی"), "wrong_script"),
        ("te", Guess("ತೆಲ್ಲ ದೋಮ"), "wrong_script"),
        ("te", Guess("వలాదలా ద్నాలునాలు", -0.55), "unsure"),
        ("en", Guess("I sprayed", -0.1, is_whole=False), "unsure"),
    ],
)
def test_what_counts_as_not_understood(language, guess, doubt):
    assert doubt_in_words(guess, language, NAMES) == doubt


async def test_a_full_lane_refuses_at_once_and_slow_work_outlives_its_caller():
    lane, release, done = Lane("recordings", most_waiting=1), threading.Event(), []
    slow = asyncio.create_task(lane.run(lambda: done.append(release.wait()), 0.5))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="Too many recordings"):
        await lane.run(list, 60)
    with pytest.raises(Refusal, match="may still be downloading"):
        await slow
    release.set()
    assert await lane.run(done.copy, 60) == [True]
