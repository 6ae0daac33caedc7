import re

from tests.integration.product.using import FIRST_QUESTION, FOREST


def link(turn):
    return re.search(r"/v1/\S+", turn["text"])[0]


def test_an_export_links_the_result_in_focus_and_a_report_the_conversation(analyst, chat):
    assert chat.say("Export that as KML")["status"] == "needs_clarification"
    [measured] = chat.say(FIRST_QUESTION)["evidence"]
    chat.say("Thanks")
    exported = chat.say("Export that as KML")
    assert link(exported) == f"/v1/evidence/{measured['id']}/features.kml"
    assert "<kml" in analyst.get(link(exported)).text

    other = chat.say(f"Export how green {FOREST} is as CSV")
    assert link(other) == f"/v1/evidence/{other['evidence'][0]['id']}/table.csv"
    assert other["evidence"][0]["kind"] == "state"
    assert "/v1/" not in chat.say("In percent?")["text"]
    assert FOREST in analyst.get(link(chat.say("Give me a report"))).text
