"""Laying mines, sweeping them and setting them off, all as ships move (FT-MINE)."""

from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.combat.blasts import roll_struck, screen_against
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.design.blasts import Sweep
from firecon.thrust.design.rules import MINE, MINELAYER, MINESWEEPER
from firecon.thrust.design.sheet import System
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.model.blast_events import MineSwept
from firecon.thrust.model.busy import CLOAKED, SWEEPING
from firecon.thrust.model.fit import SPENT, WRECKED
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.ship import DESTROYED, Ship, built_with, edition_of, system_title, working
from firecon.thrust.model.state import State
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.phases.phase import Phase
from firecon.thrust.phases.sole_task import SOLE_TASKS, SoleTask
from firecon.thrust.space.arcs import TOLERANCE
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.lanes import NEVER, Lane, Path
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.view import ThrustView

_MOST_LISTED: Final = 100  # mu along a path


def mines_in(ship: Ship, layer: System) -> list[System]:
    """The mines left in a layer. A ship's mines are dealt out to its layers in turn."""
    layers = built_with(ship, MINELAYER)
    place = layers.index(layer)
    mines = built_with(ship, MINE)
    return [m for n, m in enumerate(mines) if n % len(layers) == place and ship.fit.works(m)]


def layer_named(ship: Ship, text: str) -> System:
    return ship.sheet.systems[int(text.split()[1]) - 1]


def drop_point(ship: Ship, move: Move, text: str) -> tuple[float, float]:
    path = Path(ship, move)
    distance = text.split()[3]
    return path.point(path.run if distance == "end" else float(distance))


def log_laid(state: State, mines: list[Mine]) -> None:
    """Log the mines that the scenario laid."""
    for side in range(2):
        own = [mine for mine in mines if mine.side == side]
        if own:
            state.log(
                {
                    "kind": "mines_laid",
                    "rule": "FT-MINE-4",
                    "side": side,
                    "ship": None,
                    "first": own[0].number,
                    "places": [[mine.x, mine.y] for mine in own],
                    "reach": own[0].blast.reach(),
                }
            )


class Lay(Instruction):
    word = "lay"
    rule = "FT-MINE-1"
    role = MINELAYER
    per_system = True

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        longest = min(_MOST_LISTED, ship.velocity + ship.thrust())
        places = ["end"] + [str(mu) for mu in range(longest)]
        bars = [f"{ship.tag} {word}" for word in SOLE_TASKS]
        slots: list[Slot] = []
        for layer in working(ship, MINELAYER):
            if not ship.busy and mines_in(ship, layer):
                key = f"{ship.tag} lay {layer.index + 1}"
                slots.append(Slot(key, [Option(f"{key} at {at}") for at in places], bars=bars))
        return slots

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        ship.require_idle(ship.busy | plot.extras.get(ship.index, NO_EXTRAS).busy)
        layers = working(ship, MINELAYER)
        if not layers:
            raise ship.refusal("it has no working minelayer", self.rule)
        for layer in layers:
            if self.key(text) == f"lay {layer.index + 1}" and not mines_in(ship, layer):
                raise ship.refusal(f"its {system_title(layer)} has no mines left", self.rule)
        super().check(state, ship, text, plot)

    def obey(self, state: State, index: int, text: str) -> None:
        ship = state.ships[index]
        carried = mines_in(ship, layer_named(ship, text))[:1]
        blast = carried[0].blast
        assert blast is not None
        x, y = drop_point(ship, state.plots[ship.side].moves.get(index, STRAIGHT_ON), text)
        places: list[list[float]] = []
        if state.table.holds(x, y):
            places.append([x, y])
            state.mines_laid += 1
            number = state.mines_laid
            mine = Mine(number, ship.side, index, carried[0].index, blast, x, y, state.turn)
            state.mines = [*state.mines, mine]
        if state.logging:
            state.log(
                {
                    "kind": "mines_laid",
                    "rule": self.rule,
                    "side": ship.side,
                    "ship": index,
                    "first": state.mines_laid,
                    "places": places,
                    "reach": blast.reach(),
                }
            )
        state.cross_off(index, carried, SPENT, "spent", self.rule)

    def label(self, ship: Ship, text: str) -> str:
        distance = text.split()[3]
        if distance == "end":
            return "Lay where it ends"
        return "Lay where it starts" if distance == "0" else f"Lay after {distance} mu"

    def title(self, ship: Ship, key: str) -> str:
        layer = layer_named(ship, key)
        return f"{layer.name} #{layer.index + 1}, {len(mines_in(ship, layer))} left"

    def in_words(self, ship: Ship, text: str) -> str:
        return self.label(ship, text).replace("Lay", "lays a mine")


class SweepMines(SoleTask):
    word = "sweep"
    rule = "FT-MINE-3"
    role = MINESWEEPER
    why_unable = "it has no working minesweeper"

    def label(self, ship: Ship, text: str) -> str:
        return "Sweep mines"

    def in_words(self, ship: Ship, text: str) -> str:
        return "sweeps mines in place of firing"


def sweep_of(ship: Ship) -> Sweep | None:
    sweepers = working(ship, MINESWEEPER)
    return sweepers[0].sweep if sweepers else None


def mines_met(mines: list[Mine], side: int, path: Path, sweep: Sweep | None) -> list[Mine]:
    """The enemy's mines that a move would set off, or roll for if it sweeps."""
    return [m for m in mines if m.side != side and _share(m, path, sweep) != NEVER]


