"""The application before it has any route: its guards, its errors and what its routes share."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Lifespan

from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.errors import InputError
from firecon.files.forms import place
from firecon.files.rules_by_game import RulesByGame
from firecon.web.errors import Denied
from firecon.web.member_requests import MemberRequests
from firecon.web.members import Members
from firecon.web.security import Policy, SecurityMiddleware
from firecon.web.server_rules import ServerRules
from firecon.web.store import Store, explain
from firecon.web.work_queue import WorkQueue


def _sendable(text: str) -> str:
    """A message may quote half a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def _answer(request: Request, text: str, status: int) -> Response:
    """`{"error": text}`, or a page for a browser that was sent to the address."""
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": _sendable(text)}, status)
    from firecon.web.pages import error_page  # the static site loads templates only when it must

    return error_page(request, _sendable(text), status)


def _trouble(request: Request, error: Exception) -> Response:
    """A full disk, a locked store, a killed worker or a dropped upload."""
    cause = "Firecon was interrupted"
    if isinstance(error, sqlite3.Error):
        cause = f"Firecon's database {explain(error)}"
    return _answer(request, f"{cause}. Nothing was changed.", 503)


def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return JSONResponse({"error": str(error), "unit": error.unit, "rule": error.rule}, 422)
    if isinstance(error, RequestValidationError):
        faults = [f"{place(*fault['loc'][1:])}: {fault['msg']}" for fault in error.errors()[:10]]
        return _answer(request, "\n".join(faults), 422)
    if isinstance(error, HTTPException):
        return _answer(request, error.detail, error.status_code)
    return _answer(request, str(error), error.status if isinstance(error, Denied) else 422)


def bare_app(
    store: Store,
    policy: Policy,
    rules: RulesByGame,
    closing: Callable[[], bool],
    lifespan: Lifespan[Any] | None = None,
) -> FastAPI:
    app = FastAPI(
        title="Firecon", version=VERSION, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.policy = policy
    app.state.rules = ServerRules(rules)
    app.state.odds_turn = asyncio.Lock()
    app.state.closing = closing
    app.state.members = Members(store)
    app.state.member_requests = requests = MemberRequests(app.state.members, policy)
    app.state.work_queue = WorkQueue()
    app.add_middleware(requests.middleware)
    app.add_middleware(SecurityMiddleware, policy=policy, member_of=requests.member_of)
    for error in (Denied, Refusal, InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _problem)
    for trouble in (sqlite3.Error, BrokenExecutor, ClientDisconnect):
        app.add_exception_handler(trouble, _trouble)
    return app
