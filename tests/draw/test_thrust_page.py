"""Fighters, ordnance and the optional rules in the report, in a real browser."""

import pytest
from support.cases import first_few
from support.scenarios import open_table
from support.thrust_play import random_setup

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.draw.log import battle_steps
from firecon.files.scenarios import find_scenario
from firecon.files.thrust.catalogue import catalogue

TURN = {"kind": "turn", "turn": 2}


def move(ship, x, y, **fields):
    track = [[30, 10 + 12 * ship], [30, y], [x, y]]
    now = {"course": 12, "velocity": 6, "rolled": False}
    return {"kind": "move", "ship": ship, "order": "-", "track": track, **now, **fields}


def sortie(group, x, y, ward_ship=None):
    flight = {"track": [[30, 10], [x, y]], "ward_ship": ward_ship, "ward_group": None}
    return [
        {"kind": "take_off", "group": group, "ship": 0, "x": 30, "y": 10},
        {"kind": "fly", "group": group, **flight, "endurance": 6},
    ]


def launch(marker, threat, flight, homing, radius):
    place = {"ship": 0, "system": 2, "marker": marker, "x": 20 + 5 * marker, "y": 20}
    warhead = {"threat": threat, "flight": flight, "homing": homing, "radius": radius}
    return {"kind": "launch", **place, **warhead, "strength": 3, "salvoes": [1, 1]}


def test_a_group_is_followed_from_its_hangar_and_back(visit, duel):
    landing = {"kind": "recovery", "group": 0, "ship": 0, "joining": None, "die": 3, "ready_on": 4}
    events = [
        *sortie(0, 32, 10, ward_ship=0),
        *sortie(1, 30, 19),
        {"kind": "run_in", "group": 1, "target": 1},
        {"kind": "fighters_lost", "group": 1, "cause": "fire", "lost": 2, "fighters": 4},
        TURN,
        {**landing, "fighters": 6, "endurance": 6},
    ]
    page = visit(duel(*events, carriers=True))
    first, second = page.locator(".hangar").all()[:2]
    assert "aboard" in first.text_content()
    assert page.locator("#table .group").count() == 0
    page.fill("#scrubber", "2")
    page.wait_for_selector("#table .run")
    assert page.locator("#table .tether").count() == 1
    assert "screens B1" in first.text_content()
    assert "\N{MULTIPLICATION SIGN}4attacks R1" in second.text_content()
    page.fill("#scrubber", "3")
    assert "ready turn 4" in first.text_content()


def test_each_kind_of_marker_has_its_own_shape_and_ring(visit, duel):
    markers = [
        launch(1, "amt", "bursts", 6, 3),
        launch(2, "bolt", "bursts", 0, 6),
        launch(3, "salvo", "seeks", 6, 0),
        launch(4, "missile", "guided", 6, 0),
    ]
    page = visit(duel(*markers, carriers=True))
    assert page.locator(".salvoes").first.inner_text() == "Salvoes: 2 + 1 ER"
    page.fill("#scrubber", "1")
    page.wait_for_selector(".warhead")
    assert len({icon.get_attribute("d") for icon in page.locator(".warhead").all()}) == 4
    assert (page.locator(".homing").count(), page.locator(".danger").count()) == (3, 1)
    assert page.locator(".salvoes").first.inner_text() == "Salvoes: 1 + 1 ER"


@pytest.mark.parametrize(("threat", "radius", "rings"), [("amt", 2, 2), ("bolt", 6, 1)])
def test_a_burst_shows_its_blast(visit, duel, threat, radius, rings):
    burst = {"kind": "burst", "marker": 1, "x": 25, "y": 20, "strength": 2, "radius": radius}
    page = visit(duel(launch(1, threat, "bursts", 0, radius), burst))
    page.fill("#scrubber", "2")
    page.wait_for_selector(".blast")
    assert page.locator(".blast").count() == rings


