"""The job that offers an answer's opening to the model."""

from fieldnote.common.contracts.inquiries import Answer, AnswerWritten, Inquiry
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.rewording import AnswerDrafted
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.language_model import Form, LanguageModel, ModelFailed
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.explainer.rewording.claims import says_the_same

_INSTRUCTIONS = """\
Reword `answer` so that it reads as a helpful person would say it. Keep every figure, unit, date, \
name and key word, in the same order; only the place and the dates may move. Change only the \
small words between them, and split long sentences. Add nothing, and leave nothing out."""

part: Service[LanguageModel | None] = Service("explainer")


class Rewording(Form):
    text: str


def written(inquiry: Inquiry, answer: Answer, settings: Settings) -> Event:
    """Only a turn's finding goes past the model, and only in the language that the check reads."""
    in_english = answer.interpretation and answer.interpretation.language in (None, "en")
    if settings.llm_url and inquiry.conversation_id and answer.evidence_ids and in_english:
        return AnswerDrafted(inquiry=inquiry, answer=answer)
    return AnswerWritten(inquiry=inquiry, answer=answer)


@part.works(AnswerDrafted)
async def reword(drafted: AnswerDrafted, context: Context[LanguageModel | None]) -> list[Event]:
    model, answer = context.state, drafted.answer
    return [
        AnswerWritten(
            inquiry=drafted.inquiry, answer=await reworded(answer, model) if model else answer
        )
    ]


async def reworded(answer: Answer, model: LanguageModel) -> Answer:
    """Lists, assumptions and warnings come after the first line, and stay as they are."""
    opening, line_break, rest = answer.text.partition("\n")
    try:
        reply = await model.fill_promptly(Rewording, _INSTRUCTIONS, {"answer": opening})
    except ModelFailed:
        return answer
    text = " ".join(reply.text.split())
    if len(text) > 2 * len(opening) or not says_the_same(opening, text, _only_place(answer)):
        log.info("dropped the model's rewording")
        return answer
    return answer.model_copy(update={"text": text + line_break + rest})


def _only_place(answer: Answer) -> str:
    read = answer.interpretation
    return read.region.name if read and read.region and read.analysis != "compare" else ""
