"""Written orders, and the moves, jumps and rams that follow from them."""

from typing import Final

from firecon.core.game import order_lines
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Unit, tag_of
from firecon.thrust.companion.move_steps import move_steps
from firecon.thrust.companion.play import Play, new_turn
from firecon.thrust.companion.saved import ShownOrder
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.ship import DUE, VANISHED, Ship, edition_of
from firecon.thrust.order_text import parse_order
from firecon.thrust.orders import NO_EXTRAS, NONE, PLOT, Extras, Plot
from firecon.thrust.phases.held_checks import hold_checks
from firecon.thrust.phases.instructions import instruction_of, obey_instructions
from firecon.thrust.phases.move import announce, make_moves, move_ship
from firecon.thrust.phases.plot import PlotPhase, burns_of, is_legal
from firecon.thrust.phases.power import allot_power, any_powered
from firecon.thrust.phases.turn import begin_turn
from firecon.thrust.secrets.cloaks import keep_cloaks
from firecon.thrust.secrets.steps import move_hidden, reveal_after_movement
from firecon.thrust.space.arcs import turned
from firecon.thrust.space.arrivals import arrive
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.departures import JUMP_CLEARANCE, come_back_at, jump_at, leave_by_an_edge
from firecon.thrust.space.moves import Arrival
from firecon.thrust.space.ramming import REACH, ram

PLOTTING: Final = PlotPhase()


def begin_orders(play: Play) -> None:
    """A ship that comes back is turned about, for want of knowing which edge it left by."""
    state = play.state
    hidden = play.turn["hidden"]
    play.turn = new_turn()
    play.turn["hidden"] = hidden
    back = [s for s in state.ships if s.returns_on == state.turn + 1 and s.fate != DUE]
    for ship in back:
        state.edit(ship.index).returns_on = 0
    begin_turn(state)
    keep_cloaks(state)
    for ship in back:
        come_back_at(state, ship.index, 0.0, 0.0, turned(ship.course, 6))
    for ship in state.ships:
        if ship.fired:
            state.edit(ship.index).fired = []


def plotters(play: Play) -> list[Unit]:
    """The ships that need an order, including cloaked ones."""
    fleets = [ship for side in range(2) for ship in play.view(side).fleet()]
    return [ship for ship in fleets if ship.in_control() and not ship.jumping]


def read_order(play: Play, ship: Ship, text: str) -> Plot:
    """One ship's order, checked. Its tag may be left out."""
    state = play.state
    own = f"{ship.tag.lower()} "
    lines = [own + line.removeprefix(own) for line in order_lines(text)]
    plot = parse_order(state.ships, state.groups, state.turn, PLOT, "; ".join(lines))
    assert isinstance(plot, Plot)
    if plot.targets:
        raise ship.refusal("the companion keeps no list of targets", "")
    PLOTTING.check(state, ship.side, plot)
    return Plot({ship.index: plot.moves.get(ship.index, STRAIGHT_ON)}, plot.extras)


def _others(plot: Plot, ship: Ship) -> Plot:
    moves = {index: move for index, move in plot.moves.items() if index != ship.index}
    return Plot(moves, {index: e for index, e in plot.extras.items() if index != ship.index})


def write_order(play: Play, ship: Ship, text: str) -> None:
    new = read_order(play, ship, text)
    old = _others(play.state.plots[ship.side], ship)
    play.state.plots[ship.side] = Plot(old.moves | new.moves, old.extras | new.extras)


def shown_order(play: Play, ship: Ship, plot: Plot) -> ShownOrder:
    state = play.state
    move = plot.moves.get(ship.index, STRAIGHT_ON)
    extras = plot.extras.get(ship.index, NO_EXTRAS)
    lines = PLOTTING.format(
        state.ships, state.groups, Plot({ship.index: move}, {ship.index: extras})
    )
    steps, legs = move_steps(ship, move, burns_of(move))
    if extras.shroud:
        steps.append("Mark it as shrouded")
    if extras.jump:
        steps.append("Mark it as ready to jump next turn")
    if extras.ram != NONE:
        steps.append(f"If it ends within {REACH:g} mu of {state.ships[extras.ram].tag}, it may ram")
    for text in extras.instructions:
        words = instruction_of(text).in_words(ship, text)
        steps.append(f"It {words}")
    end = Arrival(ship, move)
    return {
        "text": "; ".join([line.partition(" ")[2] for line in lines]),
        "move": move.text(),
        "steps": steps,
        "legs": legs,
        "turn": (end.course - ship.course) % 12,
        "course": end.course,
        "velocity": end.velocity,
    }


def drop_illegal_orders(play: Play, writing: bool) -> None:
    """After an override. Once the writing is over, fighters may have launched as ordered."""
    state = play.state
    for ship in state.true_ships():
        plot = state.plots[ship.side]
        if ship.index not in plot.moves:
            continue
        legal = ship.on_table() and is_legal(state.table, ship, plot.moves[ship.index])
        if legal and writing:
            try:
                read_order(play, ship, shown_order(play, ship, plot)["text"])
            except Refusal:
                legal = False
        if not legal:
            state.plots[ship.side] = _others(plot, ship)


