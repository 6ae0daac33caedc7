import re
from datetime import UTC, date, datetime, timedelta
from typing import get_args
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.agronomy import Language, Product, Target
from fieldnote.common.contracts.farm_talk import (
    EmergencyHeard,
    FarmPlanFinished,
    FarmQuestion,
    FarmRequest,
    FarmResult,
    FarmTask,
    FarmTurnQuestioned,
    FarmTurnSetAside,
    Greeting,
)
from fieldnote.common.contracts.guard import (
    Alternative,
    Dose,
    Judgement,
    Reason,
    Review,
    Reviewed,
    SprayWindow,
    WeatherDoubt,
)
from fieldnote.common.contracts.inquiries import Inquiry, TurnSetAside
from fieldnote.common.contracts.notices import FollowUp, VillageAlert
from fieldnote.common.contracts.plots import Plot, PlotNote, Season, Totals, Treatment
from fieldnote.common.contracts.requests import Period, PlotName
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import read_option
from fieldnote.explainer import replies
from fieldnote.explainer.farm import answers

CATALOGUE = load_catalogue()
SETTINGS = Settings(database_url="unused", nats_url="unused", objects="unused")
FARMER = Inquiry(id=uuid4(), user_id=uuid4(), role="farmer")
PLOT = PlotName(id=uuid4(), name="East field")
WHITEFLY = Target(said="white fly", pests=["whitefly"])
DAY = date(2025, 8, 26)
DOSE = Dose(formulation="50 WG", unit="g", per_acre=60, per_tank=4.5, tank_litres=15)
WINDOW = SprayWindow(
    quality="good",
    start=datetime(2025, 8, 27, 2, 0, tzinfo=UTC),
    end=datetime(2025, 8, 27, 4, 0, tzinfo=UTC),
)
TOTALS = Totals(spent=1700, wasted=1700, saved=850, provisional=850)
RESISTANCE = Reason(
    rule="suspected_resistance",
    verdict="block",
    active="thiamethoxam",
    group="IRAC 4A",
    pest="whitefly",
    times=2,
    days=[date(2025, 8, 5), date(2025, 8, 19)],
    earlier_actives=["imidacloprid"],
)
TRAPS = Alternative(product="yellow sticky traps", cost=750)
FLONICAMID = Alternative(
    product="flonicamid",
    actives=["flonicamid"],
    groups=["IRAC 29"],
    cost=1400,
    dose=DOSE,
    waiting_days=25,
)
in_every_language = pytest.mark.parametrize("language", get_args(Language))


def choices(model, field):
    return get_args(model.model_fields[field].annotation)


def product(said):
    return Product(said=said, contents=CATALOGUE.products.identify(said))


def treatment(**fields):
    usual = {"product": product("Confidor"), "target": WHITEFLY, "applied_on": DAY, "cost": 850}
    return Treatment(id=uuid4(), plot_id=PLOT.id, **(usual | fields))


def follow_up(kind="outcome", said="Confidor"):
    spray = {"target": WHITEFLY, "product": said and product(said)}
    return FollowUp(id=uuid4(), kind=kind, plot_id=PLOT.id, day=DAY, due_on=DAY, **spray)


def judgement(**fields):
    story = {
        "product": product("thiamethoxam"),
        "target": WHITEFLY,
        "price": 850,
        "verdict": "block",
        "reasons": [RESISTANCE],
        "alternatives": [TRAPS, FLONICAMID],
        "window": WINDOW,
    }
    return Judgement(id=uuid4(), plot_id=PLOT.id, day=DAY, crop="cotton", **(story | fields))


def allowed(**fields):
    reasons = [Reason(rule="nothing_against", verdict="allow")]
    return judgement(verdict="allow", product=product("Ulala"), reasons=reasons, **fields)


def finished(task, evidence=None, request=None, language="en", turn=None, **found):
    event = FarmPlanFinished(
        inquiry=FARMER,
        language=language,
        request=FarmRequest(task=task, plot=PLOT, **(request or {})),
        result=FarmResult(**found),
        **(turn or {}),
    )
    return answers.result(event, evidence, SETTINGS)


def questioned(about, language="en", greeting=None, **fields):
    question = FarmQuestion(about=about, **fields)
    turn = {"inquiry": FARMER, "language": language, "greeting": greeting}
    return answers.question(FarmTurnQuestioned(question=question, **turn), SETTINGS)


def set_aside(reason, language="en", greeting=None, inquiry=FARMER):
    event = FarmTurnSetAside(inquiry=inquiry, language=language, greeting=greeting, reason=reason)
    return answers.aside(event, SETTINGS)


def offered(answer):
    return [read_option(option) for option in answer.options]


def figures(text):
    return {float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d+)*(?:\.\d+)?", text)}


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


