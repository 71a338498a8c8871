"""The API's routers, and the paths of each, so that a browser loads one only when it is asked."""

import re
from importlib import import_module

from fastapi import APIRouter

_GAME = "games/[^/]+"
_SEAT = f"{_GAME}/seats/[^/]+"

# By module: a pattern that every path of its `router` matches, after /api/.
ROUTERS = {
    "play": f"{_GAME}(/changes|/reclaim|/record|/report|/seats/.*)?",
    "companion.routes": "companions.*",
    "companion.pack": "companions/[^/]+/pack",
    "lobby": "scenarios(/check|/units)?|house-rules|games|join|records|options|engagement",
    "lessons": f"lessons.*|{_GAME}/lesson",
    "builder.routes": "builder/.*",
    "odds": "odds.*",
    "catalogue": "catalogue",
    "designer": "shipyard(/design)?",
    "fleets": "shipyard/(fleet|recruits)|catalogue/price",
    "club_formats": "formats.*",
    "library": "library.*",
    "import_export": "shipyard/(import|convert|text|link|export)",
    "studies": "studies.*",
    "fleet_studies": "fleet-studies.*|studies/[^/]+/(battles|comparison)/.*",
    "sign_in": "about|host|credentials|cookies",
    "network": "network",
    "links": "qr",
    "members": "members.*",
    "players": f"my-games|invitation|{_GAME}/map|{_SEAT}/(name|messages.*|invitation)",
    "second_chances": f"{_SEAT}/take-back.*|{_GAME}/(retry|rematch)",
    "packs": f"(scenarios|{_GAME})/pack",
    "review": f"{_GAME}/review",
    "campaigns": "campaign.*",
    "transfer": "export|import",
    "survivors": "(games|companions)/[^/]+/survivors.*",
}


def router_of(name: str) -> APIRouter:
    router: APIRouter = import_module(f"firecon.web.api.{name}").router
    return router


def routers_for(path: str) -> list[str]:
    """The names of those that may answer it."""
    return [name for name, paths in ROUTERS.items() if re.fullmatch(f"/api/({paths})/?", path)]
