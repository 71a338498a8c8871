"""The nova cannon and the wave gun: plotted, and then fired just before other guns."""

from collections.abc import Callable
from typing import Final

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.combat.blasts import roll_struck, screen_against
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.design.rules import NOVA_CANNON, WAVE_GUN
from firecon.thrust.design.sheet import System
from firecon.thrust.model.busy import NOVA, WAVE
from firecon.thrust.model.groups import FLYING, NONE, Group
from firecon.thrust.model.mines import NO_DISCS, Disc
from firecon.thrust.model.ship import Ship, built_with, working
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.hangars import lose_fighters, resolve_fighter_losses
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.phases.mines import remove_mines
from firecon.thrust.phases.notation import Line, Names
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.phases.phase import NEITHER, Decision, owed_by
from firecon.thrust.phases.sole_task import SoleTask
from firecon.thrust.secrets.hiding import strike_hidden
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.lanes import Flight
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.view import ThrustView

BIG_GUNS: Final = "big_guns"


def has_big_guns(ships: list[Ship]) -> bool:
    return any(built_with(s, NOVA_CANNON) or built_with(s, WAVE_GUN) for s in ships)


def is_charged(ship: Ship, gun: System) -> bool:
    return gun.blast is not None and ship.charges.get(gun.index, 0) >= gun.blast.charge


def big_gun(ship: Ship, busy: int) -> System | None:
    """The nova cannon or wave gun that it can fire, if `busy` says that it readied one."""
    if ship.fit.fire_controls == 0 or not ship.in_control():
        return None
    guns = working(ship, NOVA_CANNON) if busy & NOVA else []
    if busy & WAVE:
        guns += [gun for gun in working(ship, WAVE_GUN) if is_charged(ship, gun)]
    return guns[0] if guns else None


def shot_from(ship: Ship, gun: System, x: float, y: float, course: int) -> Disc:
    assert gun.blast is not None
    return Disc(ship.index, gun.index, gun.blast, x, y, course, 0)


def _set_charge(state: State, index: int, gun: int, total: int) -> None:
    ship = state.edit(index)
    ship.charges = {other: had for other, had in ship.charges.items() if other != gun}
    if total:
        ship.charges[gun] = total


class Nova(SoleTask):
    word = "nova"
    rule = "FT-NOVA-1"
    role = NOVA_CANNON
    why_unable = "it needs a working nova cannon and fire control"

    def system(self, ship: Ship) -> System | None:
        return big_gun(ship, NOVA)

    def bars(self, view: ThrustView, ship: Ship) -> list[str]:
        groups = [f"{ship.tag} launch {g.tag}" for g in view.groups if g.carrier == ship.index]
        return super().bars(view, ship) + groups + [ship.tag, f"{ship.tag} ram"]

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        super().check(state, ship, text, plot)
        rams = plot.extras.get(ship.index, NO_EXTRAS).ram != NONE
        if rams or plot.moves.get(ship.index, STRAIGHT_ON).uses_thrust():
            raise ship.refusal("it cannot use thrust, or ram, with its nova cannon", self.rule)

    def label(self, ship: Ship, text: str) -> str:
        return "Ready nova cannon"

    def in_words(self, ship: Ship, text: str) -> str:
        return "readies its nova cannon, with no screens or other weapons"


class Wave(SoleTask):
    word = "wave"
    rule = "FT-WAVE-1"
    role = WAVE_GUN
    why_unable = "it needs a fully charged wave gun and a working fire control"

    def system(self, ship: Ship) -> System | None:
        return big_gun(ship, WAVE)

    def label(self, ship: Ship, text: str) -> str:
        return "Ready wave gun"

    def in_words(self, ship: Ship, text: str) -> str:
        return "readies its wave gun, with no screens ahead and no other weapons"


class Charge(Instruction):
    word = "charge"
    rule = "FT-WAVE-1"
    role = WAVE_GUN
    per_system = True

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        guns = [gun for gun in working(ship, WAVE_GUN) if not is_charged(ship, gun)]
        texts = [f"{ship.tag} charge {gun.index + 1}" for gun in guns]
        return [Slot(text, [Option(text)]) for text in texts]

    def obey(self, state: State, index: int, text: str) -> None:
        ship = state.ships[index]
        gun = ship.sheet.systems[int(text.split()[1]) - 1]
        assert gun.blast is not None
        die = state.dice.roll(6)
        total = ship.charges.get(gun.index, 0) + die
        _set_charge(state, index, gun.index, total)
        if state.logging:
            state.log(
                {
                    "kind": "charged",
                    "rule": self.rule,
                    "ship": index,
                    "system": gun.index,
                    "die": die,
                    "total": total,
                    "needs": gun.blast.charge,
                }
            )

    def label(self, ship: Ship, text: str) -> str:
        return f"Charge wave gun #{text.split()[1]}"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"charges wave gun #{text.split()[1]}"


def backlash(state: State, index: int) -> bool:
    """Spill a lost wave gun's charge into its ship, and say whether there was one (FT-WAVE-1)."""
    ship = state.ships[index]
    for gun, total in ship.charges.items():
        if not ship.fit.works(ship.sheet.systems[gun]):
            _set_charge(state, index, gun, 0)
            if state.logging:
                rule = "FT-WAVE-1"
                state.log(
                    {
                        "kind": "backlash",
                        "rule": rule,
                        "ship": index,
                        "system": gun,
                        "damage": total,
                    }
                )
            attack = Attack(ship)
            attack.hull += total
            land(state, attack)
            return True
    return False


