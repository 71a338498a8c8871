"""The manual, the tests and the rules reference name the same rules."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT.parent / "shared" / "rules" / "full-thrust.md"


def ids(text):
    """`FT-PD-1`, or `ft_pd_1` in a test's name."""
    found = re.findall(r"ft[-_]([a-z]+)[-_]([0-9]+)", text.lower())
    return {f"FT-{chapter.upper()}-{number}" for chapter, number in found}


def read(paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def manual():
    return read((ROOT / "docs").glob("full-thrust*.md"))


def test_every_rule_of_the_manual_is_tested_or_not_played():
    not_played = manual().split("\n## Priced but not played\n")[1].split("\n## ")[0]
    tests = [
        path for path in (ROOT / "tests").rglob("test_*.py") if path.name != Path(__file__).name
    ]
    assert ids(manual()) - ids(not_played) - ids(read(tests)) == set()


@pytest.mark.skipif(not REFERENCE.exists(), reason="the rules reference is not at hand")
def test_the_manual_names_every_rule_of_the_reference():
    assert ids(read([REFERENCE])) - ids(manual()) == set()
