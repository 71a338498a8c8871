"""The host is whoever holds the token."""

import os
import stat
import subprocess
import sys
from contextlib import closing

import httpx
import ifaddr
import pytest
from support.servers import SKIRMISH, Server, wait_for

from firecon.web.addresses import network_addresses
from firecon.web.store import Store

posix = pytest.mark.skipif(os.name != "posix", reason="needs file modes and terminals")


def is_host(player):
    return player.call("GET", "/api/about")["host"]


def test_being_on_the_same_machine_makes_nobody_the_host(visitor):
    """A tunnel, a bare proxy and another user of the machine all send just this."""
    stranger = visitor(guest=True)
    assert not is_host(stranger)
    for method, path in (("GET", "games"), ("POST", "games"), ("GET", "studies")):
        assert "host link" in stranger.call(method, f"/api/{path}", 403, json={})["error"]


@pytest.mark.parametrize(
    ("header", "host"),
    [
        ("Bearer {}", True),
        ("bearer  {}", True),
        ("Bearer {}x", False),
        ("Basic {}", False),
        ("Bearer", False),
    ],
)
def test_a_script_sends_the_token_in_a_header(visitor, server, header, host):
    script = visitor(guest=True, headers={"authorization": header.format(server.token)})
    assert is_host(script) is host


@pytest.mark.slow
def test_one_browser_stays_host_of_two_servers_through_a_restart(browser, server, tmp_path):
    with Server(tmp_path) as other, browser.new_context() as context:
        page = context.new_page()
        page.goto(other.url)
        page.get_by_text("open the host link").wait_for()
        for table in (server, other):
            page.goto((table.home / "host-link.txt").read_text().strip())
            page.wait_for_selector("#start")
        other.stop()
        other.start()
        for table in (server, other):
            page.goto(table.url)
            page.wait_for_selector("#start")
        assert context.cookies() == []  # every other port of this host would be sent them


def test_a_browser_with_cookies_keeps_its_seat_and_gives_the_cookies_up(visitor, seated):
    """Release 0.1.0 gave them to browsers."""
    tab = seated(visitor().create(SKIRMISH))
    assert tab.my_move() == "plot"
    assert tab.context.cookies() == []
    assert tab.visit().my_move() == "plot"
    tab.visit("/").page.wait_for_selector("#start")


def test_a_guest_plays_with_no_cookie(visitor, seated):
    token = visitor().create(SKIRMISH, ("here", "link")).invitation(1)
    tab = seated(visitor(guest=True), f"/join#{token}")
    tab.page.click("#accept")
    assert tab.my_move() == "plot"
    assert tab.context.cookies() == []


def test_a_second_start_opens_the_server_that_is_running(run, visitor, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with Server(tmp_path / "home") as server:
        link = (server.home / "host-link.txt").read_text()
        again, other = run(), run("serve", "--port", "0")
        assert (again.status, other.status) == (0, 2)
        assert f"{server.url}  (it was running already)" in again.out
        assert "stop it first" in other.err
        assert (server.home / "host-link.txt").read_text() == link
        address, code = wait_for(lambda: opened)[0].split("/#host=")
        assert address == server.url
        answer = visitor(server, guest=True).call("POST", "/api/credentials", json={"token": code})
        assert answer["host"] == server.token


def test_a_new_token_cancels_the_old_one_and_no_seat(visitor, tmp_path):
    with Server(tmp_path) as server:
        player = visitor(server).create(SKIRMISH, ("here", "here"))
        server.stop()
        server.options = ["--new-token"]
        server.start()
        assert not is_host(player)
        assert player.state()["seat"]["to_play"]
        assert is_host(visitor(server))


def test_a_backup_made_in_play_is_whole_private_and_replaces_nothing(run, visitor, tmp_path):
    copy = tmp_path / "copy.sqlite"
    assert "nothing to back up" in run("backup", copy).err
    with Server(tmp_path / "home") as server:
        game = visitor(server).create(SKIRMISH, ("here", "here")).game
        assert run("backup", copy).status == 0
    assert os.name != "posix" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert "exists" in run("backup", copy).err
    with closing(Store(copy)) as store:
        assert store.rows("SELECT id FROM games") == [(game,)]


def test_links_name_the_address_that_a_home_network_would_use(monkeypatch):
    written = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20", "10.8.0.2"]
    ips = [ifaddr.IP(ip, 24, "") for ip in written] + [ifaddr.IP(("fd00::5", 0, 0), 64, "")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    assert network_addresses(4) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
    assert network_addresses(6) == ["fd00::5"]


@pytest.mark.slow
def test_on_every_address_the_links_name_the_network(visitor, seated, tmp_path):
    name = next(iter(network_addresses(4)), "127.0.0.1")
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        site = f"http://{name}:{server.port}"
        assert (tmp_path / "host-link.txt").read_text().startswith(f"{site}/#host=")
        server.url = f"http://127.0.0.1:{server.port}"
        tab = seated(visitor(server).create(SKIRMISH, ("here", "link")))
        assert tab.page.input_value("#invitation").startswith(f"{site}/join#")
        tab.page.close()


@posix
def test_the_link_is_printed_and_the_browser_is_given_one_that_works_once(tmp_path):
    opened = tmp_path / "opened"
    environment = {"FIRECON_HOME": str(tmp_path), "BROWSER": f"sh -c 'echo $0 > {opened}' %s"}
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "firecon", "serve", "--port", "0", "--open"]
    with subprocess.Popen(command, env=os.environ | environment, stdout=terminal) as table:
        try:
            link = wait_for(lambda: opened.exists() and opened.read_text().strip())
            kept = (tmp_path / "host-link.txt").read_text().strip()
            assert kept in os.read(screen, 10_000).decode()
            address, code = link.split("/#host=")
            assert code not in kept
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
                answers = [http.post("/api/host", json={"token": code}) for _ in range(2)]
                assert [answer.status_code for answer in answers] == [204, 403]
                assert http.get("/api/about").json()["host"]
        finally:
            table.terminate()
            os.close(screen)
            os.close(terminal)


@posix
def test_restored_files_are_closed_to_other_users(tmp_path):
    for name in ("firecon.sqlite", "host-link.txt"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    with Server(tmp_path):
        for name in ("firecon.sqlite", "firecon.sqlite-wal", "host-link.txt"):
            assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600, name


def test_a_cookie_is_secure_just_when_it_goes_by_the_https_address(visitor, tmp_path):
    public = "https://games.example.org"
    with Server(tmp_path, "--public-url", public) as server:
        for headers, secure in [
            ({"host": "games.example.org"}, True),
            ({"origin": public}, True),  # the proxy rewrote Host
            ({}, False),
        ]:
            http = visitor(server, headers=headers).http
            cookie = http.post("/api/host", json={"token": server.token}).headers["set-cookie"]
            assert ("; secure" in cookie.casefold()) is secure
