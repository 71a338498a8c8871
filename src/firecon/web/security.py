"""Who may talk to the server, how much they may send, and the headers on every answer."""

import hashlib
import ipaddress
import re
import secrets
import socket
from asyncio import CancelledError
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from firecon.files.disk import DESIGN_LIMIT, MEGABYTE
from firecon.files.records import RECORD_LIMIT
from firecon.web import member_limits

# A browser sends its cookies to every port of a host, so pages show these headers in their place.
DEVICE_HEADER = "firecon-device"
HOST_HEADER = "firecon-host"
DEVICE_COOKIE = "firecon_device"  # for scripts
COOKIE_LIFE = 400 * 24 * 3600  # the longest that browsers allow

_GUEST_LIMIT = MEGABYTE
_HOST_LIMIT = 4 * DESIGN_LIMIT  # a scenario and its rules files, as JSON
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def route_path(scope: Scope) -> str:
    """Without the base path that the app is served under."""
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def device_secret(request: HTTPConnection) -> str:
    """The one that it shows, or else a new one that is the same for the rest of the request."""
    shown = request.headers.get(DEVICE_HEADER) or request.cookies.get(DEVICE_COOKIE, "")
    if re.fullmatch(r"[\w-]{43}", shown):
        return shown
    return str(request.scope.setdefault("new device", secrets.token_urlsafe(32)))


@lru_cache(maxsize=16)  # every request asks, and parsing an address is slow
def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@dataclass(eq=False)
class Policy:
    """`listening` is the address bound; `public_url` is where friends reach it through a proxy,
    and `network_url` where they reach it directly. `Network` changes the first and the last.
    """

    host_token: str
    listening: str = "127.0.0.1"
    public_url: str | None = None
    network_url: str | None = None
    serverless: bool = False  # it runs in the visitor's browser
    switchable: bool = False  # the host may open it to the local network, and close it again

    @property
    def host_cookie(self) -> str:
        """Its name. A machine's ports share their cookies, so each store needs one of its own."""
        return f"firecon_host_{hashlib.sha256(self.host_token.encode()).hexdigest()[:8]}"

    def is_open(self) -> bool:
        return self.public_url is not None or not is_loopback(self.listening)

    def is_secure(self, request: HTTPConnection) -> bool:
        """Whether it came by the public https address. A proxy may have rewritten Host."""
        public = urlsplit(self.public_url or "")
        by_name = request.url.hostname == public.hostname
        by_origin = request.headers.get("origin") == self.public_url
        return public.scheme == "https" and (by_name or by_origin)

    def knows_name(self, name: str) -> bool:
        """Any other name may be a stranger's, pointed at this machine to get round the browser."""
        if is_loopback(name) or name == urlsplit(self.public_url or "").hostname:
            return True
        own = socket.gethostname().casefold()
        on_a_network = not is_loopback(self.listening)
        return on_a_network and (_is_address(name) or name in (self.listening, own, f"{own}.local"))

    def knows_origin(self, origin: str, host: str) -> bool:
        return origin.casefold() in (f"http://{host}", (self.public_url or "").casefold())

    def holds_token(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.host_token.encode())

    def is_host(self, request: HTTPConnection) -> bool:
        """Never by address: tunnels, proxies and the machine's other users all look local."""
        if "is host" not in request.scope:  # each request is asked several times
            request.scope["is host"] = self._shows_token(request)
        return bool(request.scope["is host"])

    def _shows_token(self, request: HTTPConnection) -> bool:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        bearer = token.strip() if scheme.casefold() == "bearer" else ""
        shown = bearer, request.headers.get(HOST_HEADER), request.cookies.get(self.host_cookie)
        return any(self.holds_token(each or "") for each in shown)


class SecurityMiddleware:
    def __init__(
        self, app: ASGIApp, policy: Policy, member_of: Callable[[HTTPConnection], str | None]
    ) -> None:
        self.app = app
        self.policy = policy
        self.member_of = member_of

    def _objection(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").casefold()
        match = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", host)
        if match is None or not self.policy.knows_name(match[1] or match[2]):
            return "This server does not answer to that name. Start it with --public-url."
        origin = request.headers.get("origin")
        if origin is not None and not (origin and self.policy.knows_origin(origin, host)):
            return "This server takes no requests from other sites. A proxy needs --public-url."
        return None

    def _limit(self, request: HTTPConnection) -> tuple[int, str]:
        """In bytes, and whose it is."""
        path = route_path(request.scope)
        record = path == "/api/records"
        if self.policy.is_host(request):
            return RECORD_LIMIT if record or path == "/api/import" else _HOST_LIMIT, "the"
        if self.member_of(request):
            limit = member_limits.RECORD_LIMIT if record else member_limits.UPLOAD_LIMIT
            return limit, "a member's upload"
        return _GUEST_LIMIT, "the"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        (limit, whose), path = self._limit(request), route_path(scope)
        too_much = f"That is over {whose} limit of {limit // MEGABYTE} MB."
        received = 0

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if path.startswith("/static/"):  # it holds no secret, and is checked at each use
                    headers["cache-control"] = "no-cache"
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_much)
            return message

        objection = self._objection(request)
        if objection:
            await JSONResponse({"error": objection}, 403)(scope, receive, send_with_headers)
        elif int(request.headers.get("content-length", 0)) > limit:
            await JSONResponse({"error": too_much}, 413)(scope, receive, send_with_headers)
        else:
            with suppress(CancelledError):  # the server is stopping, and has waited long enough
                await self.app(scope, receive_within_limit, send_with_headers)
