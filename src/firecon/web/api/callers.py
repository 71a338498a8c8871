"""Who is asking. A browser is known by a random cookie, and the host by a token."""

import re
import secrets
from typing import Annotated

from fastapi import Depends, Path, Request, Response

from firecon.web.club import Club, digest
from firecon.web.errors import Denied
from firecon.web.gate import COOKIE_LIFE, DEVICE_COOKIE, Policy


async def _club(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


async def _policy(request: Request) -> Policy:
    policy: Policy = request.app.state.policy
    return policy


TheClub = Annotated[Club, Depends(_club)]
ThePolicy = Annotated[Policy, Depends(_policy)]


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    secure = request.app.state.policy.is_secure(request)
    response.set_cookie(name, value, COOKIE_LIFE, httponly=True, samesite="strict", secure=secure)


def _cookie(request: Request) -> str:
    cookie = request.cookies.get(DEVICE_COOKIE, "")
    return cookie if re.fullmatch(r"[\w-]{43}", cookie) else secrets.token_urlsafe(32)


async def _device(request: Request) -> str:
    return digest(_cookie(request))


async def _enrolled_device(request: Request, response: Response) -> str:
    cookie = _cookie(request)
    # A link from another site arrives without the cookie, and a new one would cost every seat.
    if "text/html" not in request.headers.get("accept", ""):
        set_cookie(request, response, DEVICE_COOKIE, cookie)
    return digest(cookie)


async def _host(request: Request, policy: ThePolicy) -> None:
    if not policy.is_host(request):
        advice = "If that is you, open the host link that Firecon printed when it started."
        raise Denied(403, f"Only this server's host can do that. {advice}")


Device = Annotated[str, Depends(_device)]
EnrolledDevice = Annotated[str, Depends(_enrolled_device)]  # it is given a cookie if it has none
HostOnly = Depends(_host)
Side = Annotated[int, Path(ge=0, le=1)]
