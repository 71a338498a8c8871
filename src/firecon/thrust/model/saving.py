"""A battle's state to JSON data and back. Fields that are not named here need no code."""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.core.saving import Fields, Reader
from firecon.thrust.design.blasts import Blast
from firecon.thrust.model.fit import STATUS_NAMES, Fit
from firecon.thrust.model.groups import PLACE_NAMES, Group
from firecon.thrust.model.mines import Disc, Mine
from firecon.thrust.model.secrets import FACTS
from firecon.thrust.model.ship import DUE, FATE_NAMES, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, warhead_of
from firecon.thrust.model.troops import Troops
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.orders import PLOT, Plot

_SHIP: Final = Fields(
    "index side tag name sheet vector fit start troops base _armour _armour_left", fate=FATE_NAMES
)
_GROUP: Final = Fields("index side tag built kind points", place=PLACE_NAMES)
_TROOPS: Final = Fields("")
_MARKER: Final = Fields("number side ship rack warhead group")
_STATE: Final = Fields(
    "table ships groups mines discs dice journal logging tally plots targets markers"
    " secrets unobeyed threats _shown_ships _shown_groups"
)


def _save_ship(ship: Ship) -> dict[str, Any]:
    fit = ship.fit
    systems = [STATUS_NAMES[status] for status in fit.status]
    saved = _SHIP.save(
        ship, systems=systems, drive_hits=fit.drive_hits, drive_wrecked=fit.drive_wrecked
    )
    if ship.troops.involved:
        saved["troops"] = [_TROOPS.save(ship.troops)]
    if fit.modes:
        saved["modes"] = [[key, mode] for key, mode in fit.modes.items()]
    return saved


def _load_ship(fresh: Ship, saved: Reader) -> Ship:
    ship = fresh.copy()
    fit = fresh.fit
    status = saved.words("systems", STATUS_NAMES, fit.status)
    hits = saved.take("drive_hits", fit.drive_hits)
    wrecked = saved.take("drive_wrecked", fit.drive_wrecked)
    ship.fit = Fit(ship.sheet, status, hits, wrecked, {})
    for troops in saved.tables("troops", needed=False):
        ship.troops = troops.load(Troops(), _TROOPS)
    if modes := saved.rows("modes", 2):
        ship.fit = ship.fit.set_to({row[0]: row[1] for row in modes})
    return saved.load(ship, _SHIP)


def _load_group(fresh: Group, saved: Reader) -> Group:
    group = saved.load(fresh.copy(), _GROUP)
    if not 0 <= group.variant <= len(group.built.variants):
        raise saved.damage("is not one that the group has", "variant")
    group.become(group.variant)
    return group


def _load_marker(ships: list[Ship], groups: list[Group], saved: Reader) -> Marker:
    ship = ships[saved.index("ship", len(ships))]
    group = saved.take("group", -1)
    if group < 0:
        rack = saved.index("rack", len(ship.sheet.systems))
        warhead = warhead_of(ship.sheet.systems[rack])
    else:
        arms = groups[group].kind.arms if group < len(groups) else []
        rack = saved.index("rack", len(arms))
        warhead = arms[rack].warhead
    if warhead is None:
        raise saved.damage("is not a system that launches anything", "rack")
    marker = Marker(saved.need("number", 0), ship.side, ship.index, rack, warhead, group)
    return saved.load(marker, _MARKER)


def _save_mine(mine: Mine) -> dict[str, Any]:
    if mine.ship < 0:  # the scenario laid it, so its number is enough
        return {"laid_before": mine.number - 1}
    place = {"x": mine.x, "y": mine.y, "laid_on": mine.laid_on}
    return {"number": mine.number, "ship": mine.ship, "system": mine.system, **place}


def _save_disc(disc: Disc) -> dict[str, Any]:
    place = {"x": disc.x, "y": disc.y, "course": disc.course, "band": disc.band}
    return {"ship": disc.ship, "system": disc.system, **place}


def _load_blast(state: State, saved: Reader) -> tuple[int, int, Blast]:
    ship = state.ships[saved.index("ship", len(state.ships))]
    system = ship.sheet.systems[saved.index("system", len(ship.sheet.systems))]
    if system.blast is None:
        raise saved.damage("is not a mine or a nova cannon", "system")
    return ship.index, system.index, system.blast


