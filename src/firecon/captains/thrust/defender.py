"""How `captain` assigns point defence."""

from firecon.captains.thrust.firepower import box_worth
from firecon.thrust.arcs import length
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.point_defence import choices, threats
from firecon.thrust.table import Marker, marker_numbered
from firecon.thrust.view import ThrustView


def _level_worth(view: ThrustView, marker: Marker) -> float:
    """What we save by each level shot off a marker; negative if the enemy would save more."""
    worth = 0.0
    for ship in view.ships:
        dice = marker.warhead.blast_dice(
            marker.warhead.strength, length(ship.x - marker.x, ship.y - marker.y)
        )
        if dice and ship.on_table():
            loss = dice * marker.warhead.blast.mean(ship.screen()) * box_worth(ship)
            worth += loss if ship.side == view.side else -loss
    return worth / marker.warhead.strength


def plan_defence(view: ThrustView) -> Defend:
    """Each weapon goes where it saves most, counting on those already assigned."""
    worths = {marker.number: _level_worth(view, marker) for marker in view.markers}
    levels = {marker.number: float(marker.warhead.strength) for marker in view.markers}
    covered: dict[int, set[int]] = {}
    assignments: list[Assignment] = []
    weapons = choices(view.table, view.ships, threats(view.ships, view.markers, []), view.side)
    # Those with the least choice go first.
    for _, place in sorted((len(options), place) for place, options in enumerate(weapons)):
        options = weapons[place]
        ship = view.ships[options[0].ship]
        weapon = ship.sheet.systems[options[0].weapon]
        defence = weapon.defence
        assert defence is not None
        friends = covered.setdefault(ship.index, set())
        best: Assignment | None = None
        most = 0.0
        for option in options:
            by_adfc = defence.needs_adfc and option.covering != NONE
            if by_adfc and len(friends | {option.covering}) > ship.fit.adfcs:
                continue
            left = levels[option.marker]
            gain = worths[option.marker] * (left if weapon.one_use else max(left, 0.01))
            if gain > most and (left > 0.0 or not weapon.one_use):
                best = option
                most = gain
        if best is not None:
            marker = marker_numbered(view.markers, best.marker)
            levels[best.marker] -= defence.against[marker.warhead.threat].mean()
            if defence.needs_adfc and best.covering != NONE:
                friends.add(best.covering)
            assignments.append(best)
    return Defend(assignments)
