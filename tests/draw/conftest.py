import pytest

from firecon.files.scenarios import find_scenario
from firecon.lab.battles import Battle


@pytest.fixture(scope="session")
def siege():
    return Battle(find_scenario("siege-of-sol"), seed=1).finish()


def _card(tag, name, side, y, course, armour):
    systems = [
        ("Beam 2", "weapon", ["FP", "F", "FS"]),
        ("Graser 2", "weapon", ["F"]),
        ("AMT", "weapon", ["FP", "F", "FS"]),
        ("PDS", "weapon", []),
        ("PDS", "weapon", []),
        ("PDS", "weapon", []),
        ("Main drive", "drive", []),
        ("Bridge", "bridge", []),
    ]
    return {
        "tag": tag,
        "name": name,
        "side": side,
        "design": "Test",
        "type": "Cruiser",
        "mass": 40,
        "points": 150.0,
        "thrust": 4,
        "rows": [3, 3, 3, 3],
        "crew_boxes": [6, 12],
        "armour": armour,
        "systems": [{"name": n, "kind": "", "role": r, "arcs": a} for n, r, a in systems],
        "x": 30.0,
        "y": y,
        "course": course,
        "velocity": 6,
    }


@pytest.fixture
def duel(siege):
    """Makes the record of B1 Ajax against R1 Brand: a start, turn 1, then the events given."""

    def record(*events, name=None, over=True):
        sides = (name or "Blue", "Red")
        start = {
            "kind": "start",
            "name": name or "Duel",
            "sides": list(sides),
            "width": 72.0,
            "height": 48.0,
            "turns": 6,
            "ships": [
                _card("B1", name or "Ajax", 0, 10.0, 12, []),
                _card("R1", "Brand", 1, 22.0, 6, [3]),
            ],
        }
        told = [start, {"kind": "turn", "turn": 1}, *events]
        result = {"winner": sides[0], "turns": 1, "score": {sides[0]: 37, "Red": 0}}
        changes = {
            "name": name or "Duel",
            "sides": sides,
            "result": result if over else None,
            "events": [(3, {"rule": "FT-TEST", **event}) for event in told],
        }
        return siege.model_copy(update=changes)

    return record
