"""A companion's sheets as a PDF. It is a router of its own, since drawing is slow to load."""

from dataclasses import replace

from fastapi import APIRouter, Response

from firecon.draw.sheets.packs import pack_pages, scenario_pack
from firecon.files.printable import ThrustSide
from firecon.files.scenarios import rebuild_scenario
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.thrust.scenario import ThrustScenario
from firecon.web.api.auth import Device, MemberOrGuest, Queued, TheRules
from firecon.web.api.companion.responses import TheCompanions
from firecon.web.api.downloads import PaperName, pdf_download
from firecon.web.api.scenarios import ScenarioSource
from firecon.web.errors import Denied

router = APIRouter(prefix="/api/companions/{id}", tags=["companion"])


@router.get("/pack", dependencies=[Queued], response_class=Response)
def companion_pack(
    id: str,
    companions: TheCompanions,
    rules: TheRules,
    device: Device,
    member: MemberOrGuest,
    paper: PaperName = "a4",
) -> Response:
    """The sheets that the caller may see. Fleets that seats brought are public once it begins."""
    with companions.reading(id) as stored:
        plan, companion = stored.plan, stored.companion
        # An owner who plays is not shown the enemy's briefing.
        readers = sorted(stored.sides_of(device)) or ([0, 1] if member == stored.owner else [])
        brought = [
            (seat.name, seat.fleet)
            for number, seat in enumerate(plan.seats)
            if seat.fleet and stored.may_see_fleet(number, device, member)
        ]
    if plan.setup is not None:
        pages = scenario_pack(rebuild_scenario(plan.game, plan.setup, plan.name), readers, paper)
    elif companion:
        pages = scenario_pack(companion.setup, [0, 1], paper)
    elif brought:
        # Only a whole scenario works out the battle's optional rules, so one fleet meets itself.
        sides = [{"name": name, "fleet": brought[0][1]} for name in plan.sides]
        scenario = ScenarioSource(keys=plan.terms | {"sides": sides}).read(rules.house)[1].scenario
        assert isinstance(scenario, ThrustScenario)
        fleets = [replace(fleet_from(keys, "", rules.thrust), name=name) for name, keys in brought]
        vector = plan.terms["movement"] == "vector"
        pages = pack_pages([ThrustSide(f, scenario.rules, vector=vector) for f in fleets], paper)
    else:
        raise Denied(409, "This browser can see no fleet until the battle begins.")
    return pdf_download(plan.name, pages)
