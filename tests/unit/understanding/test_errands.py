from dataclasses import dataclass, field
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.memory import Remembered, Task
from fieldnote.common.contracts.requests import ImageryRequest, Interpretation, RegionName
from fieldnote.common.contracts.watches import Watch
from fieldnote.common.vocabulary.units import HECTARES_IN
from fieldnote.common.vocabulary.watching import subject
from fieldnote.understanding.errands.limits import read_limit
from fieldnote.understanding.errands.reading import read_errand
from fieldnote.understanding.errands.turns import ErrandTurn
from fieldnote.understanding.errands.wording import Wording
from fieldnote.understanding.gazetteer import Gazetteer
from tests.unit.understanding.conftest import TODAY

ACRE = HECTARES_IN["acres"]


@dataclass
class Desk:
    chat: object
    assistant: str | None = None
    last_task: str | None = None
    result: Answer | None = None
    watches: list = field(default_factory=list)
    items: list = field(default_factory=list)
    staff: bool = True

    def name(self, name):
        return RegionName(id=self.chat.region(name).id, name=name)

    def watch(self, name, target, direction):
        request = ImageryRequest(
            analysis="change", target=target, direction=direction, region=self.name(name)
        )
        terms = {"limit_ha": 1, "every_hours": 24, "bounds": (0, 0, 1, 1)}
        self.watches.append(Watch(id=uuid4(), user_id=uuid4(), request=request, **terms))
        return self.watches[-1]

    def measure(self):
        self.chat.say("Map the vegetation lost at Upland Farm from 2021 to 2022")
        self.result = Answer(status="answered", text="", evidence_ids=(uuid4(), uuid4()))
        self.assistant = "imagery"
        return self

    async def say(self, text):
        async def read(text):
            return self.chat.reader.read(text, Gazetteer(self.chat.regions), TODAY)

        async def remembered():
            return self.items

        if not Wording(text).may_be_errand:
            return None
        last = Interpretation(assistant="imagery", task=self.last_task)
        turn = ErrandTurn(
            reading=await read(text),
            focus=self.chat.focus,
            assistant=self.assistant,
            last=Answer(status="answered", text="", interpretation=last),
            result=self.result,
            watches=self.watches,
        )
        return await read_errand(turn, read, remembered, self.staff)


@pytest.fixture
def desk(new_chat):
    desk = Desk(new_chat("Upland Farm", "Tarcu Forest", "Watch Hill", "Ten Acre Wood"))
    farm, hill = desk.name("Upland Farm"), desk.name("Watch Hill")
    desk.items = [
        Remembered(id=uuid4(), kind="preference", unit="acres"),
        Remembered(id=uuid4(), kind="preference", major_ha=2),
        Remembered(id=uuid4(), kind="place", place=farm),
        Remembered(id=uuid4(), kind="place", place=hill),
        Remembered(
            id=uuid4(), kind="task", task=Task(analysis="state", target="water", region=farm)
        ),
    ]
    return desk


@pytest.mark.parametrize(
    ("text", "target", "direction", "limit_ha"),
    [
        ("Tell me if this forest loses more than a hectare", "forest", "decrease", 1),
        ("tell me if Tarcu Forest loses more than half a hectare", "forest", "decrease", 0.5),
        ("Alert me when we lose over 2 acres of greenery", "vegetation", "decrease", 2 * ACRE),
        ("let me know if more than 0.2 sq km of Upland Farm floods", "water", "increase", 20),
        ("Warn me if the forest in Upland Farm burns", "burn", "decrease", None),
        ("notify me if the water in Upland Farm shrinks by 5,000 m2", "water", "decrease", 0.5),
        ("tell me if greenery grows by one and a half ha", "vegetation", "increase", 1.5),
        ("Keep an eye on Tarcu Forest for deforestation", "forest", "decrease", None),
        ("please watch Watch Hill for flooding", "water", "increase", None),
        ("monitor Ten Acre Wood for any change in moisture", "moisture", "both", None),
        ("Tell me if Upland Farm dries out", "moisture", "decrease", None),
        ("tell me if more than 3 ha of trees are cut in Upland Farm", "forest", "decrease", 3),
        ("I want an alert if the lake shrinks by 2 ha", "water", "decrease", 2),
        ("If Tarcu Forest loses more than a hectare, tell me.", "forest", "decrease", 1),
        ("flag it if anyone cuts down over 2 ha of Tarcu Forest", "forest", "decrease", 2),
        ("Tell me when there's a fire in Tarcu Forest", "burn", "decrease", None),
        ("create a forest loss alert for Upland Farm", "forest", "decrease", None),
        ("watch Upland Farm", "vegetation", "decrease", None),
        ("अगर इस जंगल में एक हेक्टेयर से ज़्यादा कटाई हो तो मुझे बताना", "forest", "decrease", 1),
        ("hariyali 2 acre se zyada kam ho to batao", "vegetation", "decrease", 2 * ACRE),
        ("Tarcu Forest par nazar rakho", "forest", "decrease", None),
        ("ఈ అడవి ఒక హెక్టారు కంటే ఎక్కువ తగ్గితే నాకు చెప్పండి", "forest", "decrease", 1),
        ("Upland Farm lo varada vaste cheppu", "water", "increase", None),
    ],
)  # fmt: skip
async def test_a_watch_is_read_with_its_subject_and_limit(desk, text, target, direction, limit_ha):
    reading = await desk.say(text)
    wish = reading.wish
    assert (wish.errand.task, wish.target, wish.direction) == ("watch", target, direction)
    assert wish.errand.limit_ha == pytest.approx(limit_ha)
    assert (reading.unknown, reading.part, wish.min_patch_ha) == ("", "", None)


