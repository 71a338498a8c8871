"""What Continuum's small craft roll, and what ships' guns roll at them (CON-FTR-4, CON-GUN-2)."""

from typing import Final

from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.defences import Defences, defence_against, strike_against, volley
from firecon.thrust.design.weapons import Gun, at_least, modified
from firecon.thrust.model.craft_events import DieCard
from firecon.thrust.model.groups import Arm, FighterType, Group
from firecon.thrust.space.arcs import within

EXHAUSTED: Final = Mechanic([[0, 0, 0, 0, 0, 1]], [], [1])  # FT-FTR-4
_UNDEFENDED: Final = Defences()


class Handful:
    """Dice of one kind that are rolled together, with the target's defences worked in."""

    def __init__(self, die: Mechanic, count: int) -> None:
        self.die: Final = die
        self.count = count
        self.arm: Arm | None = None  # if gunboats roll them
        self.spends: list[int] = []  # their one-use arms

    def mean(self) -> float:
        return self.die.mean() * self.count

    def card(self) -> DieCard:
        die = self.die
        return {
            "weapon": "" if self.arm is None else self.arm.name,
            "first": die.row(0).copy(),
            "again": die.reroll_hits.copy(),
            "rerolls": die.reroll_faces(),
            "damage": die.damage.copy(),
        }


def mean_of(handfuls: list[Handful]) -> float:
    total = 0.0
    for handful in handfuls:
        total += handful.mean()
    return total


def _add(handfuls: list[Handful], found: Handful | None, arm: Arm, number: int) -> None:
    """Add an arm's dice to the list. A squadron's weapons of one name share a roll."""
    if found is None:
        return
    found.arm = arm
    for handful in handfuls:
        if handful.arm is not None and handful.arm.name == arm.name:
            handful.count += found.count
            found = handful
            break
    else:
        handfuls.append(found)
    if arm.one_use:
        found.spends.append(number)


def gun_at_group(gun: Gun, target: FighterType, distance: float) -> Handful | None:
    """A gun's dice: one at fighters, and its usual number at gunboats. Each hit kills one."""
    if not within(distance, gun.reach):
        return None
    if not target.boats:
        return Handful(Mechanic([modified(at_least(6), target.defence_modifier)], [], [1]), 1)
    shot = volley(gun, distance, _UNDEFENDED, target.defence_modifier)
    if shot is None:
        return None
    if shot.pool:  # which is its damage
        return Handful(Mechanic([at_least(7 - shot.hitting_faces)], [], [1]), shot.dice)
    die = shot.mechanic
    return Handful(Mechanic([die.row(0)], die.reroll_faces(), [1], die.reroll_hits), shot.dice)


def _as_defence(arm: Arm, column: str, distance: float) -> Handful | None:
    defence = arm.defence
    if defence is None or column not in defence.against:
        return None
    reach = defence.cover or (0.0 if arm.gun is None else arm.gun.reach)
    near = within(distance, reach)
    return Handful(defence.against[column], defence.dice_at(distance)) if near else None


def _arm_at_group(arm: Arm, target: FighterType, distance: float) -> Handful | None:
    """An arm's dice as point defence or as a gun, whichever kills more."""
    best = _as_defence(arm, target.column(), distance)
    if best is not None:
        best = Handful(defence_against(target, best.die), best.count)
    gun = arm.gun
    shot = gun_at_group(gun, target, distance) if gun and gun.needs_fire_control else None
    return shot if best is None or (shot is not None and shot.mean() > best.mean()) else best


def at_group(group: Group, fresh: bool, target: FighterType, distance: float) -> list[Handful]:
    """A group's dice at another. Empty if it has nothing that can fire from there."""
    if not fresh:
        return [Handful(defence_against(target, EXHAUSTED), group.fighters)]
    kind = group.kind
    if not kind.boats:
        die = kind.against.get(target.column(), EXHAUSTED)
        plain = target.protection == 0 and target.defence_modifier == 0
        return [Handful(die if plain else defence_against(target, die), group.fighters)]
    handfuls: list[Handful] = []
    for number in group.loaded_arms():
        arm = kind.arms[number]
        if not arm.one_use or arm.defence is not None:  # MKPs and the like are kept for ships
            _add(handfuls, _arm_at_group(arm, target, distance), arm, number)
    return handfuls


def at_marker(
    group: Group, column: str, launcher: FighterType | None, distance: float
) -> list[Handful]:
    """A group's dice at a marker. `launcher` is the type of the group that launched it, if any."""
    kind = group.kind
    handfuls: list[Handful] = []
    if column in kind.against:
        handfuls.append(Handful(at_missiles(kind.against[column], launcher), group.fighters))
    for number in group.loaded_arms():
        arm = kind.arms[number]
        found = _as_defence(arm, column, distance)
        if found is not None:
            _add(handfuls, Handful(at_missiles(found.die, launcher), found.count), arm, number)
    return handfuls


def at_missiles(die: Mechanic, launcher: FighterType | None) -> Mechanic:
    """Light fighters' missiles are as easy to hit as they are (CON-FTR-1)."""
    light = launcher is not None and launcher.defence_modifier > 0
    return defence_against(launcher, die) if launcher is not None and light else die


def at_ship(group: Group, distance: float, target: Defences) -> list[Handful]:
    """A group's dice at a ship. A squadron saves its scatterguns, unless it has nothing else."""
    kind = group.kind
    if not kind.boats:
        able = "ship" in kind.against
        return [Handful(strike_against(kind, target), group.fighters)] if able else []
    handfuls: list[Handful] = []
    reserve: list[Handful] = []
    for number in group.loaded_arms():
        arm = kind.arms[number]
        shot = None if arm.gun is None else volley(arm.gun, distance, target)
        if shot is not None:
            kept = arm.one_use and arm.defence is not None
            _add(reserve if kept else handfuls, Handful(shot.mechanic, shot.dice), arm, number)
    return handfuls or reserve


def has_needles(group: Group) -> bool:
    guns = [group.kind.arms[number].gun for number in group.loaded_arms()]
    return any(gun is not None and gun.aimed for gun in guns)
