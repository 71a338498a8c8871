"""Cloaks that take a ship off the table (FT-CLK-1, CON-CLK-2), and that do not (CON-CLK-1)."""

from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.combat.protection import protections
from firecon.thrust.design.rules import CLOAK, CLOAKING_DEVICE, CLOAKING_FIELD
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import NONE
from firecon.thrust.model.secrets import CLOAKED_ON, UNCLOAKS_ON
from firecon.thrust.model.ship import FIGHTING, VANISHED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import Extras
from firecon.thrust.phases.hangars import release_screens
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.secrets.hiding import appear, hide
from firecon.thrust.view import ThrustView

MOST_TURNS: Final = 9
# The first words of what no hidden ship can do. Any other instruction waits until it appears.
_REVEALING: Final = [
    *("shroud", "jump", "ram", "launch", "scan", "reveal", "reflex", "grow"),
    *("nova", "wave", "charge", "sweep", "lay", "detonate", "arm", "start"),
]


def has_cloak(ship: Ship) -> bool:
    """Whether it was built with a cloak of any kind."""
    sheet = ship.sheet
    return sheet.has(CLOAK) or sheet.has(CLOAKING_DEVICE) or sheet.has(CLOAKING_FIELD)


def can_vanish(ship: Ship) -> bool:
    """A cloaking field needs both its boxes (CON-CLK-2)."""
    boxes = [s for s in ship.sheet.systems if s.role is CLOAKING_FIELD and ship.fit.works(s)]
    return ship.fit.has(CLOAK) or len(boxes) > 1


def can_cloak(ship: Ship) -> bool:
    """Whether it has a working cloak, and no boarders, whose fight both sides must follow."""
    able = can_vanish(ship) or protections(ship.fit).cloak is not None
    return able and ship.troops.boarders == 0


def cloak_rule(ship: Ship, vanishes: bool) -> str:
    if not ship.sheet.continuum:
        return "FT-CLK-1"
    return "CON-CLK-2" if vanishes else "CON-CLK-1"


def is_revealing(text: str) -> bool:
    return text.partition(" ")[0] in _REVEALING


def revealing_order(extras: Extras) -> str:
    """The word for something in a ship's orders that would give it away, if there is any."""
    words = ["shroud"] * extras.shroud + ["jump"] * extras.jump + ["ram"] * (extras.ram != NONE)
    words += ["launch"] * len(extras.launch) + [t for t in extras.instructions if is_revealing(t)]
    return words[0].partition(" ")[0] if words else ""


def check_cloaked(ship: Ship, extras: Extras) -> None:
    if (ship.busy | extras.busy) & CLOAKED and (word := revealing_order(extras)):
        reason = f"it cannot plot {word!r} while it is cloaked"
        raise ship.refusal(reason, cloak_rule(ship, can_vanish(ship)))


def under_cloak(ship: Ship, slots: list[Slot]) -> list[Slot]:
    """A ship's slots, less those that a cloak forbids."""
    revealing = [slot.key for slot in slots if is_revealing(slot.key.partition(" ")[2])]
    for slot in slots:
        if slot.key == f"{ship.tag} cloak":
            slot.bars = revealing
    return [slot for slot in slots if slot.key not in revealing] if ship.busy & CLOAKED else slots


def _turns(text: str) -> str:
    count = text.partition(" ")[2]
    return "1 turn" if count == "1" else f"{count} turns"


class CloakInstruction(Instruction):
    """`cloak 3`."""

    word = "cloak"
    rule = "FT-CLK-1"

    def suits(self, ship: Ship) -> bool:
        return has_cloak(ship)

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        if ship.busy & CLOAKED or not can_cloak(ship):
            return []
        key = f"{ship.tag} cloak"
        longest = min(MOST_TURNS, view.table.turns - view.turn + 2)
        return [Slot(key, [Option(f"{key} {turns}") for turns in range(1, longest + 1)])]

    def obey(self, state: State, index: int, text: str) -> None:
        """Note when it uncloaks: after its last move if it vanishes, or else a turn later."""
        ship = state.ships[index]
        vanishes = can_vanish(ship)
        until = state.turn + int(text.partition(" ")[2]) - int(vanishes)
        secrets = state.secrets.with_fact(index, CLOAKED_ON, state.turn)
        state.secrets = secrets.with_fact(index, UNCLOAKS_ON, until)
        if state.logging:
            rule = cloak_rule(ship, vanishes)
            state.tell(
                ship.side, {"kind": "cloak_time", "rule": rule, "ship": index, "until": until}
            )

    def label(self, ship: Ship, text: str) -> str:
        return f"For {_turns(text)}"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"cloaks for {_turns(text)}"


def _cloaked(state: State) -> list[int]:
    secrets = state.secrets
    return [index for index in sorted(secrets.facts) if secrets.fact(index, UNCLOAKS_ON)]


def _forget(state: State, index: int) -> None:
    """Drop the cloak of a ship that has gone, with no event."""
    secrets = state.secrets.with_fact(index, CLOAKED_ON, 0)
    state.secrets = secrets.with_fact(index, UNCLOAKS_ON, 0)


def _log_cloak(state: State, ship: Ship, vanishes: bool) -> None:
    if state.logging:
        state.log(
            {
                "kind": "cloak",
                "rule": cloak_rule(ship, vanishes),
                "ship": ship.index,
                "vanishes": vanishes,
                "x": ship.x,
                "y": ship.y,
            }
        )


def vanish(state: State) -> None:
    """Take the ships that cloak this turn off the table, as ships start to move."""
    for index in _cloaked(state):
        ship = state.ships[index]
        starts = state.secrets.fact(index, CLOAKED_ON) == state.turn
        if starts and ship.fate != VANISHED and can_vanish(ship):
            _log_cloak(state, ship, True)
            hide(state, ship, VANISHED)
            release_screens(state, index, NONE)


def time_cloaks(state: State) -> None:
    """As movement ends, cloaks run out, and those that leave a ship in view start."""
    for index in _cloaked(state):
        ship = state.ships[index]
        rule = cloak_rule(ship, ship.fate == VANISHED)
        device = protections(ship.fit).cloak if ship.on_table() else None
        if not ship.on_table() and ship.fate != VANISHED:
            _forget(state, index)
            state.edit(index).busy = 0  # in case it comes back
        elif state.secrets.fact(index, UNCLOAKS_ON) == state.turn:
            appear(state, index, "time", rule)
        elif device is not None and ship.velocity > device.top_velocity:
            appear(state, index, "speed", rule)
        elif ship.on_table() and state.secrets.fact(index, CLOAKED_ON) == state.turn:
            _log_cloak(state, ship, False)


def keep_cloaks(state: State) -> None:
    """As a turn starts, a ship that is cloaked in view stays so, if it still can (CON-CLK-1)."""
    for index in _cloaked(state):
        ship = state.ships[index]
        if ship.fate == FIGHTING and can_cloak(ship):
            state.edit(index).busy |= CLOAKED
        elif ship.on_table():
            appear(state, index, "lost", "CON-CLK-1")
        elif ship.fate != VANISHED:
            _forget(state, index)
