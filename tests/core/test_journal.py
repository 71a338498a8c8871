from firecon.core.journal import EVERYONE, NOBODY, Journal, only


def test_each_audience_sees_its_own_events_in_order():
    journal = Journal()
    journal.add({"n": "public"})
    journal.add({"n": "first"}, only(0))
    journal.add({"n": "umpire"}, NOBODY)
    journal.add({"n": "second"}, only(1))
    journal.add({"n": "both"}, EVERYONE)

    def seen(audience):
        return [event["n"] for event in journal.seen_by(audience)]

    assert seen(only(0)) == ["public", "first", "both"]
    assert seen(only(1)) == ["public", "second", "both"]
    assert seen(EVERYONE) == ["public", "both"]
    assert seen(NOBODY) == ["public", "first", "umpire", "second", "both"]
