import json

import pytest

from firecon.cli.app import main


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
