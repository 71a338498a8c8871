"""Damage to a flight, and who in it takes the hits (GAL-FTR-5, GAL-DSQ-5 to 7)."""

from firecon.galactica.charts import squad_needs
from firecon.galactica.energy import cruising_limit
from firecon.galactica.events import SquadRoll
from firecon.galactica.secrets import Secrets
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, Unit, total


def recount(flight: Unit, secrets: Secrets) -> None:
    """Bring the public totals of a flight from `edit` into line with its secrets."""
    fighters = len(secrets.ordinary) + len(secrets.squads)
    flight.fighters_lost += flight.fighters - fighters
    flight.fighters = fighters
    flight.damage_points = total(secrets.ordinary) + total(secrets.squads)


def hit_flight(state: State, index: int, damage: int) -> None:
    """Apply one attack. Its row of the Squad table stays the same throughout."""
    options = state.setup.options
    flight = state.edit(index)
    secrets = state.edit_secrets(index)
    ordinary = secrets.ordinary = secrets.ordinary.copy()
    squads = secrets.squads = secrets.squads.copy()
    row = len(squads)
    fighters = flight.fighters
    sides = 8 if options.d8 else 6
    rolls: list[SquadRoll] = []
    left = damage
    while left > 0 and (ordinary or squads):
        die = 0
        needs = 0
        squad = not ordinary
        if ordinary and squads:
            column = len(ordinary) + len(squads) if options.live_column else fighters
            needs = squad_needs(row, column, options.d8)
            die = state.hidden_dice[flight.side].roll(sides) if needs < sides else 0
            squad = die <= needs
        victims = squads if squad else ordinary
        taken = min(left, victims[0])
        left -= taken
        victims[0] -= taken
        killed = victims[0] == 0
        if killed:
            victims.pop(0)
            secrets.squads_lost += int(squad)
        if row and state.logging:
            rolls.append(
                {"die": die, "needs": needs, "squad": squad, "damage": taken, "killed": killed}
            )
    recount(flight, secrets)
    if state.logging:
        state.log(
            {
                "kind": "flight_hit",
                "rule": "GAL-FTR-5",
                "unit": index,
                "damage": damage,
                "killed": fighters - flight.fighters,
                "fighters": flight.fighters,
                "damage_points": flight.damage_points,
            }
        )
        if rolls:
            state.log_for(
                flight.side,
                {
                    "kind": "hits_shared",
                    "rule": "GAL-DSQ-7" if options.d8 else "GAL-DSQ-5",
                    "unit": index,
                    "sides": sides,
                    "rolls": rolls,
                    "squads": len(squads),
                },
            )
    if flight.fighters == 0:
        state.remove(flight, DESTROYED, "GAL-FTR-5")
    elif options.crippled_fighters and flight.limping():
        _cripple(state, flight)


def _cripple(state: State, flight: Unit) -> None:
    """GAL-FTR-6."""
    flight.turbos = 0
    speed = min(flight.speed, cruising_limit(state.board, flight))
    if speed != flight.speed:
        flight.speed = speed
        if state.logging:
            state.log_speed(flight, False, "GAL-FTR-6")


def lose_one_aboard(state: State, index: int) -> Unit:
    """Destroy a fighter in its box. Whether it was a Squad is drawn in secret."""
    flight = state.edit(index)
    secrets = state.edit_secrets(index)
    squads = len(secrets.squads)
    if squads and state.hidden_dice[flight.side].roll(flight.fighters) <= squads:
        secrets.squads = secrets.squads[1:]
        secrets.squads_lost += 1
    else:
        secrets.ordinary = secrets.ordinary[1:]
    recount(flight, secrets)
    return flight
