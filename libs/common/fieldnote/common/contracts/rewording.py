"""An answer on its way past a language model."""

from fieldnote.common.contracts.inquiries import Answer, InquiryEvent


class AnswerDrafted(InquiryEvent, type="answer.drafted", owner="explainer", to=("explainer",)):
    """The rules' own answer, which stands unless a rewording of it passes the check."""

    answer: Answer