async def test_a_watch_may_have_a_share_for_its_limit_and_its_own_interval(desk):
    text = "Check every 3 days and tell me if Tarcu Forest loses more than 5%"
    errand = (await desk.say(text)).wish.errand
    assert (errand.limit_percent, errand.limit_ha, errand.every_hours) == (5, None, 72)


@pytest.mark.parametrize(
    "limit", ["2 bigha", "a few hectares", "a third of an acre", "5", "thirty acres"]
)
async def test_a_limit_that_cannot_be_read_is_asked_about(desk, limit):
    order = await desk.say(f"Tell me if Tarcu Forest loses more than {limit}")
    assert (order.task, order.doubtful) == ("watch", True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.decimals("0.01", "9999", places=2),
    st.sampled_from([("ha", 1), ("acres", ACRE), ("km²", 100), ("km2", 100), ("sq m", 1e-4)]),
    st.sampled_from([" ", ""]),
)
def test_a_limit_is_its_number_times_its_unit(number, unit, space):
    limit = read_limit(Wording(f"tell me if it loses more than {number:,}{space}{unit[0]}."))
    assert limit.hectares == pytest.approx(float(number) * unit[1])


@pytest.mark.parametrize("assistant", [None, "imagery", "plots", "markets"])
@pytest.mark.parametrize(
    "text",
    [
        "watch onion prices",
        "keep an eye on cotton every week",
        "tell me if water prices rise",
        "alert me when timber supply drops",
        "stop watching onions",
        "which markets are you watching?",
        "is India going to export more onions?",
        "give me a report on palm oil",
        "what do you know about cotton?",
        "tell me if whitefly appears on my crop",
        "let me know when to spray",
        "let me know when to water my plot",
        "tell me if whitefly appears in PLOT-14",
        "export my plots as csv",
        "delete the last spray",
        "export my spray diary as csv",
        "save it",
        "forget it",
        "forget that",
        "forget all that",
        "forget the vegetation, count buildings",
        "forget Upland Farm, do Tarcu Forest",
        "forget that I asked, count the buildings",
        "forget the index, I want the buildings counted",
        "don't forget my preferences",
        "remember that I prefer acres",
        "remove the small patches",
        "tell me if vegetation decreased in Upland Farm",
        "tell me if Tarcu Forest has lost more than a hectare since 2020",
        "tell me if there are buildings in Upland Farm",
        "monitor vegetation in Upland Farm from 2018 to 2020",
        "Watch Hill vegetation loss",
        "find vegetation loss in Upland Farm for my report",
        "can I upload a KML?",
        "what is a COG?",
        "what settings did you use?",
        "don't export it, just tell me the area",
        "Can you tell me if Upland Farm is flooded?",
        "tell me when the vegetation drops each year",
        "If the vegetation drops by 0.3, tell me the area",
        "Show me the drop in vegetation I asked about",
        "Upland Farm lo adavi entha taggindo cheppu",
    ],
)
async def test_what_is_no_errand_is_left_to_the_assistants(desk, assistant, text):
    desk.watch("Tarcu Forest", "forest", "decrease")
    desk.measure().assistant = assistant
    assert await desk.say(text) is None


@pytest.mark.parametrize("assistant", ["plots", "markets"])
@pytest.mark.parametrize("text", ["watch this", "give me a report", "export that as CSV"])
async def test_a_bare_errand_stays_with_the_assistant_in_hand(desk, assistant, text):
    assert await desk.measure().say(text) is not None
    desk.assistant = assistant
    assert await desk.say(text) is None


async def test_a_farmer_is_told_of_their_memory_but_has_no_watch_or_export(desk):
    desk.staff = False
    assert (await desk.say("What do you remember about me?")).task == "recall"
    assert await desk.say("Tell me if this forest loses more than a hectare") is None
    assert await desk.say("Export that as KML") is None


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("What are you watching?", "list_watches"),
        ("how is my forest watch doing?", "list_watches"),
        ("show my watches", "list_watches"),
        ("aap kis par nazar rakh rahe ho?", "list_watches"),
        ("check my watches now", "check_watches"),
        ("any news on the forest watch?", "check_watches"),
        ("Stop watching", "stop_watches"),
        ("cancel the alert for Tarcu Forest", "stop_watches"),
        ("delete all my watches", "stop_watches"),
        ("निगरानी बंद करो", "stop_watches"),
        ("Tarcu Forest pai nigha aapu", "stop_watches"),
    ],
)
async def test_watches_are_listed_checked_and_stopped(desk, text, task):
    watch = desk.watch("Tarcu Forest", "forest", "decrease")
    order = await desk.say(text)
    assert (order.task, order.ids, order.doubtful) == (task, (watch.id,), False)


