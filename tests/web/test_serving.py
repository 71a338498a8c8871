"""What the server relies on from uvicorn, Starlette and SQLite."""

import json
import mimetypes
import shutil
import socket
from contextlib import closing

import pytest
from support.servers import SKIRMISH, Server

from firecon.battles.battle import Battle
from firecon.files.records import record_from, record_text
from firecon.web.app import create_app
from firecon.web.security import Policy
from firecon.web.store import Store


def test_a_server_that_is_told_to_stop_leaves_every_game_in_the_one_file(visitor, tmp_path):
    with Server(tmp_path / "first") as server:
        game = visitor(server).create(SKIRMISH, ("here", "here")).game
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


@pytest.mark.slow
def test_a_stream_of_changes_ends_cleanly_when_the_server_stops(visitor, tmp_path):
    with Server(tmp_path) as server:
        player = visitor(server).create(SKIRMISH, ("here", "here"))
        player.call("GET", "/api/games/unknown/changes", 404)
        with player.http.stream("GET", f"/api/games/{player.game}/changes") as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("data: ")
            server.stop()
            assert list(lines) == ["retry: 1000", ""]  # one that was cut off would raise
    assert "Traceback" not in server.log.read_text()


def test_a_game_at_the_table_can_be_retried_and_the_retry_opened_there(visitor):
    player = visitor().create(SKIRMISH)
    player.at_seat("POST", "resignation")
    played = record_from(json.dumps(player.call("GET", f"/api/games/{player.game}/record")), "")
    retry = record_text(Battle.resumed(played).fork(1, 7).finish())
    player.game, player.side = player.call("POST", "/api/records", content=retry)["id"], None
    state = player.state()
    assert (state["summary"]["fault"], state["summary"]["resigned"]) == (None, None)
    assert "A retry from turn 1" in str(state["steps"])
    assert player.call("GET", f"/api/games/{player.game}/record") == json.loads(retry)


def test_a_browser_is_told_of_an_error_in_a_page_and_a_script_in_json(visitor):
    browser = visitor(headers={"accept": "text/html,*/*"})
    assert "<h1>No such page</h1>" in browser.call("GET", "/builder", 404)
    assert "<p>There is no such game here." in browser.call("GET", "/api/games/none/report", 404)
    assert visitor().call("GET", "/builder", 404) == {"error": "Not Found"}
