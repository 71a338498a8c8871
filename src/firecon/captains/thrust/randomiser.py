"""`random`: any legal order. It is there to find the referee's faults."""

from firecon.captains.thrust.aiming import place_near
from firecon.captains.thrust.officer import ThrustOfficer, needle_marks
from firecon.thrust.arcs import first_arc
from firecon.thrust.core_systems import can_scram
from firecon.thrust.helm import Move, legal_moves
from firecon.thrust.orders import (
    NONE,
    Assignment,
    Defend,
    Fire,
    Job,
    Launch,
    Placement,
    Plot,
    Repair,
    Scram,
    Shot,
)
from firecon.thrust.point_defence import choices
from firecon.thrust.repairs import MAX_PARTIES
from firecon.thrust.sighting import can_fire
from firecon.thrust.view import ThrustView


class Randomiser(ThrustOfficer):
    def plot(self, view: ThrustView) -> Plot:
        moves: dict[int, Move] = {}
        for ship in view.friends():
            legal = legal_moves(ship)
            moves[ship.index] = legal[self.pick(len(legal))]
        return Plot(moves)

    def launch(self, view: ThrustView) -> Launch:
        if self.pick(8) == 0:
            return Launch(NONE, [])
        ship = view.ships[view.ready[self.pick(len(view.ready))]]
        placements: list[Placement] = []
        for rack in ship.fit.racks:
            if self.pick(4) == 0:
                x = ship.x + (self.pick(401) - 200) / 10
                y = ship.y + (self.pick(401) - 200) / 10
                placements.append(place_near(view, ship, rack, x, y))
        return Launch(ship.index, placements)

    def defend(self, view: ThrustView) -> Defend:
        assignments: list[Assignment] = []
        covered: dict[int, set[int]] = {}
        for options in choices(view.table, view.ships, view.markers, view.side):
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
        return Defend(assignments)

    def fire(self, view: ThrustView) -> Fire:
        if self.pick(30) == 0:
            return Fire(NONE, [])
        ship = view.ships[view.ready[self.pick(len(view.ready))]]
        sighted = [(e, first_arc(view.firing_arcs(ship, e))) for e in view.enemies()]
        shots: list[Shot] = []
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
            shots.append(Shot(mount.index, target.index, aim))
        return Fire(ship.index, shots)

    def repair(self, view: ThrustView) -> Repair:
        jobs: list[Job] = []
        for ship in view.friends():
            idle = ship.parties()
            for system in ship.fit.repairable:
                parties = self.pick(min(idle, MAX_PARTIES) + 1)
                if parties:
                    jobs.append(Job(ship.index, system.index, parties))
                    idle -= parties
        return Repair(jobs)

    def scram(self, view: ThrustView) -> Scram:
        fates: list[list[int]] = [[], [], []]
        for ship in view.friends():
            if can_scram(ship):
                fates[self.pick(3)].append(ship.index)
        return Scram(fates[0], fates[1])
