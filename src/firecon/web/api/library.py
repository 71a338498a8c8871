"""Keeping designs and fleets."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from firecon.files.errors import InputError
from firecon.files.exporting import ship_keys
from firecon.files.fleets import Berth
from firecon.web.api.callers import HostOnly
from firecon.web.api.documents import Document, obstacles
from firecon.web.house import rules_in_force
from firecon.web.library import Entry, Kind, Library

router = APIRouter(prefix="/api/library", tags=["shipyard"], dependencies=[HostOnly])


async def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


TheLibrary = Annotated[Library, Depends(_library)]


class Revised(Document):
    revision: int  # the one that it was made from


class Priced(BaseModel):
    keys: dict[str, Any]
    npv: float = 0  # with fighters
    cpv: float = 0
    playable: bool = False


class Shelved(Priced):
    id: str
    kind: Kind
    revision: int
    updated: float
    designs: list[Priced] = []  # a fleet's, each with the load-out of its first ship


def _priced(berth: Berth) -> Priced:
    npv, cpv = berth.points(rules_in_force())
    loadout = berth.loadout.model_dump(exclude_defaults=True)
    keys = ship_keys(berth.design) | ({"loadout": loadout} if loadout else {})
    return Priced(keys=keys, npv=npv, cpv=cpv, playable=not obstacles(berth))


def _shelved(entry: Entry) -> Shelved:
    try:
        berths = Document(kind=entry.kind, keys=entry.keys).read().berths
    except InputError:  # one that later rules cannot read must not hide the rest
        return Shelved(**vars(entry))
    ships = [_priced(berth) for berth in berths]
    designs: dict[str, Priced] = {}
    for berth, ship in zip(berths, ships, strict=True):
        designs.setdefault(berth.design.model_dump_json(), ship)
    return Shelved(
        **vars(entry),
        npv=sum(ship.npv for ship in ships),
        cpv=sum(ship.cpv for ship in ships),
        playable=bool(ships) and all(ship.playable for ship in ships),
        designs=list(designs.values()) if entry.kind == "fleet" else [],
    )


@router.get("")
def entries(library: TheLibrary) -> list[Shelved]:
    """The latest first."""
    return [_shelved(entry) for entry in library.entries()]


@router.post("", status_code=201)
def add(body: Document, library: TheLibrary) -> Shelved:
    """It must be readable, but need not be legal yet."""
    return _shelved(library.add(body.kind, body.tidy_keys()))


@router.put("/{id}")
def replace(id: str, body: Revised, library: TheLibrary) -> Shelved:
    """409 if `revision` is not the latest."""
    return _shelved(library.replace(id, body.revision, body.kind, body.tidy_keys()))


@router.delete("/{id}", status_code=204)
def remove(id: str, revision: int, library: TheLibrary) -> None:
    """409 if `revision` is not the latest."""
    library.remove(id, revision)
