"""`serve`, which is also what plain `firecon` does."""

import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import say

if TYPE_CHECKING:
    from firecon.web.gate import Policy


def _announce(address: str, policy: "Policy", browse: bool) -> None:
    from firecon.files.home import home

    say(f"Firecon is at {address}  (Ctrl+C stops it)", "bold")
    link = address
    if policy.is_open():
        # After the #, so that no browser sends it to a proxy or a log.
        link = f"{policy.public_url or address}/#host={policy.host_token}"
        path = home() / "host-link.txt"
        path.touch(mode=0o600)
        path.write_text(f"{link}\n", encoding="utf-8")
        say(f"Only the host can start games. The host's private link is in {path}")
        if sys.stdout.isatty():
            say(link)
    sys.stdout.flush()
    if browse:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on; 0.0.0.0 for a network.")
    ] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(metavar="P", help="By default, 8642.")] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a reverse proxy offers this server.")
    ] = None,
    browse: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    rules: Rules = None,
) -> None:
    """Run the table, to play in a browser."""
    from firecon.web import house, server

    house.adopt(rules or [])
    server.serve(host, port, public_url, lambda address, policy: _announce(address, policy, browse))
