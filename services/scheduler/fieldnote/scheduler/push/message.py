"""What the service worker is told. The web app's worker/reminders.ts reads it."""

from typing import get_args

from pydantic_core import to_json

from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plots import Outcome
from fieldnote.common.vocabulary.phrases import notice_text
from fieldnote.common.vocabulary.phrases.options import option_text
from fieldnote.common.vocabulary.phrases.speaker import Speaker

# At four bytes a character, both fit the 3,993 bytes that a push service must take.
_TITLE, _TEXT = 100, 700


def is_pushed(notice: Notice) -> bool:
    """A question about advice needs more than a tap, and waits in the conversation."""
    return bool(notice.alert or (notice.follow_up and notice.follow_up.kind == "outcome"))


def message(notice: Notice, plot_name: str, speaker: Speaker) -> bytes:
    language, asked = speaker.language, notice.follow_up
    outcomes = get_args(Outcome) if asked else ()
    pushed = {
        "user_id": notice.user_id,
        "language": language,
        "title": (speaker.spray(asked) if asked else "Fieldnote")[:_TITLE],
        "text": notice_text(notice, plot_name, language, speaker.catalogue)[:_TEXT],
        "subject_id": asked.id if asked else notice.id,
        "answers": {outcome: option_text(outcome, language) for outcome in outcomes},
    }
    return to_json(pushed)
