import pytest
from support.browsers import Tab
from support.servers import Player, Server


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


@pytest.fixture
def seated(browser):
    """Opens a player's game, or `path`, in a `Tab`. An error on its console fails the test."""
    tabs = []

    def sit(player, path=None, **options):
        tabs.append(Tab(browser, player, **options))
        return tabs[-1].visit(path)

    yield sit
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.close()
    assert faults == []
