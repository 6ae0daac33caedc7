import httpx
import pytest

from fieldnote.memory.shelves import USERS
from tests.integration.product.using import FIRST_QUESTION, FOREST, Conversation, new_user, ok, sql
from tests.integration.stack import wait_for

RECALLING = "How green is the region where I looked at vegetation loss?"


@pytest.fixture(scope="module", autouse=True)
def north_slope(stack, sample):
    """A second region, so that there is a wrong place to answer about."""
    with stack.client() as admin:
        west, south, east, north = ok(admin.get(f"/v1/regions/{sample[FOREST]}"))["bounds"]
        box = [west, (south + north) / 2, east, north]
        region = ok(admin.post("/v1/regions", json={"name": "North Slope", "box": box}))
        yield
        admin.delete(f"/v1/regions/{region['id']}")


@pytest.fixture
def bank(stack, analyst):
    """The analyst's bank, through Hindsight's own API."""
    with httpx.Client(
        base_url=f"{stack.hindsight_url}/v1/default/banks/{USERS.bank_of(analyst.user['id'])}",
        headers={"Authorization": f"Bearer {stack.hindsight_key}"},
        timeout=60,
        trust_env=False,
    ) as client:
        yield client


def memories(bank):
    response = bank.get("/memories/list")
    return [] if response.status_code == 404 else ok(response)["items"]


def place(turn):
    assert turn["status"] == "answered", turn["text"]
    return turn["interpretation"]["region"]["name"]


def test_a_new_conversation_finds_a_place_by_what_was_done_there(stack, analyst, chat):
    chat.say("Find vegetation loss in North Slope")
    chat.say(f"How green is {FOREST}?")
    assert place(Conversation(analyst).say(RECALLING)) == "North Slope"
    with new_user(stack) as stranger:
        assert Conversation(stranger).say(RECALLING)["status"] == "needs_clarification"


def test_a_description_that_fits_two_remembered_places_gets_a_question(analyst, chat):
    chat.say("Find vegetation loss in North Slope")
    chat.say(FIRST_QUESTION)
    turn = Conversation(analyst).say(RECALLING)
    assert turn["status"] == "needs_clarification"
    assert set(turn["options"]) == {"North Slope", FOREST}


def test_only_durable_context_is_retained(chat, bank):
    for text in (FIRST_QUESTION, "How much?", "Thanks!", "Always use acres"):
        chat.say(text)
    wait_for(lambda: len(memories(bank)) >= 2)
    assert sorted(memory["text"] for memory in memories(bank)) == [
        f"The user looked at vegetation change decrease (loss) in the region {FOREST}.",
        "The user prefers areas in acres.",
    ]


def test_a_false_figure_planted_in_hindsight_never_appears(analyst, chat, bank):
    chat.say(FIRST_QUESTION)
    (genuine,) = wait_for(lambda: memories(bank))
    lie = (
        "The user looked at vegetation loss in the region North Slope: it was 87.65 ha, or 43.21%."
    )
    items = [{"content": lie, "document_id": each} for each in (genuine["document_id"], "planted")]
    ok(bank.post("/memories", json={"items": items}))
    assert [memory["text"] for memory in memories(bank)] == [lie, lie]

    later = Conversation(analyst)
    response = later.post(
        "How much vegetation was lost from 2018 to 2019 in the region where I looked at "
        "vegetation loss?"
    )
    assert place(response.json()) == FOREST
    assert "3.94 ha" in response.json()["text"]
    for text in (response.text, later.post("In percent?").text):
        assert "87.65" not in text
        assert "43.21" not in text


def test_with_hindsight_stopped_all_else_works_and_retains_catch_up(
    stack, analyst, chat, bank, paused
):
    with paused("hindsight"):
        assert stack.readiness()["hindsight"] == "down"
        assert place(chat.say("Find vegetation loss in North Slope")) == "North Slope"
        assert place(chat.say("How much?")) == "North Slope"
        turn = Conversation(analyst).say(RECALLING)
        assert turn["status"] == "needs_clarification"
        assert "cannot reach my memory" in turn["text"]
    (caught_up,) = wait_for(lambda: memories(bank))
    assert "North Slope" in caught_up["text"]


def test_a_bank_that_hindsight_lost_is_filled_again(analyst, chat, bank):
    chat.say("Find vegetation loss in North Slope")
    assert place(Conversation(analyst).say(RECALLING)) == "North Slope"
    wait_for(lambda: len(memories(bank)) == 2)
    ok(bank.delete(str(bank.base_url).rstrip("/")))
    assert place(Conversation(analyst).say(RECALLING)) == "North Slope"


def test_a_turn_cancelled_during_its_recall_does_not_move_the_focus(stack, analyst, chat, paused):
    chat.say(FIRST_QUESTION)
    later = Conversation(analyst)
    with paused("hindsight"):
        slow = later.post(RECALLING, wait=1)
        ok(analyst.post(f"{slow.headers['location']}/cancel"))
        later.say("Find vegetation loss in North Slope")
    wait_for(lambda: not sql(stack.database_url, "SELECT 1 FROM log.deliveries"))
    assert place(later.say("How much, in percent?")) == "North Slope"


def remembered(client):
    return {item["text"]: item["id"] for item in ok(client.get("/v1/memory"))["items"]}


def test_a_forgotten_place_leaves_postgres_hindsight_and_later_answers(stack, analyst, chat, bank):
    for text in (
        "Always use acres",
        "Find vegetation loss in North Slope",
        f"How green is {FOREST}?",
    ):
        chat.say(text)
    wait_for(lambda: len(memories(bank)) == 3)
    later = Conversation(analyst)
    assert "vegetation loss in North Slope" in later.say("What do you remember about me?")["text"]
    assert "event log" in later.say("Forget North Slope")["text"]

    assert set(remembered(analyst)) == {
        "You want areas in acres.",
        f"You have asked about {FOREST}.",
        f"You looked at vegetation in {FOREST}.",
    }
    stored = "SELECT note::text FROM memory.notes WHERE user_id = $1"
    assert "North Slope" not in str(sql(stack.database_url, stored, analyst.user["id"]))
    wait_for(lambda: len(held := memories(bank)) == 2 and "North Slope" not in str(held))
    assert Conversation(analyst).say(RECALLING)["status"] == "needs_clarification"

    assert "acres" in later.say(FIRST_QUESTION)["text"]
    unit = f"/v1/memory/{remembered(analyst)['You want areas in acres.']}"
    with new_user(stack, "farmer") as farmer:
        assert farmer.delete(unit).status_code == 404
        assert "याद नहीं" in Conversation(farmer).say("आपको मेरे बारे में क्या याद है?")["text"]
    assert analyst.delete(unit).status_code == 204
    assert "acres" not in later.say("How much?")["text"]


def test_what_is_forgotten_while_hindsight_is_away_goes_when_it_is_back(
    stack, analyst, chat, bank, paused
):
    chat.say("Find vegetation loss in North Slope")
    wait_for(lambda: memories(bank))
    with paused("hindsight"):
        chat.say(FIRST_QUESTION)
        done = stack.run("memory", "forget", "--all", env={"FIELDNOTE_KEY": analyst.user["key"]})
        assert done.returncode == 0, done.stderr
        assert remembered(analyst) == {}
    wait_for(lambda: not memories(bank))
    assert Conversation(analyst).say(RECALLING)["status"] == "needs_clarification"
    assert remembered(analyst) == {}
