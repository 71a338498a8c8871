"""`serve`, which is also what plain `firecon` does."""

import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.web.gate import Policy


def _announce(address: str, policy: "Policy", browse: bool) -> None:
    from firecon.files.home import home
    from firecon.web.store import keep_private

    # After the #, so that no browser sends it to a proxy or a log.
    door = f"{policy.public_url or address}/#host="
    path = home() / "host-link.txt"
    try:
        keep_private(path)
        path.write_text(f"{door}{policy.host_token}\n", encoding="utf-8")
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    say(f"Firecon is at {address}  (Ctrl+C stops it)", "bold")
    say(f"To start games, open your private host link. It is kept in {path}")
    if sys.stdout.isatty():  # a log has other readers
        say(f"{door}{policy.host_token}", "bold")
    sys.stdout.flush()
    if browse:
        # Every user of the machine can read a browser's command line.
        link = f"{door}{policy.new_pass()}"
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="The address to listen on; 0.0.0.0 for a network.")
    ] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(metavar="P", help="By default, 8642.")] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a reverse proxy offers this server.")
    ] = None,
    browse: Annotated[bool, typer.Option("--open", help="Open a browser as the host.")] = False,
    rules: Rules = None,
) -> None:
    """Run the table, to play in a browser."""
    from firecon.web import house, server

    house.adopt(rules or [])
    server.serve(host, port, public_url, lambda address, policy: _announce(address, policy, browse))
