"""The manual and the tests name the same rules."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# How many rules each chapter has at the least. Logs and records cite them, so none may go.
CHAPTERS = (
    "GEN-3 BUILD-8 AMB-24 SET-5 SEQ-2 MOVE-7 VEC-6 ARC-2 FC-4 BEAM-3 DMG-4 PT-1 NDL-1 SUB-1 GRA-2 "
    "THR-4 CORE-3 DC-1 SM-3 HM-2 AMT-3 PD-4 FTR-9 KV-6 PH-5 SV-5 END-4 "
    "AST-2 TER-1 BASE-1 FTL-2 GOAL-3"
)


def ids(text):
    """`FT-PD-1`, or `ft_pd_1` in a test's name."""
    found = re.findall(r"ft[-_]([a-z]+)[-_]([0-9]+)", text.lower())
    return {f"FT-{chapter.upper()}-{number}" for chapter, number in found}


def read(paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def manual():
    return read((ROOT / "docs").rglob("full-thrust*.md"))


def test_every_rule_of_the_manual_is_tested():
    tests = [
        path for path in (ROOT / "tests").rglob("test_*.py") if path.name != Path(__file__).name
    ]
    assert ids(manual()) - ids(read(tests)) == set()


def test_the_manual_names_every_rule():
    chapters = (chapter.split("-") for chapter in CHAPTERS.split())
    rules = {f"FT-{name}-{n + 1}" for name, count in chapters for n in range(int(count))}
    assert rules - ids(manual()) == set()