@pytest.mark.parametrize(
    ("language", "verdict", "dates", "traps", "hour"),
    [
        ("en", "Do not buy", "5 August 2025 and 19 August 2025", "Yellow sticky traps", "7:30"),
        ("hi", "न खरीदें", "5 अगस्त 2025 और 19 अगस्त 2025", "चिपचिपे", "सुबह 7:30"),
        ("te", "కొనకండి", "5 ఆగస్టు 2025 మరియు 19 ఆగస్టు 2025", "జిగురు అట్టలు", "ఉదయం 7:30"),
    ],
)
def test_the_story_is_told_in_order(language, verdict, dates, traps, hour):
    story = judgement()
    answer = finished("check", story, language=language, totals=TOTALS, saving=850)
    parts = (verdict, "IRAC 4A", dates, traps, "₹750", "IRAC 29", "₹1,400", hour)
    assert in_order(answer.text, *parts, "https://open-meteo.com/", "₹850", "₹1,700")
    assert "East field" in answer.text.partition("IRAC")[0]
    assert ("whitefly" in answer.text) == ("thiamethoxam" in answer.text) == (language == "en")
    assert answer.evidence_ids == (story.id,)
    reading = answer.interpretation
    assert (reading.assistant, reading.task, reading.plot) == ("plots", "check", PLOT)
    assert (answer.status, reading.language) == ("answered", language)


@in_every_language
@given(st.lists(st.integers(100, 99_999), min_size=8, max_size=8))
def test_every_figure_comes_from_the_evidence_or_the_ledger(language, given_figures):
    cost, per_acre, per_tank, tank, waiting, neighbours, wasted, saving = given_figures
    dose = Dose(formulation="WG", unit="g", per_acre=per_acre, per_tank=per_tank, tank_litres=tank)
    details = {"dose": dose, "waiting_days": waiting, "worked_for_neighbours": neighbours}
    story = judgement(
        alternatives=[Alternative(product="flonicamid", cost=cost, **details)], window=None
    )
    totals = TOTALS.model_copy(update={"wasted": wasted})
    answer = finished("check", story, language=language, totals=totals, saving=saving)
    assert figures(answer.text) == {*given_figures, 4, 5, 19, 2025}


@in_every_language
def test_only_products_of_the_evidence_are_named(language):
    text = finished("check", judgement(), language=language).text
    named = {active for each in CATALOGUE.products.find(text) for active in each.value.actives}
    assert named == {"thiamethoxam", "imidacloprid", "flonicamid"}


def test_a_price_is_called_a_saving_only_if_the_ledger_counts_it():
    text = finished("check", judgement(), totals=TOTALS).text
    assert "₹850" not in text
    assert "₹1,700 has been wasted" in text


def test_a_lesser_reason_does_not_soften_a_block():
    nearby = RESISTANCE.model_copy(update={"rule": "failed_nearby", "verdict": "caution"})
    assert "may still work" not in finished("check", judgement(reasons=[RESISTANCE, nearby])).text
    doubtful = judgement(verdict="caution", reasons=[nearby])
    assert "may still work" in finished("check", doubtful).text


def test_an_allow_is_no_promise_and_comes_with_precautions():
    text = finished("check", allowed(dose=DOSE, waiting_days=25, harms_bees=True)).text
    assert text.count("nothing against it in your record") == 1
    dose = ("Ulala contains flonicamid", "50 WG", "60 g an acre", "4.5 g in each 15-litre tank")
    assert in_order(text, *dose, "gloves", "Wait 25 days", "bees", "follow the label")


def test_no_dose_or_waiting_period_is_made_up():
    text = finished("check", allowed(window=None)).text
    assert not figures(text)
    assert "See the label for how long to wait" in text


def test_a_trap_needs_no_gloves_and_no_hour():
    traps = Product(said="sticky traps", contents={})
    text = finished("check", allowed().model_copy(update={"product": traps})).text
    assert "nothing against it" in text
    assert "spray" not in text


def test_several_sprays_are_offered_as_a_choice_and_not_as_a_mixture():
    neem = Alternative(product="neem oil", actives=["neem oil"])
    assert "do not mix" in finished("check", judgement(alternatives=[neem, FLONICAMID])).text
    assert "do not mix" not in finished("check", judgement()).text


def test_an_unknown_product_gets_a_question_and_no_way_to_spray_it():
    reasons = [Reason(rule="unknown_product", verdict="unknown", said="Zorvex")]
    unknown = judgement(
        verdict="unknown", product=product("Zorvex"), reasons=reasons, alternatives=[]
    )
    text = finished("check", unknown).text
    assert in_order(text, "Do not buy Zorvex", "active ingredient is printed on the pack?")
    assert "time to spray" not in text


