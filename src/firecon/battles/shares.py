"""Sharing a side's units among its seats, before the battle."""

from collections.abc import Sequence
from itertools import cycle

from firecon.battles.choices.teams import TEAM_RULES, Share
from firecon.core.game import SIDES, Scenario
from firecon.files.errors import InputError, quoted

Wish = tuple[int, Sequence[str] | None]  # a seat's side, and the tags that it asks for


def shares_of(scenario: Scenario) -> list[Share]:
    return TEAM_RULES[scenario.game].shares(scenario)


def share_out(scenario: Scenario, wishes: Sequence[Wish]) -> list[list[str]]:
    """Each seat's tags. A side's only seat needs none, since it commands them all.

    A flight that nobody names goes with its carrier. The other units are dealt in turn to the
    seats that name none, or else go to the side's first seat.
    """
    dealt: list[list[str]] = [[] for _ in wishes]
    for side in range(SIDES):
        seats = {n: tags for n, (own, tags) in enumerate(wishes) if own == side}
        shares = [share for share in shares_of(scenario) if share.side == side]
        name = scenario.sides[side]
        owners = _named(shares, seats, name)
        if len(seats) == 1:
            continue
        left = [share for share in shares if share.tags[0] not in owners]
        owners |= deal(left, [n for n, tags in seats.items() if not tags] or [min(seats)])
        for share in shares:
            dealt[owners[share.tags[0] if share.tags[0] in owners else share.carrier]] += share.tags
        if not all(dealt[n] for n in seats):
            raise InputError("", f"each of {name}'s {len(seats)} players needs a unit to command")
    return dealt


def _named(
    shares: list[Share], seats: dict[int, Sequence[str] | None], side: str
) -> dict[str, int]:
    """By a share's first tag, the seat that asks for it."""
    known = {tag.casefold(): share.tags[0] for share in shares for tag in share.tags}
    owners: dict[str, int] = {}
    for number, tags in seats.items():
        for written in tags or ():
            if (tag := known.get(written.strip().casefold())) is None:
                raise InputError("", f"there is no unit tagged {quoted(written)} for {side}")
            if owners.setdefault(tag, number) != number:
                raise InputError("", f"{tag} is given to two players")
    return owners


def deal(shares: list[Share], takers: Sequence[int]) -> dict[str, int]:
    """By a share's first tag, its taker. Flights that go with their carriers are left out."""
    apart = [share for share in shares if not share.carrier]
    if len(apart) < len(takers):  # one carrier and its flights can still be shared
        apart = shares
    return {share.tags[0]: taker for share, taker in zip(apart, cycle(takers))}
