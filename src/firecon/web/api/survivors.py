"""What a finished game or companion battle leaves of each side."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import tomli_w
from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel

from firecon.battles.companion.seating import edition_of, units_of
from firecon.battles.shares import shares_of
from firecon.core.dice import SeededDice
from firecon.draw.sheets.packs import pack_pages, scenario_pack
from firecon.files.campaigns.forms import MOST_WEEKS
from firecon.files.errors import InputError
from firecon.files.printable import ThrustSide
from firecon.files.survivors import Aftermath, final_state
from firecon.files.thrust.exporting import as_toml, fleet_keys
from firecon.files.thrust.fleets import Fleet
from firecon.files.thrust.survivors import starting_fleets
from firecon.thrust.scenario import ThrustScenario
from firecon.web.api.auth import Device, MemberOrGuest, Queued, TheGames, from_app
from firecon.web.api.campaigns import ListedUnit, listed_units
from firecon.web.api.downloads import PaperName, download, pdf_download
from firecon.web.companions import Companions
from firecon.web.errors import Denied
from firecon.web.models import SeatKind
from firecon.web.stored_companion import Plan

router = APIRouter(prefix="/api", tags=["survivors"], dependencies=[Queued])

SideNumber = Annotated[int, Path(ge=0, le=1)]
Format = Literal["toml", "pdf"]
Weeks = Annotated[
    int, Query(ge=0, le=MOST_WEEKS, description="Of repair and resupply, by the campaign rules.")
]


class SurvivingSide(BaseModel):
    name: str
    units: list[ListedUnit]
    repairs: list[str]  # what the `weeks` did, with the dice
    fleet: dict[str, Any] | None = None  # Full Thrust: a fleet file's keys, if any ship is left
    starting: dict[str, Any] | None = None  # the same, as the battle began


class SurvivingSeat(BaseModel):
    side: int
    kind: SeatKind  # "here" if the asker held it
    name: str = ""  # in a companion
    captain: str = ""  # in a game, the one that played it or stood in
    starting: list[str] = []  # the names of its units, unless it was alone on a side of a game
    left: list[str] = []  # of those that survive


class Survivors(BaseModel):
    game: str
    sides: list[SurvivingSide]
    scenario: dict[str, Any] | None  # the same one for both sides' survivors, if each has any
    terms: dict[str, Any]  # Full Thrust: its movement and points, for a battle with other fleets
    seats: list[SurvivingSeat]
    own_dice: bool
    # If a companion's seats brought fleets: what `POST /api/companions` takes for the next
    # battle, in which each seat starts with its own survivors.
    companion: dict[str, Any] | None


@dataclass(frozen=True)
class _Ended:
    after: Aftermath
    seats: list[tuple[SurvivingSeat, list[str]]]  # each with its units' tags
    readers: tuple[int, ...] = (0, 1)  # the sides whose secrets the caller may read
    plan: Plan | None = None  # a companion's

    def survivors(self) -> Survivors:
        after, setup, again = self.after, self.after.setup, None
        sides = [
            SurvivingSide(name=name, units=listed_units(after.rosters[n]), repairs=after.repairs[n])
            for n, name in enumerate(setup.scenario.sides)
        ]
        if isinstance(setup.scenario, ThrustScenario):
            for side, starting in enumerate(starting_fleets(setup)):
                fleet = after.fleet(side)
                sides[side].fleet = fleet_keys(fleet) if fleet.ships else None
                sides[side].starting = fleet_keys(starting)
        if len(self.readers) == 2:
            with suppress(InputError):
                again = after.next_setup().document["scenario"]
        written = setup.document["scenario"]
        terms = {key: written[key] for key in ("movement", "points") if key in written}
        return Survivors(
            game=setup.scenario.game,
            sides=sides,
            scenario=again,
            terms=terms,
            seats=[self._with_units(seat, tags) for seat, tags in self.seats],
            own_dice=bool(self.plan and self.plan.own_dice),
            companion=self._next_companion(self.plan) if self.plan and self.plan.terms else None,
        )

    def _with_units(self, seat: SurvivingSeat, tags: list[str]) -> SurvivingSeat:
        """Units of one name are matched in order."""
        after, scenario = list(self.after.rosters[seat.side]), self.after.setup.scenario
        seat = seat.model_copy(deep=True)
        for share in (each for each in shares_of(scenario) if each.side == seat.side):
            unit = next((each for each in after if each.name == share.name), None)
            if unit:
                after.remove(unit)
            if share.tags[0] in tags:
                seat.starting.append(share.name)
                seat.left += [share.name] * bool(unit and not unit.lost)
        return seat

    def _next_companion(self, plan: Plan) -> dict[str, Any]:
        after, seats = self.after, []
        left = {
            tag: ship
            for side in range(2)
            for tag, ship in zip(units_of(after.setup, side), after.ships(side), strict=True)
        }
        for seat, tags in self.seats:
            fleet = Fleet("Survivors", [ship for tag in tags if (ship := left.get(tag))])
            brought = {"kind": "fleet", "keys": fleet_keys(fleet)} if fleet.ships else None
            captain = seat.kind == "captain"
            seats.append(
                {"side": seat.side, "name": seat.name, "captain": captain, "fleet": brought}
            )
        body = {key: plan.terms[key] for key in ("movement", "turns", "options")}
        if format := plan.club_format:
            text = tomli_w.dumps(format.model_dump(exclude_none=True))
            rules = [{"name": name, "text": written} for name, written in plan.format_rules]
            body["format"] = {"name": "format.toml", "text": text, "rules": rules}
        body["edition"] = edition_of(plan.seats)
        return body | {"sides": plan.sides, "seats": seats, "own_dice": plan.own_dice}

    def file(self, side: int, format: Format, paper: PaperName) -> Response:
        after, scenario = self.after, self.after.setup.scenario
        name = f"{scenario.sides[side]} survivors"
        if all(unit.lost for unit in after.rosters[side]):
            raise InputError("", f"There are no survivors for {scenario.sides[side]}.")
        if isinstance(scenario, ThrustScenario):
            fleet = after.fleet(side)
            if format == "pdf":
                return pdf_download(name, pack_pages([ThrustSide(fleet, scenario.rules)], paper))
            return download(name, "toml", *as_toml([fleet]))
        if side not in self.readers:
            raise Denied(403, "That holds the side's secrets, so only its players can have it.")
        if format == "pdf":
            return pdf_download(name, scenario_pack(after.next_setup(), [side], paper))
        keys = {"sides": [after.galactica_side(side)]}
        return download(name, "toml", tomli_w.dumps(keys), [])


def _kind(captain: bool, held: bool) -> SeatKind:
    return "captain" if captain else "here" if held else "link"


def _repaired(after: Aftermath, id: str, weeks: int) -> Aftermath:
    """The dice follow from the battle's id, so asking again cannot get better rolls."""
    after.repair(weeks, SeededDice(0).stream(id))
    return after


