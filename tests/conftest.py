import gc
import json

import pytest
from support.chromium import launched

from firecon.cli.app import main

# At its usual pace the collector keeps walking the modules and the thousands of tests.
gc.set_threshold(20_000, 10, 50)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def browser():
    """Its event loop stays in this thread, so tests run theirs with `support.loops`."""
    with launched() as chromium:
        yield chromium


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the developer's stored games."""
    monkeypatch.setenv("FIRECON_HOME", str(tmp_path / "home"))


class Ran:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    """Run the command line in this process."""

    def run_command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run_command
