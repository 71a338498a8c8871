"""Kill the server outright, again and again, while games are played. No order may be lost.

Usage: crash.py [KILLS]
"""

import sys
import tempfile
from pathlib import Path

from support.crashes import crash

if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 50
    with tempfile.TemporaryDirectory() as folder:
        games = crash(Path(folder), count)
    orders = sum(map(len, games.values()))
    print(f"{count} kills: {len(games)} games ended and verified, none of {orders} orders lost")
