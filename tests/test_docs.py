"""The manual's examples run, and its links lead somewhere."""

import functools
import re
import shlex
from pathlib import Path

import pytest
from support.cases import slow_if

from firecon.draw.manual.pages import CONTENTS, RULE_ID, files, html_of, page, page_names
from firecon.draw.manual.rules import rules
from firecon.files.thrust.rules import standard_rules

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@functools.cache
def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text())]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """It holds each example whose first line is a comment with a file's name."""
    monkeypatch.chdir(tmp_path)
    for text in blocks("(?:toml|python)"):
        if named := re.match(r"# ([\w-]+\.(toml|py))\n", text):
            Path(named[1]).write_text(text)


def is_study(example):
    return re.search(
        r"(^|firecon\.)(simulate|balance|optimise|sweep|gauntlet|worth|campaign)\b", example
    )


COMMANDS = re.findall(r"^firecon (.*)", "".join(blocks("sh")), re.MULTILINE)
SCRIPTS = [block for block in blocks("python") if "class Bot" not in block]


@pytest.mark.parametrize("line", slow_if(is_study, COMMANDS))
def test_a_command_runs(run, line):
    assert run(*shlex.split(line, comments=True)).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    re.findall(
        r"^firecon ((?:simulate|balance|optimise)(?!.*--scheduler| --worth).*)",
        "".join(blocks("console")),
        re.M,
    ),
)
def test_a_long_study_runs_when_cut_short(run, line):
    result = run(*shlex.split(line), "-n", "220", "--jobs", "1", "--seed", "1")
    assert result.status == 0, result.err


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: text.split("\n")[0])
def test_a_file_is_accepted(run, text):
    if text.startswith("units = "):  # one side's fleet, set against itself
        text = "".join(f'[[sides]]\nname = "{side}"\n{text}' for side in "AB")
    if text.startswith("[designs.") and "[[sides]]" not in text:  # one design, without its heading
        text = 'name = "Example"\n' + text.split("\n", 1)[1]
    Path("example.toml").write_text(text)
    if "[[battles]]" in text:
        command = ["campaign", "example.toml"]
    elif "[[sides]]" in text:
        command = ["battle", "example.toml"]
    elif re.search(r"^\[(values|quick)\b", text, re.MULTILINE):
        command = ["battle", "quick-battle" if "[quick" in text else "patrol"]
        command += ["--rules", "example.toml"]
    elif re.search(r"^\[(systems|fighter\w+|prices|options)\b", text, re.MULTILINE):
        command = ["battle", "graser-trial", "--rules", "example.toml"]
    elif "capital_share" in text:
        command = ["check", "NAC/Furious", "--format", "example.toml"]
    else:
        rules = re.findall(r"^# needs --rules (\S+)", text, re.MULTILINE)
        command = ["check", "example.toml", *(f"--rules={name}" for name in rules)]
    result = run(*command, "--json")
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize("code", slow_if(is_study, SCRIPTS), ids=len)
def test_a_script_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text()):
        assert (path.parent / link).exists(), link


def test_the_served_pages_link_only_to_what_is_served():
    served = {name: html_of(page(name).tokens) for name in page_names()}
    links = {link for text in served.values() for link in re.findall(r'(?:href|src)="(.*?)"', text)}
    assert {"/manual/sheet.png", "/manual/rules/galactica.toml"} < links
    listed = html_of(page(CONTENTS).tokens)
    assert [name for name in served if f'"/manual/{name}"' not in listed] == [CONTENTS]
    for link in links:
        name, _, anchor = link.removeprefix("/manual/").partition("#")
        assert name in served or name in files() or name.removeprefix("rule/") in rules(), link
        assert not anchor or f'id="{anchor}"' in served[name], link


def test_a_phone_stacks_a_wordy_table_but_not_a_grid_of_figures():
    wordy = html_of(page("reference/companion-full-thrust").tokens)
    assert '<td data-column="What you do">' in wordy
    assert '<table class="rows">' not in rules()["GAL-DSQ-5"].html()


def test_every_rule_that_the_code_cites_is_stated_with_its_standing():
    kinds = (".py", ".js", ".toml", ".html")
    code = "".join(p.read_text() for p in (ROOT / "src").rglob("*.*") if p.suffix in kinds)
    assert not re.search(r"(FT|CON|GAL)-[A-Z-]*[{$]", code), "an id that is put together"
    assert set(RULE_ID.findall(code)) - rules().keys() == set()
    for rule in rules().values():
        words = re.sub("<.*?>", " ", " ".join(text for text, _ in rule.clauses))
        assert len(words.split()) >= 5 and not words.strip().startswith("See "), rule.id
        assert rule.additions or not re.search(r"\b(below|next table)\b", words), rule.id
        for _, standing in rule.clauses:
            assert standing.startswith(("Published", "Unconfirmed", "House rule")), rule.id
        name, anchor = rule.address.removeprefix("/manual/").split("#")
        assert f'id="{anchor}"' in html_of(page(name).tokens)


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("FT-BEAM-1", ["12 mu per class", "Level 2", "Penetrating", "Published"]),
        ("FT-MOVE-4", ["half its turn", "odd velocity", "Unconfirmed"]),
        ("FT-KV-4", ["1 damage on 4 or 5", "needs no ADFC"]),
        ("GAL-AMB-3", ["Only the space that a craft is in", "House rule"]),
        ("GAL-QCK-2", ["may ram an enemy", "House rule"]),
    ],
)
def test_a_rule_has_all_its_rows_and_its_tables(id, words):
    assert [each for each in words if each not in rules()[id].html()] == []


def test_every_kind_of_system_is_listed():
    text = (ROOT / "docs/reference/formats.md").read_text()
    assert [kind for kind in standard_rules().systems if f"`{kind}`" not in text] == []
