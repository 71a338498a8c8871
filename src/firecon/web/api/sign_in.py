"""Becoming known to the server, as a player or as its host."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from firecon.captains.roster import ROSTER
from firecon.core.version import VERSION, compiled
from firecon.web.api.auth import (
    EnrolledDevice,
    MemberOrGuest,
    TheGames,
    TheMembers,
    ThePolicy,
    Token,
    set_cookie,
)
from firecon.web.errors import Denied
from firecon.web.host_link import spend_pass
from firecon.web.security import DEVICE_COOKIE, DEVICE_HEADER, Policy, device_secret
from firecon.web.store import Store

router = APIRouter(prefix="/api", tags=["sign in"])


class About(BaseModel):
    version: str
    compiled: bool
    serverless: bool  # it runs in the browser itself, so no other device can reach it
    host: bool
    member: bool  # whether this browser may start games, as the host's may
    name: str  # a member's, and otherwise empty
    open: bool  # to a network, or behind a proxy
    switchable: bool  # the host can change `open`, with PUT and DELETE /api/network
    public_url: str | None
    network_url: str | None
    captains: dict[str, list[str]]


class Credentials(BaseModel):
    device: str  # for the Firecon-Device header
    host: str | None  # for the Firecon-Host header


def _require_host_link(token: str, policy: Policy, store: Store) -> None:
    if not policy.holds_token(token) and not spend_pass(store, token):
        raise Denied(403, "That is not this server's host link.")


@router.get("/about")
def about(
    request: Request,
    policy: ThePolicy,
    members: TheMembers,
    member: MemberOrGuest,
    device: EnrolledDevice,
) -> About:
    return About(
        version=VERSION,
        compiled=compiled(),
        serverless=policy.serverless,
        host=policy.is_host(request),
        member=member is not None,
        name=members.name(member) if member else "",
        open=policy.is_open(),
        switchable=policy.switchable,
        public_url=policy.public_url,
        network_url=policy.network_url,
        captains={game: list(captains) for game, captains in ROSTER.items()},
    )


@router.post("/host", status_code=204)
def sign_in(
    body: Token, request: Request, response: Response, policy: ThePolicy, games: TheGames
) -> None:
    """For a script: trade the host's token for a cookie."""
    _require_host_link(body.token, policy, games.store)
    set_cookie(request, response, policy.host_cookie, policy.host_token)


@router.post("/credentials")
def credentials(body: Token, request: Request, policy: ThePolicy, games: TheGames) -> Credentials:
    """For a page: the secrets to keep, in place of any cookies. `token` is a host link's, or ""."""
    if body.token:
        _require_host_link(body.token, policy, games.store)
    host = policy.host_token if body.token or policy.is_host(request) else None
    return Credentials(device=device_secret(request), host=host)


@router.delete("/cookies", status_code=204)
def drop_cookies(request: Request, response: Response, policy: ThePolicy) -> None:
    """For a page that has stored its credentials."""
    response.delete_cookie(policy.host_cookie)
    copied = request.cookies.get(DEVICE_COOKIE) == request.headers.get(DEVICE_HEADER)
    if copied and not policy.is_secure(request):
        response.delete_cookie(DEVICE_COOKIE)
