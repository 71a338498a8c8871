"""The link that makes a browser the host: with the token itself, or with a pass that works once."""

import hashlib
import secrets
from pathlib import Path

from firecon.files.errors import InputError
from firecon.files.home import home
from firecon.web.store import Store, keep_private


def host_token(store: Store, renew: bool) -> str:
    token = None if renew else store.setting("host token")
    if token is None:
        store.set("host token", token := secrets.token_urlsafe(32))
    return token


def link(address: str, token: str) -> str:
    """After the #, so that no browser sends it to a proxy or a log."""
    return f"{address}/#host={token}"


def link_file() -> Path:
    return home() / "host-link.txt"


def write_link_file(text: str) -> None:
    path = link_file()
    try:
        keep_private(path)
        path.write_text(f"{text}\n", encoding="utf-8")
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None


def _pass_name(code: str) -> str:
    return f"pass {hashlib.sha256(code.encode(errors='replace')).hexdigest()}"


def new_pass(store: Store) -> str:
    """For a browser's command line, which every user of the machine can read."""
    store.set(_pass_name(code := secrets.token_urlsafe(32)), "")
    return code


def spend_pass(store: Store, code: str) -> bool:
    name = _pass_name(code)
    return store.setting(name) is not None and store.unset(name)


def cancel_passes(store: Store) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM settings WHERE name LIKE 'pass %'")
