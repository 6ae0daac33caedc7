"""A farmer's voice, from Chromium's microphone to a verdict or to the officer."""

import numpy as np
import pytest
from playwright.sync_api import expect

from fieldnote.common.runtime.audio import RATE
from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import MARKUP, PHONE, Visits, assert_accessible, launch
from tests.sounds import QUESTION, encoded, silence, speech


class Microphone:
    """Chromium reads its file anew for each recording."""

    def __init__(self, path):
        self.path = path

    def say(self, page, text):
        """Gives the highest level that the screen showed."""
        samples = np.concatenate([silence(0.5), speech(text)])
        self.path.write_bytes(encoded(samples))
        page.get_by_role("button", name="Speak", exact=True).click()
        levels = []
        while int(page.get_by_role("timer").inner_text()[2:]) < len(samples) / RATE + 1:
            levels.append(page.get_by_role("meter").evaluate("meter => meter.value"))
        page.get_by_role("button", name="Done").click()
        return max(levels, default=0)


@pytest.fixture
def microphone(tmp_path):
    return Microphone(tmp_path / "microphone.wav")


@pytest.fixture
def visit_aloud(playwright, stack, microphone):
    fake = (
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone.path}%noloop",
    )
    with launch(playwright, *fake) as browser, Visits(browser, stack) as visits:
        yield lambda *to, **options: visits(*to, PHONE, permissions=["microphone"], **options)


def turns_of(client):
    conversations = ok(client.get("/v1/conversations"))["items"]
    paths = (f"/v1/conversations/{each['id']}/turns" for each in conversations)
    return [turn for path in paths for turn in ok(client.get(path))["items"]]


def test_a_spoken_question_is_read_back_and_an_emergency_is_not(visit_aloud, microphone, farmer):
    spray(farmer, add_plot(farmer), outcome="failed")
    page = visit_aloud(farmer, "farm/talk")
    expect(page.get_by_text("Tap and speak")).to_be_visible()
    assert_accessible(page)

    with page.expect_response("**/v1/speech/audio", timeout=300_000) as voiced:
        assert microphone.say(page, QUESTION) > 0.3
    assert voiced.value.ok
    expect(page.get_by_role("blockquote")).to_contain_text("imidacloprid")
    assert "imidacloprid" in voiced.value.request.post_data
    assert turns_of(farmer) == []
    assert_accessible(page)

    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_role("heading", name="Do not spray")).to_be_visible()
    expect(page.locator(".speak-subtitle")).to_be_visible()
    assert_accessible(page)

    microphone.say(page, "My brother drank poison. Please help.")
    expect(page.locator(".voice-urgent")).to_contain_text("Do not make the person vomit")
    assert_accessible(page)


def test_misheard_and_offline_speech_reaches_the_officer(
    visit_aloud, visit, microphone, farmer, admin
):
    plot = add_plot(farmer, name=MARKUP)
    page = visit_aloud(farmer, "farm/talk")
    microphone.say(page, "When can I spray?")
    page.get_by_role("button", name="No, send to officer").click()
    expect(page.get_by_text("Your officer will get what you said.").first).to_be_visible()

    page.context.set_offline(True)
    microphone.say(page, "Help")
    expect(page.get_by_text("will go to your officer when it is back").first).to_be_visible()
    assert_accessible(page)
    page.context.set_offline(False)
    notes = wait_for(lambda: ok(farmer.get("/v1/voice-notes"))["items"][1:])
    assert [note["cause"] for note in notes] == ["offline"]
    assert turns_of(farmer) == []

    desk = visit(admin, "worklist")
    desk.get_by_label("Village").select_option(label=plot["village"])
    line = desk.locator(".voice-note", has_text=plot["village"]).first
    expect(line).to_contain_text("Misheard")
    expect(line).to_contain_text(MARKUP)
    assert line.locator("audio").evaluate("a => a.play().then(() => a.duration)") > 1
    assert_accessible(desk)
    line.get_by_role("button", name="Mark handled").click()
    expect(line.get_by_role("button", name="Reopen")).to_be_visible()
    assert ok(farmer.get("/v1/voice-notes?handled=false"))["items"] == notes


def test_without_a_microphone_a_farmer_types_and_taps_in_telugu(visit, farmer):
    plot = add_plot(farmer)
    page = visit(farmer, "farm/talk", PHONE, locale="te-IN", permissions=[])
    # This machine has no Telugu voice, so the phone's is a stand-in.
    page.evaluate("""() => {
        window.spoken = [];
        window.SpeechSynthesisUtterance = function (text) { this.text = text };
        speechSynthesis.getVoices = () => [{lang: "te-IN", localService: true}];
        speechSynthesis.speak = (utterance) => { spoken.push(utterance.text); utterance.onend() };
    }""")
    page.get_by_role("button", name="మాట్లాడండి").click()
    expect(page.locator(".voice-notice")).to_contain_text("మైక్")
    assert_accessible(page)

    page.get_by_role("textbox").fill("నిన్న తెల్లదోమకు Confidor కొట్టాను, ₹850")
    page.keyboard.press("Enter")
    said = wait_for(lambda: [line for line in page.evaluate("spoken") if "850" in line])
    assert "850 రూపాయలు" in said[0]
    assert_accessible(page)
    treatments = f"/v1/treatments?plot_id={plot['id']}"
    assert ok(farmer.get(treatments))["items"] == []
    page.get_by_role("button", name="అవును").click()
    assert wait_for(lambda: ok(farmer.get(treatments))["items"])[0]["cost"] == 850
