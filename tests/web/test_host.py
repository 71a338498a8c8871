"""The host is whoever holds the token."""

import os
import stat
import subprocess
import sys

import httpx
import pytest
from clubhouse import Server, wait_for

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
        assert all(cookie["expires"] > 0 for cookie in context.cookies())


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
