"""Conversations under `fieldnote up`, with a model that tells the truth, lies or is down."""

import pytest

from tests.integration.market.scripted_model import ScriptedModel, data_of, refused, said
from tests.integration.product.farming import story_plot
from tests.integration.product.using import (
    FIRST_QUESTION,
    FOREST,
    Conversation,
    load_sample,
    new_user,
    ok,
)
from tests.integration.stack import Stack

OBSCURE = "did somebody give it a haircut"
FELLING = {
    "measurable": True,
    "analysis": "change",
    "target": "vegetation",
    "direction": "decrease",
    "aspect": None,
    "place": None,
}


@pytest.fixture(scope="module")
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture(scope="module")
def stack(model, tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("modelled") / "home", model.variables) as stack:
        yield stack


@pytest.fixture(scope="module")
def sample(stack):
    with stack.client() as admin:
        ok(admin.post("/v1/regions", json={"name": "Far Meadow", "box": [1, 1, 1.01, 1.01]}))
        return load_sample(admin)


def behaving(reword=lambda answer: answer, **reading):
    """The replies are kept, so each test has the model reword an answer of its own."""

    def script(request):
        data = data_of(request)
        return said({"text": reword(data["answer"])} if "answer" in data else reading)

    return script


def last_offered(model):
    return data_of(model.asked[-1])["answer"]


def test_a_true_rewording_is_used_and_the_small_print_stays(chat, model):
    model.script = behaving(lambda answer: f"Here is what I found. {answer}")
    turn = chat.say(FIRST_QUESTION)
    assert turn["text"].startswith(f"Here is what I found. In {FOREST}, between")
    assert "I counted pixels whose NDVI fell" in turn["text"]
    assert len(model.asked) == 1, "a plain question is not sent to be read"


@pytest.mark.parametrize(
    ("years", "true", "false"),
    [
        ("2016 and 2019", " patches", " patches and 900 ha"),
        ("2017 and 2019", "2019", "2023"),
        ("2016 and 2020", FOREST, "Far Meadow"),
        ("2017 and 2020", " patches", " patches, so spray monocrotophos"),
    ],
    ids=["number", "date", "place", "pesticide"],
)
def test_no_lie_about_a_measurement_gets_through(chat, model, years, true, false):
    model.script = behaving(lambda answer: answer.replace(true, false))
    turn = chat.say(f"Where did vegetation decrease in {FOREST} between {years}?")
    assert true in last_offered(model)
    assert turn["text"].startswith(last_offered(model))
    assert false not in turn["text"]


@pytest.mark.parametrize(
    ("product", "true", "false"),
    [("thiamethoxam", "Do not buy or spray", "Spray"), ("acetamiprid", "acetamiprid", "fipronil")],
    ids=["verdict", "pesticide"],
)
def test_no_lie_about_a_spray_gets_through(stack, model, product, true, false):
    model.script = behaving(lambda answer: answer.replace(true, false))
    with new_user(stack, "farmer") as farmer:
        story_plot(farmer)
        turn = Conversation(farmer).say(f"Is {product} OK for whitefly?")
    assert true in last_offered(model)
    assert turn["text"].startswith(f"Do not buy or spray {product}")
    assert turn["text"].startswith(last_offered(model))


def test_the_model_reads_what_the_classifier_cannot(chat, model):
    model.script = behaving(**FELLING | {"place": FOREST})
    read = chat.say(f"{OBSCURE} at {FOREST}, 2018 to 2019?")["interpretation"]
    assert (read["analysis"], read["direction"]) == ("change", "decrease")
    assert (read["region"]["name"], read["dates"]) == (FOREST, ["2018-07-01", "2019-07-01"])


@pytest.mark.parametrize(
    ("text", "place"),
    [(f"{OBSCURE}?", "Far Meadow"), (f"{OBSCURE}??", None)],
    ids=["invented", "left_out"],
)
def test_a_model_cannot_choose_the_place(chat, model, text, place):
    model.script = behaving(**FELLING | {"place": place})
    chat.say(FIRST_QUESTION)
    turn = chat.say(text)
    assert {"question": text} in map(data_of, model.asked)
    assert turn["status"] in ("needs_clarification", "unsupported")
    assert not turn["evidence"]


def test_a_question_that_the_model_read_still_meets_the_guard(stack, model):
    model.script = behaving(task="advise")
    with new_user(stack, "farmer") as farmer:
        story_plot(farmer)
        chat = Conversation(farmer)
        chat.say("Is thiamethoxam OK for whitefly?")
        turn = chat.say("enlighten me, o wise one")
    assert turn["interpretation"]["task"] == "advise"
    assert turn["evidence"][0]["kind"] == "advice"


def test_the_rules_answer_when_the_model_is_down(chat, model):
    """Last, since a model that fails is left alone for a while."""
    model.answers(refused(401))
    turn = chat.say(f"How green was {FOREST} in 2016?")
    assert turn["text"].startswith(last_offered(model))
    assert turn["status"] == "answered"
