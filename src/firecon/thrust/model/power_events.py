"""The events of the Sa'Vasku's rules. Not compiled: see `firecon.core.saved`."""

from typing import Literal

from firecon.thrust.model.base_events import OfShip


class PowerAllotted(OfShip):
    """What shows as ships move. How the rest is split between Attack and Repair stays secret."""

    kind: Literal["power"]
    total: int
    move: int
    defence: int
    screen: int  # the nodes that are paid for
    growth: int


class PowerSpent(OfShip):
    kind: Literal["power_spent"]
    power: int
    biomass: int
    biomass_spent: int  # in all, afterwards


class DronesChanged(OfShip):
    """A womb grows a group, or takes its survivors back."""

    kind: Literal["grown", "absorbed"]
    group: int
    drones: int
    ready_on: int
    endurance: int
    biomass_spent: int


class LeechClings(OfShip):
    kind: Literal["leech"]
    leeches: int  # on the ship, afterwards


class LeechesFeed(OfShip):
    kind: Literal["leeches_feed"]
    leeches: int
    armour: int
    hull: int


class LeechFought(OfShip):
    kind: Literal["leech_fought"]
    effort: int  # parties, or power
    needs: int
    die: int
    leeches: int  # afterwards


class Regrown(OfShip):
    kind: Literal["regrowth"]
    system: int
    power: int
    needs: int
    die: int
    biomass_spent: int


PowerEvent = (
    PowerAllotted | PowerSpent | DronesChanged | LeechClings | LeechesFeed | LeechFought | Regrown
)