async def test_no_watch_is_stopped_on_a_guess_and_each_option_stops_its_own(desk):
    desk.watch("Tarcu Forest", "forest", "decrease")
    for target, direction in (
        *(("water", way) for way in ("increase", "decrease", None)),
        *(("burn", way) for way in ("increase", "decrease")),
        *(("vegetation", way) for way in ("increase", "decrease", None)),
        ("built_up", "increase"),
    ):
        desk.watch("Watch Hill", target, direction)
    for text in ("stop watching", "stop watching Upland Farm", "stop all watches but Watch Hill"):
        assert (await desk.say(text)).doubtful
    for watch in desk.watches:
        assert (await desk.say(f"Stop watching {subject(watch)}")).ids == (watch.id,)


@pytest.mark.parametrize(
    ("text", "export_as"),
    [
        ("Export that as KML", "kml"),
        ("can I have this in Google Earth?", "kml"),
        ("download the polygons as geojson please", "geojson"),
        ("I need it as a GeoPackage", "gpkg"),
        ("export the table to Excel", "csv"),
        ("save the result as a GeoTIFF", "cog"),
        ("export it", None),
        ("as a shapefile", None),
        ("isko KML me export karo", "kml"),
        ("దీన్ని CSV గా ఇవ్వండి", "csv"),
    ],
)
async def test_a_bare_export_is_of_the_main_evidence_in_focus(desk, text, export_as):
    order = await desk.measure().say(text)
    assert (order.task, order.export_as) == ("export", export_as)
    assert order.ids == desk.result.evidence_ids[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Give me a report",
        "write this up",
        "I need a PDF report",
        "export this conversation",
        "रिपोर्ट बनाओ",
    ],
)
async def test_a_report_is_asked_for(desk, text):
    assert (await desk.measure().say(text)).task == "report"


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("Export the vegetation loss in Watch Hill in KML format", "export"),
        ("Give me a report on vegetation loss in Watch Hill", "report"),
    ],
)
async def test_an_export_of_other_work_is_measured_first(desk, text, task):
    reading = await desk.measure().say(text)
    assert (reading.wish.errand.task, reading.wish.direction) == (task, "decrease")
    assert (reading.names, reading.unknown) == (((desk.name("Watch Hill"),),), "")


@pytest.mark.parametrize(
    "text",
    [
        "What do you remember about me?",
        "what do you know about me",
        "list my preferences",
        "show me everything you remember",
        "आपको मेरे बारे में क्या याद है?",
        "tumhe mere bare me kya yaad hai",
        "నా గురించి నీకు ఏమి గుర్తుంది?",
    ],
)
async def test_a_user_asks_what_is_remembered(desk, text):
    assert (await desk.say(text)).task == "recall"


@pytest.mark.parametrize(
    "text",
    [
        "Forget everything about me",
        "delete everything you remember about me",
        "clear your memory",
        "wipe everything you have stored about me",
        "forget everything",
        "मेरे बारे में सब भूल जाओ",
        "mere bare me sab kuch bhool jao",
        "నా గురించి అన్నీ మర్చిపో",
    ],
)
async def test_everything_is_forgotten_when_the_words_say_so(desk, text):
    assert (await desk.measure().say(text)).everything


@pytest.mark.parametrize(
    ("text", "after", "meant"),
    [
        ("forget my preferences", None, [0, 1]),
        ("Forget that I prefer acres", None, [0]),
        ("delete my unit preference", None, [0]),
        ("forget what major means", None, [1]),
        ("forget everything you know about Upland Farm", None, [2]),
        ("remove Watch Hill from your memory", None, [3]),
        ("forget that I looked at water in Upland Farm", None, [4]),
        ("forget Upland Farm", "recall", [2]),
        ("delete 2 and 4", "recall", [1, 3]),
        ("forget the first one", "recall", [0]),
        ("1 भूल जाओ", "recall", [0]),
        ("forget 9", "recall", []),
        ("how do I delete my data?", None, []),
        ("did you forget everything about me?", None, []),
        ("forget everything about me except my preferences", None, []),
        ("forget everything you know about Tarcu Forest", None, []),
        ("delete Blue Lake from your memory", None, []),
    ],
)
async def test_only_what_is_named_is_forgotten(desk, text, after, meant):
    desk.measure().last_task = after
    order = await desk.say(text)
    assert (order.task, order.everything, order.doubtful) == ("forget", False, not meant)
    assert order.ids == tuple(desk.items[at].id for at in meant)
