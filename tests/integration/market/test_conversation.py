"""The markets assistant, through the turns of a conversation."""

from tests.integration.market.markets import Desk
from tests.integration.product.using import Conversation, new_user, ok


def reverse(desk, crop):
    desk.rise(crop, "2015-08-08")
    desk.fall(crop, "2015-10-12")
    for day in ("2015-08-10", "2015-10-15"):
        desk.research(f"{crop} prices", as_of=day)


def ids(turn):
    return [evidence["id"] for evidence in turn["evidence"]]


def test_a_call_is_made_explained_and_acted_on(analyst, desk):
    desk.rise("tamarind", "2015-08-08")
    talk = Conversation(analyst)

    call = talk.say("My colleague Zubin wonders, should I buy tamarind now?")
    reading = call["interpretation"]
    assert (reading["assistant"], reading["task"]) == ("markets", "research")
    assert reading["topic"] == "tamarind"
    assert "rising" in call["text"]
    assert "Sellers" not in call["text"]
    assert "offline" in call["text"]
    assert "Zubin" not in analyst.get(f"/v1/research/{call['id']}").text

    confidence = f"{desk.beliefs('tamarind')[0]['confidence']:.0%}"
    for question, said in [
        ("Why?", "tamarind prices jumped 18%"),
        ("Which sources?", "The Example Courier, 8 August 2015"),
        ("How sure are you?", confidence),
        ("We bought 4 tonnes today", "Noted"),
    ]:
        turn = talk.say(question)
        assert said in turn["text"]
        assert ids(turn)[0] == ids(call)[0]
    notes = [decision["note"] for decision in desk.items("/v1/decisions")]
    assert "We bought 4 tonnes today" in notes


def test_a_reversal_is_found_in_an_old_archive_and_quoted(analyst, desk):
    reverse(desk, "nutmeg")
    [change] = desk.changes("nutmeg prices")
    talk = Conversation(analyst)

    turn = talk.say("What did we believe about nutmeg in August that we don't in October, and why?")
    assert ids(turn) == [change["after"]["id"], change["before"]["id"]]
    assert "has slumped to its lowest" in turn["text"]
    assert "(Sample Trade Wire, 12 October 2015)" in turn["text"]
    assert "I took 2015" in turn["text"]

    assert ids(talk.say("What did we believe in August?")) == [change["before"]["id"]]
    fate = talk.say("Has that call held up?")
    assert "On 12 October 2015 that turned to falling" in fate["text"]
    assert [one["kind"] for one in fate["evidence"]][:2] == ["track_record", "belief"]


def test_a_new_conversation_goes_on_from_the_users_own_research(stack, analyst, desk):
    reverse(desk, "mace")
    with new_user(stack) as colleague:
        later = Desk(colleague)
        later.rise("caraway", "2019-08-08")
        later.research("caraway prices")
    [change] = desk.changes("mace prices")

    fate = Conversation(analyst).say("Has that call held up?")
    assert ids(fate)[1] == change["after"]["id"]
    assert "You named no market, so I took mace prices" in fate["text"]
    turn = Conversation(analyst).say("What did we believe in August, and why not now?")
    assert ids(turn)[:2] == [change["after"]["id"], change["before"]["id"]]
    with new_user(stack) as newcomer:
        assert "caraway prices" in Conversation(newcomer).say("Has that call held up?")["text"]


def test_a_mistyped_market_is_offered_and_never_assumed(analyst, desk):
    reverse(desk, "allspice")
    talk = Conversation(analyst)
    turn = talk.say("allpsice prices?")
    assert (turn["evidence"], turn["options"]) == ([], ["Research allspice prices"])
    assert talk.say("yes")["interpretation"]["topic"] == "allspice prices"


def test_with_no_belief_it_researches_and_invents_nothing(analyst):
    turn = Conversation(analyst).say("What do we know about arrowroot?")
    assert (turn["status"], turn["evidence"]) == ("answered", [])
    assert "too little to say about arrowroot" in turn["text"]
    assert "fieldnote sources add" in turn["text"]


def test_a_watch_starts_and_stops_across_another_assistants_turn(analyst, desk):
    talk = Conversation(analyst)
    assert talk.say("What's the outlook?")["options"]
    assert talk.say("tapioca")["interpretation"]["topic"] == "tapioca"
    talk.say("keep an eye on this weekly")
    [schedule] = desk.items("/v1/schedules")
    assert (schedule["topic"], schedule["every_hours"]) == ("tapioca", 168)

    assert talk.say("Where did vegetation decrease?")["interpretation"]["assistant"] == "imagery"
    assert "stopped watching tapioca" in talk.say("stop watching tapioca")["text"]
    assert desk.items("/v1/schedules") == []


def test_a_farmer_is_shown_prices_in_their_language_and_starts_no_research(stack):
    with new_user(stack, "farmer") as farmer:
        turn = ok(Conversation(farmer).post("कपास का भाव क्या रहेगा?"))
    assert (turn["interpretation"]["assistant"], turn["evidence"][0]["kind"]) == ("plots", "prices")
    assert "मंडी" in turn["text"]
