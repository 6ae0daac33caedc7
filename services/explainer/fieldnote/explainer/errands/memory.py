"""What is remembered about a user, and what has been forgotten, in their language."""

from collections.abc import Sequence

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.errand_talk import OrderFinished
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.memory import Remembered
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.vocabulary.remembering import PHRASES, item_text
from fieldnote.explainer.reply import listed, paragraphs

_MOST_SHOWN = 30


def describe(event: OrderFinished) -> Answer:
    order, items, language = event.order, event.remembered, event.order.language
    phrases, forgot = PHRASES[language], order.task == "forget" and not order.doubtful
    asks = order.doubtful and bool(items)
    if order.everything:
        text = phrases["all_forgotten"]
    elif not items:
        text = phrases["nothing"]
    elif forgot:
        text = listed(phrases["forgotten"], (item_text(item, language) for item in items))
    else:
        text = paragraphs(phrases["which"] if asks else "", _numbered(items, language))
    reading = Interpretation(
        assistant="plots" if event.inquiry.role == "farmer" else "imagery",
        # After a numbered list, the next turn may name an item by its number.
        task="forget" if forgot else "recall",
        language=language,
    )
    return Answer(
        status="needs_clarification" if asks else "answered",
        text=paragraphs(text, "" if asks else phrases["kept"]),
        interpretation=reading,
    )


def _numbered(items: Sequence[Remembered], language: Language) -> str:
    phrases, rest = PHRASES[language], len(items[_MOST_SHOWN:])
    texts = (" ".join(item_text(item, language).split()) for item in items[:_MOST_SHOWN])
    lines = "\n".join([phrases["listed"], *(f"{n}. {text}" for n, text in enumerate(texts, 1))])
    return paragraphs(lines, phrases["more"].format(count=rest) if rest else "", phrases["how"])
