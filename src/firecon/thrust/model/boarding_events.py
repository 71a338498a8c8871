"""The events of boarding. Not compiled: see `firecon.core.saved`."""

from typing import Literal

from typing_extensions import TypedDict

from firecon.thrust.model.base_events import OfShip


class Aboard(OfShip):
    """Who is aboard after a change, besides the parties on its sheet."""

    kind: Literal["aboard"]
    boarders: int
    marines: int
    parties: int  # for damage control
    crew_away: int
    factors_lost: int


class PartiesSent(OfShip):
    """To an enemy or a friend."""

    kind: Literal["parties_sent"]
    by: Literal["transporter", "torpedo", "alongside"]
    target: int
    marines: int
    parties: int


class Embarked(OfShip):
    """Parties go into a group of assault shuttles, or come `back` from it."""

    kind: Literal["embark"]
    group: int
    marines: int
    parties: int
    back: bool


class Assaulted(TypedDict):
    kind: Literal["assault"]
    rule: str
    group: int
    target: int
    marine_dice: list[int]
    party_dice: list[int]
    landed: int


class Raided(OfShip):
    kind: Literal["raid"]
    target: int
    aimed_at: int
    dice: list[int]  # a second, if the first is a 4
    wrecks: bool
    survives: bool


class Repelled(OfShip):
    """A turn's fight aboard the ship. Its `damage` follows."""

    kind: Literal["repel"]
    boarders: int
    fighting: int
    parties: list[int]  # set against each boarding party that has any
    party_dice: list[int]
    marine_dice: list[int]
    boarder_dice: list[int]
    marines_lost: int
    wreckers_left: int
    left: int


class TroopsChecked(OfShip):
    kind: Literal["troop_check"]
    needs: int  # to be lost
    boarder_dice: list[int]
    marine_dice: list[int]
    party_dice: list[int]


class Stormed(TypedDict):
    """A whole boarding action, by the Fleet Book."""

    kind: Literal["boarding_action"]
    rule: str
    ships: list[int]
    target: int
    factors: list[int]  # the boarders', then the defenders'
    rounds: list[list[list[int]]]  # their dice, likewise
    taken: bool
    home: int  # the boarders' factors that get back


BoardingEvent = (
    Aboard | PartiesSent | Embarked | Assaulted | Raided | Repelled | TroopsChecked | Stormed
)
