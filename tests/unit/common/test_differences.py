from uuid import UUID

from fieldnote.common.contracts.inquiries import Inquiry, PreferenceStated, TurnSetAside
from fieldnote.common.runtime.replay.differences import differences

INQUIRY = Inquiry(id=UUID(int=1), user_id=UUID(int=2))


def stated(**fields):
    return [PreferenceStated(inquiry=INQUIRY, **fields)]


def test_a_difference_names_its_field_and_both_values():
    [found] = differences(stated(major_ha=2), stated(major_ha=2.001))
    assert (found.field, found.logged, found.today) == ("preference.stated.major_ha", 2, 2.001)


def test_rounding_and_ignored_fields_are_no_difference():
    assert not differences(stated(major_ha=0.3), stated(major_ha=0.1 + 0.2))
    assert not differences(stated(major_ha=2), stated(major_ha=3), ignoring=["major_ha"])


def test_an_event_on_one_side_only_is_a_difference():
    lost, gained = differences(stated(), [TurnSetAside(inquiry=INQUIRY, reason="help")])
    assert (lost.field, lost.today) == ("preference.stated", None)
    assert (gained.field, gained.logged, gained.today["reason"]) == ("turn.set_aside", None, "help")