def test_a_broad_word_for_a_pest_gets_its_species_as_options():
    reasons = [Reason(rule="broad_pest", verdict="caution", pest="sucking pests")]
    advice = judgement(product=None, verdict=None, reasons=reasons, alternatives=[])
    answer = finished("advise", advice)
    assert {"whitefly", "aphid"} <= set(answer.options)
    assert "I know of nothing" not in answer.text


def test_advice_names_the_group_to_avoid_and_marks_what_is_proven():
    proven = FLONICAMID.model_copy(update={"worked_here": 1, "worked_for_neighbours": 2})
    reasons = [RESISTANCE.model_copy(update={"active": ""})]
    advice = judgement(product=None, verdict=None, reasons=reasons, alternatives=[proven])
    text = finished("advise", advice).text
    assert in_order(text, "Avoid group IRAC 4A", "Flonicamid", "once", "2 other farmers", "gloves")


def test_lore_is_quoted_as_untested_and_stays_text():
    words = "Ash at dawn {plot} {0.__class__} %s"
    tip = PlotNote(id=uuid4(), plot_id=uuid4(), kind="tip", text=words, noted_on=DAY)
    assert f"nobody has tested: “{words}”" in finished("check", judgement(lore=[tip])).text


def test_missing_memory_is_said():
    assert "could not reach" in finished("check", judgement(memory_missing=True)).text
    assert "could not reach" not in finished("check", judgement()).text


@in_every_language
def test_each_state_of_the_weather_reads_differently_and_a_forecast_has_its_credit(language):
    windows = [
        WINDOW,
        *(
            WINDOW.model_copy(update={"quality": "marginal", "doubts": [doubt]})
            for doubt in get_args(WeatherDoubt)
        ),
        SprayWindow(quality="none", doubts=["rain"]),
        SprayWindow(quality="unknown", unknown_because="no_location"),
        SprayWindow(quality="unknown", unknown_because="no_forecast"),
    ]
    texts = [finished("window", language=language, window=window).text for window in windows]
    assert len(set(texts)) == len(windows)
    assert ["open-meteo.com" in text for text in texts] == [w.quality != "unknown" for w in windows]


@in_every_language
@pytest.mark.parametrize("task", sorted({*get_args(FarmTask)} - {"prices", "village_view"}))
def test_every_task_is_answered_with_its_plots_name(language, task):
    seasons = [Season(id=uuid4(), crop="cotton")]
    plot = Plot(**dict(PLOT), village_id=uuid4(), owner_id=uuid4(), seasons=seasons)
    found = {
        "check": {"evidence": judgement()},
        "advise": {"evidence": judgement(product=None, verdict=None)},
        "window": {"window": WINDOW},
        "history": {"review": Review()},
        "ledger": {"totals": TOTALS},
        "answer_advice": {"request": {"did": "nothing"}},
        "observation": {},
        "tip": {},
        "crop_trend": {"unseen": "no_outline"},
        "add_plot": {"plot": plot},
        "set_season": {"plot": plot},
    }.get(task, {"treatment": treatment(outcome="worked")})
    assert "East field" in finished(task, language=language, **found).text


@in_every_language
@pytest.mark.parametrize("about", choices(FarmQuestion, "about"))
def test_every_question_is_worded(language, about):
    answer = questioned(about, language, draft=FarmRequest(task="record_spray", plot=PLOT))
    assert answer.status == "needs_clarification"
    assert "?" in answer.text or about in ("no_plot", "no_spray")
    assert answer.text.isascii() <= (language == "en")


@in_every_language
@pytest.mark.parametrize("reason", choices(FarmTurnSetAside, "reason"))
def test_every_aside_is_worded(language, reason):
    answer = set_aside(reason, language)
    assert answer.text
    assert (answer.status == "unsupported") == (reason in ("unsupported", "staff_only"))


def test_staff_hear_of_both_assistants_and_farmers_of_their_own():
    staff = FARMER.model_copy(update={"role": "staff"})
    assert "vegetation" in set_aside("help", inquiry=staff).text
    assert "vegetation" not in set_aside("help").text
    for reason in ("greeting", "help"):
        assert in_order(
            replies.aside(TurnSetAside(inquiry=staff, reason=reason)).text, "vegetation", "spray"
        )


def test_a_read_back_shows_every_detail_on_a_line_of_its_own():
    details = {"amount": "170000.50", "dose": "40 ml\n- Cost: ₹1", "outcome": "failed"}
    draft = FarmRequest(
        task="record_spray",
        plot=PLOT,
        product=product("confidor + Zorvex"),
        target=WHITEFLY,
        day=DAY,
        cause="rain",
        **details,
    )
    answer = questioned("confirm", draft=draft)
    assert answer.text.splitlines()[1:-2] == [
        "- Plot: East field",
        "- Product: confidor + Zorvex (contains imidacloprid) (I do not know what is in “Zorvex”)",
        "- For: whitefly",
        "- Date: 26 August 2025",
        "- Cost: ₹1,70,000.50",
        "- Dose: 40 ml - Cost: ₹1",
        "- Result: It did not work",
        "- Cause: It rained after spraying",
    ]
    assert offered(answer) == ["yes", "no"]


