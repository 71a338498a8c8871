"""The web application: the API, the pages and their files."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.errors import InputError
from firecon.files.forms import place
from firecon.lab.crews import usable_cores
from firecon.web.api import lobby, play
from firecon.web.bell import Bell
from firecon.web.club import Club
from firecon.web.errors import Denied
from firecon.web.gate import Gate, Policy
from firecon.web.store import Store

PACKAGE = Path(__file__).parent.parent
PAGES = {"/": "lobby.html", "/join": "join.html", "/game/{id}": "game.html"}


def _problem(request: Request, error: Exception) -> JSONResponse:
    """Every error is `{"error": text}`. A refused order also has `unit` and `rule`."""
    if isinstance(error, Refusal):
        return JSONResponse({"error": str(error), "unit": error.unit, "rule": error.rule}, 422)
    if isinstance(error, RequestValidationError):
        faults = [f"{place(*fault['loc'][1:])}: {fault['msg']}" for fault in error.errors()[:10]]
        return JSONResponse({"error": "\n".join(faults)}, 422)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    text = str(error).encode(errors="replace").decode()
    return JSONResponse({"error": text}, error.status if isinstance(error, Denied) else 422)


def _page(name: str) -> Callable[[], FileResponse]:
    return lambda: FileResponse(PACKAGE / "web" / "assets" / name)


def create_app(
    store: Store, policy: Policy, closing: Callable[[], bool] = lambda: False
) -> FastAPI:
    """`closing` tells the streams that the server is stopping."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.bell = Bell()
        app.state.club = club = Club(store, min(8, usable_cores() + 1), app.state.bell.ring)
        club.bridge.warm_up()
        yield
        club.close()

    app = FastAPI(
        title="Firecon", version=VERSION, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.policy = policy
    app.state.closing = closing
    app.add_middleware(Gate, policy=policy)
    for error in (Denied, Refusal, InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _problem)
    app.include_router(lobby.router)
    app.include_router(play.router)
    for path, name in PAGES.items():
        app.get(path, include_in_schema=False)(_page(name))
    # At the paths that they have in the package, so that modules import each other as they lie.
    for folder in PACKAGE.glob("**/assets"):
        app.mount(
            f"/static/{folder.relative_to(PACKAGE).as_posix()}", StaticFiles(directory=folder)
        )
    return app
