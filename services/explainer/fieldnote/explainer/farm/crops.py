"""What satellites showed of a plot, in words."""

from fieldnote.common.contracts.crops import LEAST_OWNERS, CropReport, Greenness, Unseen
from fieldnote.common.contracts.plots import Treatment
from fieldnote.common.vocabulary.phrases import Speaker, option_text
from fieldnote.explainer.reply import listed, paragraph, paragraphs

_ALIKE = 0.05
"""Of NDVI. Haze and the angle of view move it this much."""
_FEW_PIXELS = 30
_OLD_DAYS = 20
_MOSTLY = 0.9


def describe(report: CropReport, plot: str, speaker: Speaker) -> str:
    latest = report.latest
    heading = speaker.say(
        "crop.latest",
        plot=plot,
        age=speaker.age(latest.day, report.as_of),
        **_figures(latest, speaker),
    )
    last_season = _against(report.last_season, latest, speaker)
    village = _against(report.village, latest, speaker)
    lines = (
        _line("earlier", _against(report.earlier, latest, speaker), speaker),
        _line("same_age" if report.same_age else "last_year", last_season, speaker),
        _line("same_crop" if report.same_crop else "any_crop", village, speaker, report.neighbours),
    )
    limits = paragraph(
        "" if report.earlier else speaker.say("crop.no_earlier"),
        "" if report.last_season else speaker.say("crop.no_last_season"),
        speaker.say("crop.last_crop", crop=speaker.crop(report.last_crop)),
        "" if report.village else _no_village(report, speaker),
        speaker.say("crop.before_sowing") if report.before_sowing else "",
        speaker.say("crop.old") if (report.as_of - latest.day).days > _OLD_DAYS else "",
        _hidden(report, speaker),
    )
    return paragraphs(listed(heading, filter(None, lines)), limits, speaker.say("crop.meaning"))


def beside_outcome(report: CropReport, speaker: Speaker) -> str:
    """It never says whether the two agree: a pest can thrive on a green crop."""
    return paragraph(_before_and_after(report, speaker), speaker.say("crop.answer_stands"))


def around_spray(spray: Treatment, report: CropReport | None, plot: str, speaker: Speaker) -> str:
    """For whoever asks later, who may not be the farmer."""
    recorded = speaker.say(
        "crop.spray",
        plot=plot,
        spray=speaker.spray(spray),
        outcome=option_text(spray.outcome, speaker.language) if spray.outcome else "",
    )
    seen = _before_and_after(report, speaker) if report else speaker.say("crop.none_around_spray")
    stands = speaker.say("crop.record_stands") if report and spray.outcome else ""
    return paragraphs(recorded, paragraph(seen, stands))


def _before_and_after(report: CropReport, speaker: Speaker) -> str:
    before = _against(report.earlier, report.latest, speaker)
    after = {f"after_{name}": text for name, text in _figures(report.latest, speaker).items()}
    return paragraph(speaker.say("crop.around_spray", **before, **after), _hidden(report, speaker))


def unseen(why: Unseen, plot: str, speaker: Speaker) -> str:
    return speaker.say(f"crop.unseen.{why}", plot=plot)


def _figures(view: Greenness, speaker: Speaker) -> dict[str, str]:
    return {"day": speaker.day(view.day), "mean": f"{view.mean:.2f}"}


def _against(other: Greenness | None, latest: Greenness, speaker: Speaker) -> dict[str, str]:
    if other is None:
        return {}
    step = round(latest.mean - other.mean, 2)
    way = "alike" if abs(step) < _ALIKE else "greener" if step > 0 else "less_green"
    return _figures(other, speaker) | {"way": speaker.phrase(f"crop.{way}")}


def _line(key: str, values: dict[str, str], speaker: Speaker, owners: int = 0) -> str:
    return speaker.say(f"crop.{key}", owners=speaker.number(owners), **values) if values else ""


def _no_village(report: CropReport, speaker: Speaker) -> str:
    if report.neighbours:
        return speaker.say("crop.village_unseen")
    return speaker.say("crop.few_neighbours", least=speaker.number(LEAST_OWNERS))


def _hidden(report: CropReport, speaker: Speaker) -> str:
    partly = report.seen < _MOSTLY and report.pixels >= _FEW_PIXELS
    return speaker.say(
        "crop.hidden",
        percent=speaker.number(round(100 * (1 - report.seen)) if partly else None),
        views=speaker.number(report.hidden_views or None),
        pixels=speaker.number(report.pixels if report.pixels < _FEW_PIXELS else None),
        metres=speaker.number(round(report.resolution_m, 1)),
    )
