"""Ships that start a battle cloaked (FT-CLK-2).

Either player may read the scenario, so it holds no secret. The ship's player chooses the place.
"""

from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.secrets import CLOAKED_ON, UNCLOAKS_ON
from firecon.thrust.model.ship import DUE, VANISHED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.secrets.hiding import Private
from firecon.thrust.space.arrivals import arrive


def any_ambush(table: Table, ships: list[Ship]) -> bool:
    return any(ship.start.cloaked_from > 0 for ship in ships)


def deploy_cloaked(state: State, ship: Ship) -> None:
    """Keep a ship's place among the secrets. Its place in the public list means nothing."""
    secrets = state.secrets.with_self(ship)
    state.secrets = secrets.with_fact(ship.index, CLOAKED_ON, ship.start.cloaked_from)
    if state.logging:
        until = ship.start.cloaked_until
        state.log(
            {"kind": "deploy_cloaked", "rule": "FT-CLK-2", "ship": ship.index, "until": until}
        )


def enter_cloaked(state: State) -> None:
    """As its first turn starts, a ship that was deployed in secret comes into play, unseen."""
    for index in range(len(state.ships)):
        start = state.ships[index].start
        if start.cloaked_from != state.turn:
            continue
        ship = state.secrets.selves.get(index, state.ships[index]).copy()
        ship.busy = CLOAKED
        secrets = state.secrets.with_self(ship).with_fact(index, CLOAKED_ON, state.turn)
        state.secrets = secrets.with_fact(index, UNCLOAKS_ON, start.cloaked_until)
        if ship.fate == DUE:
            private = Private(state, index, "arrival")
            arrive(private.state, index)
            private.finish()
        public = state.edit(index)
        public.fate = VANISHED
        public.busy = CLOAKED
        public.returns_on = 0
        if state.logging:
            until = start.cloaked_until
            state.log({"kind": "enter_cloaked", "rule": "FT-CLK-2", "ship": index, "until": until})
