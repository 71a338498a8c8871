"""Volleys: shields, armour, and the three charts for what gets inside (GAL-SHD, GAL-DAC)."""

from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from firecon.galactica.cards import condition, index_or_none
from firecon.galactica.charts import (
    A_HULL,
    BAY_CHART,
    C_ENGINE,
    CARGO,
    DAC,
    DUEL_CHART,
    EXCESS,
    F_HULL,
    L_ENGINE,
    R_ENGINE,
    Cell,
)
from firecon.galactica.designs import (
    BAY_CARGO,
    BAY_FIGHTER,
    BAY_HULL,
    BAY_SHUTTLE,
    PHASER,
    PULSAR,
    TURBOLASER,
)
from firecon.galactica.interior import ANY_BAY, ANY_KIND, Interior
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, ON_MAP, changed

ALL_ROUND: Final = 127

Source = Literal["fire", "dive", "chain"]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Volley:
    def __init__(self, state: State, index: int, damage: int) -> None:
        self.state: Final = state
        self.inside: Final = Interior(state, index)
        self.damage: Final = damage
        self.left = damage
        self.reinforcement = 0
        self.shield_boxes = 0
        self.armour = 0

    def _absorb(self, available: int) -> int:
        taken = min(self.left, available)
        self.left -= taken
        return taken

    def strike_shield(self, shield: int) -> None:
        """GAL-SHD-2."""
        ship = self.inside.ship
        secrets = self.state.edit_secrets(ship.index)
        if not ship.shields or not secrets.allocation.shields or secrets.adrift:
            return
        general = self._absorb(secrets.general)
        specific = self._absorb(secrets.specific[shield])
        secrets.general -= general
        secrets.specific = changed(secrets.specific, shield, secrets.specific[shield] - specific)
        self.reinforcement = general + specific
        self.strike_shield_boxes(shield)

    def strike_shield_boxes(self, shield: int) -> None:
        self.shield_boxes = self._absorb(self.inside.ship.shields[shield])
        self.inside.ship.shields[shield] -= self.shield_boxes

    def strike_armour(self) -> None:
        self.armour = self._absorb(self.inside.ship.armour)
        self.inside.ship.armour -= self.armour

    def finish(self, source: Source, rule: str, shield: int = NONE, bay: int = NONE) -> None:
        state = self.state
        inside = self.inside
        ship = inside.ship
        if state.logging:
            state.log(
                {
                    "kind": "volley",
                    "rule": rule,
                    "unit": ship.index,
                    "source": source,
                    "shield": index_or_none(shield),
                    "bay": index_or_none(bay),
                    "damage": self.damage,
                    "reinforcement": self.reinforcement,
                    "shield_boxes": self.shield_boxes,
                    "armour": self.armour,
                    "hits": inside.hits,
                    "condition": condition(ship),
                }
            )
        for index, held in inside.squads_held.items():
            left = len(state.secrets[index].squads)
            state.log_for(
                ship.side,
                {
                    "kind": "lost_aboard",
                    "rule": "GAL-BAY-3",
                    "unit": index,
                    "lost": held - left,
                    "squads": left,
                },
            )
        for flight in inside.wiped_out:
            state.remove(flight, DESTROYED, "GAL-BAY-3")
        if inside.destroyed:
            state.remove(ship, DESTROYED, rule)
        elif inside.explosions:
            chain = _Volley(state, ship.index, inside.explosions)
            _roll_on_the_chart(chain.inside, chain.left, ALL_ROUND)
            chain.finish("chain", "GAL-BAY-3")


def _take(inside: Interior, cell: Cell, bearing: int) -> bool:
    """GAL-DAC-2."""
    if cell.box == CARGO:
        return inside.take_box(CARGO) or inside.take_bay_box(ANY_BAY, BAY_CARGO)
    if cell.box == A_HULL:
        return inside.take_box(A_HULL) or inside.take_bay_box(ANY_BAY, BAY_HULL)
    if cell.box != NONE:
        return inside.take_box(cell.box)
    if cell.name == "phaser":
        return inside.take_gun(inside.find_gun(PHASER, bearing))
    if cell.name == "shuttle":
        return inside.take_shuttle()
    if cell.name == "engine":
        return inside.take_box(C_ENGINE) or inside.take_box(L_ENGINE) or inside.take_box(R_ENGINE)
    return inside.take_gun(inside.find_gun(PULSAR if cell.name == "torp" else ANY_KIND, ALL_ROUND))


