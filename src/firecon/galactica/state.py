"""Everything that changes in a battle, and the changes that many rules share."""

from typing import Final, final

from mypy_extensions import i64

from firecon.core.dice import Dice
from firecon.core.game import BaseState
from firecon.core.journal import EVERYONE, Journal, side_only
from firecon.galactica.board import Board
from firecon.galactica.events import GalacticaEvent
from firecon.galactica.hexes import EDGES
from firecon.galactica.orders import DEPLOY, WATCH
from firecon.galactica.roster import Roster
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE, BattleSetup
from firecon.galactica.unit import ABOARD, DESTROYED, LONG_AGO, NEVER, PLACES, SAFE, UNSEEN, Unit


@final
class State(BaseState):
    def __init__(
        self,
        board: Board,
        all_secrets: list[Secrets],
        dice: Dice,
        hidden_dice: list[Dice],
        journal: Journal | None,
    ) -> None:
        super().__init__(dice, journal)
        self.board: Final = board
        self.setup: Final[BattleSetup] = board.setup
        self.units: Final[list[Unit]] = board.units
        self.roster: Final = Roster(board.units)
        self.roster.sort()
        self.secrets: Final = all_secrets
        # The same for each side's views, with None for the enemy's.
        self.side_secrets: Final[list[list[Secrets | None]]] = [
            [all_secrets[unit.index] if unit.side == side else None for unit in board.units]
            for side in range(2)
        ]
        self.trails: Final[dict[int, list[int]]] = {}  # by unit: hexes entered while phased
        self.hidden_dice: Final = hidden_dice  # by side (GAL-AMB-22)
        # By unit: what the enemy has for it, if it is hidden.
        self.last_seen: list[Unit | None] = [None] * len(board.units)
        self.stage = DEPLOY
        self.group: i64 = NONE  # of the units now moving
        self.pace = [WATCH, WATCH]
        self.wake_at = [NEVER, NEVER]
        self.news = False  # something public has happened since the last briefing
        self.contact: i64 = NEVER  # the nearest band that the sides have come within, this turn
        self.captive_at = NONE  # a hex, which only the captor knows
        # What `pauses` needs to ask a watching side sparingly.
        self.alerted = [False, False]  # there is news for it since it was last asked
        self.asked_at = [LONG_AGO, LONG_AGO]
        self.fire_asked_at = [LONG_AGO, LONG_AGO]
        self.shots_offered: list[int] = []  # units, this turn; replaced, and never changed
        self.dives_offered: list[int] = []

    def copy(self) -> "State":
        old = self.board
        board = old.with_units(old.units.copy())
        board.joined = old.joined
        hidden_dice = [dice.copy() for dice in self.hidden_dice]
        state = State(board, self.secrets.copy(), self.dice.copy(), hidden_dice, None)
        state.last_seen = self.last_seen.copy()
        for index, trail in self.trails.items():
            state.trails[index] = trail.copy()
        state.stage = self.stage
        state.group = self.group
        state.pace = self.pace.copy()
        state.wake_at = self.wake_at.copy()
        state.news = self.news
        state.contact = self.contact
        state.captive_at = self.captive_at
        state.alerted = self.alerted.copy()
        state.asked_at = self.asked_at.copy()
        state.fire_asked_at = self.fire_asked_at.copy()
        state.shots_offered = self.shots_offered
        state.dives_offered = self.dives_offered
        state.ship_turns = self.ship_turns
        return state

    def announce(self, to: int = NONE) -> None:
        """Note public news for one side, or with NONE for both."""
        self.news = True
        for side in range(2):
            self.alerted[side] = self.alerted[side] or to != 1 - side

    def log(self, event: GalacticaEvent) -> None:
        """Log an event for both sides. Callers test `logging` first, so studies build no events."""
        if self.journal is not None:
            self.journal.add(event, EVERYONE)

    def log_for(self, side: int, event: GalacticaEvent) -> None:
        if self.journal is not None:
            self.journal.add(event, side_only(side))

    def log_if_seen(self, unit: Unit, event: GalacticaEvent) -> None:
        if unit.hidden:
            self.log_for(unit.side, event)
        else:
            self.log(event)

    def log_speed(self, unit: Unit, turbo: bool, rule: str) -> None:
        index, speed = unit.index, unit.speed
        self.log_if_seen(
            unit, {"kind": "speed", "rule": rule, "unit": index, "speed": speed, "turbo": turbo}
        )

    def edit(self, index: i64) -> Unit:
        """Replace a unit with a copy that no view holds, and return it to be changed."""
        roster = self.roster
        roster.due_at = NONE
        roster.changed = roster.changed or any(index in goal.members for goal in self.setup.goals)
        return self.edit_course(self.units[index])

    def edit_course(self, unit: Unit) -> Unit:
        """As `edit`, for a change that no goal counts until the turn ends, such as a move."""
        unit = unit.copy()
        self.roster.replace(unit)
        return unit

    def put(self, unit: Unit, place: i64) -> None:
        """The only way to change the place of a unit from `edit`."""
        unit.place = place
        self.roster.sort()

    def add(self, unit: Unit, secrets: Secrets) -> None:
        self.units.append(unit)
        self.last_seen.append(None)
        self.secrets.append(secrets)
        self.side_secrets[unit.side].append(secrets)
        self.side_secrets[1 - unit.side].append(None)
        self.roster.sort()

    def edit_secrets(self, index: i64) -> Secrets:
        """As `edit`, for a unit's secrets."""
        secrets = self.secrets[index].copy()
        self.secrets[index] = secrets
        self.side_secrets[self.units[index].side][index] = secrets
        return secrets

    def ghost(self, index: i64) -> Unit:
        """What the enemy has for a hidden unit."""
        ghost = self.last_seen[index]
        assert ghost is not None
        return ghost

    def public(self, unit: Unit) -> Unit:
        """A unit as everyone knows it."""
        return self.ghost(unit.index) if unit.hidden else unit

    def glimpse(self, unit: Unit) -> Unit:
        """A hidden unit in a sighting: its place and damage, but not its speed (GAL-QSE-4)."""
        seen = unit.copy()
        self._mask(seen)
        return seen

    def _mask(self, unit: Unit) -> None:
        ghost = self.ghost(unit.index)
        unit.speed = ghost.speed
        unit.turbos = ghost.turbos
        unit.straight = ghost.straight
        unit.slipped = ghost.slipped
        unit.snapped = ghost.snapped
        unit.leaving_halt = ghost.leaving_halt

    def remember_damage(self, unit: Unit) -> None:
        """What a sighting showed of a hidden unit's strength stays known, and stays scored."""
        ghost = self.ghost(unit.index).copy()
        ghost.ready = unit.ready
        ghost.attacks = unit.attacks
        ghost.fighters = unit.fighters
        ghost.damage_points = unit.damage_points
        ghost.fighters_lost = unit.fighters_lost
        ghost.boxes = unit.boxes
        ghost.shields = unit.shields
        self.last_seen[unit.index] = ghost
        self.roster.changed = True

    def hide(self, unit: Unit) -> None:
        """Take a unit from `edit` off the enemy's map."""
        ghost = unit.copy()
        ghost.place = UNSEEN
        self.last_seen[unit.index] = ghost
        unit.hidden = True

    def unhide(self, unit: Unit) -> None:
        if unit.hidden:
            unit.hidden = False
            self.last_seen[unit.index] = None

    def remove(self, unit: Unit, place: int, rule: str, edge: int = NONE) -> None:
        """Take a unit from `edit` out of play, with whatever it carries."""
        self.put(unit, place)
        if place == DESTROYED:
            if unit.hidden:  # its killer saw it go, and no more than that
                self._mask(unit)
                self.unhide(unit)
            unit.fighters_lost += unit.fighters
            unit.fighters = 0
            unit.damage_points = 0
            secrets = self.edit_secrets(unit.index)
            secrets.squads_lost += len(secrets.squads)
            secrets.ordinary = []
            secrets.squads = []
        if not unit.hidden:
            self.announce(1 - unit.side if place == SAFE else NONE)
        if self.logging:
            name = None if edge == NONE else EDGES[edge]
            fate = PLACES[place]
            self.log_if_seen(
                unit, {"kind": "fate", "rule": rule, "unit": unit.index, "fate": fate, "edge": name}
            )
        if unit.bays:
            for other in self.units:
                if other.place == ABOARD and other.carrier == unit.index:
                    if place == DESTROYED:
                        unit.fighters_lost += other.fighters
                    self.remove(self.edit(other.index), place, rule, edge)
