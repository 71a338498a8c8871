"""A reflex field stops fire, or sends it back (FT-RFX-2, CON-BIG-3)."""

from typing import Final

from firecon.core.mechanics import Roll
from firecon.thrust.combat.damage import Attack, mark_unchecked
from firecon.thrust.design.rules import REFLEX_FIELD
from firecon.thrust.model.busy import REFLEX
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.secrets import REFLEX_ON
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE

RULE: Final = "FT-RFX-2"
# In halves of the damage, by face.
TAKEN: Final = [2, 1, 0, 0, 0, 0]
SENT_BACK: Final = [0, 0, 0, 0, 1, 2]

_BOTTOMLESS: Final = 1 << 30


def share(points: int, halves: int) -> int:
    """So many halves of the points, rounded up."""
    return (points * halves + 1) // 2


def is_screened(kind: FighterType) -> bool:
    """Whether standard screens affect these fighters' attack."""
    strike = kind.against.get("ship")
    return kind.advanced_strike is None and strike is not None and len(strike.hits) > 1


def field_shows(ship: Ship) -> bool:
    """Whether the viewer knows that its field is on, and it still works."""
    return ship.busy & REFLEX != 0 and ship.fate == FIGHTING and ship.fit.has(REFLEX_FIELD)


def show_field(state: State, index: int) -> None:
    """A ship that is attacked gives its secret away (FT-RFX-1)."""
    if state.secrets.fact(index, REFLEX_ON):
        state.secrets = state.secrets.with_fact(index, REFLEX_ON, 0)
        state.edit(index).busy |= REFLEX
        if state.logging:
            state.log({"kind": "reflex_shown", "rule": "FT-RFX-1", "ship": index})


class Field:
    """A reflex field in one attack. It holds screened weapons' damage until its die is rolled."""

    def __init__(self, state: State, attack: Attack) -> None:
        held = Attack(state.ships[attack.target])
        for depth in range(len(held.layers)):  # so that each depth's damage stays apart
            held.layers[depth] = _BOTTOMLESS
        held.is_held = True
        self.state: Final = state
        self.attack: Final = attack
        self.held: Final = held
        self.emp_hits: list[int] = []  # as in `Ship.emp_hits`
        self.scorers = 0  # fighters or gunboats

    def hold_craft(self, roll: Roll, row: list[int]) -> Attack:
        """Count the craft that scored, a die of the first throw each, and return `held`."""
        for face in roll.waves[0] if roll.waves else []:
            self.scorers += int(row[face - 1] > 0)
        return self.held

    def _let_through(self, points: int) -> None:
        """Pass on this much damage. The rest is taken evenly from each depth, outermost first."""
        held = self.held
        depths = [_BOTTOMLESS - boxes for boxes in held.layers] + [held.hull]
        spare = held.armour + held.hull - points
        while spare > 0:
            for depth in range(len(depths)):
                if spare > 0 and depths[depth] > 0:
                    depths[depth] -= 1
                    spare -= 1
        for depth in range(len(depths)):
            self.attack.strike(depth, depths[depth])

    def roll(self, firer: int = NONE, group: int = NONE) -> int:
        """Add what gets through to the attack. Gives the firer's damage, or the group's losses."""
        state = self.state
        attack = self.attack
        damage = self.held.armour + self.held.hull
        if damage == 0 and not self.emp_hits:
            return 0
        die = state.dice.roll(6)
        taken = share(damage, TAKEN[die - 1])
        self._let_through(taken)
        emp_hits = self.emp_hits[: share(len(self.emp_hits), TAKEN[die - 1])]
        if emp_hits:
            target = state.edit(attack.target)
            target.emp_hits = target.emp_hits + emp_hits
        if taken:
            attack.system_hits = attack.system_hits + self.held.system_hits
        back = 0
        if firer != NONE:
            back = share(damage, SENT_BACK[die - 1])
            state.tally.add(1 - state.ships[firer].side, "Reflex field", back)
        elif group != NONE and SENT_BACK[die - 1]:
            back = min(self.scorers, state.groups[group].fighters)
        if state.logging:
            armour, hull = attack.latest()
            state.log(
                {
                    "kind": "reflex",
                    "rule": RULE,
                    "ship": attack.target,
                    "firer": None if firer == NONE else firer,
                    "group": None if group == NONE else group,
                    "die": die,
                    "held": damage,
                    "damage": taken,
                    "armour": armour,
                    "hull": hull,
                    "emp": [len(self.emp_hits), len(emp_hits)],
                    "back": back,
                }
            )
        return back


def field_of(state: State, attack: Attack) -> Field | None:
    """The reflex field of the attack's target, if it is on. That gives its secret away."""
    if state.secrets.facts:
        show_field(state, attack.target)
    return Field(state, attack) if field_shows(state.ships[attack.target]) else None


def field_against_ship(state: State, attack: Attack) -> Field | None:
    """As `field_of`, and a target that is seen to have its field on loses its go."""
    field = field_of(state, attack)
    target = state.ships[attack.target]
    if target.busy & REFLEX:
        state.end_go(target.side, target.index)
    return field


def through(field: Field | None, screened: bool, attack: Attack) -> Attack:
    """The attack that a weapon's roll is added to: the field's, if the field holds it."""
    return field.held if field is not None and screened else attack


def sent_back(state: State, firer: int, points: int) -> Attack:
    """The attack of reflected fire. It is plain damage, which no screen stops."""
    attack = Attack(state.ships[firer])
    attack.strike(0, points)
    return attack


def mark_volleys(state: State, firer: int, field: Field | None, attack: Attack) -> None:
    """Continuum's fire at one ship is marked off, and so is any that comes back."""
    back = 0 if field is None else field.roll(firer)
    mark_unchecked(state, attack)
    if back:
        mark_unchecked(state, sent_back(state, firer, back))
