"""Many games at once on a server of its own, on loopback, for a bounded time.

Each player holds the stream of changes open, fetches the game as the page does, thinks for about
two seconds and gives an order; the server's captain plays the other side. Exits with 1 on any
error, or if, with up to 100 games, more than 5% of orders take over 30 ms.
"""

import argparse
import asyncio
import random
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
from support.servers import Player, Server

GAMES = 100
THINKING = (1.0, 3.0)
SCENARIOS = ["siege-of-sol", "graser-trial", "carrier-strike", "armageddon", "quick-battle"]


async def play(http, keys, rng, deadline, waits):
    async def call(method, path, **options):
        answer = await http.request(method, path, **options)
        answer.raise_for_status()
        return answer.json() if answer.content else None

    seats = [{"kind": "here"}, {"kind": "captain"}]
    made = await call("POST", "/api/games", json={"scenario": {"keys": keys}, "seats": seats})
    game = f"/api/games/{made['id']}"
    await call("POST", f"{game}/seats/0/ready", json={"value": secrets.token_hex(16)})
    since = 0
    async with http.stream("GET", f"{game}/changes?side=0") as changes:
        async for line in changes.aiter_lines():
            if not line.startswith("data:"):
                continue
            state = await call("GET", game, params={"side": 0, "since": since})
            since = max(0, state["first_step"] + len(state["steps"]) - 1)
            if state["summary"]["result"] or time.monotonic() > deadline:
                return
            if state["seat"]["to_play"]:
                order = await call("GET", f"{game}/seats/0/suggestion")
                await asyncio.sleep(rng.uniform(*THINKING))
                began = time.perf_counter()
                order["ticket"] = state["seat"]["ticket"]
                await call("POST", f"{game}/seats/0/orders", json=order)
                waits.append(time.perf_counter() - began)


async def seat(http, keys, number, deadline, waits):
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, 5))
    async with http:
        while time.monotonic() < deadline:
            await play(http, keys, rng, deadline, waits)


async def load(server, games, seconds):
    offers = {
        offer["name"]: offer["keys"] for offer in Player(server).call("GET", "/api/scenarios")
    }
    browsers = [
        httpx.AsyncClient(base_url=server.url, cookies=server.cookies, timeout=60, trust_env=False)
        for _ in range(games)
    ]
    deadline, waits = time.monotonic() + seconds, []
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as players:
        for number, http in enumerate(browsers):
            keys = offers[SCENARIOS[number % len(SCENARIOS)]]
            players.create_task(seat(http, keys, number, deadline, waits))
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    games, seconds = options.games, options.seconds
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        waits = asyncio.run(load(server, games, seconds))
        faults = server.log.read_text().count("Traceback")
    cuts = statistics.quantiles(waits, n=100)
    print(
        f"{games} games, {len(waits):,} orders in {seconds} s, {faults} server errors: "
        f"median {cuts[49] * 1000:.0f} ms, 95% within {cuts[94] * 1000:.0f} ms"
    )
    return 0 if (cuts[94] <= 0.03 or games > GAMES) and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
