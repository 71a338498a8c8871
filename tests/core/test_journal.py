import pytest

from firecon.core.journal import EVERYONE, REFEREE, Journal, side_only
from firecon.draw.log import battle_log, battle_steps
from firecon.draw.report import report_page


def test_each_audience_sees_its_own_events_in_order():
    journal = Journal()
    journal.add({"n": "public"}, EVERYONE)
    journal.add({"n": "first"}, side_only(0))
    journal.add({"n": "umpire"}, REFEREE)
    journal.add({"n": "second"}, side_only(1))
    journal.add({"n": "both"}, EVERYONE)

    def seen(audience):
        return [event["n"] for event in journal.seen_by(audience)]

    assert seen(side_only(0)) == ["public", "first", "both"]
    assert seen(side_only(1)) == ["public", "second", "both"]
    assert seen(EVERYONE) == ["public", "both"]
    assert seen(REFEREE) == ["public", "first", "umpire", "second", "both"]


@pytest.mark.parametrize("function", [battle_log, battle_steps, report_page])
def test_a_battle_is_told_to_no_audience_by_default(function):
    with pytest.raises(TypeError, match="audience"):
        function(None)


def test_an_event_has_no_audience_by_default():
    with pytest.raises(TypeError, match="audience"):
        Journal().add({"n": "secret"})
