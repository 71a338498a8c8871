"""What the server relies on from uvicorn, Starlette and SQLite."""

import mimetypes
import shutil
import socket
from contextlib import closing

import pytest
from support.servers import Server

from firecon.web.app import create_app
from firecon.web.security import Policy
from firecon.web.store import Store


def test_a_server_that_is_told_to_stop_leaves_every_game_in_the_one_file(visitor, tmp_path):
    with Server(tmp_path / "first") as server:
        game = visitor(server).create("graser-trial", ("here", "here")).game
    shutil.copy(server.home / "firecon.sqlite", tmp_path)
    with closing(Store(tmp_path / "firecon.sqlite")) as copy:
        assert copy.rows("SELECT id FROM games") == [(game,)]


@pytest.mark.slow
def test_a_stalled_upload_does_not_keep_the_server_from_stopping(visitor, tmp_path):
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(b"POST /api/join HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99\r\n\r\n{")
        visitor(server).call("GET", "/api/about")
        server.stop()
    assert server.process.returncode == 0
    assert "Traceback" not in server.log.read_text()


def test_scripts_keep_their_type_whatever_the_system_calls_them(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with closing(Store(tmp_path / "firecon.sqlite")) as store:
        create_app(store, Policy("token"))
    assert mimetypes.guess_type("main.js")[0] == "text/javascript"  # as Starlette asks
