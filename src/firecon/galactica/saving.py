"""A battle's state to JSON data and back. Fields that are not named here need no code."""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.core.saving import Fields, Reader
from firecon.galactica.board import PAIRS, Board
from firecon.galactica.meetings import LONGEST, key_of, meeting, offset_of
from firecon.galactica.order_text import (
    format_allocation,
    format_orders,
    parse_allocation,
    parse_orders,
)
from firecon.galactica.orders import Allocation, Orders
from firecon.galactica.secrets import Secrets, new_secrets
from firecon.galactica.setup import BattleSetup
from firecon.galactica.state import State
from firecon.galactica.unit import PLACES, Unit

_UNIT: Final = Fields("index tag spec side design kind", place=PLACES)
_SECRETS: Final = Fields(
    "standing helm_order guns_order qse_order dive_order bay_order allocation wish ordinary"
)
_BOARD: Final = Fields("setup units joined")
_STATE: Final = Fields(
    "board setup units roster secrets side_secrets dice hidden_dice journal logging tally last_seen"
    " trails"
)


def _save_unit(unit: Unit) -> dict[str, Any]:
    """Save a unit. Its `posting` is the scenario's unit that it is, or was split from."""
    return _UNIT.save(unit, index=unit.index, tag=unit.tag, posting=unit.spec.number)


def _load_unit(at_start: list[Unit], saved: Reader, count: int) -> Unit:
    fresh = at_start[saved.index("posting", len(at_start))]
    unit = Unit(saved.index("index", count), saved.need("tag", ""), fresh.spec, fresh.ready)
    return saved.load(unit, _UNIT, fresh)


def _save_secrets(units: list[Unit], secrets: Secrets, trail: list[int]) -> dict[str, Any]:
    return _SECRETS.save(
        secrets,
        standing=format_orders(units, Orders(secrets.standing)),
        allocation=format_allocation(secrets.allocation),
        wish=format_allocation(secrets.wish),
        ordinary=secrets.ordinary.copy(),
        trail=trail.copy(),
    )


def _parse_allocation(text: str) -> Allocation:
    return parse_allocation("", text, 0)


def _load_secrets(units: list[Unit], secrets: Secrets, saved: Reader) -> Secrets:
    standing = saved.parsed(
        "standing", "", lambda text: parse_orders(units, text).instructions, secrets.standing
    )
    for order in standing:
        secrets.take(order)
    secrets.allocation = saved.parsed("allocation", "", _parse_allocation, secrets.allocation)
    secrets.wish = saved.parsed("wish", "", _parse_allocation, secrets.wish)
    secrets.ordinary = saved.take("ordinary", secrets.ordinary, any_length=True)
    return saved.load(secrets, _SECRETS)


def _load_meetings(saved: Reader, count: int) -> list[int]:
    rows = saved.rows("joined", 3)
    for number, row in enumerate(rows):
        if not 0 <= row[0] < count * PAIRS or max(abs(row[1]), abs(row[2])) > LONGEST:
            raise saved.damage("should be two units and a short offset", "joined", number)
    return [meeting(row[0], row[1], row[2]) for row in rows]


def save_state(state: State, decision: SavedDecision) -> dict[str, Any]:
    joined = [[key_of(met), *offset_of(met)] for met in state.board.joined]
    return _BOARD.save(state.board, joined=joined) | _STATE.save(
        state,
        decision=decision,
        dice=state.dice.save(),
        hidden_dice=[dice.save() for dice in state.hidden_dice],
        units=[_save_unit(unit) for unit in state.units],
        last_seen=[_save_unit(unit) for unit in state.last_seen if unit is not None],
        dossiers=[
            _save_secrets(state.units, secrets, state.trails.get(index, []))
            for index, secrets in enumerate(state.secrets)
        ],
    )


def load_state(
    setup: BattleSetup,
    at_start: list[Unit],
    data: object,
    journal: Journal | None,
    new_dice: Dice | None = None,
) -> State:
    saved = Reader(data)
    saved.check_decision()
    tables = saved.tables("units")
    units = [_load_unit(at_start, unit, len(tables)) for unit in tables]
    if [unit.index for unit in units] != list(range(max(len(units), len(at_start)))):
        raise saved.damage("should hold every unit, in order", "units")
    board = Board(setup, units, 0, 0)
    saved.fill(board, _BOARD, board)
    board.join(_load_meetings(saved, len(units)))
    fresh = [new_secrets(unit) for unit in at_start + units[len(at_start) :]]
    tables = saved.tables("dossiers", len(units))
    trails: list[list[int]] = [secrets.take("trail", []) for secrets in tables]
    all_secrets = [_load_secrets(units, fresh[n], secrets) for n, secrets in enumerate(tables)]
    hidden_dice = [dice.dice() for dice in saved.tables("hidden_dice", 2)]
    dice = saved.table("dice").dice()
    if new_dice is not None:
        dice = new_dice
        hidden_dice = [new_dice.stream(f"hidden {side}") for side in range(2)]
    state = State(board, all_secrets, dice, hidden_dice, journal)
    state.trails.update({index: trail for index, trail in enumerate(trails) if trail})
    ghosts = [_load_unit(at_start, unit, len(units)) for unit in saved.tables("last_seen")]
    for ghost in ghosts:
        state.last_seen[ghost.index] = ghost
    return saved.load(state, _STATE)
