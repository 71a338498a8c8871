"""Killing a server in play, and checking that it lost no acknowledged order."""

import random
import threading
import time

import httpx

from firecon.battles.replay import verify
from firecon.files.records import record_from
from support.servers import Player, Server

SCENARIOS = ["graser-trial", "siege-of-sol", "death-squad-run", "quick-battle"]


def play_through_the_kills(server, scenario, killing, acknowledged):
    """Game after game. `acknowledged` gets the ticket of each order that was answered."""
    while killing.is_set():
        try:
            player = Player(server).create(scenario)
        except httpx.TransportError:
            time.sleep(0.05)
            continue
        tickets = acknowledged[player.game] = []
        while True:
            try:
                state = player.my_move()
                ticket = state["seat"]["ticket"]
                assert not tickets or ticket > tickets[-1], "an acknowledged order was lost"
                if state["summary"]["result"]:
                    text = player.http.get(f"/api/games/{player.game}/record").text
                    assert verify(record_from(text, "record")) is None
                    break
                player.order(player.suggestion(), ticket)
                tickets.append(ticket)
            except httpx.TransportError:
                time.sleep(0.05)
        player.http.close()


def crash(home, kills, scenarios=SCENARIOS):
    """Returns the tickets acknowledged, by game. Every game is played to its end."""
    rng = random.Random(1)
    acknowledged, failures = {}, []
    killing = threading.Event()
    killing.set()

    def player(scenario):
        try:
            play_through_the_kills(server, scenario, killing, acknowledged)
        except Exception as error:
            failures.append(error)

    with Server(home) as server:
        threads = [threading.Thread(target=player, args=(name,), daemon=True) for name in scenarios]
        for thread in threads:
            thread.start()
        for _ in range(kills):
            # Only once orders are flowing again.
            before = sum(map(len, list(acknowledged.values())))
            while sum(map(len, list(acknowledged.values()))) < before + 3 and not failures:
                time.sleep(0.01)
            time.sleep(rng.uniform(0, 0.3))
            server.kill()
            server.start()
        killing.clear()
        for thread in threads:
            thread.join()
    if failures:
        raise failures[0]
    return acknowledged
