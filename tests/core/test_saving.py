"""Every field of a game's state is copied, saved and checked, with no list of them to keep up."""

import ast
import functools
import json
from copy import deepcopy
from pathlib import Path

import pytest
from support.scenarios import MISSION, open_table

import firecon
from firecon.battles.battle import Battle
from firecon.core.saved import DamagedSave
from firecon.core.saving import Fields, Reader

SOURCE = Path(__file__).parents[2] / "src"
SIEGE = open_table("siege-of-sol")
RAID = open_table("death-squad-run")
QUICK = open_table("quick-battle")
# A battle, and how to reach one object of each class that its state holds.
OBJECTS = {
    "thrust state": (MISSION, lambda state: state),
    "ship": (SIEGE, lambda state: state.edit(0)),
    "group": (open_table("carrier-strike"), lambda state: state.edit_group(0)),
    "marker": (SIEGE, lambda state: state.edit_marker(state.markers[0].number)),
    "galactica state": (RAID, lambda state: state),
    "board": (RAID, lambda state: state.board),
    "unit": (RAID, lambda state: state.edit(0)),
    "secrets": (RAID, lambda state: state.edit_secrets(0)),
    "quick state": (QUICK, lambda state: state),
    "counter": (QUICK, lambda state: state.edit(0)),
}
FIXED_BY_THE_SET_UP = {"vector", "base"}
WORKED_OUT_AGAIN = {"_armour_left", "_shown_ships", "_shown_groups", "threats"}
# These hold objects, so `altered` cannot change them. Random play saves and resumes them.
SAVED_BY_HAND = {"table", "start", "fit", "plots", "targets", "markers", "mines", "discs"}
SAVED_BY_HAND |= {"secrets", "unobeyed"}
SAVED_BY_HAND |= {"helm_order", "guns_order", "qse_order", "dive_order", "bay_order"}
SAVED_BY_HAND |= {
    "last_seen",
    "joined",
    "allocation",
    "wish",
    "troops",
    "kind",
    "variant",
}


@functools.cache
def in_play(name):
    """The scenario, and a save from early in a battle: with a marker in flight, for the siege."""
    battle = Battle(firecon.load_scenario(name), 1)
    while battle.step():
        if len(battle.orders) > 3 and (name != SIEGE or battle.game.state.markers):
            return battle.setup.scenario, battle.game.save()
    raise AssertionError("no marker was launched")


def methods_of(item):
    """From the source, since compiled classes have none."""
    kind = type(item)
    tree = ast.parse((SOURCE / f"{kind.__module__.replace('.', '/')}.py").read_text())
    (found,) = (node for node in tree.body if getattr(node, "name", "") == kind.__name__)
    return {node.name: node for node in found.body if isinstance(node, ast.FunctionDef)}


def changing_fields(item):
    """Those that `__init__` sets and that are not `Final`, with any annotation."""
    for node in ast.walk(methods_of(item)["__init__"]):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            hint = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else ""
            changes = isinstance(target, ast.Attribute) and not hint.startswith("Final")
            if changes and target.attr not in WORKED_OUT_AGAIN:
                yield target.attr.lstrip("_"), hint  # a property stands for a private field


def altered(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, dict):
        return {**value, 7: 8}
    if isinstance(value, list):
        return [altered(item) for item in value] or [7]
    return value + ("x" if isinstance(value, str) else 1)


@pytest.mark.parametrize("kind", OBJECTS)
def test_every_field_is_copied_and_saved(kind):
    name, reach = OBJECTS[kind]
    scenario, saved = in_play(name)
    sample = reach(scenario.resume(saved).state)
    fields = dict(changing_fields(sample))
    assert fields
    for field, hint in fields.items():
        game = scenario.resume(saved)
        item = reach(game.state)
        value = getattr(item, field)
        if field in SAVED_BY_HAND:
            methods = methods_of(game.state if kind == "board" else item)
            copied = f"like.{field}" in ast.unparse(methods["__init__"])
            assert copied or f".{field}" in ast.unparse(methods["copy"]), f"`copy` omits {field}"
            continue
        assert hint in ("", "int", "i64", "list[int]", "list[list[int]]", "dict[int, int]"), field
        value = altered(value)
        setattr(item, field, value)
        assert getattr(reach(game.copy().state), field) == value, f"`copy` leaves out {field}"
        if field not in FIXED_BY_THE_SET_UP:
            again = scenario.resume(json.loads(json.dumps(game.save())))
            assert getattr(reach(again.state), field) == value, f"{field} is not saved"


