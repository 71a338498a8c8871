"""Links for another device to open, with their QR codes."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from firecon.web.security import is_loopback

router = APIRouter(prefix="/api", tags=["links"])


class PagePath(BaseModel):
    path: str = Field(pattern="^/[!-~]*$", max_length=200)


class QrCode(BaseModel):
    qr: str | None


class Link(BaseModel):
    token: str
    url: str
    qr: str | None  # an image, as a data URL. None if no phone could reach `url`


def _qr(url: str) -> str:
    import segno  # only here, since it is slow to import

    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)


def link_to(request: Request, path: str, token: str) -> Link:
    """`path` ends with the token, after a #."""
    policy, here = request.app.state.policy, str(request.base_url).rstrip("/")
    local = is_loopback(request.url.hostname or "")
    site = policy.public_url or (policy.network_url if local else here)
    url = (site or here) + path
    return Link(token=token, url=url, qr=_qr(url) if site else None)


@router.post("/qr")
def qr_code(body: PagePath, request: Request) -> QrCode:
    """For a page of this server. The path is in the body, since it may hold an invitation."""
    return QrCode(qr=link_to(request, body.path, "").qr)
