"""Where speech comes from besides the defaults: a server, a Piper voice, or nowhere."""

import io
import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler

import pytest
from platformdirs import user_cache_path

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import Transcribe, Transcript, Voice
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.inference.speech import hearing
from fieldnote.inference.speech.hearing import hear
from fieldnote.inference.speech.voices import voice
from tests.integration.loopback import LoopbackServer
from tests.sounds import decoded, encoded, speech


class Transcriber(LoopbackServer):
    """OpenAI's `POST /v1/audio/transcriptions`. Only some models give `verbose_json`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.text, self.confidence, self.form = "सफेद मक्खी", -0.2, None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        kind = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        parts = message_from_bytes(kind + self.rfile.read(int(self.headers["content-length"])))
        form = self.server.form = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in parts.get_payload()
        }
        status, reply = 200, {"text": self.server.text}
        if self.path != "/v1/audio/transcriptions":
            status = 404
        elif self.headers["authorization"] != "Bearer secret":
            status = 401
        elif form["response_format"] == b"verbose_json":
            status = 200 if form["model"] == b"whisper-1" else 400
            reply["segments"] = [{"id": 0, "avg_logprob": self.server.confidence}]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def objects(tmp_path):
    return ObjectStore(tmp_path)


def settings_with(**fields):
    unused = {"database_url": "unused", "nats_url": "unused", "objects": "unused"}
    usual = {"models": user_cache_path("fieldnote") / "models", "speech_download_wait_s": 120}
    return Settings(**unused, offline=True, **usual | fields)


async def transcript(objects, content, language, names=(), **fields):
    with objects.scratch() as scratch:
        recording = objects.stage("recording", io.BytesIO(content), scratch)
        query = Transcribe(recording=recording, language=language, names=names)
        return await hear(query, objects, settings_with(**fields))


async def test_a_server_gets_the_sound_and_the_names_and_is_doubted_like_our_own_model(objects):
    sound = encoded(speech("सफेद मक्खी", "hi"), "webm")
    with Transcriber() as server:

        def ask(**fields):
            usual = {"speech_url": server.url, "speech_key": "secret", "speech_model": "whisper-1"}
            return transcript(objects, sound, "hi", ("रुपये", "माहू"), **usual | fields)

        assert await ask() == Transcript(text="सफेद मक्खी")
        assert (server.form["language"], server.form["prompt"].decode()) == (b"hi", "रुपये, माहू")
        assert len(decoded(server.form["file"])) == pytest.approx(len(decoded(sound)), rel=0.1)
        server.confidence = -2
        assert (await ask()).doubt == "unsure"
        assert await ask(speech_model="plain") == Transcript(text="सफेद मक्खी")
        with pytest.raises(Refusal, match="answered 401"):
            await ask(speech_key="wrong")


async def test_a_model_that_cannot_be_had_is_an_outage(objects, tmp_path):
    with pytest.raises(Refusal, match="could not be opened") as refused:
        await transcript(objects, encoded(speech("Hello")), "en", speech_model=str(tmp_path))
    assert refused.value.kind == "unavailable"


async def test_a_recording_does_not_wait_out_the_download(objects, monkeypatch):
    arrived, converted = threading.Event(), hearing.converted

    def slowly(*model):
        arrived.wait(60)
        return converted(*model)

    def ask(wait_s):
        fields = {"speech_model": "openai/whisper-tiny", "speech_download_wait_s": wait_s}
        return transcript(objects, encoded(speech("It will rain today.")), "en", **fields)

    monkeypatch.setattr(hearing, "converted", slowly)
    with pytest.raises(Refusal, match="may still be downloading"):
        await ask(0.5)
    arrived.set()
    assert (await ask(120)).text


async def test_a_piper_voice_is_understood_and_a_missing_one_gives_way(objects, tmp_path):
    async def say(*voices):
        query = Voice(text="Do not spray today, because it will rain.", language="en")
        return (await voice(query, objects, settings_with(voices=voices))).mp3

    piper = await say("en_US-ljspeech-medium")
    heard = await transcript(objects, piper, "en", speech_model="openai/whisper-tiny")
    assert "because it will" in heard.text
    assert piper != await say(str(tmp_path / "en_US-missing.onnx")) == await say()


async def test_a_server_without_a_voice_says_what_to_install(objects, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match="Install espeak-ng"):
        await voice(Voice(text="Hello", language="en"), objects, settings_with())
