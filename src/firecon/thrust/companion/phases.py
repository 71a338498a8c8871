"""The companion's phases, in the order of a turn (FT-SEQ-1, CON-SEQ-1).

They follow the lists in `editions.py`, and `tests/battles/test_companion_phases.py` compares them.
"""

from collections.abc import Callable
from typing import Final

from firecon.thrust.choices import Unit
from firecon.thrust.combat.core_systems import roll_cores
from firecon.thrust.combat.leeches import feed_leeches
from firecon.thrust.combat.regeneration import regenerate
from firecon.thrust.companion import (
    areas,
    blasts,
    cover,
    craft,
    decisions,
    defence,
    fighters,
    fire,
    mines,
    missiles,
    moves,
    ordnance,
    repairs,
    volleys,
)
from firecon.thrust.companion.measuring import Measurement
from firecon.thrust.companion.play import OVER, SET_UP, Play
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import BURSTS
from firecon.thrust.goals import judge_goals
from firecon.thrust.model.ship import edition_of
from firecon.thrust.orders import (
    BOARD,
    BOARDERS,
    BREAK_OFF,
    EMP,
    EVADE,
    RELEASE,
    REPEL,
    RESIST,
    SCRAMBLE,
    SHOOT,
)
from firecon.thrust.phases.big_guns import BIG_GUNS, BigShots, discharge
from firecon.thrust.phases.boarders import stand_down
from firecon.thrust.phases.continuum_defend import idle_adfcs
from firecon.thrust.phases.dogfights import note_engagements
from firecon.thrust.phases.fly import pursue
from firecon.thrust.phases.hangars import resolve_fighter_losses, take_off
from firecon.thrust.phases.held_checks import check_after_fire, end_fire, roll_held_checks
from firecon.thrust.phases.instructions import obey_early
from firecon.thrust.phases.shuttles import embark
from firecon.thrust.phases.sorties import launch_craft
from firecon.thrust.phases.turn import roll_initiative
from firecon.thrust.secrets.steps import mend_hidden, reveal_unable_to_hide, show_everything
from firecon.thrust.victory import judge_if_over, last_turn_played, log_end, one_side_gone


def _nothing(play: Play) -> None:
    pass


def _nobody(play: Play) -> list[Unit]:
    return []


def _no_measuring(play: Play) -> list[Measurement]:
    return []


class Phase:
    """`actors` are the units that give their players something to do, by the public facts.

    Where a turn has several of one kind, a second word of the name tells them apart.
    """

    def __init__(
        self,
        name: str,
        actors: Callable[[Play], list[Unit]],
        end: Callable[[Play], None],
        begin: Callable[[Play], None] = _nothing,
        measure: Callable[[Play], list[Measurement]] = _no_measuring,
    ) -> None:
        self.name: Final = name
        self.actors: Final = actors
        self.end: Final = end
        self.begin: Final = begin
        self.measure: Final = measure


def _measured(
    name: str, measure: Callable[[Play], list[Measurement]], end: Callable[[Play], None]
) -> Phase:
    return Phase(name, _nobody, end, _nothing, measure)


def _applied(name: str, end: Callable[[Play], None]) -> Phase:
    """A decision of the referee's about small craft."""
    return Phase(name, decisions.deciders, end, decisions.ask_both)


def _decided(name: str) -> Phase:
    """The referee's decision of that name."""
    return Phase(name, decisions.deciders, decisions.resolve, decisions.begin)


def end_battle(play: Play) -> None:
    play.phase = OVER
    show_everything(play.state)
    log_end(play.state)


def _end_orders(play: Play) -> None:
    roll_initiative(play.state)
    if edition_of(play.state.ships) == CONTINUUM:
        obey_early(play.state)
        launch_craft(play.state)
        embark(play.state)
    else:
        take_off(play.state)


def _launchers(play: Play) -> list[Unit]:
    return ordnance.launchers(play) + ordnance.missile_owners(play)


def _end_arrivals(play: Play) -> None:
    mines.run_mines(play)
    moves.jump_in(play)
    feed_leeches(play.state)
    roll_held_checks(play.state)
    pursue(play.state)
    embark(play.state)


def _attackers(play: Play) -> list[Unit]:
    """Continuum's markers have locked on already."""
    continuum = edition_of(play.state.ships) == CONTINUUM
    markers = [m for m in play.state.markers if m.warhead.flight == BURSTS or not continuum]
    return [*markers, *fighters.in_flight(play)]


def _end_attacks(play: Play) -> None:
    ordnance.waste_salvoes(play)
    fighters.drop_illegal_attacks(play)
    if edition_of(play.state.ships) != CONTINUUM:
        fighters.dogfights(play)


def _idle_adfcs(play: Play) -> None:
    idle_adfcs(play.state)


def _end_scramble(play: Play) -> None:
    decisions.apply(play)
    craft.meet_raiders(play)
    note_engagements(play.state)


def _end_break_off(play: Play) -> None:
    decisions.apply(play)
    craft.set_out_attacks(play)
    fighters.dogfights(play)


def _fire_at_craft(play: Play) -> None:
    decisions.apply(play)
    craft.roll_at_craft(play)


def _begin_shooting(play: Play) -> None:
    reveal_unable_to_hide(play.state)
    decisions.decision_of(play).begin(play.state)
    decisions.ask_both(play)


def _fire_big_guns(play: Play) -> None:
    state = play.state
    for order in decisions.orders(play):
        assert isinstance(order, BigShots)
        state.discs = state.discs + [discharge(state, index) for index in order.ships]


def _begin_volleys(play: Play) -> None:
    volleys.FIRING.begin(play.state)
    play.state.ready = [[], []]


def _end_volleys(play: Play) -> None:
    end_fire(play.state)


