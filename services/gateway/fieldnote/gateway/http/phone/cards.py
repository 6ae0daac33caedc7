"""A check, worded for the screen that shows its verdict."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field

from fieldnote.common.contracts.guard import Alternative, Judgement
from fieldnote.common.contracts.plot_views import judgements, plots
from fieldnote.common.contracts.plots import ReadLedger
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.phrases import Speaker, safety_text
from fieldnote.common.vocabulary.phrases.judgements import (
    about_alternatives,
    alternative_name,
    alternative_text,
    mixing_text,
    verdict_text,
    window_text,
    worth_saying,
)
from fieldnote.common.vocabulary.phrases.reasons import reasons_text
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import Rupees, catalogue, on_visible_plots
from fieldnote.gateway.http.phone.wording import Compressed, Translated, translated

router = APIRouter(tags=["phone"], route_class=Compressed)


class CardAlternative(BaseModel):
    product: str
    label: Translated
    text: Translated
    is_spray: bool
    cost: Rupees | None
    cost_is_per_acre: bool


class VerdictCard(BaseModel):
    """A text is empty where there is nothing to say."""

    product: Translated
    pest: Translated
    headline: Translated
    reasons: Translated
    use: Translated = Field(description="The dose and precautions, if it may be sprayed.")
    alternatives: list[CardAlternative]
    about_alternatives: Translated
    window: Translated
    saved: Rupees | None = Field(description="What the ledger counts for this check.")


@router.get("/guard/checks/{check_id}/card")
async def get_card(check_id: UUID, caller: Caller) -> VerdictCard:
    one = on_visible_plots(judgements, caller).where(judgements.c.id == check_id)
    row = await caller.find(one.add_columns(plots.c.plot), f"check {check_id}")
    check: Judgement = row.judgement
    known, zone = catalogue(caller), caller.platform.settings.time_zone
    choices = () if check.verdict == "allow" else check.alternatives
    may_spray = safety_text(check, "en", known) or any(choice.actives for choice in choices)
    window = check.window if may_spray and check.window and check.window.start else None
    return VerdictCard(
        product=translated(known, lambda speaker: speaker.product(check.product)),
        pest=translated(known, lambda speaker: speaker.target(check.target)),
        headline=translated(known, lambda speaker: verdict_text(check, row.plot.name, speaker)),
        reasons=translated(known, lambda speaker: reasons_text(worth_saying(check), speaker)),
        use=translated(known, lambda speaker: _use(check, speaker)),
        alternatives=[_alternative(choice, known) for choice in choices],
        about_alternatives=translated(known, lambda speaker: _about_alternatives(check, speaker)),
        window=translated(known, lambda said: window_text(window, said, zone) if window else ""),
        saved=await _saving(check, caller),
    )


def _use(check: Judgement, speaker: Speaker) -> str:
    precautions = safety_text(check, speaker.language, speaker.catalogue)
    return precautions and f"{mixing_text(check.dose, speaker)} {precautions}"


def _about_alternatives(check: Judgement, speaker: Speaker) -> str:
    return "" if check.verdict == "allow" else about_alternatives(check, speaker)


def _alternative(choice: Alternative, known: Catalogue) -> CardAlternative:
    return CardAlternative(
        product=choice.product,
        label=translated(known, lambda speaker: alternative_name(choice, speaker)),
        text=translated(known, lambda speaker: alternative_text(choice, speaker)),
        is_spray=bool(choice.actives),
        cost=choice.cost,
        cost_is_per_acre=choice.cost_is_per_acre,
    )


async def _saving(check: Judgement, caller: Caller) -> Rupees | None:
    if check.verdict != "block" or not check.price:
        return None
    that_day = ReadLedger(plot_id=check.plot_id, first=check.day, last=check.day)
    ledger = await caller.platform.bus.ask(that_day)
    return next((one.amount for one in ledger.entries if one.judgement_id == check.id), None)
