"""The mines that ships met as they moved."""

from firecon.thrust.choices import Unit
from firecon.thrust.combat.damage import Attack
from firecon.thrust.companion.measuring import Measurement, take
from firecon.thrust.companion.play import FAR, Play, mine_tag, moved_mine
from firecon.thrust.model.busy import SWEEPING
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.ship import DESTROYED, FIGHTING, Ship
from firecon.thrust.phases.mines import Passer, land_mines, meet, sweep_of
from firecon.thrust.space.cinematic import STRAIGHT_ON


def _enemies(play: Play, mine: Mine) -> list[Ship]:
    """Those that have moved, even off the table."""
    moved = [s for s in play.state.ships if s.tag in play.turn["shown"] and s.fate != DESTROYED]
    live = mine.laid_on != play.state.turn
    return [s for s in moved if live and s.side != mine.side and s.tag not in play.turn["unseen"]]


def passed(play: Play) -> list[Measurement]:
    found: list[Measurement] = []
    for mine in play.state.mines:
        enemies = _enemies(play, mine)
        reach = f"{mine.blast.reach():g} mu"
        for ship in enemies:
            sweep = sweep_of(ship) if ship.busy & SWEEPING else None
            if sweep is not None and sweep.reach != mine.blast.reach():
                reach += f" ({sweep.reach:g} for {ship.tag})"
        how = f"Tap each mine that an enemy came within {reach} of, and then those ships in order."
        askers: list[Unit] = [*enemies]
        tag = mine_tag(mine)
        found.append(Measurement(tag, tag, how, askers, [ship.tag for ship in enemies]))
    return found


def _passer(ship: Ship, place: int) -> Passer:
    """On a run through the origin, which it reaches after those of earlier places."""
    before = ship.copy()
    before.fate = ship.fate if ship.on_table() else FIGHTING
    before.place(0.0, -100.0 - place, 12, 1000)
    return Passer(before, ship, STRAIGHT_ON)


def run_mines(play: Play) -> None:
    state = play.state
    attacks: dict[int, Attack] = {}
    left: list[Mine] = []
    for mine in state.mines:
        order = list(take(play, mine_tag(mine)))
        passers = [_passer(s, order.index(s.tag)) for s in _enemies(play, mine) if s.tag in order]
        if meet(state, moved_mine(mine, 0.0, 0.0), passers, attacks):
            left.append(moved_mine(mine, FAR, FAR))
    state.mines = left
    land_mines(state, attacks)
