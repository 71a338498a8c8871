"""What a ship's defences owe to where others are: area screens, area ECM and wave guns."""

from firecon.thrust.combat.protection import protections
from firecon.thrust.companion.measuring import Measurement, take
from firecon.thrust.companion.play import Play
from firecon.thrust.model.busy import WAVE
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.space.arcs import COS, SIN
from firecon.thrust.space.protection import AREA_ECM_REACH


def circles(play: Play) -> list[Measurement]:
    ships = [ship for ship in play.state.ships if ship.on_table()]
    found: list[Measurement] = []
    for ship in ships:
        lends = protections(ship.fit)
        if ship.fate == FIGHTING and lends.area_screen + lends.area_ecm > 0:
            reach = lends.area if lends.area_screen else AREA_ECM_REACH
            near = [s for s in ships if lends.area_screen > 0 or s.side == ship.side]
            whose = "of either side " if lends.area_screen else ""
            found.append(
                Measurement(
                    f"circle {ship.tag}",
                    f"{ship.tag}'s area {'screen' if lends.area_screen else 'ECM'}",
                    f"Tap each ship {whose}that is within {reach:g} mu of {ship.tag}.",
                    [ship],
                    [other.tag for other in near if other.index != ship.index],
                )
            )
    return found


def set_circles(play: Play) -> None:
    state = play.state
    for ship in state.ships:
        near = take(play, f"circle {ship.tag}")
        inside = [ship.index] + [other.index for other in state.ships if other.tag in near]
        if inside != ship.in_reach:
            state.edit(ship.index).in_reach = inside


def fore_arcs(play: Play) -> list[Measurement]:
    state = play.state
    return [
        Measurement(
            f"ahead {ship.tag}",
            f"Ahead of {ship.tag}",
            f"Tap each enemy ship in {ship.tag}'s fore arc, where its screens are down.",
            [ship],
            [other.tag for other in state.ships if other.side != ship.side and other.on_table()],
        )
        for ship in state.ships
        if ship.busy & WAVE and ship.on_table() and ship.screen() > 0
    ]


def face(play: Play, target: Ship, attacker: Ship) -> None:
    """Put an attacker just ahead of a target at the origin, or astern (FT-WAVE-1)."""
    near = play.turn["near"]
    key = f"ahead {target.tag}"
    away = 1.0 if key in near and attacker.tag in near[key] else -1.0
    ship = play.state.edit(attacker.index)
    ship.x = SIN[target.arc_course()] * away
    ship.y = COS[target.arc_course()] * away
