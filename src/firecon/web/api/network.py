"""The host's switch that lets other devices on the local network reach the server."""

from fastapi import APIRouter, Depends, Request

from firecon.web.api.auth import HostOnly, ThePolicy
from firecon.web.errors import Denied


async def _switchable(policy: ThePolicy) -> None:
    if not policy.switchable:
        raise Denied(409, "Who can reach this server was fixed when it was started.")


router = APIRouter(
    prefix="/api/network", tags=["network"], dependencies=[HostOnly, Depends(_switchable)]
)


@router.put("", status_code=204)
async def open_network(request: Request) -> None:
    """Listen on this computer's private addresses too, until the server stops."""
    await request.app.state.network.open(request.scope["server"][1])


@router.delete("", status_code=204)
async def close_network(request: Request) -> None:
    """Listen to this computer alone again. Other devices keep their seats."""
    request.app.state.network.close()
