"""The host's switch for the local network, and what happens when the usual port is taken."""

import ipaddress
import socket
from contextlib import suppress

import httpx
import pytest
import segno
from support.browsers import expect, press
from support.members import new_member
from support.servers import SKIRMISH, Server, wait_for

from firecon.web import server as serving
from firecon.web.addresses import network_addresses

PRIVATE = [name for name in network_addresses(4) if not ipaddress.ip_address(name).is_global]
on_a_network = pytest.mark.skipif(not PRIVATE, reason="this machine is on no local network")


@pytest.fixture
def host(visitor):
    player = visitor()
    yield player
    player.call("DELETE", "/api/network")


def refuses(port):
    with suppress(ConnectionResetError), socket.socket() as line:
        return line.connect_ex((PRIVATE[0], port)) != 0


@on_a_network
def test_only_the_host_lets_the_network_in_and_every_guard_holds(host, visitor, server):
    others = visitor(guest=True), new_member(visitor, server)
    for other in others:
        other.call("PUT", "/api/network", 403)
    host.call("PUT", "/api/network", 403, headers={"origin": "http://example.org"})
    wait_for(lambda: refuses(server.port))
    invitation = host.create(SKIRMISH, ("here", "link")).invitation(1)
    for _ in range(2):
        host.call("PUT", "/api/network")
    phone = visitor(guest=True)
    phone.http.base_url = site = f"http://{PRIVATE[0]}:{server.port}"
    assert host.call("GET", "/api/about")["network_url"] == site
    phone.join(invitation)
    phone.call("GET", "/api/games", 403)
    phone.call("GET", "/api/about", 403, headers={"host": "example.org"})
    phone.call("GET", "/api/about", 403, headers={"origin": "http://example.org"})
    for other in (phone, *others):
        other.call("DELETE", "/api/network", 403)

    with phone.http.stream("GET", f"/api/games/{phone.game}/changes") as stream:
        lines = stream.iter_lines()
        next(lines)
        host.call("DELETE", "/api/network")
        assert list(lines) == ["retry: 1000", ""]
    wait_for(lambda: refuses(server.port))
    with pytest.raises(httpx.TransportError):
        phone.state()
    assert not host.call("GET", "/api/about")["open"]
    host.call("PUT", "/api/network")
    assert phone.state()["seat"]["to_play"]


@on_a_network
def test_the_switch_changes_the_links_and_shows_the_codes(host, seated, server):
    site = f"http://{PRIVATE[0]}:{server.port}"
    page = (tab := seated(host.create(SKIRMISH, ("here", "link")))).page
    link = page.input_value("#invitation")
    expect(page.locator("#opening-map > .small-map")).to_be_visible()
    expect(page.get_by_text("Show as a QR code")).to_have_count(0)
    press(page, "Let other devices in")
    expect(page.locator("#invitation")).to_have_value(link.replace(server.url, site))
    page.get_by_text("Show as a QR code").click()
    code = segno.make_qr(link.replace(server.url, site), error="m")
    expect(page.locator(".qr")).to_have_attribute(
        "src", code.svg_data_uri(light="#fff", omitsize=True)
    )
    tab.visit("/companion").page.click("#start")
    expect(page.locator(".code img")).to_have_count(2)
    press(page, "Shut other devices out")
    expect(page.locator(".code img")).to_have_count(0)


def test_a_server_behind_a_proxy_has_no_switch(visitor, tmp_path):
    with Server(tmp_path, "--public-url", "https://games.example.org") as server:
        host = visitor(server, headers={"authorization": f"Bearer {server.token}"})
        assert not host.call("GET", "/api/about")["switchable"]
        host.call("PUT", "/api/network", 409)


def test_a_firecon_of_another_home_is_opened_and_given_no_token(run, server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(serving, "DEFAULT_PORT", server.port)
    assert "another folder" in run().out
    assert wait_for(lambda: opened) == [server.url]
    assert not serving.store_path().exists()


def test_a_change_of_port_is_explained(run, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    for tuning in ("gc.freeze", "gc.set_threshold", "sys.setswitchinterval", "signal.signal"):
        monkeypatch.setattr(tuning, lambda *_: None)
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        monkeypatch.setattr(serving, "DEFAULT_PORT", port := other.getsockname()[1])
    assert "port" not in run("serve").out.replace(str(serving.home()), "")
    with socket.socket() as other:
        other.bind(("127.0.0.1", port))
        moved = run("serve").out
    assert f"Another program has Firecon's usual port, {port}" in moved
    assert "Your games are safe" in moved
    assert "Firecon last ran on port" in run("serve").out
