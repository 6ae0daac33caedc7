"""Passes on the news of a user's watches in the answer to their next turn, once."""

from collections.abc import Sequence

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import Answer, Inquiry
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plot_views import notices
from fieldnote.common.contracts.watches import WatchNews
from fieldnote.common.vocabulary.watching import look_text, news_text
from fieldnote.gateway.tables import told_news

_MOST_TOLD, _MOST_LOADED = 5, 1000


async def load_untold(db: AsyncConnection, inquiry: Inquiry, answer: Answer) -> Sequence[Notice]:
    """Oldest first. Nothing is put before first aid."""
    urgent = answer.interpretation and answer.interpretation.task == "emergency"
    if inquiry.conversation_id is None or inquiry.role == "farmer" or urgent:
        return ()
    untold = (
        select(notices.c.notice)
        .filter_by(user_id=inquiry.user_id)
        .where(notices.c.notice["watch"].astext.is_not(None))
        .where(~exists().where(told_news.c.notice_id == notices.c.id))
    )
    return (await db.scalars(untold.order_by(notices.c.raised_at).limit(_MOST_LOADED))).all()


def with_news(answer: Answer, untold: Sequence[Notice]) -> Answer:
    """The news comes first, less what a list of watches says anyway. Its evidence comes last."""
    standing = _standing([notice.watch for notice in untold if notice.watch])
    news, earlier = standing[-_MOST_TOLD:], len(standing[:-_MOST_TOLD])
    texts = [
        news_text(each)
        for each in news
        if not (each.look and look_text(each.watch, each.look, each.seen_on) in answer.text)
    ]
    if earlier:
        texts.append(f"`fieldnote watches notices` shows {earlier} more that came before.")
    cited = (id_ for each in news for id_ in each.evidence_ids)
    evidence_ids = dict.fromkeys((*answer.evidence_ids, *cited))
    text = "\n\n".join((*texts, answer.text))
    return answer.model_copy(update={"text": text, "evidence_ids": tuple(evidence_ids)})


def _standing(news: Sequence[WatchNews]) -> list[WatchNews]:
    """That a region was hidden is stale once its watch has said more."""
    latest = {each.watch.id: each for each in news}
    return [
        each
        for each in news
        if each is latest[each.watch.id] or not (each.look and each.look.finding == "unseen")
    ]
