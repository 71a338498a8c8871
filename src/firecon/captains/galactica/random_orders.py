"""`random`: any legal order, direct or standing, at any pace."""

from firecon.captains.captain import BuiltInCaptain
from firecon.captains.galactica.secret_setup import form_flights, hide_squads
from firecon.core.game import Order, View
from firecon.core.refusal import Refusal
from firecon.galactica import energy
from firecon.galactica.checks import check_orders
from firecon.galactica.choices import Choices
from firecon.galactica.deployment import own_ambushes
from firecon.galactica.designs import FLIGHT, PHASER
from firecon.galactica.manoeuvres import MANOEUVRES, perform, why_forbidden
from firecon.galactica.movement import in_group, moves_wanted
from firecon.galactica.orders import (
    CLOAK,
    DEPLOY,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    MOVE,
    PLOT,
    Allocate,
    Allocation,
    Instruction,
    Orders,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView


class RandomGalacticaCaptain(BuiltInCaptain):
    """It draws instructions blindly, and keeps those that the referee's own check allows."""

    def decide(self, view: View) -> Order:
        assert isinstance(view, GalacticaView)
        if view.decision == DEPLOY:
            return Orders(self._deploy(view))
        kept: list[Instruction] = []
        for unit in view.board.units:
            if unit.side != view.side or unit.place > ABOARD:
                continue
            drawn = self._direct(view, unit)
            if view.decision == ENERGY:
                drawn += [self._standing(view, unit) for _ in range(4)]
            elif self.pick(40) == 0:
                drawn.append(self._standing(view, unit))
            for instruction in drawn:
                try:
                    check_orders(view, Orders([*kept, instruction]))
                except Refusal:
                    continue
                kept.append(instruction)
        pace = self.pick(3) if view.decision == ENERGY or self.pick(30) == 0 else NONE
        return Orders(kept, pace, self.pick(32) + 1 if self.pick(4) == 0 else NONE)

    def _deploy(self, view: GalacticaView) -> list[Instruction]:
        legal = Choices(view)
        orders = hide_squads(self, legal, len(view.board.units))
        for ambush in own_ambushes(view):
            places = legal.hiding_places(ambush)
            for unit, fighters in form_flights(
                self, view, ambush, self.pick(len(ambush.units)) + 1
            ):
                values = [places[self.pick(len(places))], self.pick(6), fighters]
                orders.append(Instruction(unit, "start at", NONE, values))
        taken = [order.unit for order in orders]
        for friend in view.friends():
            if friend.spec.may_start_phased and friend.index not in taken and self.pick(2):
                orders.append(Instruction(friend.index, "start phased"))
        return orders

    def _other(self, view: GalacticaView, side: int, carriers: bool = False) -> int:
        units = [
            u for u in view.board.units if u.side == side and (len(u.bays) > 0 or not carriers)
        ]
        return units[self.pick(len(units))].index if units else NONE

    def _standing(self, view: GalacticaView, unit: Unit) -> Instruction:
        index = unit.index
        hex_map = view.board.setup.map
        enemy = self._other(view, 1 - view.side)
        place = (self.pick(hex_map.columns) + 1) * 100 + self.pick(hex_map.rows) + 1
        ranges = [self.pick(16), self.pick(5), int(self.pick(6) == 0)]
        choices = [
            Instruction(index, "pursue", enemy),
            Instruction(index, "pursue", enemy, [self.pick(4)]),
            Instruction(index, "pursue", self._other(view, 1 - view.side, True)),
            Instruction(index, "escort", self._other(view, view.side)),
            Instruction(index, "avoid", enemy),
            Instruction(index, "go to", NONE, [place]),
            Instruction(index, "return to", self._other(view, view.side, True)),
            Instruction(index, "fire within", enemy, ranges),
            Instruction(index, "fire within", NONE, [8, 3]),
            Instruction(index, "dive on", self._other(view, 1 - view.side, True)),
        ]
        if self.pick(8) == 0:
            choices.append(Instruction(index, "leave by", NONE, [self.pick(4)]))
        verbs = ["hold course", "hold fire", "pop in", "stay phased", "stay normal", "no dive"]
        verbs += ["stay as you are", "stay aboard", "launch when ready", "launch when ready"]
        choices.extend(Instruction(index, verb) for verb in verbs)
        return choices[self.pick(len(choices))]

    def _direct(self, view: GalacticaView, unit: Unit) -> list[Instruction]:
        board = view.board
        decision = view.decision
        index = unit.index
        if self.pick(5) == 0:
            return [Instruction(index, "wait")] if self.pick(2) else []
        if decision == ENERGY and unit.place == ON_MAP:
            return [self._energy(view, unit)]
        if decision in (PLOT, MOVE):
            hidden = decision == PLOT
            moves = moves_wanted(board, unit) if hidden else int(in_group(board, unit, view.group))
            return [Instruction(index, "move", NONE, self._moves(unit, moves))] if moves else []
        if decision == CLOAK and unit.spec.qse and self.pick(3) == 0:
            return [Instruction(index, "switch")]
        if decision == LAUNCH and unit.place == ABOARD:
            if self.pick(4) == 0:
                mate = self._other(view, view.side) if self.pick(4) else NONE
                return [Instruction(index, "regroup", mate, [self.pick(4) + 1, self.pick(3) - 1])]
            return [Instruction(index, "launch", NONE, [self.pick(6), self.pick(23)])]
        orders: list[Instruction] = []
        for other in board.units:
            if other.place != ON_MAP or unit.place != ON_MAP:
                continue
            if other.bays and unit.kind == FLIGHT and unit.range_to(other) == 0:
                bay = self.pick(len(other.bays))
                if decision == DIVE:
                    orders.append(Instruction(index, "dive", other.index, [self.pick(2) + 1, bay]))
                elif decision == LAND and self.pick(3) == 0:
                    orders.append(Instruction(index, "land on", other.index, [bay]))
            if decision == FIRE and other.side != unit.side and unit.ready and self.pick(2):
                gun = self.pick(len(unit.ready))
                if unit.ready[gun] <= board.now():
                    orders.append(Instruction(index, "fire", other.index, [gun]))
        return orders

    def _moves(self, unit: Unit, count: int) -> list[int]:
        trial = unit.copy()
        moves: list[int] = []
        for _ in range(count):
            legal = [move for move in range(len(MANOEUVRES)) if not why_forbidden(trial, move)]
            moves.append(legal[self.pick(len(legal))])
            perform(trial, moves[-1])
        return moves

    def _energy(self, view: GalacticaView, unit: Unit) -> Instruction:
        speed = self.pick(energy.speed_limit(view.board, unit) + 1)
        if unit.kind == FLIGHT or self.pick(4) == 0:
            return Instruction(unit.index, "speed", NONE, [speed])
        wish = Allocation(speed)
        wish.shields = self.pick(8) > 0
        wish.fire_control = self.pick(8) > 0
        guns = unit.design.guns
        wish.armed = [n for n, gun in enumerate(guns) if gun.kind != PHASER and self.pick(4)]
        wish.general = self.pick(3)
        wish.specific[self.pick(6)] = self.pick(8)
        wish.repair[self.pick(6)] = self.pick(3)
        secrets = view.secrets[unit.index]
        return Allocate(
            unit.index, energy.nearest_legal(view.board, unit, secrets, wish, self.pick(2) == 0)
        )
