"""Lets a benchmark import the modules of tests/support, as `support.servers` and so on."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[1] / "tests" / "support")]
