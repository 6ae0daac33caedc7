"""Makes a whole request of a draft, asking about the first thing that is missing."""

from dataclasses import replace
from datetime import timedelta

from fieldnote.common.contracts.agronomy import Contents, Target
from fieldnote.common.contracts.farm_focus import Agenda, Pending
from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest
from fieldnote.common.contracts.requests import PlotName
from fieldnote.understanding.farm.across_drafts import (
    about_prices,
    about_villages,
    spray_asked_about,
)
from fieldnote.understanding.farm.plot_choice import MOST_OWN, choose_plot
from fieldnote.understanding.farm.roster import MOST_OPTIONS, Holding, keys_of
from fieldnote.understanding.farm.spray_drafts import about_a_spray, on_its_plot
from fieldnote.understanding.farm.turns import CONFIRM, FarmTurn, Passed, Step
from fieldnote.understanding.farm.wishes import DETAILS, QUESTIONS, Wish

_SAME_SEASON = timedelta(days=90)


def pursue(turn: FarmTurn, agenda: Agenda, wish: Wish) -> Step:
    """Add what the wish states to the draft, and settle its plot, and then the rest."""
    agenda = _amended(agenda, wish)
    if agenda.draft.task == "add_plot":
        return _checked(agenda, wish) or _new_plot(turn, agenda)
    if agenda.draft.task == "prices":
        return _whole(agenda, about_prices(turn, agenda.draft, wish))
    if agenda.draft.task == "village_view":
        return _whole(agenda, about_villages(turn, agenda.draft))
    draft = on_its_plot(turn, agenda.draft)
    if draft.task == "ledger" and (every := _every_plot(turn, wish)):
        return Passed(draft.model_copy(update={"plot": every[0], "others": every[1:]}))
    names_its_crop = draft.task not in ("set_season", "tip") or (wish.harvest_on and not wish.day)
    plot = choose_plot(turn, draft, wish.crop if names_its_crop else "")
    if isinstance(plot, FarmQuestion):
        return ask(agenda, plot)
    # Another plot has other sprays.
    subject = draft.subject if draft.subject and draft.subject.plot_id == plot.id else None
    agenda = with_draft(agenda, plot=turn.roster.named(plot.id), subject=subject)
    return _checked(agenda, wish) or _complete(turn, agenda, plot)


def finish(turn: FarmTurn, agenda: Agenda) -> Passed:
    """The record goes first, and then any question that came with it."""
    draft = agenda.draft
    if agenda.then and draft.plot and draft.plot.id in turn.roster.plots and not agenda.first:
        step = _complete(turn, _followed_by(draft, agenda.then), turn.roster.plots[draft.plot.id])
        if isinstance(step, Passed):
            return replace(step, first=draft)
        return Passed(draft, pending=step if isinstance(step, Pending) else None)
    return Passed(draft, agenda.first)


def ask(agenda: Agenda, question: FarmQuestion) -> Pending:
    return Pending(agenda=agenda, question=question)


def with_draft(agenda: Agenda, **changes: object) -> Agenda:
    return agenda.model_copy(update={"draft": agenda.draft.model_copy(update=changes)})


def _whole(agenda: Agenda, found: FarmRequest | FarmQuestion) -> Step:
    return ask(agenda, found) if isinstance(found, FarmQuestion) else Passed(found)


def _every_plot(turn: FarmTurn, wish: Wish) -> tuple[PlotName, ...]:
    """The user's own, if they say so or if nothing points to one of them."""
    unplaced = not (turn.reading.plot or wish.crop or turn.focus.plot or turn.selection)
    own = turn.roster.own if unplaced or "every_plot" in wish.cues else []
    return tuple(turn.roster.named(plot.id) for plot in own) if len(own) <= MOST_OWN else ()


def _followed_by(record: FarmRequest, question: FarmRequest) -> Agenda:
    """The question is about the record's plot and pest, and "is it OK?" about its product."""
    told, agenda = record.subject or record, with_draft(Agenda(draft=question), plot=record.plot)
    if question.task in ("check", "advise"):
        agenda = with_draft(agenda, target=question.target or told.target)
    if question.task == "check" and not question.product:
        return (
            with_draft(agenda, task="advise")
            if record.outcome
            else with_draft(agenda, product=told.product)
        )
    return agenda


def _amended(agenda: Agenda, wish: Wish) -> Agenda:
    if agenda.of_harvest and wish.when and "tell.sown" not in wish.cues:
        wish = replace(wish, day=None, harvest_on=wish.harvest_on or wish.when.ahead)
    symptoms = "" if wish.target else f"{agenda.symptoms}. {wish.symptoms}".strip(". ")
    return agenda.model_copy(update={"draft": wish.onto(agenda.draft), "symptoms": symptoms})


