"""`serve`, which is also what plain `firecon` does, and `backup`."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from firecon.cli.options import Rules, argument, flag, option
from firecon.cli.terminal import say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.web.server import Running


def _announce(running: "Running", browse: bool) -> None:
    from firecon.web.host_link import link_file

    state = "it was running already" if running.already else "Ctrl+C stops it"
    say(f"Firecon is at {running.address}  ({state})", "bold")
    for note in running.notes:
        say(note)
    if running.host_link:
        say(f"To start games, open your private host link. It is kept in {link_file()}")
        if sys.stdout.isatty():  # a log has other readers
            say(running.host_link, "bold")
    sys.stdout.flush()
    if browse:
        link = running.new_link()
        threading.Thread(target=webbrowser.open, args=(link,), daemon=not running.already).start()


def serve(
    host: Annotated[
        str, option("H", "The address to listen on. Use 0.0.0.0 to let other devices connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, option("P", "The port. Default: 8642, or a free port if that is taken.")
    ] = None,
    public_url: Annotated[
        str | None, option("URL", "The server's public address, if it is behind a reverse proxy.")
    ] = None,
    browse: Annotated[
        bool, flag("--open", "Open Firecon in a browser, signed in as the host.")
    ] = False,
    new_token: Annotated[
        bool, flag("--new-token", "Make a new host link, and cancel the old one.")
    ] = False,
    rules: Rules = None,
    webhook: Annotated[
        str | None, option("URL", "A URL to notify when an absent player has a move to make.")
    ] = None,
) -> None:
    """Start the server, to play in a browser."""
    from firecon.files.rules_by_game import RulesByGame
    from firecon.web import server

    house = RulesByGame.read(rules) if rules else None
    options = server.Options(host, port, public_url, new_token, house, webhook)

    def announce(running: "Running") -> None:
        if running.already and options != server.Options():
            advice = "To use these options, stop it first, or set another FIRECON_HOME and --port"
            raise InputError("", f"Firecon is already running at {running.address}. {advice}")
        _announce(running, browse)

    server.serve(options, announce)


def backup(
    file: Annotated[Path, argument("FILE", "The file to create.")],
) -> None:
    """Copy the server's whole database to one file.

    It includes members' games. This is safe while the server runs.
    """
    from firecon.web.store import back_up, store_path

    back_up(store_path(), file)
    say(f"Backed up to {file}. It holds every game's secrets, and the host's token.")
