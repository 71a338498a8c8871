"""Exact odds for the odds page. A ship's name is never read as a path."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from firecon.files import weapon_names as names
from firecon.files.errors import InputError, quoted
from firecon.files.galactica.values import galactica_rules
from firecon.files.library import find_saved
from firecon.files.thrust.catalogue import catalogue_ship, nearest_ship
from firecon.files.thrust.fleets import FleetShip, fleet_ship_of
from firecon.lab.odds_galactica import galactica_odds
from firecon.lab.odds_questions import Question
from firecon.lab.odds_sources import house_rules_of
from firecon.lab.odds_thrust import thrust_odds
from firecon.odds.deadline import deadline
from firecon.odds.weapons import ThrustWeapon
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.weapons import Gun, Warhead
from firecon.web.api.auth import MembersOnly, TheRules
from firecon.web.api.documents import Document
from firecon.web.api.library import TheLibrary, read_saved
from firecon.web.library import Library
from firecon.web.server_rules import ServerRules, once_per_app

router = APIRouter(prefix="/api", tags=["odds"], dependencies=[MembersOnly])

MOST_DICE = 300  # each answer has a whole curve, and shares the server with games in play
MOST_SECONDS = 3
_USUAL_DEFENCES = ("pds", "ads", "scattergun", "grapeshot")

Name = Annotated[str, Field(max_length=100)]
ShipName = Annotated[str, Field(max_length=300)]


class Asked(BaseModel):
    """The options of `firecon odds`."""

    model_config = ConfigDict(extra="forbid")

    weapons: list[Name] = Field(default=[], max_length=12)
    range: float = 0
    screen: int | None = None
    pds: int | None = None
    defence: list[Name] = Field(default=[], max_length=30)
    target: ShipName = ""
    ship: ShipName | dict[str, Any] = ""  # or the keys of a design that need not be saved
    bearing: Name = "F"
    modifier: int = 0
    squads: int = 0
    flight: int = 8
    fighter: Name = "raider"
    dust: bool = False
    edition: Name = ""
    velocity: int | None = None
    mass: int | None = None
    advanced_screen: int | None = None
    stealth: int | None = None
    ecm: int | None = None
    holofield: bool | None = None
    cloaked: bool = False


class WeaponChoice(BaseModel):
    key: str  # as a question names it
    title: str
    group: str


class WeaponChoices(BaseModel):
    weapons: list[WeaponChoice]
    defences: list[WeaponChoice]


def _fleet_ship(name: str | dict[str, Any], rules: ServerRules, library: Library) -> FleetShip:
    if isinstance(name, dict):
        return Document(kind="design", keys=name).read(rules.thrust).ships[0]
    if ship := catalogue_ship(name):
        return fleet_ship_of(ship, rules.thrust)
    with library.in_use():
        if saved := find_saved(name, one_ship=True):
            return read_saved(saved, rules.thrust).ships[0]
    cause = "is not a catalogue ship or a saved one"
    raise InputError("", f"{quoted(name)} {cause}{nearest_ship(name, [])}")


def _answer(asked: Asked, rules: ServerRules, library: Library) -> dict[str, Any]:
    question = Question(
        **asked.model_dump(exclude={"target", "ship"}),
        curve=True,
        compare=True,
        target=_fleet_ship(asked.target, rules, library).design.build() if asked.target else None,
        ship=_fleet_ship(asked.ship, rules, library) if asked.ship else None,
    )
    with deadline(MOST_SECONDS):
        if question.is_galactica():
            files = rules.house.galactica
            answer = galactica_odds(question, galactica_rules(files), MOST_DICE)
        else:
            files = rules.house.thrust
            answer = thrust_odds(question, rules.thrust, MOST_DICE)
    followed = house_rules_of(files, answer.edition, rules.thrust.edition)
    return answer.as_json() | {"house_rules": followed}


def _group(weapon: ThrustWeapon) -> str:
    if isinstance(weapon.arm, Gun):
        return "Direct fire"
    return "Ordnance" if isinstance(weapon.arm, Warhead | Blast) else "Fighters"


def _thrust_choices(rules: Rules) -> WeaponChoices:
    choices = WeaponChoices(weapons=[], defences=[])
    for key in names.thrust_names(rules):
        with suppress(InputError):  # a setting that does no damage
            weapon = names.thrust_weapon(names.read_name(key), rules)
            choices.weapons.append(WeaponChoice(key=key, title=weapon.name, group=_group(weapon)))
    for key, kind in rules.systems.items():
        if kind.defence:
            title, _ = names.defence(names.read_name(key), rules)
            choices.defences.append(WeaponChoice(key=key, title=title, group="Point defence"))
    choices.weapons.sort(key=lambda one: (one.group, one.title.casefold()))
    choices.defences.sort(key=lambda one: one.key not in _USUAL_DEFENCES)
    return choices


@router.get("/odds/choices")
@once_per_app
def choices(
    rules: TheRules, game: Literal["fleet-book", "continuum", "galactica"] = "fleet-book"
) -> WeaponChoices:
    """The usual weapons and point defences of a game or an edition, with their titles."""
    if game != "galactica":
        return _thrust_choices(rules.thrust.of(game))
    values = galactica_rules(rules.house.galactica).values.build()
    armed = {k: names.galactica_weapon(names.read_name(k), values) for k in names.galactica_names()}
    listed = [WeaponChoice(key=key, title=one.name, group="Weapons") for key, one in armed.items()]
    return WeaponChoices(weapons=listed, defences=[])


@router.get("/odds/weapons")
@once_per_app
def weapons(rules: TheRules) -> dict[str, list[str]]:
    """The usual weapons of each game."""
    return {"thrust": names.thrust_names(rules.thrust), "galactica": names.galactica_names()}


@router.post("/odds")
async def odds(
    asked: Asked, request: Request, rules: TheRules, library: TheLibrary
) -> dict[str, Any]:
    """As `firecon odds --curve --compare --json`, with `house_rules`. Questions take turns."""
    async with request.app.state.odds_turn:
        return await run_in_threadpool(_answer, asked, rules, library)
