"""Listening."""

import gc
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

import uvicorn

from firecon.files.errors import InputError, quoted
from firecon.files.home import home
from firecon.web.app import create_app
from firecon.web.gate import Policy
from firecon.web.store import Store

DEFAULT_PORT = 8642


def _origin(public_url: str | None) -> str | None:
    if public_url is None:
        return None
    try:
        parts = urlsplit(public_url.strip().casefold())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        reason = "is not a site's own address, such as https://games.example.org"
        raise InputError("--public-url", f"{quoted(public_url)} {reason}")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port asked for, any free one will do if the usual one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    failure = ""
    for number in (DEFAULT_PORT, 0) if port is None else (port,):
        try:
            listener = socket.create_server((host, number), family=family, backlog=1024)
        except (OSError, OverflowError, TypeError) as error:
            failure = str(error)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError("", f"cannot listen on {host}: {failure}")


def serve(
    host: str, port: int | None, public_url: str | None, announce: Callable[[str, Policy], None]
) -> None:
    """Run until interrupted. `announce` is given this machine's address for the server."""
    origin = _origin(public_url)
    with closing(Store(home() / "firecon.sqlite")) as store, _listen(host, port) as listener:
        policy = Policy(store.setting("host token", secrets.token_urlsafe(32)), host, origin)
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            create_app(store, policy, lambda: server.should_exit),
            log_level="warning",
            access_log=False,  # a path holds a game's spectator link
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=5,  # or one stalled upload keeps it from ever stopping
        )
        server = uvicorn.Server(config)
        # Games hold many long-lived objects, and every order waits while the collector walks them.
        gc.freeze()
        gc.set_threshold(20_000, 10, 50)
        # uvicorn raises the signal again once it has stopped. SIGTERM would then end the process
        # with the store open, and its latest games in the -wal file alone.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            announce(address, policy)
            server.run([listener])