def _share(mine: Mine, path: Path, sweep: Sweep | None) -> float:
    return path.meets(mine.x, mine.y, mine.blast.reach() if sweep is None else sweep.reach)


class Passer:
    """A ship that has just moved."""

    def __init__(self, before: Ship, after: Ship, move: Move) -> None:
        ship = after.copy()
        ship.fate = before.fate  # it met the mines before it left the table
        self.ship: Final = ship
        self.path: Final = Path(before, move)
        self.sweep: Final = sweep_of(before) if before.busy & SWEEPING else None


def _first_to_reach(state: State, mine: Mine, passers: list[Passer]) -> Passer | None:
    first: list[Passer] = []
    least = 2.0
    for passer in passers:
        share = _share(mine, passer.path, passer.sweep)
        if share == NEVER or share > least + TOLERANCE:
            continue
        if share < least - TOLERANCE:
            first = []
            least = share
        first.append(passer)
    if len(first) > 1:
        die = state.dice.roll(len(first))
        if state.logging:
            ships = [passer.ship.index for passer in first]
            state.log(
                {
                    "kind": "mine_tied",
                    "rule": "FT-MINE-2",
                    "mine": mine.number,
                    "ships": ships,
                    "die": die,
                }
            )
        return first[die - 1]
    return first[0] if first else None


def meet(state: State, mine: Mine, enemies: list[Passer], attacks: dict[int, Attack]) -> bool:
    """Resolve a mine against the ships that passed it, and say whether it is still there."""
    while True:
        passer = _first_to_reach(state, mine, enemies)
        if passer is None:
            return True
        if passer.sweep is None:
            break
        die = state.dice.roll(6)
        _log_sweep(state, passer, mine, die)
        if die in passer.sweep.removes:
            return False
        if die in passer.sweep.sets_off:
            break
        enemies = [other for other in enemies if other is not passer]
    blast = mine.blast
    ship = passer.ship
    screen = screen_against(blast, 0.0, defences_in_play(state.ships, ship))
    rule = "CON-MINE-1" if edition_of(state.ships) == CONTINUUM else "FT-MINE-2"
    attack = attack_on(attacks, ship)
    dice = blast.dice[0]
    roll_struck(state, blast, dice, screen, attack, rule, mine.ship, mine.system, mine.number)
    return False


def _log_sweep(state: State, passer: Passer, mine: Mine, die: int) -> None:
    sweep = passer.sweep
    if state.logging and sweep is not None:
        event: MineSwept = {
            "kind": "mine_swept",
            "rule": "FT-MINE-3",
            "ship": passer.ship.index,
            "mine": mine.number,
            "die": die,
            "result": "removed" if die in sweep.removes else "left",
        }
        if die in sweep.sets_off:
            event["result"] = "set_off"
        state.log(event)


def _run_mines(state: State, before: list[Ship], plots: list[Plot]) -> None:
    """Resolve the mines that ships met as they moved. All that one sets off are one attack."""
    enemies: list[list[Passer]] = [[], []]  # of each side
    for ship in before:
        after = state.ships[ship.index]
        gone = after.fate == DESTROYED or (ship.jumping and not after.on_table())
        if ship.on_table() and not gone and ship.busy & CLOAKED == 0:
            move = plots[ship.side].moves.get(ship.index, STRAIGHT_ON)
            enemies[1 - ship.side].append(Passer(ship, after, move))
    attacks: dict[int, Attack] = {}
    left: list[Mine] = []
    for mine in state.mines:
        if mine.laid_on == state.turn or meet(state, mine, enemies[mine.side], attacks):
            left.append(mine)
    state.mines = left
    land_mines(state, attacks)


def land_mines(state: State, attacks: dict[int, Attack]) -> None:
    for attack in attacks.values():
        land(state, attack)
        if state.ships[attack.target].fate == DESTROYED:
            state.edit(attack.target).returns_on = 0


class AmongMines(Phase):
    """The phase in which ships move, and then the mines that they met on the way."""

    def __init__(self, moving: Phase) -> None:
        self.moving: Final = moving

    def begin(self, state: State) -> int:
        if not state.mines:
            return self.moving.begin(state)
        before = state.ships.copy()
        plots = state.plots
        owing = self.moving.begin(state)
        _run_mines(state, before, plots)
        return owing


def lose_mines(state: State, index: int) -> None:
    """Wreck the mines of a layer that is out, so that a repair cannot restore them (FT-MINE-1)."""
    for layer in built_with(state.ships[index], MINELAYER):
        ship = state.ships[index]
        if not ship.fit.works(layer):
            state.cross_off(index, mines_in(ship, layer), WRECKED, "threshold", "FT-MINE-1")


def clear_mines(state: State, lane: Lane, rule: str) -> None:
    """Remove both sides' mines from a strip, or from a circle if the lane has no length."""
    remove_mines(state, [mine for mine in state.mines if lane.touches(mine.x, mine.y)], rule)


def remove_mines(state: State, mines: list[Mine], rule: str) -> None:
    if mines:
        state.mines = [mine for mine in state.mines if mine not in mines]
        if state.logging:
            state.log({"kind": "mines_cleared", "rule": rule, "mines": [m.number for m in mines]})
