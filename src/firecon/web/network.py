"""Letting the local network reach a server that was started for this computer alone."""

import asyncio
import ipaddress
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Literal

import uvicorn
from starlette.types import ASGIApp

from firecon.files.errors import InputError
from firecon.web.addresses import listen, network_addresses, url_of
from firecon.web.errors import Denied
from firecon.web.security import Policy


def server_config(app: ASGIApp, lifespan: Literal["on", "off"]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        log_level="warning",
        access_log=False,  # a path holds a game's spectator link
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=130,  # a proxy must hang up first, or it may lose a request
        timeout_graceful_shutdown=5,  # or one stalled upload keeps it from ever stopping
    )


class _SecondServer(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Ctrl+C is for the first server, which then stops this one."""
        return nullcontext()


class Network:
    """It serves the same application, and so has all its guards. Use it only in the event loop."""

    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy, self._loopback = app, policy, policy.listening
        self._server: uvicorn.Server | None = None
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, port: int) -> None:
        if self._server is None:
            await self.stopped()  # the last one must let go of the port
        if self._server is not None:
            return
        listeners = []
        for name in network_addresses(4):
            if not ipaddress.ip_address(name).is_global:  # that would let in the whole internet
                with suppress(InputError):  # an adapter that is down may still have an address
                    listeners.append(listen(name, [port]))
        if not listeners:
            advice = "Check that this computer is on a home or club network, and try again."
            raise Denied(409, f"Firecon could not listen on any local network. {advice}")
        name = listeners[0].getsockname()[0]
        self._policy.listening, self._policy.network_url = name, url_of(name, port)
        self._server = _SecondServer(server_config(self._app, "off"))
        self._tasks = [asyncio.create_task(self._server.serve(listeners))]

    def close(self) -> None:
        if self._server is not None:
            self._policy.listening, self._policy.network_url = self._loopback, None
            self._server.should_exit, self._server = True, None

    async def stopped(self) -> None:
        await asyncio.gather(*self._tasks)
