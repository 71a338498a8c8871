"""`random`: any legal order. It is there to find the referee's faults."""

from firecon.captains.thrust.base import BaseCaptain
from firecon.captains.thrust.ordnance.placement import place_near, toward
from firecon.core.refusal import Refusal
from firecon.thrust import orders as o
from firecon.thrust.choices import needle_marks
from firecon.thrust.combat.can_fire import can_fire
from firecon.thrust.design.rules import FTL, SHROUD
from firecon.thrust.design.weapons import NEEDLE
from firecon.thrust.model.groups import (
    CONTACT,
    DASH_RANGE,
    FLYING,
    ON_GROUPS,
    ON_MARKER,
    ON_SHIP,
    SCREEN_RANGE,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.declare import (
    can_attack_group,
    can_attack_marker,
    can_attack_ship,
    unengaged_screens,
)
from firecon.thrust.phases.defend import choices, threats
from firecon.thrust.phases.hangars import (
    can_merge,
    can_take_off,
    deck_closed,
    free_hangar,
    may_recover,
)
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.phases.repair import MAX_PARTIES
from firecon.thrust.phases.scram import can_scram
from firecon.thrust.phases.steer import can_dive_on, in_flight
from firecon.thrust.space.arcs import first_arc, length, within
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import check_any_move, common_moves
from firecon.thrust.space.vector import MAIN_DRIVE, PUSH, ROTATE, Burn, VectorMove
from firecon.thrust.view import ThrustView


class RandomCaptain(BaseCaptain):
    def _odd_move(self, ship: Ship) -> Move:
        """A move with a roll, two turns or pushes, which may well be illegal."""
        if not ship.vector:
            return Move(self.pick(5) - 2, self.pick(3) - 1, self.pick(2) == 0, self.pick(3) - 1)
        burns = [
            Burn(ROTATE, self.pick(11) - 5),
            Burn(PUSH, 3 * self.pick(3) + 3, self.pick(2) + 1),
            Burn(MAIN_DRIVE, self.pick(2) * self.pick(13), self.pick(3) + 1),
        ]
        return VectorMove([burns[self.pick(3)] for _ in range(self.pick(4))], self.pick(3) == 0)

    def _move(self, view: ThrustView, ship: Ship) -> Move:
        common = common_moves(view.table, ship)
        move = common[self.pick(len(common))] if self.pick(4) else self._odd_move(ship)
        try:
            check_any_move(view.table, ship, move)
        except Refusal:
            return STRAIGHT_ON
        return move

    def plot(self, view: ThrustView) -> o.Plot:
        moves: dict[int, Move] = {}
        extras: dict[int, o.Extras] = {}
        enemies = view.enemies()
        for ship in view.friends():
            if not ship.in_control() or ship.jumping:
                continue
            own = [group for group in view.groups if group.carrier == ship.index]
            if self.pick(60) == 0 and ship.fit.has(FTL):
                extras[ship.index] = o.Extras(jump=True)
            elif own and self.pick(2):
                launch = [g.index for g in own if can_take_off(g, view.turn) and self.pick(4)]
                extras[ship.index] = o.Extras(launch=launch)
            else:
                moves[ship.index] = self._move(view, ship)
                shroud = self.pick(4) == 0 and ship.fit.has(SHROUD)
                ramming = view.table.options.ramming and self.pick(2) == 0
                ram = enemies[self.pick(len(enemies))].index if ramming and enemies else NONE
                extras[ship.index] = o.Extras(shroud=shroud, ram=ram)
        return o.Plot(moves, extras)

    def _spot(self, view: ThrustView, group: Group, reach: float) -> tuple[float, float]:
        """Toward something, since a spot drawn blindly would seldom lead to a fight."""
        spots = [(ship.x, ship.y) for ship in view.ships if ship.on_table()]
        spots += [(other.x, other.y) for other in view.groups if other.place == FLYING]
        spots += [(marker.x, marker.y) for marker in view.markers]
        x, y = spots[self.pick(len(spots))]
        return toward(view.table, group, x + self.pick(2) * (self.pick(9) - 4), y, reach)

    def fly(self, view: ThrustView) -> o.Fly:
        group = view.groups[view.ready[self.pick(len(view.ready))]]
        index = group.index
        orders = [o.Fly(index, o.HOLD), o.Fly(NONE if self.pick(4) == 0 else index, o.HOLD)]
        for ship in view.friends():
            distance = group.range_to(ship.x, ship.y)
            if within(distance, group.kind.move + SCREEN_RANGE):
                orders.append(o.Fly(index, o.SCREEN, ship=ship.index))
            if within(distance, group.kind.move + CONTACT) and not deck_closed(ship, view.plot):
                if free_hangar(view.groups, ship, view.turn) != NONE:
                    orders.append(o.Fly(index, o.LAND, ship=ship.index))
                for other in view.groups if may_recover(view.groups, ship, view.turn) else []:
                    if can_merge(group, other, ship):
                        orders.append(o.Fly(index, o.LAND, ship=ship.index, other=other.index))
        for other in [] if screens_of(view.groups, NONE, index) else view.groups:
            free = other.side == group.side and other.place == FLYING and other.ward_group == NONE
            if free and other is not group and group.range_to(other.x, other.y) < group.kind.move:
                orders.append(o.Fly(index, o.SCREEN, other=other.index))
        x, y = self._spot(view, group, group.kind.move)
        if self.pick(3) and view.table.holds(x, y):
            return o.Fly(index, o.MOVE, x, y)
        return orders[self.pick(len(orders))]

    def launch(self, view: ThrustView) -> o.Launch:
        if self.pick(8) == 0:
            return o.Launch(NONE, [])
        ship = view.ships[view.ready[self.pick(len(view.ready))]]
        placements: list[o.Placement] = []
        salvoes = ship.salvoes.copy()
        for rack in [] if holds_fire(ship, view.plot) else ship.fit.racks:
            reach = reach_of(ship, rack, view.turn, salvoes)
            if reach >= 0.0 and self.pick(3) == 0:
                x = ship.x + (self.pick(401) - 200) / 10
                y = ship.y + (self.pick(401) - 200) / 10
                spot = place_near(view, ship, rack, x, y, reach)
                draw_salvo(rack, length(spot.x - ship.x, spot.y - ship.y), salvoes)
                placements.append(spot)
        return o.Launch(ship.index, placements)

    def steer(self, view: ThrustView) -> o.Steer:
        return o.Steer(
            [
                o.Heading(marker.number, self.pick(5) - 2, marker.warhead.reach * self.pick(5) / 4)
                for marker in in_flight(view.markers, view.side)
                if self.pick(5)
            ]
        )

    def dash(self, view: ThrustView) -> o.Dash:
        hops: list[o.Hop] = []
        for group in view.groups:
            if group.side == view.side and can_dash(view.groups, group) and self.pick(4) == 0:
                x, y = self._spot(view, group, DASH_RANGE)
                if view.table.holds(x, y):
                    hops.append(o.Hop(group.index, x, y))
        return o.Dash(hops)

    def _strikes(self, view: ThrustView, group: Group, declared: list[o.Strike]) -> list[o.Strike]:
        groups = view.groups
        index = group.index
        dogfight = [other.index for other in in_contact(groups, group)]
        if dogfight:
            return [o.Strike(index, ON_GROUPS, dogfight[self.pick(len(dogfight)) :])]
        strikes: list[o.Strike] = []
        for ship in view.ships:
            screens = unengaged_screens(groups, screens_of(groups, ship.index, NONE), declared)
            if can_attack_ship(view.ships, group, ship) and not screens:
                strikes.append(o.Strike(index, ON_SHIP, [ship.index]))
        for other in groups:
            screens = unengaged_screens(groups, screens_of(groups, NONE, other.index), declared)
            if can_attack_group(group, other) and not screens:
                strikes.append(o.Strike(index, ON_GROUPS, [other.index]))
        for marker in view.markers:
            if can_attack_marker(group, marker):
                strikes.append(o.Strike(index, ON_MARKER, [marker.number]))
        return strikes

    def declare(self, view: ThrustView) -> o.Declare:
        strikes: list[o.Strike] = []
        for group in view.groups:
            if group.side == view.side and group.place == FLYING and group.fresh(view.turn):
                legal = self._strikes(view, group, strikes)
                if legal and self.pick(8):
                    strikes.append(legal[self.pick(len(legal))])
        dives: list[o.Dive] = []
        for marker in in_flight(view.markers, view.side):
            for ship in view.enemies():
                marks = [system.index for system in needle_marks(ship)]
                marks = marks if marker.warhead.effect == NEEDLE else [NONE]
                if marks and can_dive_on(marker, ship) and self.pick(3):
                    dives.append(o.Dive(marker.number, ship.index, marks[self.pick(len(marks))]))
                    break
        return o.Declare(strikes, dives)

    def defend(self, view: ThrustView) -> o.Defend:
        assignments: list[o.Assignment] = []
        covered: dict[int, set[int]] = {}
        for options in choices(
            view.table, view.ships, threats(view.ships, view.markers, view.groups), view.side
        ):
            choice = options[self.pick(len(options))]
            ship = view.ships[choice.ship]
            defence = ship.sheet.systems[choice.weapon].defence
            if self.pick(5) == 0:
                continue
            if choice.covering != NONE and defence is not None and defence.needs_adfc:
                friends = covered.get(ship.index, set()) | {choice.covering}
                if len(friends) > ship.fit.adfcs:
                    continue
                covered[ship.index] = friends
            assignments.append(choice)
        return o.Defend(assignments)

    def fire(self, view: ThrustView) -> o.Fire:
        if self.pick(30) == 0:
            return o.Fire(NONE, [])
        ship = view.ships[view.ready[self.pick(len(view.ready))]]
        sighted = [(e, first_arc(view.firing_arcs(ship, e))) for e in view.enemies()]
        shots: list[o.Shot] = []
        directed: set[tuple[int, int]] = set()
        for mount in ship.fit.mounts:
            targets = [e for e, arc in sighted if can_fire(ship, mount, e, arc, ship.range_to(e))]
            if not targets or self.pick(10) == 0:
                continue
            target = targets[self.pick(len(targets))]
            aim = NONE
            if mount.gun.aimed:
                marks = needle_marks(target)
                if not marks:
                    continue
                aim = marks[self.pick(len(marks))].index
            if mount.gun.needs_fire_control:
                if (target.index, aim) not in directed and len(directed) == ship.fit.fire_controls:
                    continue
                directed.add((target.index, aim))
            shots.append(o.Shot(mount.index, target.index, aim))
        return o.Fire(ship.index, shots)

    def repair(self, view: ThrustView) -> o.Repair:
        jobs: list[o.Job] = []
        for ship in view.friends():
            idle = ship.parties()
            for system in ship.fit.repairable:
                parties = self.pick(min(idle, MAX_PARTIES) + 1)
                if parties:
                    jobs.append(o.Job(ship.index, system.index, parties))
                    idle -= parties
        return o.Repair(jobs)

    def scram(self, view: ThrustView) -> o.Scram:
        fates: list[list[int]] = [[], [], []]
        for ship in view.friends():
            if can_scram(ship):
                fates[self.pick(3)].append(ship.index)
        return o.Scram(fates[0], fates[1])