def _check_after_fire(play: Play) -> None:
    check_after_fire(play.state)


def _regenerate(play: Play) -> None:
    regenerate(play.state)


def _roll_cores(play: Play) -> None:
    roll_cores(play.state)
    stand_down(play.state)


def _end_fire(play: Play) -> None:
    reveal_unable_to_hide(play.state)
    areas.stand_in_areas(play)
    judge_if_over(play.state)
    if one_side_gone(play.state):
        end_battle(play)


def _end_turn(play: Play) -> None:
    mend_hidden(play.state)
    resolve_fighter_losses(play.state)
    areas.stand_in_areas(play)
    judge_goals(play.state)
    if last_turn_played(play.state):
        end_battle(play)


def _every_ship(play: Play) -> list[Unit]:
    return [*play.state.ships]


def _wrecks(after: str) -> Phase:
    return _measured(f"blasts after {after}", blasts.wrecks, blasts.blow_up_wrecks)


_ORDERS: Final = Phase("orders", moves.plotters, _end_orders, moves.begin_orders)
_MOVES: Final = [
    Phase("move", moves.movers, moves.end_moves, moves.reveal),
    _measured("circles", cover.circles, cover.set_circles),
    _measured("mines", mines.passed, _end_arrivals),
    _wrecks("move"),
    _measured("areas", areas.areas, _nothing),
]
_ATTACKS: Final = Phase("attacks", _attackers, _end_attacks)
_BIG_GUNS: Final = [
    _wrecks("defence"),
    _measured("discs in flight", blasts.in_flight, blasts.move_discs),
    Phase(BIG_GUNS, decisions.deciders, _fire_big_guns, decisions.ask_both),
    _measured("discs fired", blasts.just_fired, blasts.fire_discs),
    _wrecks("discs"),
    _measured("facing", cover.fore_arcs, _nothing),
]
_DETONATIONS: Final = _measured("blasts as ordered", blasts.ordered, blasts.blow_up_as_ordered)
_TURN_END: Final = [
    Phase("cores", repairs.unstable, _roll_cores),
    _measured("blasts by chance", blasts.damaged, blasts.roll_damaged),
    _wrecks("chance"),
    Phase("cores rolled", _nobody, _end_turn),
]
_FLEET_BOOK: Final = [
    _ORDERS,
    Phase("fighters", fighters.in_flight, _nothing),
    Phase("launch", _launchers, ordnance.fly_missiles),
    *_MOVES,
    _ATTACKS,
    Phase("defence", defence.defenders, defence.resolve_attacks),
    *_BIG_GUNS,
    Phase("fire", fire.firers, _nothing),
    _decided(BOARD),
    _DETONATIONS,
    Phase("repair", repairs.repairers, _nothing, _end_fire),
    *_TURN_END,
]
_CONTINUUM: Final = [
    _ORDERS,
    Phase("launch", _launchers, ordnance.fly_missiles),
    Phase(RELEASE, decisions.deciders, decisions.apply, decisions.ask_both, craft.rocket_ranges),
    Phase("fighters", fighters.in_flight, _nothing),
    *_MOVES,
    _measured("flak", missiles.near_flak, missiles.burst_flak),
    _wrecks("flak"),
    _measured("lock", missiles.near_missiles, missiles.lock_all),
    _ATTACKS,
    _applied(SCRAMBLE, _end_scramble),
    _applied(BREAK_OFF, _end_break_off),
    Phase(REPEL, decisions.deciders, _fire_at_craft, _begin_shooting),
    Phase("defence", defence.defenders, defence.resolve_attacks, _idle_adfcs),
    *_BIG_GUNS,
    Phase(SHOOT, decisions.deciders, decisions.apply, _begin_shooting),
    _measured("ranges", craft.gun_ranges, _nothing),
    _applied(EVADE, _fire_at_craft),
    Phase("fire", fire.firers, _end_volleys, _begin_volleys),
    _decided(BOARD),
    _decided(BOARDERS),
    _decided(RESIST),
    _DETONATIONS,
    _decided(EMP),
    Phase("blasts after fire", _nobody, blasts.blow_up_wrecks, _check_after_fire, blasts.wrecks),
    Phase("repair", repairs.repairers, _regenerate, _end_fire),
    *_TURN_END,
]
_SETTING_UP: Final = Phase(SET_UP, _every_ship, _nothing)


def turn_of(play: Play) -> list[Phase]:
    return _CONTINUUM if edition_of(play.state.ships) == CONTINUUM else _FLEET_BOOK


def _current(play: Play) -> Phase:
    return next((phase for phase in turn_of(play) if phase.name == play.phase), _SETTING_UP)


def measurements(play: Play) -> list[Measurement]:
    return [each for each in _current(play).measure(play) if each.tags]


def actors(play: Play) -> list[Unit]:
    if play.phase == OVER:
        return []
    return _current(play).actors(play) + [u for each in measurements(play) for u in each.askers]


def settle(play: Play) -> None:
    """After any change."""
    play.forget_positions()
    resolve_fighter_losses(play.state)
    ordnance.drop_lost_targets(play)
    moves.drop_idle_rams(play)
    moves.drop_illegal_orders(play, play.phase == "orders")
    if play.phase == "attacks":
        fighters.drop_illegal_attacks(play)
    else:
        fighters.drop_attacks_on_the_departed(play)


def end_phase(play: Play) -> None:
    turn = turn_of(play)
    phase = _current(play)
    play.again = False
    phase.end(play)
    play.forget_positions()
    if play.phase != OVER and not play.again:
        following = turn[(turn.index(phase) + 1) % len(turn) if phase in turn else 0]
        play.phase = following.name
        following.begin(play)
    settle(play)