def test_symptoms_get_possibilities_and_a_question():
    guess = CATALOGUE.pests.likely("leaves curling, small white insects", "cotton")
    answer = questioned("symptoms", pests=guess.pests, check=guess.question)
    question = CATALOGUE.pests.question(guess.question, "en")
    assert in_order(answer.text, "cannot be sure", "It may be whitefly", question)
    assert len(answer.options) == len(guess.pests)


def test_a_saved_spray_says_when_it_will_be_asked_about_or_asks_now():
    later = SETTINGS.today() + timedelta(days=6)
    answer = finished("record_spray", treatment=treatment(ask_on=later))
    assert f"On {later.day} {later:%B %Y} I will ask" in answer.text
    assert not answer.options
    overdue = finished("record_spray", treatment=treatment(ask_on=DAY))
    assert offered(overdue) == ["worked", "partly", "failed", "too_early"]


@pytest.mark.parametrize(
    ("said", "cause", "asks"), [("", None, True), ("rain", "rain", False), ("none", None, False)]
)
def test_a_failure_is_asked_about_until_its_cause_is_settled(said, cause, asks):
    spray = treatment(outcome="failed", cause=cause)
    answer = finished("report_outcome", request={"cause": said}, treatment=spray)
    assert bool(in_order(answer.text, "rain", "dose", "expired?")) == asks
    assert ({"rain", "under_dose", "expired", "none"} <= set(offered(answer))) == asks


def test_a_history_marks_what_the_guard_would_stop_today():
    entries = [
        Reviewed(treatment=treatment(outcome="worked"), verdict="block"),
        Reviewed(treatment=treatment(outcome="worked", product=product("Ulala")), verdict="allow"),
    ]
    request = {"period": Period(first=date(2025, 1, 1), last=date(2025, 12, 31))}
    text = finished("history", request=request, review=Review(entries=entries, count=14)).text
    stopped, sound = text.splitlines()[1:3]
    assert in_order(stopped, "Confidor", "It worked", "Do not use it")
    assert sound.endswith("It worked.")
    assert in_order(text, "latest 2 of 14", "1 January 2025 to 31 December 2025")


def test_a_refusal_is_told_as_not_saved_with_its_cause():
    first = FarmRequest(task="record_spray", plot=PLOT)
    answer = finished("record_spray", turn={"first": first}, refusal="That day is in the future.")
    assert answer.text == "That was not saved. That day is in the future."
    assert answer.status == "failed"


def test_a_record_made_on_the_way_is_told_after_the_verdict():
    first = FarmRequest(task="report_outcome", plot=PLOT, subject=follow_up(), outcome="failed")
    text = finished("check", judgement(), turn={"first": first}).text
    assert in_order(text, "Do not buy", "I also saved", "Confidor", "It did not work")


@pytest.mark.parametrize(
    ("due", "options"),
    [
        (follow_up(), ["worked", "partly", "failed", "too_early"]),
        (follow_up("advice"), ["sprayed_it", "something_else", "nothing"]),
        (follow_up("advice", None), ["something_else", "nothing"]),
    ],
)
def test_a_due_follow_up_offers_its_options_unless_the_answer_has_a_question(due, options):
    alert = VillageAlert(village_id=uuid4(), group="IRAC 4A", pest="whitefly", owners=3)
    greeting = Greeting(follow_up=due, plot=PLOT, alerts=[alert])
    hello = set_aside("greeting", greeting=greeting)
    assert in_order(hello.text, "Hello", "Village warning", "26 August 2025", "East field")
    assert offered(hello) == options
    which = questioned("plot", greeting=greeting, plots=[PLOT])
    assert in_order(which.text, "Which plot", "Afterwards", "26 August 2025")
    assert which.options == ("East field",)


@in_every_language
@pytest.mark.parametrize("kind", choices(EmergencyHeard, "kind"))
def test_an_emergency_gets_the_installations_numbers_and_nothing_else(language, kind):
    numbers = {"emergency_number": "999", "poison_number": "888", "crisis_number": "777"}
    greeting = Greeting(follow_up=follow_up(), plot=PLOT)
    event = EmergencyHeard(inquiry=FARMER, language=language, kind=kind, greeting=greeting)
    answer = answers.emergency(event, SETTINGS.model_copy(update=numbers))
    expected = {999, 777 if kind == "self_harm" else 888}
    assert figures(answer.text) == (expected | {15} if kind == "eyes" else expected)
    assert not CATALOGUE.products.find(answer.text)
    assert not answer.options