class Probe:
    def __init__(self):
        self.fuel = 5.0
        self.tanks = [2, 2]


def test_a_field_needs_no_code_and_an_older_save_gives_it_the_fresh_value():
    fields = Fields("")
    assert fields.save(Probe()) == {"fuel": 5.0, "tanks": [2, 2]}
    assert vars(Reader({"fuel": 1}).load(Probe(), fields)) == {"fuel": 1.0, "tanks": [2, 2]}


def test_a_field_that_json_cannot_hold_is_not_passed_over():
    probe = Probe()
    probe.pilot = None
    with pytest.raises(TypeError, match="pilot"):
        Fields("").save(probe)


@pytest.mark.parametrize(
    ("name", "units", "key"),
    [
        (SIEGE, "ships", "y"),
        (SIEGE, "ships", "systems"),
        (RAID, "units", "q"),
        (RAID, "dossiers", "capacitor"),
        (QUICK, "units", "hex"),
    ],
)
def test_an_absent_key_takes_its_value_at_the_start(name, units, key):
    scenario, saved = in_play(name)
    saved = deepcopy(saved)
    start = Battle(firecon.load_scenario(name), 1).game.save()
    for unit in saved[units]:
        del unit[key]
    loaded = scenario.resume(saved).save()
    assert [unit[key] for unit in loaded[units]] == [unit[key] for unit in start[units]]


def places(data, steps=()):
    """Every key, and the first item of every list."""
    for key in data if isinstance(data, dict) else range(min(1, len(data))):
        yield data, key, (*steps, key)
        if isinstance(data[key], dict | list):
            yield from places(data[key], (*steps, key))


@pytest.mark.parametrize("name", [SIEGE, RAID, QUICK])
def test_a_wrong_type_or_an_unknown_key_is_refused_with_its_place(name):
    scenario, saved = in_play(name)
    saved = deepcopy(saved)
    for holder, key, steps in places(saved):
        sound = holder[key]
        holder[key] = {**sound, "stray": 1} if isinstance(sound, dict) else {}
        with pytest.raises(DamagedSave) as caught:
            scenario.resume(saved)
        assert caught.value.steps == steps
        holder[key] = sound


@pytest.mark.parametrize(
    ("name", "edit", "steps"),
    [
        (SIEGE, lambda s: s.pop("ships"), ("ships",)),
        (SIEGE, lambda s: s["ships"].pop(), ("ships",)),
        (SIEGE, lambda s: s["ships"][1]["systems"].pop(), ("ships", 1, "systems")),
        (SIEGE, lambda s: s["ships"][0].update(fate="gone"), ("ships", 0, "fate")),
        (SIEGE, lambda s: s["markers"][0].update(ship=-1), ("markers", 0, "ship")),
        (SIEGE, lambda s: s["ready"].pop(), ("ready",)),
        (SIEGE, lambda s: s.update(boundaries=[[1]]), ("boundaries", 0)),
        (SIEGE, lambda s: s.update(plots=["?", "?"]), ("plots",)),
        (SIEGE, lambda s: s.update(turn=True), ("turn",)),
        (MISSION, lambda s: s.update(drifts=6), ("drifts",)),
        (MISSION, lambda s: s["progress"].pop(), ("progress",)),
        (RAID, lambda s: s["units"].reverse(), ("units",)),
        (RAID, lambda s: s["units"][0].update(speed=2**70), ("units", 0, "speed")),
        (RAID, lambda s: s["units"][0]["boxes"].pop(), ("units", 0, "boxes")),
        (RAID, lambda s: s["dossiers"].pop(), ("dossiers",)),
        (QUICK, lambda s: s.pop("dice"), ("dice",)),
        (QUICK, lambda s: s["dice"]["position"].pop(), ("dice", "position")),
        (
            QUICK,
            lambda s: s["decision"].update(sealed=["?", None]),
            ("decision", "sealed", 0),
        ),
    ],
)
def test_other_damage_is_refused_with_its_place(name, edit, steps):
    scenario, saved = in_play(name)
    saved = deepcopy(saved)
    edit(saved)
    with pytest.raises(DamagedSave) as caught:
        scenario.resume(saved)
    assert caught.value.steps == steps
