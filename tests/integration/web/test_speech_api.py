"""Audio through the real model, and voice notes, over HTTP."""

from datetime import UTC, datetime

import pytest

from fieldnote.common.runtime.audio import RATE
from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import Conversation, new_user, ok, sql
from tests.integration.product.voices import post_sound
from tests.sounds import QUESTION, decoded, encoded, hiss, silence, speech

TRANSCRIPTS, NOTES = "/v1/speech/transcripts", "/v1/voice-notes"


def hear(client, samples, kind="wav", **fields):
    return ok(post_sound(client, TRANSCRIPTS, encoded(samples, kind), **fields))


def notes_of(client, **filters):
    return ok(client.get(NOTES, params=filters))["items"]


def stored_files(stack):
    return {path for path in stack.home.glob("objects/**/*") if path.is_file()}


def officer_of(stack, admin, plot):
    officer = new_user(stack)
    posting = {"village_ids": [plot["village_id"]]}
    ok(admin.put(f"/v1/users/{officer.user['id']}/villages", json=posting))
    return officer


def test_speech_is_heard_with_the_plots_names_and_nothing_of_it_is_kept(stack, farmer):
    plot = add_plot(farmer)
    spray(farmer, plot, outcome="failed")
    kept = stored_files(stack)

    heard = hear(farmer, speech(QUESTION), "mp4", plot_id=plot["id"])
    assert (heard["doubt"], heard["emergency"], heard["voice_note_id"]) == (None, False, None)
    read_back = farmer.post("/v1/speech/audio", json={"text": heard["text"], "language": "en"})
    assert read_back.is_success
    assert stored_files(stack) <= kept
    logged = "SELECT type FROM log.events WHERE actor = $1 AND data::text ILIKE '%can I use%'"
    assert sql(stack.database_url, logged, farmer.user["id"]) == []

    [check] = Conversation(farmer).say(heard["text"])["evidence"]
    assert check["verdict"] == "block"


def test_an_emergency_is_flagged_so_that_it_waits_for_no_read_back(farmer):
    heard = hear(farmer, speech("My brother drank poison. Please help."), "webm")
    assert heard["emergency"]
    assert Conversation(farmer).say(heard["text"])["interpretation"]["task"] == "emergency"


def test_what_is_not_understood_reaches_only_the_villages_officer(stack, admin, farmer):
    plot = add_plot(farmer)
    assert hear(farmer, silence())["doubt"] == "silence"
    assert notes_of(farmer) == []

    heard = hear(farmer, hiss())
    assert heard["doubt"] == "noise"
    assert hear(farmer, hiss()) == heard
    path = f"{NOTES}/{heard['voice_note_id']}"
    with (
        officer_of(stack, admin, plot) as officer,
        new_user(stack, "farmer") as neighbour,
        new_user(stack, "farmer") as landless,
        officer_of(stack, admin, add_plot(admin)) as stranger,
    ):
        add_plot(neighbour, plot["village"])
        unplaced = hear(landless, hiss())["voice_note_id"]
        assert admin.get(f"{NOTES}/{unplaced}").is_success

        [note] = notes_of(officer, handled=False, village_id=plot["village_id"])
        assert notes_of(farmer) == notes_of(officer) == [note]
        assert (note["cause"], note["village"]) == ("not_understood", plot["village"])
        played = officer.get(note["audio_url"]).content
        assert len(decoded(played)) / RATE == pytest.approx(note["seconds"], abs=0.2)
        assert b"Recorded at home" not in played
        for other in (neighbour, stranger):
            assert notes_of(other) == []
            assert other.get(path).status_code == other.get(note["audio_url"]).status_code == 404
        assert stranger.patch(path, json={"handled": True}).status_code == 404
        assert farmer.patch(path, json={"handled": True}).status_code == 403

        assert ok(officer.patch(path, json={"handled": True}))["handled_at"]
        hear(farmer, hiss())
        assert notes_of(officer, handled=False) == []


def test_a_queued_note_keeps_its_time_and_arrives_once(farmer):
    fields = {"cause": "offline", "recorded_at": "2025-08-01T06:30:00Z", "language": "te"}
    key = {"Idempotency-Key": "one"}
    first, again = (ok(post_sound(farmer, NOTES, encoded(hiss()), key, **fields)) for _ in "12")
    assert notes_of(farmer) == [first] == [again]
    assert first["recorded_at"] == fields["recorded_at"]
    assert post_sound(farmer, NOTES, encoded(hiss(seed=1)), key, **fields).status_code == 422


@pytest.mark.parametrize("clock", ["0001-01-01T00:00:00+05:30", "1970-01-02T00:00:00Z"])
def test_a_note_from_a_phone_that_has_lost_its_clock_is_dated_by_its_age(farmer, clock):
    for days in (0, 1):
        age = {"Fieldnote-Age": str(days * 86_400)}
        note = ok(post_sound(farmer, NOTES, encoded(hiss(seed=days)), age, recorded_at=clock))
        assert (datetime.now(UTC) - datetime.fromisoformat(note["recorded_at"])).days == days


def test_a_bad_recording_is_refused_with_its_cause(admin, farmer):
    sound = encoded(hiss())
    for path, content, fields, status, cause in [
        (TRANSCRIPTS, b"no sound", {}, 422, "holds no sound"),
        (NOTES, b"", {}, 422, "holds no sound"),
        (TRANSCRIPTS, encoded(hiss(31)), {}, 413, "longer than 30 seconds"),
        (NOTES, bytes(2**23), {}, 413, "over the limit"),
        (TRANSCRIPTS, sound, {"language": "fr"}, 422, "language"),
        (TRANSCRIPTS, sound, {"plot_id": add_plot(admin)["id"]}, 404, "no plot"),
        (NOTES, sound, {"plot_id": add_plot(admin)["id"]}, 404, "no plot"),
    ]:
        refused = post_sound(farmer, path, content, **fields)
        assert refused.status_code == status
        assert cause in refused.json()["detail"]
    assert notes_of(farmer) == []


def test_the_servers_voice_says_the_rupee_sign(farmer):
    reading = {"text": "You have saved ₹850. Call 108.", "language": "en"}
    assert ok(farmer.post("/v1/speech/script", json=reading))["lines"] == [
        {"shown": "You have saved ₹850.", "spoken": "You have saved 850 rupees."},
        {"shown": "Call 108.", "spoken": "Call one zero eight."},
    ]
    voiced = farmer.post("/v1/speech/audio", json=reading)
    assert "rupees" in ok(post_sound(farmer, TRANSCRIPTS, voiced.content))["text"]
    for language, text in (("hi", "₹850 बचे।"), ("te", "₹850 ఆదా అయింది.")):
        voiced = farmer.post("/v1/speech/audio", json={"text": text, "language": language})
        assert len(decoded(voiced.content)) > RATE