def test_a_shroud_lasts_a_turn_and_a_roll_stays(visit, duel):
    announced = [{"kind": kind, "ship": 0} for kind in ("shroud", "warm_up")]
    page = visit(duel(move(0, 30, 16, rolled=True), *announced, TURN))
    page.fill("#scrubber", "1")
    page.wait_for_selector("#table .shroud")
    assert page.locator(".condition").all_inner_texts() == ["rolled", "shrouded", "jumping"]
    page.fill("#scrubber", "2")
    assert page.locator(".condition").all_inner_texts() == ["rolled", "jumping"]


def test_a_vector_ship_faces_one_way_and_drifts_another(visit, duel):
    record = duel(move(0, 36, 10), floating=True)
    record.events[0][1]["ships"][0]["vector"] = True
    page = visit(record)
    page.fill("#scrubber", "1")
    page.locator(".card").first.click()
    page.wait_for_selector("#table .burn", state="attached")
    assert "Facing 12, velocity 6 on 90°" in page.locator(".card").first.inner_text()


def parade(visit, duel, *changes):
    """The table with a ship for each change to the card, in a row."""
    record = duel()
    start = record.events[0][1]
    card = start["ships"][0]
    start["ships"] = [
        card | {"tag": f"B{n + 1}", "x": 4.0 + 4 * n, **change} for n, change in enumerate(changes)
    ]
    found = visit(record).locator("#table .ship").evaluate_all(SHIPS)
    assert len(found) == len(changes)
    return sorted(found, key=lambda ship: ship["x"])


SHIPS = """(ships) => ships.map((ship) => {
  const plating = ship.querySelector(".plating");
  const { x, height } = plating.getBoundingClientRect();
  const paint = document.createElement("canvas").getContext("2d");
  paint.filter = "grayscale(1)";
  paint.fillStyle = getComputedStyle(plating).fill;
  paint.fillRect(0, 0, 1, 1);
  return { x, height, shape: ship.innerHTML, grey: paint.getImageData(0, 0, 1, 1).data[0] };
})"""


def test_every_faction_and_kind_of_ship_has_a_shape_of_its_own(visit, duel):
    factions = sorted({ship.faction for ship in catalogue()})
    hangar = {"name": "Hangar", "kind": "", "role": "hangar", "arcs": []}
    kinds = [{"design": "Home-made"}, {"base": True}, {"type": "Carrier", "systems": [hangar]}]
    ships = parade(visit, duel, *({"design": f"{name}/Test"} for name in factions), *kinds)
    assert len({ship["shape"] for ship in ships}) == len(factions) + len(kinds)


def test_a_faction_is_known_however_it_is_typed(visit, duel):
    designs = ["Kra'Vak/A", " kra vak/B/2", "Own/C", "constructor/D", "NAC"]
    shapes = [ship["shape"] for ship in parade(visit, duel, *({"design": d} for d in designs))]
    assert shapes[0] == shapes[1] != shapes[2] == shapes[3] == shapes[4]


def test_mass_shows_as_size_and_the_side_shows_without_colour(visit, duel):
    small, large, enemy = parade(visit, duel, {"mass": 20}, {"mass": 200}, {"side": 1})
    assert large["height"] > 1.5 * small["height"]
    assert small["grey"] > enemy["grey"] + 100


@pytest.mark.parametrize(
    "battle", first_few(1, ["carrier-strike", "phalon-raid", "vector-duel", *range(6)])
)
def test_every_step_draws(visit, battle):
    if isinstance(battle, str):
        record = Battle(find_scenario(open_table(battle)), seed=1).finish()
    else:
        record = firecon.fight(random_setup(battle), battle, ("cadet", "random"))
    page = visit(record)
    faults = page.evaluate(
        """async (steps) => {
          const faults = [];
          for (let step = 1; step < steps; step++) {
            document.getElementById("forward").click();
            await new Promise(requestAnimationFrame);
            const drawn = ["table", "units"].map((id) => document.getElementById(id).innerHTML);
            if (/NaN|undefined|null/.test(drawn.join())) faults.push(step);
          }
          return faults;
        }""",
        len(battle_steps(record, REFEREE)),
    )
    assert faults == []