def _for_models(plot: Plot, ship: Ship) -> Plot:
    """The plot without the instructions that change no model, since some of those are secret."""
    own = plot.extras.get(ship.index, NO_EXTRAS)
    shown = Extras(own.shroud, own.jump, own.ram, own.launch, own.given("lay"))
    return Plot(plot.moves, {ship.index: shown})


def _keep_or_show(play: Play, before: Ship) -> None:
    """A vanished ship's move waits with its earlier ones, until it is back (FT-CLK-1)."""
    tag = before.tag
    shown = play.turn["shown"]
    order = shown.pop(tag)
    earlier = play.turn["hidden"].pop(tag, [])
    steps = [*earlier, f"Turn {play.state.turn}: {'. '.join(order['steps'])}"]
    order["move"] = order["text"] = "-"
    order["legs"] = []
    if play.state.ships[before.index].fate != VANISHED:
        order["steps"] = ["Put it back at its marker", *steps] if earlier else order["steps"]
        shown[tag] = order
        return
    play.turn["hidden"][tag] = steps
    if not earlier:
        order["steps"] = ["Take it off, and leave a marker that shows its course"]
        order["turn"], order["course"], order["velocity"] = 0, before.course, before.velocity
        shown[tag] = order


def reveal(play: Play) -> None:
    """Every ship's course and velocity change at once. The players then move the models."""
    state = play.state
    plots = state.plots
    shown = play.turn["shown"]
    for ship in state.true_ships():
        if ship.on_table():
            shown[ship.tag] = shown_order(play, ship, _for_models(plots[ship.side], ship))
    if edition_of(state.ships) == CONTINUUM:
        hold_checks(state)
    laid = state.mines_laid
    obey_instructions(state)
    for mine in [each for each in state.mines if each.number > laid]:
        shown[state.ships[mine.ship].tag]["steps"].append(f"Label that mine {mine.number}")
    if any_powered(state.table, state.ships):
        allot_power(state)
    play.turn["unseen"] = [s.tag for s in state.ships if s.busy & CLOAKED or s.fate == VANISHED]
    move_hidden(state)
    vanished = [ship for ship in state.ships if ship.fate == VANISHED]
    for ship in make_moves(state):
        play.turn["jumpers"].append(ship.tag)
        shown[ship.tag]["legs"] = [[0.0, ship.velocity / 2]]
        shown[ship.tag]["steps"] = [
            f"Move {ship.velocity / 2:g} mu along its course",
            f"It jumps from there: say what is within {JUMP_CLEARANCE:g} mu",
        ]
    announce(state, plots)
    reveal_after_movement(state)
    for ship in vanished:
        _keep_or_show(play, ship)
    for plot in plots:
        for index, extras in plot.extras.items():
            if extras.ram != NONE:
                play.turn["rams"][state.ships[index].tag] = state.ships[extras.ram].tag


def movers(play: Play) -> list[Unit]:
    shown = play.turn["shown"]
    return [s for s in play.state.ships if s.on_table() or (s.fate == VANISHED and s.tag in shown)]


def leave(play: Play, ship: Ship, safe: bool) -> None:
    if safe and not play.state.table.safe_edges[ship.side]:
        raise ship.refusal("its side has no safe edge", "FT-GOAL-2")
    leave_by_an_edge(play.state, ship, safe)
    gone = play.state.edit(ship.index)
    gone.shrouded = False
    gone.jumping = False


def jump(play: Play, ship: Ship, near: list[Unit]) -> None:
    if ship.tag not in play.turn["jumpers"]:
        raise ship.refusal("it is not ready to jump", "FT-END-2")
    play.turn["jumpers"].remove(ship.tag)
    others = play.near({tag_of(unit): 0.0 for unit in near if unit is not ship})
    if not jump_at(play.state, ship, 0.0, 0.0, others):
        play.turn["shown"][ship.tag]["steps"][1:] = [
            f"The jump has failed: move it {ship.velocity / 2:g} mu more"
        ]
        move_ship(play.state, ship, STRAIGHT_ON)


def ram_target(play: Play, ship: Ship) -> None:
    if ship.tag not in play.turn["rams"]:
        raise ship.refusal("it has no order to ram, or has tried already", "FT-END-3")
    ram(play.state, ship, play.ship(play.turn["rams"].pop(ship.tag)))


def drop_idle_rams(play: Play) -> None:
    rams = play.turn["rams"]
    play.turn["rams"] = {tag: on for tag, on in rams.items() if play.any_ship(on).on_table()}


def end_moves(play: Play) -> None:
    state = play.state
    for ship in state.ships:
        if ship.tag in play.turn["jumpers"] and ship.on_table():
            jump(play, ship, [])


def jump_in(play: Play) -> None:
    state = play.state
    for ship in state.ships:
        if ship.fate != DUE or ship.returns_on != state.turn:
            continue
        if ship.sheet.design.advanced_ftl:
            arrive(state, ship.index)  # CON-FTL-1
        else:
            arrive(state, ship.index, state.dice.roll(12), state.dice.roll(6))
