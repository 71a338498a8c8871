"""The places in a turn at which hidden ships act. None of them waits for an order."""

from firecon.core.journal import EVERYONE, Journal, side_only
from firecon.thrust.combat.core_systems import roll_cores
from firecon.thrust.design.rules import DRIVE
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.secrets import BOGEY_NUMBER, NO_SECRETS, size_group
from firecon.thrust.model.ship import BOGEY, FIGHTING, VANISHED, Ship, edition_of
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import NO_EXTRAS, Deploy, Job, Plot, Repair
from firecon.thrust.phases.deploy import DeployPhase
from firecon.thrust.phases.gun_orders import end_modes
from firecon.thrust.phases.instructions import instruction_of
from firecon.thrust.phases.mines import mines_met
from firecon.thrust.phases.move import move_ship
from firecon.thrust.phases.phase import NEITHER
from firecon.thrust.phases.power import allot_to
from firecon.thrust.phases.regrowth import ContinuumRepairPhase
from firecon.thrust.phases.repair import RepairPhase, can_repair, jobs_in_order
from firecon.thrust.secrets.ambush import any_ambush, deploy_cloaked
from firecon.thrust.secrets.bogeys import identify, log_bogeys
from firecon.thrust.secrets.cloaks import (
    can_vanish,
    cloak_rule,
    has_cloak,
    revealing_order,
    time_cloaks,
    vanish,
)
from firecon.thrust.secrets.hiding import Private, appear, hide
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.lanes import Path
from firecon.thrust.space.moves import track
from firecon.thrust.victory import one_side_gone


def any_secrets(table: Table, ships: list[Ship]) -> bool:
    return table.options.bogeys or any(has_cloak(ship) for ship in ships)


def _numbered(state: State, ships: list[Ship]) -> list[Ship]:
    """Sort bogeys by what everyone can see. Those that look just alike go by secret dice."""
    looks = [(s.side, s.x, s.y, s.course, s.velocity, size_group(s)) for s in ships]
    dice = state.dice.stream("bogeys")
    draws = [dice.roll(10000) if looks.count(look) > 1 else 0 for look in looks]
    order = sorted([(looks[n], draws[n], n) for n in range(len(ships))])
    return [ships[place[2]] for place in order]


class SecretDeployPhase(DeployPhase):
    """The enemy is not told which bogey is which (FT-SEN-1), or where a cloaked ship is."""

    def resolve(self, state: State, orders: list[Deploy | None]) -> int:
        bogeys = state.table.options.bogeys
        if not bogeys and not any_ambush(state.table, state.ships):
            return super().resolve(state, orders)
        placed: list[Ship] = []
        for side, order in enumerate(orders):
            zone = state.table.zones[side]
            if order is not None and zone is not None:
                journal = Journal()
                own = State(state.table, state.line_up(side), [], state.dice, journal)
                self.apply(own, side, order)
                for index, event in zip(zone.ships, journal.events, strict=True):
                    ship = own.ships[index]
                    if state.journal is not None:
                        secret = bogeys or ship.start.cloaked_from > 0
                        state.journal.add(event, side_only(side) if secret else EVERYONE)
                    if ship.start.cloaked_from:
                        deploy_cloaked(state, ship)
                    elif bogeys:
                        placed.append(ship)
                    else:
                        state.put(ship)
        for number, ship in enumerate(_numbered(state, placed), 1):
            hide(state, ship, BOGEY)
            state.secrets = state.secrets.with_fact(ship.index, BOGEY_NUMBER, number)
            if state.logging:
                state.tell(
                    ship.side,
                    {"kind": "disguise", "rule": "FT-SEN-1", "ship": ship.index, "bogey": number},
                )
        if state.logging:
            log_bogeys(state, {}, [ship.index for ship in placed])
        return NEITHER


def _meets_a_mine(state: State, ship: Ship, plot: Plot) -> bool:
    if not state.mines:
        return False
    path = Path(ship, plot.moves.get(ship.index, STRAIGHT_ON))
    return len(mines_met(state.mines, ship.side, path, None)) > 0


