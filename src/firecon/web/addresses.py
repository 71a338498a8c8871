"""Where the server listens, and the addresses by which people reach it."""

import ipaddress
import socket
from urllib.parse import urlsplit

import httpx
import ifaddr

from firecon.files.errors import InputError, quoted

DEFAULT_PORT = 8642
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback


def public_origin(public_url: str) -> str:
    try:
        parts = urlsplit(public_url.strip().casefold())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        reason = "is not a site's own address, such as https://games.example.org"
        raise InputError("--public-url", f"{quoted(public_url)} {reason}")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def listen(host: str, ports: list[int]) -> socket.socket:
    """On the first of the ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    failure = ""
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, OverflowError, TypeError) as error:
            failure = str(error)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError("", f"cannot listen on {host}: {failure}")


def is_firecon(url: str) -> bool:
    try:
        about = httpx.get(f"{url}/api/about", timeout=2, trust_env=False).json()
        return {"version", "compiled", "captains"} <= set(about)
    except (httpx.HTTPError, ValueError, TypeError):
        return False


def url_of(name: str, port: int) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"


def network_addresses(version: int) -> list[str]:
    """This machine's, the likeliest first: home networks before those of VPNs and containers."""
    written = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in written)
    usable = [
        str(ip)
        for ip in found
        if ip.version == version and not (ip.is_loopback or ip.is_link_local)
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
