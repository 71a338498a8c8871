"""Continuum's flak, and its markers' locking on."""

from firecon.thrust.choices import tag_of
from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.companion.measuring import Measurement, all_but, lay_out, take
from firecon.thrust.companion.play import Play
from firecon.thrust.design.weapons import AIMED, BURSTS, FLAK
from firecon.thrust.model.groups import ABOARD
from firecon.thrust.model.table import Marker
from firecon.thrust.phases.continuum_ordnance import lock_on, lock_range
from firecon.thrust.phases.flak import burst_one


def _flak(play: Play) -> list[Marker]:
    return [marker for marker in play.state.markers if marker.warhead.flight == FLAK]


def near_flak(play: Play) -> list[Measurement]:
    state = play.state
    flak = [tag_of(marker) for marker in _flak(play)]
    tags = [tag for tag in all_but(play, "", False) if tag not in flak]
    tags += [g.tag for g in state.groups if g.place == ABOARD and g.landed_on == state.turn]
    return [
        Measurement(
            f"flak {tag_of(marker)}",
            f"{tag_of(marker)}, flak from {state.ships[marker.ship].tag}",
            f"Tap each ship within {marker.warhead.radius:g} mu of it, and each group or missile "
            "that came so near.",
            [marker],
            tags,
        )
        for marker in _flak(play)
    ]


def burst_flak(play: Play) -> None:
    state = play.state
    attacks: dict[int, Attack] = {}
    for each in _flak(play):
        near = take(play, f"flak {tag_of(each)}")
        lay_out(play, near | {tag_of(each): 0.0})
        marker = state.edit_marker(each.number)
        marker.passed_by = [group.index for group in state.groups if group.tag in near]
        burst_one(state, marker, attacks)
    for index in sorted(attacks):
        land(state, attacks[index])


def near_missiles(play: Play) -> list[Measurement]:
    ships = play.state.ships
    found: list[Measurement] = []
    for marker in play.state.markers:
        warhead = marker.warhead
        if warhead.flight != AIMED and warhead.homing > 0.0 and not marker.fused:
            enemies = [ship for ship in ships if ship.side != marker.side]
            tags = [ship.tag for ship in enemies if lock_range(ships, ship, warhead) >= 0.0]
            how = f"Give the range to each enemy ship within {warhead.homing:g} mu of it."
            title = f"{tag_of(marker)}, from {ships[marker.ship].tag}"
            found.append(Measurement(f"lock {tag_of(marker)}", title, how, [marker], tags, True))
    return found


def lock_all(play: Play) -> None:
    """The referee is shown one marker at a time. One that bursts is moved onto its target."""
    state = play.state
    left: list[Marker] = []
    for marker in state.markers:
        tag = tag_of(marker)
        state.markers = [marker]
        lay_out(play, take(play, f"lock {tag}") | {tag: 0.0})
        lock_on(state)
        for locked in state.markers:
            left.append(locked)
            if locked.warhead.flight == BURSTS and locked.target >= 0:
                play.turn["near"][tag] = {state.ships[locked.target].tag: 0.0}
    state.markers = left
