"""What someone is told unasked."""

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.notices import FollowUp, Notice, VillageAlert
from fieldnote.common.contracts.schedules import BeliefNews, MarketNews
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.markets import moving, named
from fieldnote.common.vocabulary.phrases.speaker import Speaker
from fieldnote.common.vocabulary.watching import news_text


def notice_text(notice: Notice, plot_name: str, language: Language, catalogue: Catalogue) -> str:
    if notice.watch:
        return news_text(notice.watch)
    if notice.market:
        return _market_text(notice.market)
    speaker = Speaker(language, catalogue)
    if notice.alert:
        return alert_text(notice.alert, speaker)
    assert notice.follow_up, "a notice holds a follow-up, an alert or news"
    question = follow_up_text(notice.follow_up, plot_name, speaker)
    reminder = speaker.say("notice.reminder", question=question)
    return reminder if notice.stage == "reminder" else question


def follow_up_text(follow_up: FollowUp, plot_name: str, speaker: Speaker) -> str:
    return speaker.say(
        f"follow_up.{follow_up.kind}",
        plot=plot_name or speaker.phrase("format.your_plot"),
        product=speaker.product(follow_up.product),
        pest=speaker.target(follow_up.target) or speaker.phrase("format.pests"),
        day=speaker.day(follow_up.day),
    )


def alert_text(alert: VillageAlert, speaker: Speaker) -> str:
    alone = alert.group in speaker.catalogue.products.actives
    group = "" if alone else alert.group
    return speaker.say(
        "notice.alert",
        mode=speaker.phrase("format.mode", group=group, active=speaker.active(alert.group)),
        pest=speaker.pest(alert.pest),
        owners=speaker.number(alert.owners),
        actives="" if alone else speaker.listing(map(speaker.active, alert.actives)),
    )


def _market_text(news: MarketNews) -> str:
    """In English, as is all that the analyst says."""
    return " ".join([f"News of “{news.topic}”.", *map(_change_text, news.changes)])


def _change_text(news: BeliefNews) -> str:
    turn = f", no longer {moving(news.before)}" if news.before else ""
    now = f"{named(news.about)} {moving(news.direction)}"
    return f"We now see {now}{turn} (confidence {news.confidence:.0%})."