def sweep_disc(state: State, disc: Disc, attacks: dict[int, Attack]) -> None:
    """Move a disc for one turn, and roll at all that it touches (FT-NOVA-2, FT-WAVE-2)."""
    gun = state.ships[disc.ship].sheet.systems[disc.system]
    at_once = gun.role is WAVE_GUN
    rule = "FT-WAVE-2" if at_once else "FT-NOVA-2"
    flight = Flight(state.table, disc)
    swept = len(flight.lanes) if at_once else 1
    goes_on = len(flight.lanes) > swept
    if goes_on:
        state.discs = [*state.discs, disc.moved_on()]
    if state.logging:
        state.log(
            {
                "kind": "disc",
                "rule": rule,
                "ship": disc.ship,
                "system": disc.system,
                "fired": disc.band == 0,
                "lanes": [lane.figures() for lane in flight.lanes[:swept]],
                "ahead": [lane.figures() for lane in flight.lanes[swept:]],
                "stopped_by": None if goes_on or flight.stopped_by < 0 else flight.stopped_by,
            }
        )
    for ship in state.ships:
        band = flight.band_touching(ship.x, ship.y, at_once)
        if band >= 0 and ship.on_table() and (disc.band > 0 or ship.index != disc.ship):
            distance = length(ship.x - disc.x, ship.y - disc.y)
            screen = screen_against(disc.blast, distance, defences_in_play(state.ships, ship))
            attack = attack_on(attacks, ship)
            dice = disc.blast.dice[band]
            roll_struck(state, disc.blast, dice, screen, attack, rule, disc.ship, disc.system)
    for ship in state.secrets.hidden():
        band = flight.band_touching(ship.x, ship.y, at_once)
        dice = disc.blast.dice[band] if band >= 0 and ship.index != disc.ship else 0
        distance = length(ship.x - disc.x, ship.y - disc.y)
        strike_hidden(state, ship, disc.blast, dice, distance, rule, disc.ship, disc.system)
    for group in state.groups:
        if group.place == FLYING and flight.band_touching(group.x, group.y, at_once) >= 0:
            lose_fighters(state, group.index, group.fighters, "blast", rule)
    for marker in state.markers:
        if flight.band_touching(marker.x, marker.y, at_once) >= 0:
            remove_marker(state, marker, "blast", rule)
    mines = [m for m in state.mines if flight.band_touching(m.x, m.y, at_once) >= 0]
    remove_mines(state, mines, rule)


def _sweep_together(state: State, discs: list[Disc], mark: Callable[[State, Attack], None]) -> None:
    attacks: dict[int, Attack] = {}
    for disc in discs:
        sweep_disc(state, disc, attacks)
    for attack in attacks.values():
        mark(state, attack)
    if discs:
        resolve_fighter_losses(state)


def discharge(state: State, index: int) -> Disc:
    ship = state.ships[index]
    gun = big_gun(ship, ship.busy)
    assert gun is not None
    _set_charge(state, index, gun.index, 0)
    return shot_from(ship, gun, ship.x, ship.y, ship.course)


class BigShots(Order):
    """The ships that fire what they readied. The rest hold."""

    def __init__(self, ships: list[int]) -> None:
        self.ships: Final = ships


class BigGunPhase(Decision[BigShots, Ship]):
    """Discs in flight move on, and then both sides fire at once."""

    name = BIG_GUNS
    order_type = BigShots
    form = "fire"
    example = "fire"

    def __init__(self, mark: Callable[[State, Attack], None]) -> None:
        self.mark: Final = mark  # what lands the damage

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return table.big_guns

    def begin(self, state: State) -> int:
        discs = state.discs
        state.discs = NO_DISCS
        _sweep_together(state, discs, self.mark)
        return owed_by([ship.side for ship in state.ships if big_gun(ship, ship.busy) is not None])

    def check(self, state: State, side: int, order: BigShots) -> None:
        for index in order.ships:
            ship = state.own_ship(side, index, "FT-NOVA-1")
            if big_gun(ship, ship.busy) is None:
                raise ship.refusal("it has no nova cannon or wave gun ready", "FT-NOVA-1")
            if order.ships.count(index) > 1:
                raise ship.refusal("it fires only once a turn", "FT-SEQ-2")

    def resolve(self, state: State, orders: list[BigShots | None]) -> int:
        discs: list[Disc] = []
        for order in orders:
            for index in [] if order is None else order.ships:
                discs.append(discharge(state, index))
        _sweep_together(state, discs, self.mark)
        return NEITHER

    def parse(self, names: Names, lines: list[Line]) -> BigShots:
        return BigShots([names.ship(line.tag).index for line in lines])

    def format(self, ships: list[Ship], groups: list[Group], order: BigShots) -> list[str]:
        return [f"{ships[index].tag} fire" for index in order.ships]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [ship for ship in view.friends() if big_gun(ship, ship.busy) is not None]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        return Choices(unit, [Slot(unit.tag, [Option(f"{unit.tag} fire")])])