def _roll_on_the_chart(inside: Interior, points: int, bearing: int) -> None:
    """GAL-DAC-1."""
    dice = inside.state.dice
    scored: list[Cell] = []
    for _ in range(points):
        one, other = dice.roll(6), dice.roll(6)
        if inside.state.logging:
            inside.dice = [one, other]
        struck = False
        for cell in DAC[one + other - 2]:
            spent = cell.once and any(cell is each for each in scored)
            if not spent and _take(inside, cell, bearing):
                if cell.once:
                    scored.append(cell)
                struck = True
                break
        if not struck and not inside.take_box(EXCESS):
            inside.note("nothing")
            inside.destroyed = True
            return


def hit_ship(state: State, index: int, shield: int, damage: int, bearing: int) -> None:
    """Apply one impulse's fire on one facing. `bearing` holds the sectors of the firers."""
    if state.units[index].place != ON_MAP:
        return
    volley = _Volley(state, index, damage)
    volley.strike_shield(shield)
    volley.strike_armour()
    _roll_on_the_chart(volley.inside, volley.left, bearing)
    volley.finish("fire", "GAL-DAC-1" if volley.left else "GAL-SHD-2", shield)


def _roll_on_the_bay_chart(inside: Interior, bay: int, bearing: int) -> None:
    """One point of a dive (GAL-DSQ-4)."""
    boxes = inside.ship.bays[bay]
    gun = inside.find_gun(ANY_KIND, bearing, bay)
    if gun == NONE and boxes[BAY_FIGHTER] + boxes[BAY_SHUTTLE] + boxes[BAY_CARGO] == 0:
        if not inside.take_bay_box(bay, BAY_HULL):
            inside.note("nothing")  # GAL-AMB-18
        return
    struck = False
    while not struck:
        die = inside.state.dice.roll(6)
        inside.dice.append(die)
        result = BAY_CHART[die - 1]
        if result == "weapon":
            struck = inside.take_gun(gun)
        elif result == "fighter":
            struck = inside.explode(bay) or inside.take_bay_box(bay, BAY_FIGHTER)
        else:
            box = BAY_HULL if result == "hull" else BAY_CARGO if result == "cargo" else BAY_SHUTTLE
            struck = inside.take_bay_box(bay, box)


def hit_bay(state: State, index: int, bay: int, shield: int, damage: int, bearing: int) -> None:
    """A Death Squad's impact."""
    volley = _Volley(state, index, damage)
    shielded = state.setup.options.shields_stop_dives  # GAL-AMB-16
    if shielded:
        volley.strike_shield(shield)
    for _ in range(volley.left):
        _roll_on_the_bay_chart(volley.inside, bay, bearing)
    volley.finish("dive", "GAL-DSQ-4", shield if shielded else NONE, bay)


def hit_duellist(state: State, index: int, damage: int) -> None:
    """GAL-FSD-4."""
    if state.units[index].place != ON_MAP:
        return
    volley = _Volley(state, index, damage)
    volley.strike_shield_boxes(0)
    inside = volley.inside
    for _ in range(volley.left):
        die = state.dice.roll(6)
        inside.dice = [die]
        result = DUEL_CHART[die - 1]
        if result == "turbolaser":
            struck = inside.take_gun(inside.find_gun(TURBOLASER, ALL_ROUND))
        else:
            struck = result == "engine" and inside.take_box(C_ENGINE)
        if not struck:
            inside.take_box(F_HULL)
        if inside.ship.boxes[F_HULL] == 0:
            inside.destroyed = True
            break
    volley.finish("fire", "GAL-FSD-4")
