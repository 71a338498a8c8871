import pytest
from clubhouse import Player, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visitor(server):
    """Makes a new browser's worth of cookies each time that it is called."""
    players = []

    def arrive(at=server, **options):
        players.append(Player(at, **options))
        return players[-1]

    yield arrive
    for player in players:
        player.http.close()
