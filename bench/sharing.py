"""One game's waits while a guest hounds the admiral and three admiral-only games run.

All on a server of its own, on loopback, for a bounded time. Exits with 1 if more than 5% of the
game's orders take over 100 ms, or if its captain ever takes over a second.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
from support.servers import Player, Server

SECONDS = 20
REQUESTS = 50


def admirals_alone(host, keys):
    seats = [{"kind": "captain", "captain": "admiral"}] * 2
    return host.call("POST", "/api/games", json={"scenario": {"keys": keys}, "seats": seats})["id"]


def hound(guest, number, deadline):
    """Half of the requests wait for their answer, and half give up and ask again."""
    path = f"/api/games/{guest.game}/seats/1/suggestion?captain=admiral"
    while time.monotonic() < deadline:
        with suppress(httpx.TimeoutException):
            guest.http.get(path, timeout=SECONDS if number % 2 else 0.5)
        time.sleep(0.5)


def move_on(host, guest, deadline):
    """A new decision every few seconds, so that no search can be answered from the last."""
    while time.monotonic() < deadline:
        time.sleep(3)
        for player in (host, guest):
            if (seat := player.state(10**6)["seat"])["to_play"]:
                player.order(player.suggestion(), seat["ticket"])


def waits(player, deadline):
    """Seconds for each order to be answered, and then until it is the player's move again."""
    orders, captains = [], []
    while time.monotonic() < deadline:
        state = player.create("siege-of-sol").my_move()
        while not state["summary"]["result"] and time.monotonic() < deadline:
            text, began = player.suggestion(), time.perf_counter()
            player.order(text, state["seat"]["ticket"])
            orders.append((answered := time.perf_counter()) - began)
            state = player.my_move()
            captains.append(time.perf_counter() - answered)
    return statistics.quantiles(orders, n=20)[-1], max(captains), len(orders)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        player, host = Player(server), Player(server)
        quiet, *_ = waits(player, time.monotonic() + 3)
        offers = {offer["name"]: offer["keys"] for offer in host.call("GET", "/api/scenarios")}
        games = [admirals_alone(host, offers[n]) for n in ("armageddon", "siege-of-sol", "convoy")]
        host.create("armageddon", ("here", "link"))
        guest = Player(server, guest=True).join(host.invitation(1))
        deadline = time.monotonic() + SECONDS
        with ThreadPoolExecutor(REQUESTS + 1) as threads:
            noise = [threads.submit(hound, guest, n, deadline) for n in range(REQUESTS)]
            noise.append(threads.submit(move_on, host, guest, deadline))
            order, captain, count = waits(player, deadline)
            turns = [host.call("GET", f"/api/games/{id}")["summary"]["turn"] for id in games]
        for each in noise:
            each.result()
        began = time.perf_counter()
        server.stop()
        stopping = time.perf_counter() - began
    print(f"{count} orders: 95% within {order * 1000:.0f} ms, {order / quiet:.1f} times when quiet")
    print(f"The captain's longest: {captain:.2f} s. Stopping the server: {stopping:.1f} s")
    print(f"The admirals' games reached turns {turns}")
    return 0 if order <= 0.1 and captain <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
