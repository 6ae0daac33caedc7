"""A turn that answers no question: a task of its own, or one that it takes from the last."""

from dataclasses import replace

from fieldnote.common.contracts.farm_focus import Agenda, Pending
from fieldnote.common.contracts.farm_talk import FarmRequest, FarmTask
from fieldnote.understanding.farm.corrections import correction
from fieldnote.understanding.farm.drafts import ask, pursue
from fieldnote.understanding.farm.naming import product_of
from fieldnote.understanding.farm.plot_choice import is_newly_selected
from fieldnote.understanding.farm.sprays import just_touched
from fieldnote.understanding.farm.turns import UNCLEAR, Aside, FarmTurn, Step
from fieldnote.understanding.farm.wishes import QUESTIONS, Wish

_LONGEST_MUMBLE = 3
"""Words. A longer turn that says nothing of plots is about something else."""


def open_turn(turn: FarmTurn) -> Step:
    reading, wish = turn.reading, _with_the_rest_of_the_tank(turn)
    if agenda := correction(turn):
        return pursue(turn, agenda, wish)
    draft = _stated(turn, wish) if wish.task else _implied(turn, wish)
    if draft is None:
        return _aside(turn)
    of_harvest = "tell.harvest" in wish.cues and "tell.sown" not in wish.cues
    return pursue(turn, Agenda(draft=draft, then=reading.question, of_harvest=of_harvest), wish)


def _with_the_rest_of_the_tank(turn: FarmTurn) -> Wish:
    """After a check, "can I mix Saaf in it?" asks about both."""
    wish, last = turn.reading.wish, turn.focus.last
    checked = last.product if last and last.task == "check" else None
    if not (checked and wish.product and "into_it" in wish.cues):
        return wish
    return replace(wish, product=product_of([checked.said, wish.product.said], turn.catalogue))


def _stated(turn: FarmTurn, wish: Wish) -> FarmRequest | None:
    """A check or a spray with no product is of the one in hand: "I sprayed it today"."""
    last = turn.focus.last
    in_hand = last if last and last.task == "check" and "instead" not in wish.cues else None
    if wish.task == "check" and not wish.product and not wish.doubt:
        if turn.reading.act in ("yes", "ok") and not wish.stated("check"):
            return None  # "Theek hai" both asks and agrees.
        if in_hand:
            return _again(in_hand)
        if wish.target or wish.symptoms:
            return FarmRequest(task="advise")
        if "again" in wish.cues and (spray := just_touched(turn)):
            return FarmRequest(task="check", product=spray.product, target=spray.target)
    if wish.task == "record_spray" and in_hand and _is_it(wish, in_hand):
        return FarmRequest(task="record_spray", product=in_hand.product, amount=in_hand.amount)
    return wish.task and FarmRequest(task=wish.task)


def _is_it(wish: Wish, checked: FarmRequest) -> bool:
    named, offered = wish.product, checked.product
    return named is None or offered is None or named.contents == offered.contents


def _implied(turn: FarmTurn, wish: Wish) -> FarmRequest | None:
    last = turn.focus.last
    if "tell.unsprayed" in wish.cues:
        return _unsprayed(turn, wish)
    if wish.cause and "asking" not in wish.cues:
        if not wish.when and any(spray.outcome == "failed" for spray in turn.sprays):
            return FarmRequest(task="report_outcome", outcome="failed")
        return FarmRequest(task="observation", text=turn.reading.text)
    if wish.product or (wish.doubt and wish.doubt.about == "product"):
        done = wish.when and wish.day and not wish.cues & {"asking", "offer"}
        # Asked what is on the pack, the user names the active, and the price stands.
        renamed = last and last.task == "check" and last.product and last.product.contents.unknown
        price = last.amount if last and renamed and "asking" not in wish.cues else None
        return FarmRequest(task="record_spray" if done else "check", amount=price)
    if last and last.task in QUESTIONS and _varies(turn, wish, last.task):
        return _again(last)
    if wish.target or wish.symptoms or "trouble" in wish.cues:
        return FarmRequest(task="advise")
    if "offer" in wish.cues:
        return FarmRequest(task="check")
    # To name a plot and no more is to ask for its record.
    named = turn.reading.plot or {"returning", "this_plot"} <= wish.cues
    return FarmRequest(task="history") if named and not turn.reading.strange else None


def _varies(turn: FarmTurn, wish: Wish, task: FarmTask) -> bool:
    """As "and plot 2?", "what about aphids?" and "no, 900" do."""
    if wish.symptoms or (wish.target and task not in ("check", "history")):
        return False
    offhand = len(turn.reading.text.split()) > _LONGEST_MUMBLE
    if wish.target and offhand and not wish.cues & {"asking", "pest_at", "amend", "act.no"}:
        return False  # "Thrips are everywhere now" is not about the last product.
    pointed = is_newly_selected(turn) and "asking" in wish.cues and not turn.reading.act
    elsewhere = (wish.crop or pointed) and not turn.reading.strange
    return bool(wish.stated(task) or turn.reading.plot or elsewhere)


def _again(last: FarmRequest) -> FarmRequest:
    return last.model_copy(update={"plot": None, "others": ()})


def _unsprayed(turn: FarmTurn, wish: Wish) -> FarmRequest | None:
    advice = [one for one in turn.due if one.kind == "advice" and one.id in turn.focus.greeted]
    if advice and not just_touched(turn):
        plot = turn.roster.named(advice[0].plot_id)
        return FarmRequest(task="answer_advice", plot=plot, subject=advice[0], did="nothing")
    return FarmRequest(task="withdraw_spray") if just_touched(turn) else None


def _aside(turn: FarmTurn) -> Aside | Pending:
    reading = turn.reading
    if "speak" in reading.wish.cues:
        return Aside("help")
    match reading.act:
        case "greeting" | "help" | "thanks" as reason:
            return Aside(reason)
    bare_no = reading.act == "no" and not reading.strange and "amend" not in reading.wish.cues
    acknowledges = bare_no or reading.act in ("yes", "ok", "cancel", "unsure")
    if acknowledges or "tell.unsprayed" in reading.wish.cues:
        return Aside("noted")
    on_topic = reading.plot or reading.act or "topic.farm" in reading.wish.cues
    if not on_topic and len(reading.text.split()) > _LONGEST_MUMBLE:
        return Aside("unsupported")
    return ask(Agenda(draft=FarmRequest(task="advise")), UNCLEAR)
