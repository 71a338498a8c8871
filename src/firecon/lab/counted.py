"""Any battle that a result counted, fought again for its record.

A result keeps its set-ups and seeds, and the outcomes of only its first battles, so it stays small.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_jsonable_python

from firecon.battles.battle import Battle
from firecon.battles.captains import Choice, title
from firecon.files.disk import DESIGN_LIMIT, MEGABYTE, json_from, read_text
from firecon.files.errors import InputError, quoted
from firecon.files.records import Record
from firecon.files.scenarios import cached_setup
from firecon.lab.batches import MOST_BATTLES, Job, Outcome, battle_seed, engine_id
from firecon.lab.provenance import bot_digests

_LIMIT = 100 * MEGABYTE  # unpacked

_Count = Annotated[int, Field(ge=0, le=MOST_BATTLES)]


@dataclass(frozen=True)
class CountedBattles:
    packed: str  # `_Runs`, compressed, since it is long and means nothing to a reader
    format: Literal[1] = 1


class _Captain(BaseModel):
    name: str
    built_in: bool
    digest: str | None  # of a bot's file

    @classmethod
    def of(cls, choice: Choice) -> "_Captain":
        name = title(choice)
        return cls(
            name=name, built_in=isinstance(choice, str), digest=bot_digests([choice]).get(name)
        )

    def among(self, given: Sequence[Choice]) -> Choice:
        """A result never names code to run, so a user's own captain must be given again."""
        if self.built_in:
            return self.name
        for choice in given:
            other = _Captain.of(choice)
            if other == self or (self.digest and other.digest == self.digest):
                return choice
        cause = "give it again, unchanged, as a captain (--captains)"
        raise InputError("", f"that battle was fought by the bot {quoted(self.name)}; {cause}")


class _Run(BaseModel):
    scenario: dict[str, Any]
    rules: str  # a key of `_Runs.rules`
    captains: tuple[_Captain, _Captain]
    seed: int
    start: _Count
    battles: _Count
    swapped_on: Literal[0, 1] | None
    earliest: list[Outcome] = []


class _Runs(BaseModel):
    """A result's battles are numbered through these in order."""

    engine: str
    game: str
    rules: dict[str, Any]
    runs: list[_Run]


def counted_battles(jobs: Sequence[Job], earliest: Sequence[list[Outcome]] = ()) -> CountedBattles:
    """For a result that has counted each job's `numbers`. `earliest` is by job."""
    rules: dict[str, str] = {}
    runs = []
    for place, job in enumerate(jobs):
        document = json.loads(job.document)
        run = _Run(
            scenario=document["scenario"],
            rules=rules.setdefault(json.dumps(document["rules"]), str(len(rules))),
            captains=(_Captain.of(job.captains[0]), _Captain.of(job.captains[1])),
            seed=job.seed,
            start=job.numbers.start,
            battles=len(job.numbers),
            swapped_on=job.swapped_on,
            earliest=earliest[place] if earliest else [],
        )
        runs.append(run)
    pooled = {key: json.loads(text) for text, key in rules.items()}
    whole = _Runs(engine=jobs[0].engine, game=jobs[0].game, rules=pooled, runs=runs)
    text = json.dumps(whole.model_dump())
    return CountedBattles(base64.b64encode(zlib.compress(text.encode())).decode())


def read_result(path: Path) -> object:
    return json_from(read_text(path, DESIGN_LIMIT), str(path))


def parts_of(result: object) -> list[dict[str, Any]]:
    """As JSON data: each answer of `balance`, or any other result alone."""
    data = result if isinstance(result, dict) else to_jsonable_python(result)
    parts = data.get("answers", [data]) if isinstance(data, dict) else data
    return [part for part in parts if isinstance(part, dict)] if isinstance(parts, list) else []


def _unpacked(part: dict[str, Any], source: str) -> _Runs:
    if part.get("counted") is None:
        raise InputError(source, "is not a result that keeps its battles; run the study again")
    try:
        counted = TypeAdapter(CountedBattles).validate_python(part["counted"])
        text = zlib.decompressobj().decompress(base64.b64decode(counted.packed), _LIMIT)
        return _Runs.model_validate(json.loads(text))
    except (ValueError, zlib.error, RecursionError):
        raise InputError(source, "counted: is damaged, or from a later Firecon") from None


def rules_in_force(part: dict[str, Any]) -> dict[str, Any]:
    """Those of its first battle; empty if it does not keep its battles."""
    rules: dict[str, Any] = _unpacked(part, "result").rules["0"] if part.get("counted") else {}
    return rules


def kept_outcomes(part: dict[str, Any]) -> dict[str, dict[int, Outcome]]:
    """By the second side's name, and then by the battle's seed."""
    return {
        run.scenario["sides"][1]["name"]: dict(
            enumerate(run.earliest, battle_seed(run.seed, run.start))
        )
        for run in (_unpacked(part, "result").runs if part.get("counted") else ())
    }


def _number_of(kind: str, parts: list[dict[str, Any]], source: str) -> int:
    wanted = kind.strip().casefold()
    if (digits := wanted.replace(",", "")).isdecimal() and len(digits) < 20:
        return int(digits)
    if wanted not in ("win", "loss", "closest"):
        raise InputError("", f"{quoted(kind)} is not a battle's number, win, loss or closest")
    telling = parts[0].get("telling")
    for battle in telling if isinstance(telling, list) else ():
        number = battle.get("number") if isinstance(battle, dict) else None
        if isinstance(number, int) and battle.get("kind") == wanted:
            return number
    raise InputError(source, f"lists no {wanted} among its battles; give a number")


def counted_battle(
    result: object, number: int | str, bots: Sequence[Choice] = (), source: str = "result"
) -> Record:
    """From a result, or its JSON data. `number` is from 1, or is "win", "loss" or "closest"."""
    parts = parts_of(result) or [{}]
    runs = [(whole, run) for p in parts for whole in [_unpacked(p, source)] for run in whole.runs]
    number = _number_of(number, parts, source) if isinstance(number, str) else number
    place = number - 1
    for whole, run in runs:
        if 0 <= place < run.battles:
            return _fought(whole, run, run.start + place, bots, source)
        place -= run.battles
    total = sum(run.battles for _, run in runs)
    raise InputError(source, f"has battles 1 to {total:,}, and no battle {number:,}")


def _fought(whole: _Runs, run: _Run, number: int, bots: Sequence[Choice], source: str) -> Record:
    if whole.engine != engine_id():
        cause = f"was made by engine {quoted(whole.engine)}, and this is {engine_id()}"
        raise InputError(source, f"{cause}, whose battles may differ; run the study again")
    document = json.dumps({"scenario": run.scenario, "rules": whole.rules.get(run.rules)})
    cached_setup(whole.game, document, source)  # checked, before its sides are swapped
    captains = tuple(captain.among(bots) for captain in run.captains)
    job = Job(whole.engine, whole.game, document, captains, run.seed, range(0), run.swapped_on)
    seated = job.seated_for(number)
    setup = cached_setup(whole.game, seated.document, source)
    return Battle(setup, battle_seed(run.seed, number), seated.captains).finish()
