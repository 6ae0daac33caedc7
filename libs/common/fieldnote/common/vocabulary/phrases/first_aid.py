"""What to do at once in an emergency."""

from fieldnote.common.contracts.farm_talk import EmergencyKind
from fieldnote.common.vocabulary.phrases.speaker import Speaker


def first_aid(
    kind: EmergencyKind, speaker: Speaker, *, emergency: str, poison: str, crisis: str
) -> list[str]:
    """The first sentence stands alone, and the others are steps."""
    return speaker.sentences(
        f"emergency.{kind}",
        emergency=emergency,
        crisis=crisis,
        unconscious=speaker.say("emergency.unconscious"),
        hospital=speaker.say("emergency.hospital", poison=poison),
    )