def _load_mine(state: State, saved: Reader) -> Mine:
    number = saved.take("number", 0)
    if number == 0:
        mine = state.table.mines[saved.index("laid_before", len(state.table.mines))]
    else:
        ship, system, blast = _load_blast(state, saved)
        x, y, laid_on = saved.need("x", 0.0), saved.need("y", 0.0), saved.need("laid_on", 0)
        mine = Mine(number, state.ships[ship].side, ship, system, blast, x, y, laid_on)
    saved.finish()
    return mine


def _load_disc(state: State, saved: Reader) -> Disc:
    ship, system, blast = _load_blast(state, saved)
    x, y, course = saved.need("x", 0.0), saved.need("y", 0.0), saved.index("course", 13)
    disc = Disc(ship, system, blast, x, y, course, saved.index("band", len(blast.across)))
    saved.finish()
    return disc


def _save_secrets(state: State, index: int) -> dict[str, Any]:
    ship = state.secrets.selves.get(index)
    selves = [] if ship is None else [_save_ship(ship)]
    return {"ship": index, "facts": state.secrets.facts[index].copy(), "selves": selves}


def _load_secrets(state: State, fresh: list[Ship], saved: Reader) -> None:
    index = saved.index("ship", len(fresh))
    facts = saved.table("facts")
    for name in FACTS:
        state.secrets = state.secrets.with_fact(index, name, facts.take(name, 0))
    facts.finish()
    ship = state.ships[index]
    for table in saved.tables("selves", int(ship.is_hidden() or ship.fate == DUE)):
        state.secrets = state.secrets.with_self(_load_ship(fresh[index], table))
    saved.finish()


def _parse_plot(state: State, text: str) -> Plot:
    plot = parse_order(state.true_ships(), state.groups, state.turn, PLOT, text)
    assert isinstance(plot, Plot)
    return plot


def save_state(state: State, decision: SavedDecision) -> dict[str, Any]:
    saved = _STATE.save(
        state,
        decision=decision,
        dice=state.dice.save(),
        ships=[_save_ship(ship) for ship in state.ships],
        groups=[_GROUP.save(group) for group in state.groups],
        plots=[format_order(state.ships, state.groups, plot) for plot in state.plots],
        markers=[
            _MARKER.save(m, number=m.number, ship=m.ship, rack=m.rack, group=m.group)
            for m in state.markers
        ],
    )
    if state.mines:
        saved["mines"] = [_save_mine(mine) for mine in state.mines]
    if state.discs:
        saved["discs"] = [_save_disc(disc) for disc in state.discs]
    if state.secrets.facts:
        saved["secrets"] = [_save_secrets(state, index) for index in sorted(state.secrets.facts)]
    if any(state.targets):
        ranked = [Plot({}, None, targets) for targets in state.targets]
        saved["targets"] = [format_order(state.ships, state.groups, plot) for plot in ranked]
    return saved


def load_state(
    table: Table,
    ships: list[Ship],
    groups: list[Group],
    data: object,
    journal: Journal | None,
    dice: Dice | None = None,
) -> State:
    """The ships and groups are those of the scenario's start. `dice` replace the save's."""
    saved = Reader(data)
    saved.check_decision()
    fresh = ships
    ships = [_load_ship(ships[n], s) for n, s in enumerate(saved.tables("ships", len(ships)))]
    tables = saved.tables("groups", len(groups))
    groups = [_load_group(groups[n], group) for n, group in enumerate(tables)]
    own = saved.table("dice").dice()
    state = State(table, ships, groups, own if dice is None else dice, journal)
    saved.fill(state, _STATE, state)
    if not 0 <= state.drifts <= table.turns:
        raise saved.damage(f"should be from 0 to {table.turns}", "drifts")
    for _ in range(state.drifts):
        state.table = state.table.drifted()
    state.markers = [_load_marker(ships, groups, m) for m in saved.tables("markers", needed=False)]
    state.mines = [_load_mine(state, each) for each in saved.tables("mines", needed=False)]
    state.discs = [_load_disc(state, each) for each in saved.tables("discs", needed=False)]
    for secret in saved.tables("secrets", needed=False):
        _load_secrets(state, fresh, secret)
    state.plots = saved.parsed(
        "plots", ["", ""], lambda texts: [_parse_plot(state, text) for text in texts], state.plots
    )
    state.targets = saved.parsed(
        "targets",
        ["", ""],
        lambda texts: [_parse_plot(state, text).targets for text in texts],
        state.targets,
    )
    saved.finish()
    return state
