"""Checking a fleet that is being built against a club format."""

from functools import lru_cache

from fastapi import APIRouter
from pydantic import BaseModel, Field

from firecon.files.disk import toml_from
from firecon.files.house_rules import example_rules, house_rules_from
from firecon.files.rules_by_game import RulesByGame
from firecon.files.thrust.club_formats import (
    ClubFormat,
    example_format,
    example_formats,
    format_from,
    rules_name,
    rules_named,
    terms,
)
from firecon.files.thrust.format_checks import FormatVerdict, verdict
from firecon.web.api.auth import MembersOnly, TheRules
from firecon.web.api.documents import Keys
from firecon.web.api.scenarios import TextFile
from firecon.web.server_rules import ServerRules
from firecon.web.uploads import require_plain

router = APIRouter(prefix="/api/formats", tags=["shipyard"], dependencies=[MembersOnly])


class ExampleFormat(BaseModel):
    id: str
    name: str
    description: str
    terms: list[str]


class FormatFile(TextFile):
    rules: list[TextFile] = Field(default=[], max_length=10)  # the house rules that it names


class FormatFiles(BaseModel):
    files: list[TextFile] = Field(min_length=1, max_length=50)


class FormatCheck(Keys):
    """A fleet's keys, with an example's id or a format's file. The server reads no path."""

    format: FormatFile | str


RulesTexts = tuple[tuple[str, str], ...]  # each file's name and text


def _keys(file: TextFile) -> dict[str, object]:
    require_plain([file.name, file.text], "Format")
    return toml_from(file.text, file.name)


def _is_rules(file: TextFile) -> bool:
    read = house_rules_from(_keys(file), file.name)
    return bool(read.games()) or "fighter_mods" in read.data


def _rules_texts(format: TextFile, sent: list[TextFile], served: ServerRules) -> RulesTexts:
    """Those that it names: a file that was sent, or else an example that the server lacks."""
    by_name = {rules_name(file.name): file for file in sent}
    in_use = {rules_name(file.source) for file in served.house.thrust}
    examples = {rules_name(stem): path for stem, path in example_rules().items()}
    texts = []
    for name in map(rules_name, rules_named(_keys(format), format.name)):
        if file := by_name.get(name):
            require_plain([file.name, file.text], "House rules")
            texts.append((file.name, file.text))
        elif name not in in_use and (path := examples.get(name)):
            texts.append((path.name, path.read_text("utf-8")))
    return tuple(texts)


@lru_cache(maxsize=4)
def with_rules(served: ServerRules, texts: RulesTexts) -> ServerRules:
    """A format's house rules, and then those of the server's that have other names."""
    if not texts:
        return served
    own = [house_rules_from(toml_from(text, name), name) for name, text in texts]
    names = {rules_name(file.source) for file in own}
    others = [file for file in served.house.thrust if rules_name(file.source) not in names]
    return ServerRules(RulesByGame([*own, *others], served.house.galactica))


def read_format(source: FormatFile | str, served: ServerRules) -> tuple[ClubFormat, RulesTexts]:
    if isinstance(source, str):
        return example_format(source, served.thrust), ()
    texts = _rules_texts(source, source.rules, served)
    rules = with_rules(served, texts)
    return format_from(_keys(source), source.name, rules.thrust, rules.house.thrust), texts


@router.get("")
def list_formats(rules: TheRules) -> list[ExampleFormat]:
    """The club formats that come with Firecon."""
    formats = {id: example_format(id, rules.thrust) for id in example_formats()}
    return [
        ExampleFormat(id=id, name=one.name, description=one.description, terms=terms(one))
        for id, one in formats.items()
    ]


@router.post("/open")
def open_format(body: FormatFiles, rules: TheRules) -> FormatFile:
    """Picks out the last format among the files, and attaches the house rules that it names."""
    formats = [file for file in body.files if not _is_rules(file)]
    last = (formats or body.files)[-1]
    named = [TextFile(name=n, text=text) for n, text in _rules_texts(last, body.files, rules)]
    return FormatFile(name=last.name, text=last.text, rules=named)


@router.post("/check")
def check_format(body: FormatCheck, rules: TheRules) -> FormatVerdict:
    """Each way in which the fleet breaks the format."""
    format, texts = read_format(body.format, rules)
    thrust = with_rules(rules, texts).thrust
    return verdict(body.as_fleet(thrust), format, thrust)
