"""Whatever the Full Thrust page offers, the referee accepts."""

import json
import math
import random

import pytest
from support import continuum_play, craft_play
from support.cases import first_few, slow_case
from support.thrust_play import random_setup

from firecon.battles.choices import thrust as forms
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.thrust.model.groups import FLYING
from firecon.thrust.phases import declare
from firecon.thrust.phases.steer import can_dive_on


def hides(body, start, end):
    """Near enough to the line that the page would stop short of it."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    along = ((body["at"][0] - x) * dx + (body["at"][1] - y) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(body["at"], (x + along * dx, y + along * dy)) < body["radius"] + 0.02


def spots(unit, area, bodies):
    if "zone" in area:
        for corner in area["zone"]:
            if not any(hides(body, corner, corner) for body in bodies):
                yield {"text": f"{area['verb']} {corner[0]},{corner[1]}"}
        return
    half = area.get("width", 60) / 2 - 1
    for degrees in area.get("sectors", range(0, 360, 90)):
        for angle in (math.radians(degrees - half), math.radians(degrees + half)):
            x = unit["at"][0] + math.sin(angle) * (area["reach"] - 0.02)
            y = unit["at"][1] + math.cos(angle) * (area["reach"] - 0.02)
            width, height = area.get("box") or (None, None)
            if area.get("inSight") and any(hides(body, unit["at"], (x, y)) for body in bodies):
                continue
            if width is None or (0 <= x <= width and 0 <= y <= height):
                text = f"{area['verb']} {x:.3f},{y:.3f}"
                yield {"text": text, "claim": text if area.get("strip") else ""}


def offered(unit, slot, bodies):
    places = list(spots(unit, slot["area"], bodies)) if "area" in slot else []
    return [option for option in slot["options"] if not option.get("needs")] + places


def fullest_order(unit, bodies, rng):
    """Every slot filled that the unit's limit allows."""
    chosen, claims = {}, {}
    left = {cost: unit.get(cost, 0) for cost in ("power", "biomass")}
    for slot in unit["slots"]:
        if options := offered(unit, slot, bodies):
            option = rng.choice(options)
            more = {option["claim"]: option.get("cost", 1)} if option.get("claim") else {}
            after = {cost: n - option.get(cost, 0) for cost, n in left.items()}
            within = sum({**claims, **more}.values()) <= unit.get("limit", 0)
            if within and min(after.values()) >= 0:
                left = after
                claims |= more
                chosen[slot["key"]] = option["text"]
    for slot in unit["slots"]:
        for key in slot.get("bars", []) if slot["key"] in chosen else []:
            chosen.pop(key, None)
    return chosen


def declarers(view):
    """Every unit against every other, with no search for the near ones."""
    groups = [
        group.tag
        for group in view.groups
        if (group.side, group.place) == (view.side, FLYING) and group.fresh(view.turn)
        if any(declare.can_attack_ship(view.table, view.ships, group, ship) for ship in view.ships)
        or any(declare.can_attack_group(view.table, group, other) for other in view.groups)
        or any(declare.can_attack_marker(view.table, group, marker) for marker in view.markers)
    ]
    own = [marker for marker in view.markers if marker.side == view.side]
    diving = [m for m in own if any(can_dive_on(view.table, m, ship) for ship in view.ships)]
    return groups + [f"M{marker.number}" for marker in diving]


def check_offers(game, side, rng):
    view = game.view(side)
    choices = json.loads(json.dumps(forms.choices(view)))
    assert forms.actors(view) == [unit["tag"] for unit in choices["units"]]
    everyone = {each.tag for each in [*view.ships, *view.groups]}
    whole = forms.details(view, None, everyone | {f"M{marker.number}" for marker in view.markers})
    assert not whole or list(whole) == forms.actors(view)
    if view.decision == "declare":
        assert declarers(view) == list(whole)
    for outline in choices["units"]:
        unit = json.loads(json.dumps(whole.get(outline["tag"], outline)))
        assert not unit.get("partial")
        for slot in unit["slots"]:
            for option in offered(unit, slot, choices["bodies"]):
                game.check_text(side, option["text"])
        for limit in ("slowest", "fastest") if "station" in unit else ():
            game.check_text(side, f"{unit['tag']} velocity {unit['station'][limit]}")
        for text, *_, rolls in choices["helms"].get(unit.get("helm"), []):
            game.check_text(side, f"{unit['tag']} {text}")
            if rolls:
                game.check_text(side, f"{unit['tag']} {text.removesuffix('-')} roll")
        chosen = fullest_order(unit, choices["bodies"], rng)
        read = forms.preview(view, game.check_text(side, "; ".join(chosen.values())))
        assert read["order"].keys() == chosen.keys()
        if not any("area" in slot for slot in unit["slots"]):
            assert read["order"] == chosen
        if view.decision in ("declare", "defend"):
            options = [o for slot in unit["slots"] for o in slot["options"]]
            taken = [o for o in options if o["text"] in chosen.values()]
            for offer, found in zip(taken, read["options"], strict=True):
                assert (offer | {"label": found["label"]}).items() <= found.items()


@pytest.mark.parametrize(
    ("setup_of", "first"),
    [
        *first_few(1, [(random_setup, first) for first in range(0, 60, 15)]),
        (continuum_play.random_setup, 0),
        slow_case(craft_play.random_setup, 0),
    ],
)
def test_every_offer_is_legal_and_every_order_fills_the_forms(setup_of, first):
    for seed in range(first, first + 15):
        rng, dice = random.Random(seed), SeededDice(seed)
        game = setup_of(seed).scenario.start(dice)
        captains = [make_captain("full-thrust", "random", side, dice) for side in range(2)]
        while game.outcome() is None and game.view(0).turn <= 3:
            side = game.next_side()
            check_offers(game, side, rng)
            order = captains[side].decide(game.view(side))
            read = forms.preview(game.view(side), order)
            for ghost in read.get("ghosts", []):
                trims = [text for _, _, text in ghost["trims"] if text]
                for text in [text for _, text in ghost["facings"]] + trims:
                    game.check_text(side, f"{ghost['tag']} {text}")
            game.submit_text(side, "; ".join(read["order"].values()))
