"""Play and delete 200 games on a server of its own, and see whether its memory comes back.

Exits with 1 if the server and its workers end more than 20 MB above where they stood after 20.
"""

import sys
import tempfile
from pathlib import Path

import psutil
from support.servers import Player, Server

GAMES, SETTLED = 200, 20
SCENARIOS = [
    "armageddon", "graser-trial", "patrol", "quick-battle", "death-squad-run",
    "carrier-strike", "fighter-duel", "convoy", "phalon-raid", "line-of-battle",
]  # fmt: skip


def megabytes(server):
    """The server's own, then each worker's."""
    process = psutil.Process(server.process.pid)
    return [each.memory_info().rss / 1e6 for each in (process, *process.children())]


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        player, marks = Player(server), []
        for number in range(1, GAMES + 1):
            player.create(SCENARIOS[number % len(SCENARIOS)]).play_to_the_end()
            player.state()
            player.call("DELETE", f"/api/games/{player.game}")
            player.heard.clear()
            if number % SETTLED == 0:
                marks.append(megabytes(server))
                own, *workers = marks[-1]
                print(f"{number} games: server {own:.0f} MB, workers {sum(workers):.0f} MB")
    growth = sum(marks[-1]) - sum(marks[0])
    print(f"{growth:+.1f} MB after the first {SETTLED} games")
    return 0 if growth <= 20 else 1


if __name__ == "__main__":
    sys.exit(main())
