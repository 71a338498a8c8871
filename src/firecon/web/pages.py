"""The pages, and the files that they load."""

import mimetypes
from collections.abc import Callable
from functools import cache
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader

PACKAGE = Path(__file__).parent.parent
PAGES = {
    "/": "lobby/lobby.html",
    "/join": "lobby/join.html",
    "/lessons": "lessons/lessons.html",
    "/build": "builder/builder.html",
    "/game/{id}": "game/game.html",
    "/game/{id}/review": "review/review.html",
    "/companion": "companion/setup.html",
    "/companion/{id}": "companion/companion.html",
    "/campaigns": "campaigns/campaigns.html",
    "/campaigns/{id}": "campaigns/campaign.html",
    "/shipyard": "shipyard/shipyard.html",
    "/members": "members/members.html",
    "/odds": "odds/odds.html",
    "/studies": "studies/studies.html",
}


@cache
def templates(base: str = "", serverless: bool = False) -> Environment:
    """Every template can read both. `base` is the path that the app is served under."""
    environment = Environment(loader=FileSystemLoader(PACKAGE / "web" / "assets"), autoescape=True)
    environment.globals.update(base=base, serverless=serverless)
    return environment


def pages_router(templates: Environment) -> APIRouter:
    def page(name: str) -> Callable[[], HTMLResponse]:
        return lambda: HTMLResponse(templates.get_template(f"pages/{name}").render())

    router = APIRouter(include_in_schema=False)
    for path, name in PAGES.items():
        router.get(path)(page(name))
    return router


def error_page(request: Request, message: str, status: int) -> HTMLResponse:
    title = "That did not work"
    if message == "Not Found":  # no route has the address
        title, message = "No such page", "Firecon has no page at this address."
    environment = templates(request.scope.get("root_path", ""), request.app.state.policy.serverless)
    page = environment.get_template("pages/error.html")
    return HTMLResponse(page.render(title=title, message=message), status)


def mount_assets(app: FastAPI) -> None:
    # Windows' registry may call these plain text, which a browser told not to sniff will refuse.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".html", "text/html")):
        mimetypes.add_type(kind, suffix)
    # At the paths that they have in the package, so that modules import each other as they lie.
    for folder in PACKAGE.glob("**/assets"):
        app.mount(
            f"/static/{folder.relative_to(PACKAGE).as_posix()}", StaticFiles(directory=folder)
        )
