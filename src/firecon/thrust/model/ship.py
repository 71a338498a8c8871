"""A ship in play."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.lists import listed
from firecon.core.refusal import Refusal
from firecon.thrust.design.rules import Role
from firecon.thrust.design.sheet import Sheet, System
from firecon.thrust.design.ship_design import DUMMY
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.model.busy import NO_DEFENCE, NO_SCREENS, why_busy
from firecon.thrust.model.fit import Fit
from firecon.thrust.model.troops import NO_TROOPS
from firecon.thrust.space.arcs import COS, SIN, arcs_toward, length, mirrored, turned

FIGHTING: Final = 0
HULK: Final = 1
FLED: Final = 2
DESTROYED: Final = 3
SAFE: Final = 4  # it left by its side's safe edge
DUE: Final = 5  # it has yet to arrive
VANISHED: Final = 6  # under a cloak. This is its marker, and `Secrets` has its true self
BOGEY: Final = 7  # likewise, but its place here means nothing
FATE_NAMES: Final = ["fighting", "hulk", "fled", "destroyed", "safe", "due", "cloaked", "bogey"]

FOR_GOOD: Final = 1000  # a turn that never comes
CORE_BLOWS_ON: Final = 5  # FT-CORE-3

_NOTHING: Final[list[int]] = []
_NONE_RELOADING: Final[dict[int, int]] = {}
_UNCHARGED: Final[dict[int, int]] = {}


class Start:
    """How a ship came to the battle. Only what it loses afterwards is scored (FT-END-4)."""

    def __init__(self, hull_lost: int = 0, crippled: bool = False, by_ftl: bool = False) -> None:
        self.hull_lost: Final = hull_lost
        self.crippled: Final = crippled
        self.by_ftl: Final = by_ftl
        self.among_bogeys = False  # the battle has that option
        self.cloaked_from = 0  # its first turn, if it starts cloaked (FT-CLK-2)
        self.cloaked_until = 0  # it then appears as this turn's movement ends


_FRESH: Final = Start()


@mypyc_attr(free_list_len=1)
class Ship:
    """A snapshot that views share. The referee changes only a fresh copy (`State.edit`).

    Its lists are shared between copies too, so they are replaced and never changed.
    """

    def __init__(
        self,
        index: int,
        side: int,
        tag: str,
        name: str,
        fit: Fit,
        armour: list[int],
        like: "Ship | None" = None,
    ) -> None:
        """It starts fresh, or else in the state of the ship that it is `like`."""
        self.index: Final = index
        self.side: Final = side
        self.tag: Final = tag  # what orders call it
        self.name: Final = name
        self.sheet: Final[Sheet] = fit.sheet
        self.fit = fit
        self._armour = armour
        self._armour_left: int = sum(armour) if like is None else like._armour_left
        if like is None:
            # By layer, as regenerative armour last rolled (CON-ARM-1). A list may be empty.
            self.ordinary_lost = _NOTHING
            self.dead_boxes = _NOTHING  # regenerative, but gone for the battle
            self.hull_lost = 0
            self.biomass_spent = 0  # from the far end of the hull (FT-SV-5)
            self.power = 0  # left this turn, for attack and repair together
            self.screen_nodes = 0  # paid for this turn
            self.leeches = 0
            self.fate = FIGHTING
            self.start = _FRESH
            self.base = False  # FT-BASE-1
            self.x = 0.0
            self.y = 0.0
            self.course = 12
            self.velocity = 0
            self.vector = False  # its movement system; `course` is then its facing
            self.drift_x = 0.0  # the unit vector that it moves along
            self.drift_y = 1.0
            self.rolled = False
            self.turned = False  # in its last move; kept only for Continuum (CON-MOVE-1)
            self.shrouded = False  # this turn
            self.busy = 0  # this turn, by the bits of `busy.py`
            self.jumping = False  # it has announced an FTL exit
            self.salvoes = _NOTHING  # standard, then ER, for each magazine in turn
            self.reloading = _NONE_RELOADING  # by launcher: the turn that it may next fire
            self.exploding = _NOTHING  # racks that have just failed a check (CON-AMT-1)
            self.controls_used = 0  # by its fire at groups this turn (CON-FTR-4)
            # Of its area systems, itself too, if players measure (CON-SCR-3).
            self.in_reach = _NOTHING
            self.adfcs_idle = False  # it launches or lands fighters this turn (CON-PD-3)
            self.charges = _UNCHARGED  # by wave gun
            self.returns_on = 0  # the turn that it arrives, or comes back onto the table, or 0
            self.thrusted = False  # changed velocity this turn (FT-ARC-2)
            self.fired = _NOTHING  # systems used for point defence this turn
            self.braced = False  # it has fired a spinal mount, and cannot thrust (CON-SPN-1)
            self.unchecked = 0  # hull boxes lost whose check is still to come (CON-SEQ-2)
            self.needled = _NOTHING  # systems that it loses when they have all fired
            self.emp_hits = _NOTHING  # taken this turn: for each, the ship that scored it
            self.torpedoes_fired = _NOTHING  # for each boarding torpedo, the magazine that it left
            self.troops = NO_TROOPS
            self.bridge_until = 0  # the last turn out of control, or 0
            self.air_until = 0  # the last turn of failing life support, or 0
            self.abandoned = False
            self.core_blows_on = CORE_BLOWS_ON
        else:
            self.ordinary_lost = like.ordinary_lost
            self.dead_boxes = like.dead_boxes
            self.hull_lost = like.hull_lost
            self.biomass_spent = like.biomass_spent
            self.power = like.power
            self.screen_nodes = like.screen_nodes
            self.leeches = like.leeches
            self.fate = like.fate
            self.start = like.start
            self.base = like.base
            self.x = like.x
            self.y = like.y
            self.course = like.course
            self.velocity = like.velocity
            self.vector = like.vector
            self.drift_x = like.drift_x
            self.drift_y = like.drift_y
            self.rolled = like.rolled
            self.turned = like.turned
            self.shrouded = like.shrouded
            self.busy = like.busy
            self.jumping = like.jumping
            self.salvoes = like.salvoes
            self.reloading = like.reloading
            self.exploding = like.exploding
            self.controls_used = like.controls_used
            self.in_reach = like.in_reach
            self.adfcs_idle = like.adfcs_idle
            self.charges = like.charges
            self.returns_on = like.returns_on
            self.thrusted = like.thrusted
            self.fired = like.fired
            self.braced = like.braced
            self.unchecked = like.unchecked
            self.needled = like.needled
            self.emp_hits = like.emp_hits
            self.torpedoes_fired = like.torpedoes_fired
            self.troops = like.troops
            self.bridge_until = like.bridge_until
            self.air_until = like.air_until
            self.abandoned = like.abandoned
            self.core_blows_on = like.core_blows_on

    def copy(self) -> "Ship":
        return Ship(self.index, self.side, self.tag, self.name, self.fit, self.armour, self)

    @property
    def armour(self) -> list[int]:
        """The boxes left, innermost first."""
        return self._armour

    @armour.setter
    def armour(self, layers: list[int]) -> None:
        self._armour = layers
        self._armour_left = sum(layer for layer in layers)  # compiled, a bare list is slower

    def place(self, x: float, y: float, course: int, velocity: int) -> None:
        """Set it down, moving the way that it faces."""
        self.x = x
        self.y = y
        self.course = course
        self.velocity = velocity
        self.drift_x = SIN[course]
        self.drift_y = COS[course]

    def on_table(self) -> bool:
        return self.fate <= HULK

    def is_hidden(self) -> bool:
        return self.fate == VANISHED or self.fate == BOGEY

    def is_dummy(self) -> bool:
        return self.start.among_bogeys and self.sheet.design.type == DUMMY

    def in_control(self) -> bool:
        """Whether it can manoeuvre, launch and fire (FT-CORE-2)."""
        return self.fate == FIGHTING and self.bridge_until == 0

    def may_defend(self) -> bool:
        return self.in_control() and not self.shrouded and self.busy & NO_DEFENCE == 0  # FT-PH-5

    def may_attack(self) -> bool:
        return self.may_defend() and self.busy == 0 and not self.jumping  # FT-END-2

    def controls_free(self) -> int:
        return self.fit.fire_controls - self.controls_used

    def thrust(self) -> int:
        return self.fit.thrust if self.in_control() and not (self.jumping or self.braced) else 0

    def arc_course(self) -> int:
        """The middle of its F arc, which beta arcs turn by a point (CON-ARC-2)."""
        if self.sheet.beta_arcs:
            return turned(self.course, -1 if self.rolled else 1)
        return self.course

    def arcs_to(self, dx: float, dy: float) -> int:
        """The arcs of its sheet that point toward an offset (FT-MOVE-6)."""
        arcs = arcs_toward(self.arc_course(), dx, dy)
        return mirrored(arcs) if self.rolled else arcs

    def screen(self) -> int:
        if self.shrouded:
            return MAX_SCREEN
        level = self.fit.screen
        if self.screen_nodes:
            level = min(MAX_SCREEN, level + min(self.screen_nodes, self.fit.screen_nodes))
        return level if self.fate == FIGHTING and self.busy & NO_SCREENS == 0 else 0

    def hull_left(self) -> int:
        return self.sheet.hull - self.hull_lost - self.biomass_spent

    def spare_biomass(self) -> int:
        """It may not spend its last box (FT-SV-5)."""
        return max(0, self.hull_left() - 1)

    def armour_left(self) -> int:
        return self._armour_left

    def boxes_left(self) -> int:
        return self.hull_left() + self.armour_left()

    def parties(self) -> int:
        """Damage control parties: the crew marks in intact boxes (FT-BUILD-5), and any bought."""
        if self.fate != FIGHTING:
            return 0
        return max(0, self.parties_at(self.hull_lost) - self.troops.fought)  # CON-BRD-2

    def parties_at(self, hull_lost: int) -> int:
        """Its parties with this many boxes lost, less any that it has sent away (CON-BRD-1)."""
        bought = sum(self.fit.works(party) for party in self.sheet.bought_parties)
        crew = sum(box > hull_lost for box in self.sheet.crew_boxes)
        return bought + self.troops.parties + min(crew, self.troops.crew_kept)

    def range_to(self, other: "Ship") -> float:
        return length(other.x - self.x, other.y - self.y)

    def title(self) -> str:
        return f"{self.tag} {self.name}"

    def refusal(self, reason: str, rule: str) -> Refusal:
        return Refusal(self.title(), reason, rule)

    def require_control(self) -> None:
        if not self.in_control():
            raise self.refusal("it is out of control", "FT-CORE-2")

    def require_idle(self, busy: int) -> None:
        if busy:
            reason, rule = why_busy(busy)
            raise self.refusal(f"it {reason}", rule)

    def system(self, index: int, rule: str) -> System:
        """The system that an order names."""
        if not 0 <= index < len(self.sheet.systems):
            raise self.refusal(f"it has no system {index + 1}", rule)
        return self.sheet.systems[index]

    def has_fired(self, index: int) -> bool:
        """Whether a system has already been used this turn, as for point defence."""
        return listed(self.fired, index)

    def ready_weapon(self, index: int, chosen: int, rule: str) -> System:
        """A working system that has not fired. `chosen` has a bit for each that the order used."""
        system = self.system(index, rule)
        if not self.fit.works(system):
            raise self.refusal(f"its {system_title(system)} is lost or spent", rule)
        if chosen & system.bit or self.has_fired(index):
            raise self.refusal(f"its {system_title(system)} fires only once a turn", "FT-SEQ-2")
        return system


def built_with(ship: Ship, role: Role) -> list[System]:
    return [system for system in ship.sheet.systems if system.role is role]


def working(ship: Ship, role: Role) -> list[System]:
    return [system for system in built_with(ship, role) if ship.fit.works(system)]


def edition_of(ships: list[Ship]) -> str:
    """The battle's edition, which all of its ships share."""
    return ships[0].sheet.design.edition


def system_title(system: System) -> str:
    return f"{system.name} (system {system.index + 1})"
