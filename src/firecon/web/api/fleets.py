"""The points of a fleet as it is built, and what each of its ships may take into battle."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.files.exporting import ship_keys
from firecon.files.fleets import Berth
from firecon.files.forms import as_key
from firecon.thrust.sheet import magazine_masses
from firecon.thrust.weapons import ER_SALVO_MASS
from firecon.web.api.callers import HostOnly
from firecon.web.api.catalogue import Slots, slots_of
from firecon.web.api.documents import Document, Keys, obstacles
from firecon.web.api.library import TheLibrary, entries
from firecon.web.house import rules_in_force

router = APIRouter(prefix="/api/shipyard", tags=["shipyard"], dependencies=[HostOnly])


class Filled(Slots):
    chosen: list[str]


class Mustered(BaseModel):
    design: str
    type: str
    points: float  # with its fighters
    slots: list[Filled]
    er_salvoes: int
    most_er_salvoes: int
    problems: list[str]


class Muster(BaseModel):
    ships: list[Mustered]
    total: float


class Recruit(BaseModel):
    design: str  # a key for a scenario's `designs`, where `keys` go
    keys: dict[str, Any]
    name: str
    slots: list[Filled]
    er_salvoes: int


class Company(BaseModel):
    """A fleet of the library, or a lone design."""

    name: str
    type: str
    npv: float
    cpv: float
    ships: list[Recruit]


def _filled(berth: Berth, slots: Slots) -> Filled:
    if slots.kind == "fighters":
        stated = berth.loadout.fighters
    else:
        settings = berth.loadout.chosen_settings(berth.design.build(), rules_in_force())
        stated = settings.get(slots.kind)
    chosen = list(slots.choices)[:1] if stated is None else list(map(as_key, stated))
    room = len(slots.labels)
    chosen = chosen * room if len(chosen) == 1 else chosen + ["none"] * (room - len(chosen))
    choices = slots.choices | {key: key for key in chosen if key not in slots.choices}
    return Filled(kind=slots.kind, labels=slots.labels, choices=choices, chosen=chosen)


def _mustered(berth: Berth, by_cpv: bool) -> Mustered:
    rules = rules_in_force()
    design = berth.design.build()
    return Mustered(
        design=design.name,
        type=f"{design.faction} {design.type}".strip(),
        points=berth.points(rules)[by_cpv],
        slots=[_filled(berth, slots) for slots in slots_of(design)],
        er_salvoes=berth.loadout.er_salvoes,
        most_er_salvoes=sum(mass // ER_SALVO_MASS for mass in magazine_masses(design, rules)),
        problems=obstacles(berth),
    )


@router.post("/fleet")
def muster(body: Keys) -> Muster:
    """A fleet may be empty, or over its limit."""
    fleet = body.as_fleet()
    ships = [_mustered(berth, fleet.points == "cpv") for berth in fleet.berths]
    return Muster(ships=ships, total=sum(ship.points for ship in ships))


def _recruit(berth: Berth, key: str) -> Recruit:
    slots = [_filled(berth, slots) for slots in slots_of(berth.design.build())]
    keys = {name: value for name, value in ship_keys(berth.design).items() if name != "loadout"}
    return Recruit(
        design=key, name=berth.name, slots=slots, er_salvoes=berth.loadout.er_salvoes, keys=keys
    )


@router.get("/recruits")
def recruits(library: TheLibrary) -> list[Company]:
    """Whatever in the library can fight, for the front page's builder."""
    companies = []
    for entry in entries(library):
        if entry.playable:
            berths = Document(kind=entry.kind, keys=entry.keys).read().berths
            ships = [_recruit(berth, f"{entry.id}/{n}") for n, berth in enumerate(berths)]
            name = entry.keys["name"]
            companies.append(
                Company(name=name, type=entry.kind, npv=entry.npv, cpv=entry.cpv, ships=ships)
            )
    return companies
