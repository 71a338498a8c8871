"""Checking a fleet that is being built against a club format."""

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.files.disk import toml_from
from firecon.files.thrust.club_formats import (
    ClubFormat,
    example_format,
    example_formats,
    format_from,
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


class FormatCheck(Keys):
    """A fleet's keys, with an example's id or a format's file. The server reads no path."""

    format: TextFile | str


def read_format(source: TextFile | str, rules: ServerRules) -> ClubFormat:
    if isinstance(source, str):
        return example_format(source, rules.thrust)
    require_plain([source.name, source.text], "Format")
    keys = toml_from(source.text, source.name)
    return format_from(keys, source.name, rules.thrust, rules.house.thrust)


@router.get("")
def list_formats(rules: TheRules) -> list[ExampleFormat]:
    """The club formats that come with Firecon."""
    formats = {id: example_format(id, rules.thrust) for id in example_formats()}
    return [
        ExampleFormat(id=id, name=one.name, description=one.description, terms=terms(one))
        for id, one in formats.items()
    ]


@router.post("/check")
def check_format(body: FormatCheck, rules: TheRules) -> FormatVerdict:
    """Each way in which the fleet breaks the format."""
    format = read_format(body.format, rules)
    return verdict(body.as_fleet(rules.thrust), format, rules.thrust)