def reveal_by_order(state: State) -> None:
    """Reveal each bogey whose plot would give it away, so that it plays its turn in the open."""
    for ship in state.secrets.bogeys():
        plot = state.plots[ship.side]
        extras = plot.extras.get(ship.index, NO_EXTRAS)
        if extras.busy or revealing_order(extras) or _meets_a_mine(state, ship, plot):
            appear(state, ship.index, "order", "FT-SEN-1")


def move_hidden(state: State) -> None:
    """Move the hidden ships, after the terrain and before the ships in view."""
    state.unobeyed = [(ship.index, state.plots[ship.side]) for ship in state.secrets.hidden()]
    vanish(state)
    bends: dict[int, list[list[float]]] = {}
    for ship in state.secrets.hidden():
        move = state.plots[ship.side].moves.get(ship.index, STRAIGHT_ON)
        private = Private(state, ship.index, "move")
        move_ship(private.state, ship, move)
        private.finish()
        if state.logging:
            bends[ship.index] = track(ship, move)[:2]
    if state.logging:
        log_bogeys(state, bends, [])


def reveal_unable_to_hide(state: State) -> None:
    """Reveal each hidden ship that is wrecked, has left, has lost its cloak or may explode."""
    for ship in state.secrets.hidden():
        cloaked = state.ships[ship.index].fate == VANISHED
        rule = cloak_rule(ship, True) if cloaked else "FT-SEN-1"
        if ship.fate != FIGHTING:
            appear(state, ship.index, "fate", rule)
        elif cloaked and not can_vanish(ship):
            appear(state, ship.index, "lost", rule)
        elif ship.fit.core_unstable or ship.exploding:
            appear(state, ship.index, "core", rule)


def _obey_late(state: State, index: int, plot: Plot) -> None:
    """A ship that has just appeared carries out the rest of its plot, for all to see."""
    for text in plot.extras.get(index, NO_EXTRAS).instructions:
        instruction_of(text).obey(state, index, text)
    ship = state.ships[index]
    if ship.sheet.powered:
        state.reserves = [pools.copy() for pools in state.reserves]
        state.reserves[ship.side][index] = allot_to(state, state.ships, ship, plot)


def reveal_after_movement(state: State) -> None:
    """As movement ends, reveal the ships that are seen, or whose cloaks run out."""
    reveal_unable_to_hide(state)
    time_cloaks(state)
    if state.table.options.bogeys:
        identify(state)
    for index, plot in state.unobeyed:
        if state.ships[index].fate == FIGHTING:
            _obey_late(state, index, plot)
    state.unobeyed = []


def _jobs(ship: Ship) -> list[Job]:
    """Give parties to core systems, then the drive, then the rest in the order of the sheet."""
    damaged = ship.fit.repairable
    systems = [s for s in damaged if s.core] + [s for s in damaged if s.role is DRIVE]
    systems += [s for s in damaged if not s.core and s.role is not DRIVE]
    return jobs_in_order(ship, systems)


def mend_hidden(state: State) -> None:
    """Repair hidden ships without asking, since a pause would show that there was damage."""
    for ship in state.secrets.hidden():
        private = Private(state, ship.index, "repairs")
        if can_repair(ship):
            phase = ContinuumRepairPhase() if ship.sheet.continuum else RepairPhase()
            phase.apply(private.state, ship.side, Repair(_jobs(ship)))
        roll_cores(private.state)
        end_modes(private.state, ship.index)
        private.finish()
    reveal_unable_to_hide(state)


def show_everything(state: State) -> None:
    """Reveal every ship as the battle ends. In Continuum one still cloaked is lost (CON-END-2)."""
    forfeits = edition_of(state.ships) == CONTINUUM and not one_side_gone(state)
    for index in range(len(state.ships)):
        ship = state.ships[index]
        if ship.fate == BOGEY:
            appear(state, index, "end", "FT-SEN-1")
        elif ship.fate == VANISHED or (ship.on_table() and ship.busy & CLOAKED):
            rule = "CON-END-2" if forfeits else cloak_rule(ship, ship.fate == VANISHED)
            appear(state, index, "forfeit" if forfeits else "end", rule)
    state.secrets = NO_SECRETS
