"""What a ship wants of its position: whom to fight, from how far off, and how fast."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import mypyc_attr

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import Firepower, beta_turn, box_worth, firepower
from firecon.captains.thrust.missions import way_round
from firecon.captains.thrust.piloting.armament import Armament
from firecon.captains.thrust.piloting.duties import Duty, Flank, Guard, Run, around
from firecon.captains.thrust.piloting.forecast import Forecast, Guess, worth_by_guns
from firecon.captains.thrust.piloting.minefield import minefield_for
from firecon.captains.thrust.piloting.opponents import Opponent
from firecon.captains.thrust.piloting.power import HALTED_CAUTION, HALTED_STAKE
from firecon.captains.thrust.piloting.situation import Situation
from firecon.captains.thrust.piloting.table_edge import Bounds
from firecon.captains.thrust.piloting.terrain import terrain_risk_for
from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import F, arcs_toward, length
from firecon.thrust.space.cinematic import Move

_LAST_STAKE: Final = 0.05  # no position matters after the last turn
_RACING_STAKE: Final = 0.1  # nor much to a ship with a mission
_MISSION_STAKE: Final = 0.5
_EARLY: Final = 3.0  # times the speed that would close on the last turn, to leave time for a kill
_IN_ORDER: Final = 2.0  # in place of _EARLY, for a fleet that must arrive together
_TURNS_OF_FIRE: Final = 2.0  # that a ship lost to terrain would have had


def _opponents(situation: Situation, ship: Ship, power: Firepower, risk: float) -> vec[Opponent]:
    """The enemies to weigh, nearest first. A prize is one of them however far off it is."""
    target = situation.target
    if target is None:
        return vec[Opponent]()
    speed = float(ship.velocity)
    situation.places.search(ship.x + ship.drift_x * speed, ship.y + ship.drift_y * speed)
    near = situation.places.found
    if situation.hunting and situation.outlook.index(target) not in near:
        near = append(near[:], situation.outlook.index(target))
    table = situation.table
    outlook = situation.outlook
    weights = situation.weights
    cover = cover_of(ship)
    found = vec[Opponent](capacity=len(near))
    for n in near:
        sights = situation.sights[n]
        found = append(
            found, Opponent(table, ship, power, cover, outlook[n], sights, weights, risk)
        )
    return found


def _quarry(situation: Situation, ship: Ship, near: vec[Opponent]) -> Forecast:
    target = situation.target
    if target is None:  # it halts where it is, until an enemy comes
        here = Guess(ship, 0, -ship.velocity)
        return Forecast(situation.table, ship, here, here, here)
    return target if any(each.forecast is target for each in near) else near[0].forecast


def _caution(situation: Situation) -> float:
    weights = situation.weights
    caution = weights.caution
    if situation.flank is not None:
        caution = weights.halted_caution + (
            weights.halted_ahead_caution if situation.ahead else 0.0
        )
    caution *= 1.0 + weights.ahead_caution * situation.ahead
    caution *= 1.0 - min(1.0, weights.behind_daring * situation.behind)
    return caution * situation.fear * (weights.hunting_caution if situation.hunting else 1.0)


def _stand_off(situation: Situation, ship: Ship) -> float:
    """The mu to keep beyond the best range. A cripple hangs back, as does a side that leads."""
    weights = situation.weights
    hurt = ship.hull_lost / ship.sheet.hull
    stand_off = weights.stand_off + weights.hurt_stand_off * hurt * hurt
    stand_off += weights.ahead_stand_off * situation.ahead
    return stand_off - (weights.agile_closing if ship.sheet.advanced else 0.0)


def _cruise(situation: Situation, ship: Ship, quarry: Forecast, armament: Armament) -> float:
    """The most speed that is of use."""
    weights = situation.weights
    distance = ship.range_to(quarry.ship) + 1e-9
    cruise = max(weights.fleet_speed, distance / 8)
    if distance < weights.contact:
        cruise = min(cruise, weights.contact_speed + ship.thrust() * weights.speed_per_thrust)
    if weights.spinal_braking and firepower(ship).spinals:
        cruise -= weights.spinal_braking
    cruise += weights.behind_speed * situation.behind
    cruise += weights.agile_speed * ship.thrust() if ship.sheet.advanced else 0.0
    cruise += 0.0 if situation.flank is None else weights.halted_speed
    end = quarry.best
    gap = distance - armament.range
    # From -1 if the quarry comes straight at us, to 1 if we are dead astern.
    astern = (
        end.drift_x * (quarry.ship.x - ship.x) + end.drift_y * (quarry.ship.y - ship.y)
    ) / distance
    if armament.armed and gap > 0.0:
        if situation.table.floating:  # no edge will turn it back
            spare = min(max(weights.overhaul, distance / 8), gap * 0.5)
            cruise = max(cruise, astern * end.velocity + spare)
        elif astern > 0.0:
            cruise += astern * end.velocity * (weights.pursuit if quarry.flees else weights.chase)
    if not situation.hunting or quarry.mission is None:
        storming = situation.post is not None and situation.behind > 0.0
        early = _EARLY if situation.hunting else _IN_ORDER if storming else 0.0
        return max(cruise, gap * early / (situation.turns_left + 1))
    pace = weights.head_on + (1.0 - weights.head_on) * (1.0 + astern) / 2
    return max(cruise, end.velocity * pace + max(weights.overhaul, gap * astern * weights.sprint))


def _must_come_about(ship: Ship, x: float, y: float) -> bool:
    """Whether a point is out of range and off the bow, so that only later fire rewards a turn."""
    dx = x - ship.x
    dy = y - ship.y
    return length(dx, dy) > ship.fit.reach and arcs_toward(ship.course, dx, dy) & F == 0


def _engaged(opponents: vec[Opponent]) -> vec[Opponent]:
    if all(opponent.in_reach for opponent in opponents):
        return opponents
    return vec[Opponent]([opponent for opponent in opponents if opponent.in_reach])


@final
@mypyc_attr(acyclic=True)
class DesiredPosition:
    """One ship's aims for this turn."""

    def __init__(self, situation: Situation, ship: Ship) -> None:
        view = situation.view
        table = view.table
        weights = situation.weights
        flank = situation.flank
        worth = box_worth(table, ship)
        power = firepower(ship)
        quick = weights.quick and not table.goals and not ship.vector
        by_guns = (
            weights.quick_by_guns * (worth_by_guns(table, ship, power) - worth) if quick else 0.0
        )
        risk = (worth + by_guns) * _caution(situation)
        if weights.hurt_worth:
            risk *= 1.0 - weights.hurt_worth * ship.hull_lost / ship.sheet.hull
        if ship.sheet.node and flank is not None:
            risk *= HALTED_CAUTION
        near = _opponents(situation, ship, power, risk)
        quarry = _quarry(situation, ship, near)
        armament = Armament(view, ship, power, quarry, near, worth, weights)
        closes = (
            armament.closes and len(near) > 0 and not (flank is not None and situation.ahead > 0.0)
        )
        hold = armament.range + _stand_off(situation, ship) if len(near) > 0 else 0.0
        cruise = _cruise(situation, ship, quarry, armament) if len(near) > 0 else 0.0
        stake = armament.damage * quarry.worth * (_LAST_STAKE if view.turn == table.turns else 1.0)
        lead = weights.vector_lead if ship.vector else weights.lead
        run_on = weights.vector_run_on if ship.vector else weights.run_on
        if quarry.flees:
            stake *= weights.pursuit_stake
        if situation.hunting and quarry.mission is not None:
            lead = run_on = weights.runner_lead
            hold = armament.range + weights.runner_stand_off
            stake *= weights.hunting_stake
        end = quarry.best
        aim_x = end.x + end.drift_x * end.velocity * lead
        aim_y = end.y + end.drift_y * end.velocity * lead
        if closes and not table.is_clear(ship.x, ship.y, aim_x, aim_y):
            aim_x, aim_y = way_round(table, ship, aim_x, aim_y, 0.0)
            hold = 0.0

        mission = situation.missions.get(ship.index) if table.goals else None
        turns_left = situation.turns_left
        way_out = ""
        duty: Duty | None = None
        if mission is not None:
            duty = Run(mission, weights.hurry)
            way_out = mission.edge
            turns_left = mission.turns_left
            racing = mission.decisive and not mission.stays
            stake *= _RACING_STAKE if racing else _MISSION_STAKE
            cruise = 1e9 if racing else max(cruise, mission.pace())
        elif situation.post is not None:
            duty = Guard(table, situation.post, stake, weights.straying)
        elif situation.wards and ship not in situation.wards:
            ward = nearest(ship.x, ship.y, situation.wards)
            duty = Guard(table, around(ward), stake, weights.straying)
            way_out = table.safe_edges[ship.side]
            cruise = max(cruise, ward.velocity + weights.overhaul)
        elif flank is not None:
            if closes:
                duty = Flank(flank[0], flank[1], stake * weights.flank)
            stake *= weights.halted_stake * (HALTED_STAKE if ship.sheet.node else 1.0)

        self.ship: Final = ship
        self.thrust: Final[int] = ship.thrust()
        self.beta_turn: Final[int] = beta_turn(ship)
        self.weights: Final = weights
        self.quick: Final[bool] = quick and not _must_come_about(ship, aim_x, aim_y)
        self.worth: Final = worth  # of each of its boxes
        self.fear: Final[float] = situation.fear
        self.turns_left: Final = turns_left
        self.bounds: Final = Bounds(table, way_out) if way_out else situation.bounds
        self.terrain: Final = terrain_risk_for(
            self.bounds, ship, turns_left, minefield_for(view, ship)
        )
        self.mission: Final = mission
        self.duty: Final = duty
        self.opponents: Final = near
        # Those that may come within gun range.
        self.engaged: Final = _engaged(near)
        self.aim_x: Final = aim_x  # where the quarry will be, or the way round to it
        self.aim_y: Final = aim_y
        self.run_on: Final = run_on
        self.battery: Final = armament.battery
        self.hold: Final[float] = max(0.0, hold)
        self.cruise: Final = cruise
        self.closes: Final = closes
        # What a good position is worth next turn, in the points that the exchange is counted in.
        self.stake: Final = stake

    def terrain_cost(self, move: Move) -> float:
        if self.terrain is None:
            return 0.0
        ship = self.ship
        whole = self.worth * (ship.sheet.hull + ship.armour_left()) + self.stake * _TURNS_OF_FIRE
        return self.terrain.risk(move) * (whole + (self.mission.worth if self.mission else 0.0))
