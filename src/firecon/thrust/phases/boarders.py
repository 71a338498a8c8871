"""Continuum's phase 12: boarders are given their tasks, and then are fought (CON-BRD-2)."""

from typing import Final

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.combat.boarding import (
    MOST_ON_ONE,
    Stand,
    defenders_of,
    fight_aboard,
    full_stand,
    wreckers_of,
)
from firecon.thrust.combat.parties import edit_troops
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import FIGHTING, FLED, HULK, SAFE, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.model.troops import MARINES
from firecon.thrust.orders import BOARDERS, RESIST
from firecon.thrust.phases.notation import NUMBER, TAG, Line, Names
from firecon.thrust.phases.phase import NEITHER, Decision, owed_by
from firecon.thrust.phases.shuttles import any_hangar
from firecon.thrust.view import ThrustView

_RULE: Final = "CON-BRD-2"
_MARINES_ALONE: Final = Stand(0, 0, False)


class Task:
    """So many of the boarders that `ship` leads fight the marines of `target`."""

    def __init__(self, ship: int, target: int, fighting: int) -> None:
        self.ship: Final = ship
        self.target: Final = target
        self.fighting: Final = fighting


class Boarders(Order):
    """Boarders that are given no task wreck the hull."""

    def __init__(self, tasks: list[Task]) -> None:
        self.tasks: Final = tasks


class Resist(Order):
    """A stand for each ship. One that is left out fights with its marines alone."""

    def __init__(self, stands: dict[int, Stand]) -> None:
        self.stands: Final = stands


def may_be_boarded(table: Table, ships: list[Ship]) -> bool:
    if table.options.boarding or any_hangar(table, ships):
        return True
    return any(
        system.kind == MARINES or (system.gun is not None and system.gun.rule.boarders > 0)
        for ship in ships
        for system in ship.sheet.systems
    )


def stand_down(state: State) -> None:
    """Clear what each ship's parties did this turn, as it ends."""
    for ship in state.ships:
        was = ship.troops
        if was.involved and was.arrived + was.wrecked + was.fought + was.raided > 0:
            troops = edit_troops(state, ship.index)
            troops.arrived = troops.wrecked = troops.fought = troops.raided = 0


def guarded(ships: list[Ship], turn: int) -> list[Ship]:
    """The ships on the table whose boarders have marines to fight."""
    boarded = [ship for ship in ships if ship.troops.boarders > 0 and ship.on_table()]
    return [ship for ship in boarded if defenders_of(ship, turn)[0] > 0]


class BoardersPhase(Decision[Boarders, Ship]):
    name = BOARDERS
    order_type = Boarders
    form = f"fight aboard {TAG} with ({NUMBER})"
    example = "fight aboard R3 with 2"

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return may_be_boarded(table, ships)

    def begin(self, state: State) -> int:
        return owed_by([1 - ship.side for ship in guarded(state.ships, state.turn)])

    def check(self, state: State, side: int, order: Boarders) -> None:
        named: set[int] = set()
        for task in order.tasks:
            ship = state.own_ship_anywhere(side, task.ship, _RULE)
            target = state.ship(task.target, _RULE)
            count = target.troops.boarders
            if count == 0 or target.troops.leader != ship.index:
                raise ship.refusal(f"it leads no boarders aboard {target.title()}", _RULE)
            if defenders_of(target, state.turn)[0] == 0:
                raise ship.refusal(f"{target.title()} has no marines to fight", _RULE)
            if target.index in named:
                raise ship.refusal(f"its boarders aboard {target.title()} have two orders", _RULE)
            named.add(target.index)
            if not 1 <= task.fighting <= count:
                raise ship.refusal(f"1 to {count} can fight aboard {target.title()}", _RULE)

    def apply(self, state: State, side: int, order: Boarders) -> None:
        for task in order.tasks:
            edit_troops(state, task.target).fighting = task.fighting

    def parse(self, names: Names, lines: list[Line]) -> Boarders:
        tasks: list[Task] = []
        for line in lines:
            target = names.ship_index(line.parts[0])
            tasks.append(Task(names.ship(line.tag).index, target, int(line.parts[1])))
        return Boarders(tasks)

    def format(self, ships: list[Ship], groups: list[Group], order: Boarders) -> list[str]:
        return [
            f"{ships[task.ship].tag} fight aboard {ships[task.target].tag} with {task.fighting}"
            for task in order.tasks
        ]

    def split(self, view: ThrustView, order: Boarders) -> dict[str, str]:
        lines = self.format(view.ships, view.groups, order)
        return {line.partition(" with ")[0]: line for line in lines}

    def actors(self, view: ThrustView) -> list[Ship]:
        leaders = {ship.troops.leader for ship in guarded(view.ships, view.turn)}
        return [ship for ship in view.ships if ship.side == view.side and ship.index in leaders]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        slots: list[Slot] = []
        for target in guarded(view.ships, view.turn):
            if target.troops.leader == unit.index:
                key = f"{unit.tag} fight aboard {target.tag}"
                sizes = range(1, target.troops.boarders + 1)
                slots.append(Slot(key, [Option(f"{key} with {n}", [target], "", n) for n in sizes]))
        return Choices(unit, slots)


