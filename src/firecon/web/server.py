"""Starting the server, or finding the one that already runs on this home."""

import gc
import os
import signal
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from urllib.parse import urlsplit

import uvicorn

from firecon.draw.manual.rules import rules
from firecon.draw.sheets.fonts import font
from firecon.files.errors import InputError
from firecon.files.home import home
from firecon.files.rules_by_game import RulesByGame
from firecon.files.scenarios import built_in_scenarios, read_scenario, rebuild_scenario
from firecon.web import host_link
from firecon.web.addresses import (
    DEFAULT_PORT,
    EVERY_ADDRESS,
    is_firecon,
    listen,
    network_addresses,
    public_origin,
    url_of,
)
from firecon.web.app import create_app
from firecon.web.network import server_config
from firecon.web.security import Policy, is_loopback
from firecon.web.store import Store, explain, store_path
from firecon.web.webhook import Webhook, checked_url


@dataclass(frozen=True)
class Options:
    host: str = "127.0.0.1"
    port: int | None = None
    public_url: str | None = None
    new_token: bool = False
    rules: RulesByGame | None = None
    webhook: str | None = None


@dataclass(frozen=True)
class Running:
    address: str
    host_link: str  # empty for a Firecon of another home, whose token is not ours to read
    new_link: Callable[[], str]  # one that works once, for a browser on this machine
    already: bool = False  # another process is the server
    notes: list[str] = field(default_factory=list)


@contextmanager
def _only_server() -> Iterator[bool]:
    """False if another holds the lock. SQLite's works on every system, and dies with its holder."""
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(str(home()), f"cannot be opened: {error.strerror}") from None
    # The wait lets a server that is just starting store its address, or one that is stopping go.
    with closing(sqlite3.connect(home() / "server.lock", timeout=1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            held = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            held = False
        yield held


def _running(store: Store, already: bool, notes: list[str]) -> Running:
    address, here = store.setting("address") or "", store.setting("address here") or ""
    return Running(
        address,
        host_link.link(store.setting("link address") or "", host_link.host_token(store, False)),
        lambda: host_link.link(here, host_link.new_pass(store)),
        already,
        notes,
    )


def _other_firecon(host: str) -> Running | None:
    """One on the usual port that does not hold this home's lock."""
    with suppress(InputError), listen(host, [DEFAULT_PORT]):
        return None
    name = EVERY_ADDRESS.get(host, host)
    url = url_of(name, DEFAULT_PORT)
    note = (
        "It is another version, or keeps its games in another folder. To run this one, stop that "
        f"one first, or use `firecon serve --port {DEFAULT_PORT + 1} --open`."
    )
    found = is_loopback(name) and is_firecon(url)
    return Running(url, "", lambda: url, True, [note]) if found else None


def serve(options: Options, announce: Callable[[Running], None]) -> None:
    """Run until interrupted. If Firecon is running already, only announce that one."""
    try:
        with _only_server() as alone:
            # Before the store is opened, which would upgrade it under an earlier version's server.
            if alone and options.port is None and (other := _other_firecon(options.host)):
                return announce(other)
            with closing(Store(store_path())) as store:
                if alone:
                    _run(store, options, announce)
                else:
                    announce(_running(store, True, []))
    except sqlite3.Error as error:
        raise InputError(str(store_path()), explain(error)) from None


def _change_of_port(last: int, port: int) -> list[str]:
    """A browser keeps its seats by address, so they seem lost on any other port."""
    if port != DEFAULT_PORT:
        note = f"Another program has Firecon's usual port, {DEFAULT_PORT}, so it is using {port}."
        if last == DEFAULT_PORT:
            note += " Your games are safe, but browsers hold their seats only on the usual port."
            note += " To get them back, stop that program and start Firecon again."
        return [note]
    note = f"Firecon last ran on port {last}. To play seats that were taken there, start it with"
    return [] if last in (0, port) else [f"{note} `firecon serve --port {last} --open`."]


def _warm_up() -> None:
    """Load the fonts, rules and validators that showing a game needs, so that no player waits."""
    import_module("firecon.draw.sheets.screen")
    rules()
    for bold in (False, True):
        font(bold)
    for name in ("graser-trial", "patrol"):
        setup = read_scenario(built_in_scenarios()[name])
        rebuild_scenario(setup.scenario.game, setup.document, "game")


def _run(store: Store, options: Options, announce: Callable[[Running], None]) -> None:
    host, origin = options.host, options.public_url and public_origin(options.public_url)
    webhook_url = checked_url(options.webhook or os.environ.get("FIRECON_WEBHOOK", ""))
    store.rows("SELECT charter, progress FROM games")  # damage here is better found before starting
    # A browser keeps its seats by address, so a port that stood in for the usual one does again.
    spare = int(store.setting("spare port") or 0)
    ports = [DEFAULT_PORT, spare, 0] if options.port is None else [options.port]
    with listen(host, ports) as listener:
        port = listener.getsockname()[1]
        last = urlsplit(store.setting("address") or "").port or 0
        notes = _change_of_port(last, port) if options.port is None else []
        if options.port is None and port != DEFAULT_PORT:
            store.set("spare port", str(port))
        here = url_of(EVERY_ADDRESS.get(host, host), port)
        names = network_addresses(6 if ":" in host else 4) if host in EVERY_ADDRESS else [host]
        network = [url_of(name, port) for name in names if not is_loopback(name)]
        address = network[0] if network else here
        store.set("address", address)
        store.set("link address", origin or address)
        store.set("address here", origin or here)
        host_link.cancel_passes(store)
        token = host_link.host_token(store, options.new_token)
        if network[1:]:
            notes.append(f"On this machine's other networks: {', '.join(network[1:])}")
        running = _running(store, False, notes)
        host_link.write_link_file(running.host_link)
        policy = Policy(token, host, origin or None, address if network else None)
        policy.switchable = not policy.is_open()

        def site() -> str:
            return origin or policy.network_url or here

        webhook = Webhook(webhook_url, site) if webhook_url else None
        app = create_app(store, policy, options.rules, lambda: server.should_exit, webhook)
        server = uvicorn.Server(server_config(app, "on"))
        _warm_up()
        # An order gives up the interpreter's lock at each SQL statement, and by default may then
        # wait 5 ms for a busy thread to give it back.
        sys.setswitchinterval(0.0005)
        # Games hold many long-lived objects, and every order waits while the collector walks them.
        # So it walks few at a time, and seldom all.
        gc.freeze()
        gc.set_threshold(5000, 0, 1000)
        # uvicorn raises the signal again once it has stopped. SIGTERM would then end the process
        # with the store open, and its latest games in the -wal file alone.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            announce(running)
            server.run([listener])
