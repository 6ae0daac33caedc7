from datetime import UTC, datetime
from uuid import uuid4

from fieldnote.common.contracts.inquiries import Answer, Inquiry, PreferenceStated
from fieldnote.common.contracts.requests import Interpretation, RegionName
from fieldnote.memory.notes import preference_notes, sentence, task_note, task_of

USER, NOW = uuid4(), datetime.now(UTC)


def task(name, analysis="change", direction="decrease"):
    read = Interpretation(
        assistant="imagery",
        analysis=analysis,
        target="vegetation",
        direction=direction,
        region=RegionName(id=USER, name=name),
    )
    return task_of(Answer(status="answered", text="3.94 ha", interpretation=read))


def test_a_note_says_what_was_asked_and_what_it_followed_but_no_result():
    note = task_note(USER, task("Oak Wood", "state", None), task("Mill Pond"), NOW)
    assert sentence(note) == (
        "The user looked at vegetation state in the region Oak Wood. "
        "It followed on from vegetation change decrease (loss) in the region Mill Pond."
    )


def test_a_follow_up_or_small_talk_is_not_remembered():
    assert task_note(USER, task("Oak Wood"), task("Oak Wood"), NOW) is None
    assert task_of(Answer(status="answered", text="You are welcome.")) is None


def test_the_same_task_is_one_note_for_each_user():
    ids = [task_note(user, task("Oak Wood"), None, NOW).id for user in (USER, USER, uuid4())]
    assert ids[0] == ids[1] != ids[2]


def test_a_new_preference_replaces_the_old_one_of_its_kind_only():
    def noted(**liked):
        stated = PreferenceStated(inquiry=Inquiry(id=uuid4(), user_id=USER), **liked)
        (note,) = preference_notes(stated, NOW)
        return note.id

    assert noted(unit="acres") == noted(unit="hectares") != noted(major_ha=2)