def may_need_repairs(ship: Ship) -> bool:
    """Whether it has damage to repair now, or may after this turn's threshold check."""
    before = ship.sheet.rows_lost(ship.hull_lost - ship.unchecked)
    checks = ship.sheet.rows_lost(ship.hull_lost + wreckers_of(ship)) > before
    return checks or len(ship.fit.repairable) > 0 or len(ship.emp_hits) > 0


def _marines_choose(ship: Ship, turn: int) -> bool:
    return 0 < ship.troops.fighting < ship.troops.boarders and defenders_of(ship, turn)[0] > 0


def has_choice(ship: Ship, turn: int) -> bool:
    """Whether its side must be asked. If not, the ship makes its `full_stand`."""
    if ship.troops.boarders == 0 or not ship.on_table():
        return False
    spared = defenders_of(ship, turn)[1] > 0 and may_need_repairs(ship)
    return spared or _marines_choose(ship, turn)


class ResistPhase(Decision[Resist, Ship]):
    name = RESIST
    order_type = Resist
    form = f"repel (wreckers|others) with ({NUMBER})|marines at wreckers"
    example = "repel wreckers with 3"

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return may_be_boarded(table, ships)

    def begin(self, state: State) -> int:
        owing = owed_by([ship.side for ship in state.ships if has_choice(ship, state.turn)])
        return owing or self.resolve(state, [None, None])

    def check(self, state: State, side: int, order: Resist) -> None:
        for index, stand in order.stands.items():
            ship = state.own_ship(side, index, _RULE)
            if not has_choice(ship, state.turn):
                raise ship.refusal("it has no boarders, or no choice in fighting them", _RULE)
            for who, boarders, parties in (
                ("wreckers", wreckers_of(ship), stand.on_wreckers),
                ("others", ship.troops.fighting, stand.on_others),
            ):
                if not 0 <= parties <= boarders * MOST_ON_ONE:
                    most = boarders * MOST_ON_ONE
                    raise ship.refusal(f"at most {most} parties can take on the {who}", _RULE)
            used = stand.on_wreckers + stand.on_others
            has = defenders_of(ship, state.turn)[1]
            if used > has:
                raise ship.refusal(f"the order uses {used} parties, and it has {has}", _RULE)
            if stand.marines_on_wreckers and not _marines_choose(ship, state.turn):
                raise ship.refusal("it has no marines with a choice of boarders", _RULE)

    def resolve(self, state: State, orders: list[Resist | None]) -> int:
        for ship in state.ships:
            if ship.troops.boarders > 0 and ship.fate in (FIGHTING, HULK, FLED, SAFE):
                order = orders[ship.side]
                if order is not None and has_choice(ship, state.turn):
                    stand = order.stands.get(ship.index, _MARINES_ALONE)
                else:
                    stand = full_stand(ship, defenders_of(ship, state.turn)[1])
                fight_aboard(state, ship.index, stand)
        return NEITHER

    def parse(self, names: Names, lines: list[Line]) -> Resist:
        given: dict[int, dict[str, int]] = {}
        for line in lines:
            ship = names.ship(line.tag)
            parts = given.setdefault(ship.index, {})
            if line.parts[0] in parts:
                raise ship.refusal("it is given the same order twice", _RULE)
            parts[line.parts[0]] = int(line.parts[1] or 0)
        stands: dict[int, Stand] = {}
        for index, parts in given.items():
            stands[index] = Stand(parts.get("wreckers", 0), parts.get("others", 0), "" in parts)
        return Resist(stands)

    def format(self, ships: list[Ship], groups: list[Group], order: Resist) -> list[str]:
        lines: list[str] = []
        for index, stand in order.stands.items():
            tag = ships[index].tag
            if stand.on_wreckers:
                lines.append(f"{tag} repel wreckers with {stand.on_wreckers}")
            if stand.on_others:
                lines.append(f"{tag} repel others with {stand.on_others}")
            if stand.marines_on_wreckers:
                lines.append(f"{tag} marines at wreckers")
        return lines

    def split(self, view: ThrustView, order: Resist) -> dict[str, str]:
        lines = self.format(view.ships, view.groups, order)
        return {line.partition(" with ")[0]: line for line in lines}

    def actors(self, view: ThrustView) -> list[Ship]:
        return [ship for ship in view.friends() if has_choice(ship, view.turn)]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        parties = defenders_of(unit, view.turn)[1]
        slots: list[Slot] = []
        for who, boarders in (("wreckers", wreckers_of(unit)), ("others", unit.troops.fighting)):
            key = f"{unit.tag} repel {who}"
            sizes = range(1, min(parties, boarders * MOST_ON_ONE) + 1)
            slots.append(Slot(key, [Option(f"{key} with {n}", claim=key, cost=n) for n in sizes]))
        if _marines_choose(unit, view.turn):
            text = f"{unit.tag} marines at wreckers"
            slots.append(Slot(text, [Option(text)]))
        return Choices(unit, [slot for slot in slots if slot.options], parties)
