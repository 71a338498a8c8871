"""Hiding a ship, playing the ordinary rules on it in private, and showing it again."""

from typing import Final

from firecon.core.journal import Journal
from firecon.thrust.combat.blasts import roll_struck, screen_against
from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.combat.warheads import roll_blast
from firecon.thrust.design.blasts import Blast
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.fit import STATUS_NAMES
from firecon.thrust.model.secrets import BOGEY_NUMBER, CLOAKED_ON, UNCLOAKS_ON
from firecon.thrust.model.ship import DESTROYED, FATE_NAMES, FLED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.secrets.events import AppearCause
from firecon.thrust.space.protection import defences_in_play


class Private:
    """A battle in which a hidden ship is alone on the table, so that any rule can act on it.

    `purpose` names its dice. They are not the battle's, whose rolls would show that some were used.
    """

    def __init__(self, battle: State, index: int, purpose: str) -> None:
        ship = battle.secrets.selves[index]
        absent = ship.copy()
        absent.fate = FLED
        ships = [absent] * len(battle.ships)
        ships[index] = ship
        dice = battle.dice.stream(f"hidden {battle.turn} {index} {purpose}")
        self.battle: Final = battle
        self.ship: Final = ship
        self.state: Final = State(
            battle.table, ships, [], dice, Journal() if battle.logging else None
        )
        self.state.turn = battle.turn

    def finish(self) -> None:
        """Keep what happened to the ship, and tell its side."""
        battle = self.battle
        battle.secrets = battle.secrets.with_self(self.state.ships[self.ship.index])
        if battle.journal is not None and self.state.journal is not None:
            for event in self.state.journal.events:
                battle.journal.add(event, 1 << self.ship.side)


def hide(state: State, ship: Ship, fate: int) -> None:
    """Move a ship into the secrets. The public list keeps it as it was last seen."""
    state.secrets = state.secrets.with_self(ship)
    state.edit(ship.index).fate = fate


def appear(state: State, index: int, cause: AppearCause, rule: str) -> None:
    """Reveal a ship that is hidden, or cloaked in view. A dummy is removed (FT-SEN-3)."""
    secrets = state.secrets
    bogey = secrets.fact(index, BOGEY_NUMBER)
    ship = state.put(secrets.selves.get(index, state.ships[index]).copy())
    if cause != "forfeit":  # which the score reads from this
        ship.busy &= ~CLOAKED
    if ship.is_dummy():
        ship.fate = DESTROYED
        ship.returns_on = 0
    secrets = secrets.without_self(index)
    for name in (BOGEY_NUMBER, CLOAKED_ON, UNCLOAKS_ON):
        secrets = secrets.with_fact(index, name, 0)
    state.secrets = secrets
    if state.logging:
        state.log(
            {
                "kind": "appear",
                "rule": "FT-SEN-3" if ship.is_dummy() else rule,
                "ship": index,
                "cause": cause,
                "bogey": bogey,
                "dummy": ship.is_dummy(),
                "fate": FATE_NAMES[ship.fate],
                "returns_on": ship.returns_on,
                "x": ship.x,
                "y": ship.y,
                "course": ship.course,
                "drift": [ship.drift_x, ship.drift_y],
                "velocity": ship.velocity,
                "rolled": ship.rolled,
                "in_control": ship.bridge_until == 0,
                "hull_lost": ship.hull_lost,
                "armour_left": ship.armour.copy(),
                "status": [STATUS_NAMES[ship.fit.status_of(s)] for s in ship.sheet.systems],
                "thrust": ship.fit.thrust,
                "salvoes": ship.salvoes.copy(),
            }
        )


def blast_hidden(state: State, marker: Marker) -> None:
    """Roll a burst at the hidden ships that it catches (FT-CLK-1)."""
    if not state.secrets.selves:
        return
    warhead = marker.warhead
    radius = warhead.blast_radius(marker.strength)
    for ship in state.secrets.hidden():
        distance = marker.range_to(ship.x, ship.y)
        caught = ship.on_table() and marker.sees(state.table, ship.x, ship.y, radius)
        if caught and warhead.blast_dice(marker.strength, distance) > 0:
            private = Private(state, ship.index, f"burst {marker.number}")
            attack = Attack(ship)
            defences = defences_in_play([ship], ship) if ship.sheet.continuum else None
            if marker.group >= 0:  # the tally names what launched it
                private.state.groups.extend(state.groups)
            elif marker.ship != ship.index:
                private.state.put(state.ships[marker.ship])
            roll_blast(private.state, marker, ship, distance, attack, defences)
            private.state.groups.clear()
            land(private.state, attack)
            private.finish()


def strike_hidden(
    state: State,
    ship: Ship,
    blast: Blast,
    dice: int,
    distance: float,
    rule: str,
    by: int,
    system: int,
) -> None:
    """Roll a disc or a suicide charge at a hidden ship. It is from a system of the ship `by`."""
    if dice and ship.on_table():
        private = Private(state, ship.index, f"blast {by} {system}")
        private.state.put(state.ships[by])
        attack = Attack(ship)
        screen = screen_against(blast, distance, defences_in_play([ship], ship))
        roll_struck(private.state, blast, dice, screen, attack, rule, by, system)
        land(private.state, attack)
        private.finish()
