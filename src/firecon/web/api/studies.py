"""Starting studies, following them, and reading their results."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from firecon.files.errors import InputError
from firecon.lab.balance import Question, Unfinished, answer
from firecon.lab.battles import DEFAULT_CAPTAINS, captain_name, fresh_seed
from firecon.lab.crews import Crew
from firecon.lab.simulation import Progress, simulate
from firecon.web.api.callers import HostOnly
from firecon.web.api.lobby import Created
from firecon.web.api.sources import ScenarioSource
from firecon.web.laboratory import Entry, Laboratory, Result

router = APIRouter(prefix="/api/studies", tags=["studies"], dependencies=[HostOnly])

Captain = Annotated[str, Field(max_length=40)]


async def _laboratory(request: Request) -> Laboratory:
    laboratory: Laboratory = request.app.state.laboratory
    return laboratory


TheLaboratory = Annotated[Laboratory, Depends(_laboratory)]


class NewStudy(BaseModel):
    scenario: ScenarioSource
    kind: Literal["simulate", "handicap", "worth", "sweep"] = "simulate"
    subject: str = Field(default="", max_length=500)  # a worth's item, or a sweep's KEY=A,B,C
    battles: int = Field(default=1000, ge=1, le=10_000_000)
    seed: int | None = Field(default=None, ge=0, le=2**53)
    captains: tuple[Captain, Captain] = DEFAULT_CAPTAINS
    cross_check: Captain | None = None


@router.post("", status_code=201)
def start_study(body: NewStudy, laboratory: TheLaboratory) -> Created:
    """It waits for any that were started before it."""
    _, setup = body.scenario.read()
    name, game = setup.scenario.name, setup.scenario.game
    captains = [captain_name(game, captain) for captain in body.captains]
    seed = fresh_seed() if body.seed is None else body.seed
    if body.kind == "simulate":
        if body.cross_check is not None:
            raise InputError("", "a cross-check is for a question of balance")

        def fight(crew: Crew, progress: Progress) -> Result:
            return simulate(setup, body.battles, seed, captains, crew, progress)

        return Created(id=laboratory.start(name, "Win rates", body.battles, fight))

    worth, sweep = (body.subject if body.kind == kind else None for kind in ("worth", "sweep"))
    question = Question(seed, body.battles, captains, worth, sweep, body.cross_check)

    def ask(crew: Crew, progress: Progress) -> Result:
        try:
            return answer(lambda more: body.scenario.read(more)[1], question, crew, progress)
        except Unfinished as unfinished:
            return unfinished.answers

    # A crew that is interrupted from the start finds every fault in a question, and fights nothing.
    ask(Crew.idle(), lambda _: None)
    titles = {"handicap": "Handicap", "worth": f"Worth of {worth}", "sweep": f"Sweep of {sweep}"}
    return Created(id=laboratory.start(name, titles[body.kind], question.most_battles(), ask))


@router.get("")
def studies(laboratory: TheLaboratory) -> list[Entry]:
    """Every study and how far it has got, the latest first."""
    return laboratory.entries()


@router.get("/{id}")
def results(id: str, laboratory: TheLaboratory) -> Any:
    """Its `title`, `sections`, `notes` and `charts`, and its figures as `data`."""
    return laboratory.result(id)


@router.post("/{id}/cancel", status_code=204)
def cancel_study(id: str, laboratory: TheLaboratory) -> None:
    """It keeps what it has found so far."""
    laboratory.cancel(id)


@router.delete("/{id}", status_code=204)
def delete_study(id: str, laboratory: TheLaboratory) -> None:
    laboratory.delete(id)
