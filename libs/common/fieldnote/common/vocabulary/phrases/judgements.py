"""The parts of a judgement in words, for an answer and for the phone's verdict."""

from zoneinfo import ZoneInfo

from fieldnote.common.contracts.guard import Alternative, Dose, Judgement, Reason, SprayWindow
from fieldnote.common.vocabulary.phrases.speaker import Speaker

_OPEN_METEO = "https://open-meteo.com/"


def worth_saying(judgement: Judgement) -> list[Reason]:
    """Beside a block, a lesser reason such as "it may still work" would only soften it."""
    if judgement.verdict == "block":
        return [reason for reason in judgement.reasons if reason.verdict == "block"]
    # A fertiliser for a deficiency needs no word on what pesticides cannot do.
    implied = {"nothing_against", "broad_pest", *(["no_cure"] if judgement.product else [])}
    reasons = [r for r in judgement.reasons if r.verdict != "allow" or r.rule not in implied]
    if judgement.product or judgement.alternatives:
        return reasons
    # Nothing suits every kind of "caterpillar", but something may suit the one that it is.
    broad = [r for r in judgement.reasons if r.rule == "broad_pest" and r not in reasons]
    return reasons + [reason.model_copy(update={"verdict": "caution"}) for reason in broad]


def verdict_text(judgement: Judgement, plot: str, speaker: Speaker) -> str:
    name = speaker.product(judgement.product)
    actives = speaker.mixture(judgement.product.contents.actives) if judgement.product else ""
    pest = speaker.target(judgement.target)
    plot = speaker.phrase("format.plot", plot=plot, crop=speaker.crop(judgement.crop))
    return _joined(
        speaker.say(f"verdict.{judgement.verdict or 'advice'}", product=name, pest=pest, plot=plot),
        speaker.say("verdict.contains", product=name, actives=actives) if name != actives else "",
    )


def mixing_text(dose: Dose | None, speaker: Speaker) -> str:
    water = speaker.number(dose.water_litres_per_acre if dose else None)
    amount = _dose(dose, speaker) or speaker.say("dose.on_the_label")
    return _joined(amount, speaker.say("dose.water", water=water))


def _dose(dose: Dose | None, speaker: Speaker) -> str:
    if dose is None:
        return ""
    return speaker.say(
        "dose.text",
        formulation=dose.formulation,
        per_acre=speaker.phrase(f"dose.{dose.unit}", amount=speaker.number(dose.per_acre)),
        per_tank=speaker.phrase(f"dose.{dose.unit}", amount=speaker.number(dose.per_tank)),
        tank=speaker.number(dose.tank_litres),
    )


def alternative_name(choice: Alternative, speaker: Speaker) -> str:
    return speaker.remedy(choice.product) or speaker.mixture(choice.actives) or choice.product


def alternative_text(choice: Alternative, speaker: Speaker) -> str:
    product = alternative_name(choice, speaker)
    name = speaker.phrase("alternatives.name", product=product, groups=", ".join(choice.groups))
    basis = "acre" if choice.cost_is_per_acre else "plot"
    cost = speaker.phrase(f"alternatives.cost_{basis}", cost=speaker.rupees(choice.cost or None))
    return speaker.say(
        "alternatives.entry",
        heading=speaker.phrase("alternatives.heading", name=name, cost=cost),
        times=speaker.counted("count.times", choice.worked_here or None),
        neighbours=speaker.counted("count.neighbours", choice.worked_for_neighbours or None),
        dose=_dose(choice.dose, speaker),
        waiting=speaker.counted("count.days", choice.waiting_days),
        bees=speaker.say("safety.bees") if choice.harms_bees else "",
    )


def about_alternatives(judgement: Judgement, speaker: Speaker) -> str:
    """What holds for them all, or that there are none."""
    if not judgement.alternatives:
        still_open = any(r.rule in ("broad_pest", "unknown_pest") for r in worth_saying(judgement))
        wanted = judgement.verdict in ("block", None) and not still_open
        return speaker.say("alternatives.none") if wanted else ""
    sprays = [each for each in judgement.alternatives if each.actives]
    one_only = speaker.say("alternatives.one_only") if len(sprays) > 1 else ""
    if not sprays or judgement.verdict == "caution":
        return one_only
    untimed = any(each.waiting_days is None for each in sprays)
    waiting = speaker.phrase("safety.waiting", waiting="") if untimed else ""
    return _joined(one_only, speaker.say("safety.spraying", waiting=waiting, bees=""))


def window_text(window: SprayWindow, speaker: Speaker, zone: ZoneInfo) -> str:
    if window.quality == "unknown":
        return speaker.say(f"window.{window.unknown_because or 'no_forecast'}")
    values = {"doubts": speaker.listing(speaker.phrase(f"weather.{d}") for d in window.doubts)}
    if window.start and window.end:
        start, end = window.start.astimezone(zone), window.end.astimezone(zone)
        values["day"] = speaker.day(start.date(), "weekday")
        values["start"], values["end"] = speaker.hour(start.time()), speaker.hour(end.time())
    return _joined(
        speaker.say(f"window.{window.quality}", **values),
        speaker.say("window.credit", link=_OPEN_METEO),
    )


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
