"""What a ship wants of its position: whom to fight, from how far off, and how fast."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.firepower import (
    STEP,
    Firepower,
    arc_index,
    box_worth,
    firepower,
    warhead_damage,
)
from firecon.captains.thrust.missions import way_round
from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.piloting.lookout import lookout_for
from firecon.captains.thrust.piloting.opponents import Opponent, nearest_few
from firecon.captains.thrust.piloting.situation import Situation
from firecon.captains.thrust.piloting.table_edge import Bounds
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import FOR_GOOD, Ship
from firecon.thrust.model.table import Table
from firecon.thrust.phases.launch import reach_of
from firecon.thrust.space.arcs import COS, SIN, F, length, mirrored
from firecon.thrust.space.cinematic import Move
from firecon.thrust.view import ThrustView

_OPPONENTS: Final = 3  # the enemies that each ship weighs
_KNOWN_OPPONENTS: Final = 6  # if it knows where they will be, each mu may put one out of range
_OVERHAUL: Final = 5.0  # the speed that a chase needs in hand
_OUT_OF_REACH: Final = 12.0  # mu beyond the enemy's guns
_RACK_STAKE: Final = 3.0  # in points of damage a turn
_CLEAR_OF_BLAST: Final = 4.0
_GETS_THROUGH: Final = 0.4  # the share of a warhead's damage, after misses and point defence
_CARRIER: Final = 1.5  # its fighters outweigh its guns by this much
_SPENT_FIRE: Final = 0.15  # of a ship's peak
_LAUNCHERS_BEAR: Final = 0.12  # of the stake
_RUNNERS_STAKE: Final = 0.1  # a ship with a mission cares little for its place in the fight
_ESCORT_WITHIN: Final = 10.0  # mu of its ward


class _Battery:
    """The launchers that a ship can still use, now or once they have recharged."""

    def __init__(self, ship: Ship, screen: int) -> None:
        self.racks = 0
        self.punch = 0.0
        self.reach = 1e9  # the shortest
        self.blast = 0.0
        self.by_arc: Final[list[int]] = [0] * 6
        for rack in ship.fit.racks:
            warhead = rack.warhead
            reach = reach_of(ship, rack, FOR_GOOD, ship.salvoes)
            if warhead is None or reach < 0.0:
                continue
            self.racks += 1
            self.punch += warhead_damage(warhead, screen) * _GETS_THROUGH
            self.reach = min(self.reach, reach)
            self.blast = max(self.blast, warhead.blast_radius(warhead.strength))
            arcs = (mirrored(rack.arcs) if ship.rolled else rack.arcs) or F
            for arc in range(6):
                self.by_arc[arc] += arcs >> arc & 1


def _battery(ship: Ship, screen: int) -> _Battery | None:
    if not ship.fit.racks or ship.fit.fire_controls == 0:
        return None
    battery = _Battery(ship, screen)
    return battery if battery.racks > 0 else None


def _gun_range(ship: Ship, power: Firepower, enemy: Forecast, risk: float) -> float:
    """Where our fire most outweighs theirs. A ship with nothing to fire keeps away."""
    if power.peak == 0.0:
        return enemy.ship.fit.reach + _OUT_OF_REACH
    ours = power.best[enemy.ship.screen()]
    theirs = enemy.power.best[ship.screen()]
    best = 0
    most = -1e18
    for step in range(len(ours)):
        edge = ours[step] * enemy.worth - (theirs[step] * risk if step < len(theirs) else 0.0)
        if edge >= most and ours[step] > power.peak * _SPENT_FIRE:
            best = step
            most = edge
    return (best + 0.5) * STEP


def _fighter_punch(view: ThrustView, ship: Ship) -> float:
    punch = 0.0
    for group in view.groups:
        if group.carrier == ship.index and group.place <= FLYING:
            attack = group.kind.against.get("ship")
            if attack is not None:
                punch += group.fighters * attack.mean()
    return punch


def _safe_range(ship: Ship, opponents: list[Opponent]) -> float:
    """Where the guns of each opponent are all but spent."""
    safe = 0.0
    for opponent in opponents:
        power = opponent.forecast.power
        for step, damage in enumerate(power.best[ship.screen()]):
            if damage > power.peak * _SPENT_FIRE:
                safe = max(safe, (step + 2) * STEP)
    return safe


def _no_quarry(table: Table, ship: Ship) -> Forecast:
    """With no enemy on the table, a ship keeps station on itself."""
    here = Guess(ship, 0, -ship.velocity)
    return Forecast(table, ship, here, here, here)


class DesiredPosition:
    """One ship's aims for this turn."""

    def __init__(self, situation: Situation, ship: Ship) -> None:
        view = situation.view
        table = view.table
        weights = situation.weights
        target = situation.target
        power = firepower(ship)
        mission = situation.missions.get(ship.index) if table.goals else None
        ward = None
        if situation.wards and mission is None and ship not in situation.wards:
            ward = nearest(ship.x, ship.y, situation.wards)
        x = ship.x + (ship.drift_x if ship.vector else SIN[ship.course]) * ship.velocity
        y = ship.y + (ship.drift_y if ship.vector else COS[ship.course]) * ship.velocity
        known = target is not None and target.certainty > 0.0
        near = nearest_few(x, y, situation.outlook, _KNOWN_OPPONENTS if known else _OPPONENTS)
        if target is None:
            quarry = _no_quarry(table, ship)
        elif target in near or situation.hunting:
            quarry = target
            near = near if target in near else [*near, target]
        else:
            quarry = near[0]

        worth = box_worth(table, ship)
        hurt = ship.hull_lost / ship.sheet.hull
        caution = weights.halted_caution if quarry.pivots else weights.caution
        caution += weights.ahead_caution * situation.ahead + weights.hurt_caution * hurt
        if situation.hunting:  # it is the only means of stopping the prize
            caution *= weights.hunting_caution
        content = quarry.pivots and situation.ahead > 0.0
        if content:
            caution += weights.won_caution
        caution *= 1.0 - weights.behind_daring * situation.behind
        opponents: list[Opponent] = []
        engaged: list[Opponent] = []
        for forecast in near:
            risk = worth * caution * situation.fear
            opponent = Opponent(situation.table, ship, forecast, weights, risk)
            opponent.worth += weights.pilot_menace * (
                forecast.power.peak * 20.0 / (forecast.ship.boxes_left() + 2.0)
                - forecast.worth * 0.7
            )
            if forecast is target:
                opponent.worth *= weights.focus
            opponents.append(opponent)
            if opponent.in_reach(ship):
                engaged.append(opponent)

        battery = _battery(ship, quarry.ship.screen())
        racks = 0
        punch = power.peak
        hold = _gun_range(ship, power, quarry, worth * weights.range_caution)
        if battery is not None:
            racks = battery.racks
            punch += battery.punch
            launch = battery.reach * weights.launch_range
            hold = min(hold, launch) if power.peak > battery.punch else launch
            hold = max(hold, battery.blast + _CLEAR_OF_BLAST)
        fighters = _fighter_punch(view, ship) if view.groups else 0.0
        stands_off = fighters > punch * _CARRIER
        if stands_off:
            hold = max(hold, _safe_range(ship, opponents))
        stand_off = weights.halted_stand_off if quarry.pivots else weights.stand_off
        stand_off += (
            weights.ahead_stand_off * situation.ahead + weights.hurt_stand_off * hurt * hurt
        )
        stand_off -= weights.behind_closing * situation.behind
        if content:
            stand_off += weights.won_stand_off
        if ship.sheet.advanced:
            stand_off += weights.agile_stand_off

        turns_left = situation.turns_left
        stake = power.peak + _RACK_STAKE * racks + (fighters if stands_off else 0.0) + 0.5
        stake *= quarry.worth
        self.flank_stake: Final[float] = stake * weights.flank
        if quarry.pivots:
            stake *= weights.halted_stake
        if view.turn == table.turns:
            stake *= 0.05
        armed = power.peak > 0.0 or racks > 0
        distance = ship.range_to(quarry.ship)
        cruise = max(weights.fleet_speed, distance / 8)
        if distance < weights.contact:
            cruise = min(cruise, weights.contact_speed + ship.thrust() * weights.speed_per_thrust)
        cruise += weights.behind_speed * situation.behind
        if ship.sheet.advanced:
            cruise += weights.agile_speed * ship.thrust()
        if quarry.pivots:
            cruise += weights.halted_speed
        end = quarry.best
        runs = quarry.mission is not None and situation.hunting
        if armed and (distance > hold or runs):
            away = end.drift_x * (quarry.ship.x - ship.x) + end.drift_y * (quarry.ship.y - ship.y)
            away *= end.velocity / max(distance, 1e-9)
            if table.floating:  # no edge will turn it back
                spare = min(max(_OVERHAUL, distance / 8), (distance - hold) * 0.5)
                cruise = max(cruise, away + spare)
            elif away > 0.0:
                cruise += away * weights.chase
        lead = weights.vector_lead if ship.vector else weights.lead
        run_on = weights.vector_run_on if ship.vector else weights.run_on
        if runs:
            lead = run_on = weights.runner_lead
            astern = end.drift_x * (end.x - ship.x) + end.drift_y * (end.y - ship.y)
            astern = (1.0 + astern / (length(end.x - ship.x, end.y - ship.y) + 1e-9)) / 2
            pace = end.velocity * (weights.head_on + (1.0 - weights.head_on) * astern)
            cruise = max(cruise, pace + weights.overhaul)
            stand_off = weights.runner_stand_off
            stake *= weights.hunting_stake
        elif situation.hunting:  # there must be time left to kill it
            cruise = max(cruise, (distance - hold) * 3 / (turns_left + 1))
        aim_x = end.x + end.drift_x * end.velocity * lead
        aim_y = end.y + end.drift_y * end.velocity * lead
        if table.terrain and not table.is_clear(ship.x, ship.y, aim_x, aim_y):
            aim_x, aim_y = way_round(table, ship, aim_x, aim_y, 0.0)
            stand_off = -hold if armed else stand_off

        way_out = ""
        self.escorts: Guess | None = None
        if mission is not None:
            way_out = mission.edge
            stake *= _RUNNERS_STAKE if mission.decisive else 0.5
            cruise = 1e9
            turns_left = table.turns - view.turn
        elif ward is not None:
            self.escorts = Guess(ward, 0, 0)
            cruise = max(cruise, ward.velocity + _OVERHAUL) if ward.velocity else cruise
            way_out = table.safe_edges[ship.side]

        self.ship: Final = ship
        self.weights: Final = weights
        self.worth: Final = worth  # of each of its boxes
        self.fear: Final[float] = situation.fear
        self.turns_left: Final = turns_left
        self.bounds: Final = Bounds(table, way_out)
        self.lookout: Final = lookout_for(self.bounds, ship, turns_left)
        self.mission: Final = mission
        self.opponents: Final = opponents
        self.engaged: Final = engaged  # those that may come within gun range
        self.quarry: Final = quarry
        self.aim_x: Final = aim_x  # where the quarry will be, or the way round to it
        self.aim_y: Final = aim_y
        self.run_on: Final = run_on
        self.battery: Final = battery
        self.hold: Final[float] = max(0.0, hold + stand_off) if target is not None else 0.0
        self.cruise: Final = cruise
        self.closes: Final[bool] = armed and not stands_off and target is not None and not content
        self.flank: Final = situation.flank if armed and not stands_off and not content else None
        self.has_duty: Final[bool] = not (mission is None and ward is None and self.flank is None)
        # What a good position is worth next turn, in the points that the exchange is counted in.
        self.stake: Final = stake

    def duty(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        """The points by which ending a move like this fails its mission or its ward."""
        if self.mission is not None:
            return self.mission.cost(
                self.mission.turns(x, y, along_x, along_y, speed), self.weights.hurry
            )
        ward = self.escorts
        if ward is None:
            assert self.flank is not None
            run = speed * self.weights.flank_run_on
            off = length(self.flank[0] - x - along_x * run, self.flank[1] - y - along_y * run)
            return self.flank_stake * off
        dx = ward.x + ward.drift_x * ward.velocity - x - along_x * speed
        dy = ward.y + ward.drift_y * ward.velocity - y - along_y * speed
        gone = 0.0 if self.bounds.table.holds(x, y) else 1.0
        return self.stake * (
            self.weights.straying * max(0.0, length(dx, dy) - _ESCORT_WITHIN) + gone
        )

    def terrain_cost(self, move: Move) -> float:
        if self.lookout is None:
            return 0.0
        ship = self.ship
        whole = self.worth * (ship.sheet.hull + ship.armour_left()) + self.stake * 2
        return self.lookout.risk(move) * (
            whole if self.mission is None else whole + self.mission.worth
        )

    def launchers_bear(self, dx: float, dy: float, sin: float, cos: float) -> float:
        """A share of the stake. Next turn's markers leave from the facing that we end with."""
        battery = self.battery
        if battery is None or length(dx, dy) > battery.reach + _OUT_OF_REACH:
            return 0.0
        arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
        return _LAUNCHERS_BEAR * battery.by_arc[arc] / battery.racks
