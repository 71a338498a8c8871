"""A companion as the server keeps it: its plan, who holds its seats, and its game once begun."""

import secrets
import time
from typing import Any, Literal

from pydantic import BaseModel, Field

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.seating import PlannedSeat
from firecon.battles.companion.shapes import CompanionView
from firecon.draw.companion_log import CompanionLog
from firecon.files.thrust.club_formats import ClubFormat
from firecon.web.errors import Denied
from firecon.web.games import digest

_MOST_KEPT = 20  # of a seat's devices, and of its actions' ids


class Holder(BaseModel):
    """The browsers at a seat."""

    devices: list[str] = []  # digests
    invitations: list[str] = []  # the digests of those that seated them
    actions: list[str] = []  # the ids of its latest, so that a repeat does nothing
    own_fleet: bool = False  # its player brought it, so the other side sees only its size


class Plan(BaseModel):
    format: Literal[1] = 1
    game: str
    name: str
    sides: list[str]
    own_dice: bool
    created: float = Field(default_factory=time.time)
    setup: dict[str, Any] | None = None  # a scenario's `Setup.document`
    terms: dict[str, Any] = {}  # otherwise, the keys of one for the seats' fleets, less `sides`
    club_format: ClubFormat | None = None  # that the seats' fleets are checked against
    format_rules: tuple[tuple[str, str], ...] = ()  # its house rules: each file's name and text
    seats: list[PlannedSeat]
    holders: list[Holder]  # by seat
    invitations: dict[str, list[int]] = {}  # by digest: the seats that each unspent one gives
    when: str = ""  # for the list, which reads no game
    over: bool = False


class StoredCompanion:
    """A method that raises `Denied` has changed nothing."""

    def __init__(self, id: str, owner: str, plan: Plan, companion: Companion | None = None) -> None:
        self.id, self.owner, self.plan, self.companion = id, owner, plan, companion
        self.revision = 0  # it counts secret changes too, so it is never shown
        self.views: dict[int | None, CompanionView] = {}  # by seat, until the next change
        self._logs: dict[int, CompanionLog] = {}  # by audience

    def seat(self, number: int) -> PlannedSeat:
        if not 0 <= number < len(self.plan.seats):
            raise Denied(404, "There is no such seat.")
        return self.plan.seats[number]

    def held_by(self, device: str) -> list[int]:
        return [n for n, holder in enumerate(self.plan.holders) if device in holder.devices]

    def sides_of(self, device: str) -> set[int]:
        return {self.plan.seats[number].side for number in self.held_by(device)}

    def require_seat(self, number: int, device: str) -> Holder:
        if number not in self.held_by(device):
            raise Denied(403, "This browser does not hold that seat.")
        return self.plan.holders[number]

    def is_run_by(self, member: str | None) -> bool:
        """By its owner, or the host."""
        return member in (self.owner, "")

    def may_see_fleet(self, number: int, device: str, member: str | None) -> bool:
        """Its side may. So may the owner, unless the seat's player brought it."""
        by_side = self.plan.seats[number].side in self.sides_of(device)
        return by_side or (self.is_run_by(member) and not self.plan.holders[number].own_fleet)

    def require_owner(self, member: str | None) -> None:
        if not self.is_run_by(member):
            raise Denied(403, "Only whoever set up this battle can do that.")

    def require_unbegun(self) -> None:
        if self.companion is not None:
            raise Denied(409, "The battle has begun.")

    def playing(self) -> Companion:
        if self.companion is None:
            raise Denied(409, "The battle has not begun.")
        return self.companion

    def view(self, seat: int | None) -> CompanionView:
        if seat not in self.views:
            self.views[seat] = self.playing().view(seat)
        return self.views[seat]

    def log(self, seat: int | None) -> list[dict[str, Any]]:
        companion = self.playing()
        audience, saved = companion.audience(seat), companion.saved
        # Taken out, so that one that fails half way is not used again.
        log = self._logs.pop(audience, None) or CompanionLog(saved.game, audience, saved.setup)
        steps = log.steps(companion.events(seat))
        self._logs[audience] = log
        return steps

    def remember(self, seat: int, action: str) -> None:
        holder = self.plan.holders[seat]
        holder.actions = [*holder.actions, action][-_MOST_KEPT:]

    def rename(self, number: int, name: str) -> None:
        self.plan.seats[number].name = name
        if self.companion:
            self.companion.saved.seats[number].name = name

    def may_give(self, number: int, device: str, member: str | None) -> bool:
        """The owner may give a free seat. A side's players see its secrets, so may give any."""
        seat, free = self.seat(number), not self.plan.holders[number].devices
        by_side = seat.side in self.sides_of(device)
        return not seat.captain and (by_side or (free and self.is_run_by(member)))

    def require_giver(self, seats: list[int], device: str, member: str | None) -> None:
        if not all(self.may_give(number, device, member) for number in seats):
            raise Denied(403, "Only its side's players can give out that seat.")

    def invite(self, seats: list[int], token: str) -> str:
        """`token` if it is still good for these seats. Otherwise a new one, which replaces it."""
        if self.plan.invitations.get(digest(token)) != seats:
            token = secrets.token_urlsafe(24)
            others = {key: given for key, given in self.plan.invitations.items() if given != seats}
            self.plan.invitations = dict(list(others.items())[-50:]) | {digest(token): seats}
        return token

    def join(self, token: str, device: str) -> list[int]:
        """A repeat gets the same answer."""
        key, holders = digest(token), self.plan.holders
        if again := [n for n in self.held_by(device) if key in holders[n].invitations]:
            return again
        seats = self.plan.invitations.get(key)
        if seats is None:
            raise Denied(404, "This code has been used, or replaced. Ask for a new one.")
        for number in seats:
            self.take(number, device)
            holders[number].invitations = [*holders[number].invitations, key][-_MOST_KEPT:]
        return seats

    def take(self, number: int, device: str) -> None:
        holder = self.plan.holders[number]
        holder.devices = [*(d for d in holder.devices if d != device), device][-_MOST_KEPT:]
        self.cancel_invitations(number)

    def free(self, number: int) -> None:
        """For a lost phone."""
        self.seat(number)
        holder = self.plan.holders[number]
        if holder.devices and self.companion:
            self.companion.note_freed(number)
        holder.devices, holder.invitations = [], []
        self.cancel_invitations(number)

    def cancel_invitations(self, number: int) -> None:
        invitations = self.plan.invitations.items()
        self.plan.invitations = {key: seats for key, seats in invitations if number not in seats}