def _ended_game(id: str, games: TheGames, device: Device, weeks: Weeks = 0) -> _Ended:
    with games.reading(id) as stored:
        record, setup = stored.record(), stored.battle.setup
        seats = []
        for seat in stored.progress.seats:
            kind = _kind(seat.kind == "captain", device in seat.devices)
            seats.append(
                (SurvivingSeat(side=seat.side, kind=kind, captain=seat.captain), seat.units)
            )
    return _Ended(_repaired(Aftermath(setup, final_state(record, setup)), id, weeks), seats)


def _ended_companion(
    id: str,
    companions: Annotated[Companions, from_app("companions")],
    device: Device,
    member: MemberOrGuest,
    weeks: Weeks = 0,
) -> _Ended:
    """Its end can be undone, so a side's secrets stay with it and whoever set the battle up."""
    with companions.reading(id) as stored:
        companion = stored.playing()
        game: Any = companion.game()
        if not game.over():
            raise Denied(409, "The battle is not over, so it has no survivors yet.")
        readers = (0, 1) if member == stored.owner else tuple(stored.sides_of(device))
        seats = []
        for number, seat in enumerate(companion.saved.seats):
            kind = _kind(seat.captain, number in stored.held_by(device))
            seats.append((SurvivingSeat(side=seat.side, kind=kind, name=seat.name), seat.units))
        plan = stored.plan.model_copy(update={"own_dice": companion.saved.own_dice})
    after = _repaired(Aftermath(companion.setup, game.play.state), id, weeks)
    return _Ended(after, seats, readers, plan)


EndedGame = Annotated[_Ended, Depends(_ended_game)]
EndedCompanion = Annotated[_Ended, Depends(_ended_companion)]


@router.get("/games/{id}/survivors")
def game_survivors(ended: EndedGame) -> Survivors:
    """Once the game is over."""
    return ended.survivors()


@router.get("/games/{id}/survivors/{side}", response_class=Response)
def game_file(
    ended: EndedGame, side: SideNumber, format: Format = "toml", paper: PaperName = "a4"
) -> Response:
    """A side's survivors as a file, or their sheets with the damage marked."""
    return ended.file(side, format, paper)


@router.get("/companions/{id}/survivors")
def companion_survivors(ended: EndedCompanion) -> Survivors:
    """As for a game, but `scenario` is only for whoever set it up or holds both sides."""
    return ended.survivors()


@router.get("/companions/{id}/survivors/{side}", response_class=Response)
def companion_file(
    ended: EndedCompanion, side: SideNumber, format: Format = "toml", paper: PaperName = "a4"
) -> Response:
    """As for a game."""
    return ended.file(side, format, paper)
