"""A real server on a loopback port, and players who talk to it, for tests and benchmarks."""

import os
import re
import secrets
import subprocess
import sys
import time

import httpx

from firecon.web.security import Policy
from support.scenarios import open_keys

# Three ships a side, which plot at once and are soon in range.
SKIRMISH = open_keys("graser-trial")
_TLS = httpx.create_ssl_context(trust_env=False)  # or each client reads every certificate again


class Server:
    """`firecon serve` in a process of its own. It keeps its port when started again."""

    def __init__(self, home, *options):
        self.home, self.options, self.port = home, options, 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "firecon",
            "serve",
            "--port",
            str(self.port),
            *self.options,
        ]
        self.home.mkdir(parents=True, exist_ok=True)
        self.log = self.home / "server.log"
        with self.log.open("a") as log:
            before = log.tell()
            environment = {**os.environ, "FIRECON_HOME": str(self.home)}
            self.process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        self.url = wait_for(lambda: re.findall(r"is at (\S+) ", self.log.read_text()[before:]))[0]
        self.port = int(self.url.rpartition(":")[2])
        self.token = (self.home / "host-link.txt").read_text().strip().partition("#host=")[2]
        # What a browser on this machine holds. At a public server everybody starts as a guest.
        public = "--public-url" in self.options
        self.cookies = {} if public else {Policy(self.token).host_cookie: self.token}

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=20)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Player:
    """One browser's worth of cookies. `heard` holds every answer that it was sent.

    It is signed in as host, unless it is a `guest` or its headers say that it came by a proxy.
    """

    def __init__(self, server, guest=False, **options):
        self.http = httpx.Client(
            base_url=server.url, timeout=60, trust_env=False, verify=_TLS, **options
        )
        proxied = "via" in self.http.headers or "x-forwarded-for" in self.http.headers
        if server.cookies and not guest and not proxied:
            self.http.cookies.update(server.cookies)
            self.http.headers["authorization"] = f"Bearer {server.token}"  # outlasts the cookies
        self.game, self.side, self.heard = None, None, []

    def call(self, method, path, expect=None, **options):
        answer = self.http.request(method, path, **options)
        self.heard.append(answer.text)
        assert answer.status_code == expect if expect else answer.is_success, answer.text
        return answer.json() if answer.text.startswith(("{", "[")) else answer.text

    def at_seat(self, method, path, expect=None, **options):
        return self.call(
            method, f"/api/games/{self.game}/seats/{self.side}/{path}", expect, **options
        )

    def create(self, scenario, kinds=("here", "captain")):
        if isinstance(scenario, str):
            offers = self.call("GET", "/api/scenarios")
            scenario = next(offer["keys"] for offer in offers if offer["name"] == scenario)
        body = {"scenario": {"keys": scenario}, "seats": [{"kind": kind} for kind in kinds]}
        self.game = self.call("POST", "/api/games", json=body)["id"]
        for side in reversed([side for side, kind in enumerate(kinds) if kind == "here"]):
            self.side = side
            self.ready()
        return self

    def ready(self):
        self.at_seat("POST", "ready", json={"value": secrets.token_hex(16)})

    def invitation(self, side):
        return self.call("POST", f"/api/games/{self.game}/seats/{side}/invitation")["token"]

    def join(self, token):
        seated = self.call("POST", "/api/join", json={"token": token})
        self.game, self.side = seated["id"], seated["side"]
        self.ready()
        return self

    def state(self, since=0):
        seat = {} if self.side is None else {"side": self.side}
        return self.call("GET", f"/api/games/{self.game}", params={**seat, "since": since})

    def my_move(self):
        """The state once it is this player's move, or the game is over."""

        def settled():
            state = self.state(since=10**6)
            return state if state["summary"]["result"] or state["seat"]["to_play"] else None

        return wait_for(settled)

    def order(self, text, ticket=None, expect=None):
        ticket = self.state(10**6)["seat"]["ticket"] if ticket is None else ticket
        return self.at_seat("POST", "orders", expect, json={"text": text, "ticket": ticket})

    def suggestion(self):
        return self.at_seat("GET", "suggestion")["text"]

    def play_to_the_end(self):
        while not (state := self.my_move())["summary"]["result"]:
            self.order(self.suggestion(), state["seat"]["ticket"])
        return state["summary"]