def _checked(agenda: Agenda, wish: Wish) -> Pending | None:
    """A detail that was given and could not be taken matters only if the task has use for it."""
    doubt, draft = wish.doubt, agenda.draft
    if not doubt or doubt.about not in DETAILS[draft.task]:
        return None
    if doubt.about == "day" and agenda.of_harvest and draft.harvest_on:
        return None
    return ask(with_draft(agenda, **{doubt.about: None}), doubt)


def _complete(turn: FarmTurn, agenda: Agenda, plot: Holding) -> Step:
    if agenda.draft.task in ("report_outcome", "correct_spray", "withdraw_spray"):
        draft, question = about_a_spray(turn, agenda.draft, waiting=bool(agenda.then))
        agenda = agenda.model_copy(update={"draft": draft})
        if question and question.about == "no_spray" and agenda.then:
            return _complete(turn, _followed_by(draft, agenda.then), plot)
        if draft.task != "record_spray":
            return ask(agenda, question) if question else finish(turn, agenda)
    if agenda.draft.task == "crop_trend":
        agenda = with_draft(agenda, subject=spray_asked_about(turn, plot))
    if agenda.draft.task == "set_season":
        return _season(agenda, plot)
    agenda = with_draft(agenda, target=_target(turn, agenda, plot))
    if question := _missing(turn, agenda, plot):
        return ask(agenda, question)
    if agenda.draft.task in (*QUESTIONS, "answer_advice"):
        return Passed(agenda.draft, agenda.first)
    return ask(agenda, CONFIRM)


def _target(turn: FarmTurn, agenda: Agenda, plot: Holding) -> Target | None:
    """What its words mean on this plot's crop. With none, the conversation's pest carries over."""
    draft, focus = agenda.draft, turn.focus
    if draft.target and draft.target.said:
        pests = turn.catalogue.pests.identify(draft.target.said, plot.crop)
        return Target(said=draft.target.said, pests=pests)
    carries = draft.task in ("check", "advise", "record_spray") and not agenda.symptoms
    if carries and focus.target and focus.plot and focus.plot.id == plot.id:
        return focus.target
    # Whatever the pest, the answer is no.
    return Target(said="") if draft.task == "check" and _is_banned(turn, draft, plot) else None


def _is_banned(turn: FarmTurn, draft: FarmRequest, plot: Holding) -> bool:
    contents, catalogue = draft.product.contents if draft.product else Contents(), turn.catalogue
    classes = catalogue.crops.scopes(plot.crop)[1:]
    bans = (ban for active in contents.actives for ban in catalogue.products.active(active).bans)
    return any(ban.applies(plot.crop, classes, contents.formulation) for ban in bans)


def _missing(turn: FarmTurn, agenda: Agenda, plot: Holding) -> FarmQuestion | None:
    draft = agenda.draft
    if draft.task in ("check", "record_spray") and not draft.product:
        return FarmQuestion(about="product")
    if draft.task in ("check", "advise", "record_spray") and not draft.target:
        likely = turn.catalogue.pests.likely(agenda.symptoms, plot.crop)
        if likely.pests:
            return FarmQuestion(about="symptoms", pests=likely.pests, check=likely.question or "")
        met = (p for spray in turn.sprays if spray.plot_id == plot.id for p in spray.target.pests)
        return FarmQuestion(about="pest", pests=tuple(dict.fromkeys(met))[:MOST_OPTIONS])
    if draft.task == "record_spray" and not draft.day:
        return FarmQuestion(about="day")
    return None


def _season(agenda: Agenda, plot: Holding) -> Pending:
    """To name the crop that stands is not to start a new season, unless it is sown afresh."""
    draft = agenda.draft
    resown = draft.day and plot.sown_on and draft.day - plot.sown_on > _SAME_SEASON
    if resown and not draft.crop:
        return ask(agenda, FarmQuestion(about="crop"))
    if draft.crop == plot.crop and not resown:
        agenda = with_draft(agenda, crop="")
    dated = agenda.draft.crop or draft.day or draft.harvest_on
    return ask(agenda, CONFIRM if dated else FarmQuestion(about="day"))


def _new_plot(turn: FarmTurn, agenda: Agenda) -> Pending:
    draft, roster = agenda.draft, turn.roster
    villages = {plot.village for plot in roster.own} | {turn.village} - {""}
    village = draft.village or (min(villages) if len(villages) == 1 else "")
    names = (f"Plot {number}" for number in range(len(roster.own) + 1, 2 * len(roster.own) + 2))
    taken = {keys_of(plot.name) for plot in roster.own}
    name = draft.text or next(name for name in names if keys_of(name) not in taken)
    agenda = with_draft(agenda, village=village, text=name)
    if not draft.crop:
        return ask(agenda, FarmQuestion(about="crop"))
    return ask(agenda, CONFIRM if village else FarmQuestion(about="village"))
