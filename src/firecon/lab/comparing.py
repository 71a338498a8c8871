"""Two results side by side: how they were made differently, and how their figures differ."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import FiniteFloat, TypeAdapter

from firecon.files.errors import InputError
from firecon.lab.batches import Outcome
from firecon.lab.counted import kept_outcomes, parts_of, rules_in_force
from firecon.lab.differences import change, mean_of
from firecon.lab.intervals import Estimate, Sample, mean_from, paired_change, rate
from firecon.lab.provenance import FleetUsed, Provenance, digest, dotted
from firecon.lab.words import with_counts

_MOST_VALUES = 20  # of the rules, that are listed as differing
_FEWEST_PAIRS = 30  # of battles, for the normal interval to hold
_ESTIMATE = TypeAdapter(tuple[FiniteFloat, FiniteFloat, FiniteFloat])
_PROVENANCE = TypeAdapter(Provenance)
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)

# By a key that only results of that kind have.
_KINDS = {
    "sharpened": "simulation",
    "matches": "gauntlet",
    "winner": "search",
    "fair": "worth",
    "even": "handicap",
    "key": "sweep",
}


@dataclass(frozen=True)
class Difference:
    what: str
    first: str
    second: str


@dataclass
class Figure:
    name: str
    is_rate: bool
    first: Estimate
    second: Estimate
    change: Estimate  # the second less the first
    paired: bool = False  # it is from the battles that had the same seeds, as counted
    clear: bool = field(init=False)  # the change's interval leaves out zero

    def __post_init__(self) -> None:
        self.clear = not self.change.low <= 0 <= self.change.high


@dataclass(frozen=True)
class ResultComparison:
    kind: str
    names: list[str]
    differences: list[Difference]  # in how they were made, apart from the seed
    seeds: list[int]
    battles: list[int]
    figures: list[Figure]  # the main one first
    notes: list[str]


@dataclass(frozen=True)
class _Result:
    kind: str
    data: dict[str, Any]  # with the keys of any `finding`
    made: Provenance


def _read(result: object, source: str) -> _Result:
    """Of `balance`, the first answer."""
    data = (parts_of(result) or [{}])[0]
    data = data | data["finding"] if isinstance(data.get("finding"), dict) else data
    kind = next((kind for key, kind in _KINDS.items() if key in data), None)
    if kind is None or not isinstance(data.get("battles"), int):
        raise InputError(source, "is not the result of a study")
    if data.get("provenance") is None:
        raise InputError(source, "does not say how it was made; run the study again")
    try:
        return _Result(kind, data, _PROVENANCE.validate_python(data["provenance"]))
    except ValueError:
        raise InputError(source, "provenance: is damaged, or from a later Firecon") from None


def _refusal(cause: str) -> InputError:
    return InputError("", f"These results cannot be compared: {cause}.")


def _estimate(value: object) -> Estimate:
    return Estimate(*_ESTIMATE.validate_python(value))


def _figure(name: str, first: object, second: object, is_rate: bool = True) -> Figure:
    before, after = _estimate(first), _estimate(second)
    return Figure(name, is_rate, before, after, change(before, after))


def _sample(values: Sequence[float]) -> Sample:
    return Sample(sum(values), sum(value * value for value in values), len(values))


def _paired(figure: Figure, first: dict[int, int], second: dict[int, int]) -> Figure:
    """The figure from each seed's two battles, if that measures the change more closely."""
    seeds = first.keys() & second.keys()
    if len(seeds) < _FEWEST_PAIRS:
        return figure
    samples = [_sample([each[seed] for seed in seeds]) for each in (first, second)]
    changes = _sample([second[seed] - first[seed] for seed in seeds])
    before, after = (rate(s.total, s.size) if figure.is_rate else mean_from(*s) for s in samples)
    moved = paired_change(changes) if figure.is_rate else mean_from(*changes)
    if moved.high - moved.low >= figure.change.high - figure.change.low:
        return figure
    return Figure(figure.name, figure.is_rate, before, after, moved, paired=True)


def _measured(outcomes: dict[int, Outcome], key: str, side: int) -> dict[int, int]:
    """What each battle added to a figure. `key` is the figure's key in a simulation."""
    measures: dict[str, Callable[[Outcome], int]] = {
        "sharpened": lambda battle: battle.winner == side,
        "points_lost": lambda battle: battle.first_score if side else battle.second_score,
        "turns": lambda battle: battle.turns,
    }
    return {seed: measures[key](battle) for seed, battle in outcomes.items()}


def _likeness(first: Sequence[FleetUsed], second: Sequence[FleetUsed]) -> int:
    pairs = zip(first, second, strict=False)
    return sum((a.name == b.name) + (a.digest == b.digest) for a, b in pairs)


def _lined_up(first: _Result, second: _Result) -> _Result:
    """The second, with its sides in the order of the first's."""
    ours, theirs = first.made.fleets[:2], second.made.fleets[:2]
    straight, crossed = _likeness(ours, theirs), _likeness(ours, theirs[::-1])
    if not straight and not crossed:
        raise _refusal("they have no side in common")
    if straight >= crossed:
        return second
    if first.kind != "simulation":
        raise _refusal(
            "their sides are in opposite orders, and each gives only its first side's figures"
        )
    made = replace(second.made, fleets=theirs[::-1], captains=second.made.captains[::-1])
    return replace(second, made=made)


def _either(first: str, second: str) -> str:
    return first if first == second else f"{first}, then {second}"


def _simulations(first: _Result, second: _Result) -> list[Figure]:
    kept = [next(iter(kept_outcomes(each.data).items()), ("", {})) for each in (first, second)]

    def figure(title: str, key: str, sides: Sequence[str]) -> Figure:
        values, battles = [], []
        for result, side, (second_side, outcomes) in zip((first, second), sides, kept, strict=True):
            values.append(result.data[key][side] if side else result.data[key])
            battles.append(_measured(outcomes, key, side == second_side))
        name = f"{title} {_either(*sides)}".strip()
        return _paired(_figure(name, values[0], values[1], key == "sharpened"), *battles)

    sides = [(a.name, b.name) for a, b in zip(first.made.fleets, second.made.fleets, strict=True)]
    return [
        *(figure("Wins of", "sharpened", names) for names in sides),
        *(figure("Points lost by", "points_lost", names) for names in sides),
        figure("Turns", "turns", ("", "")),
    ]


def _gauntlets(first: _Result, second: _Result) -> list[Figure]:
    ours, theirs = (
        {match["opponent"]: _estimate(match["win_rate"]) for match in each.data["matches"]}
        for each in (first, second)
    )
    if not (shared := [name for name in ours if name in theirs]):
        raise _refusal("they have no opponent in common")
    whole = "overall" if ours.keys() == theirs.keys() else f"against the {len(shared)} in common"
    kept = [kept_outcomes(each.data) for each in (first, second)]
    figures = [
        _paired(
            _figure(f"Wins against the {name}", ours[name], theirs[name]),
            *(_measured(each.get(name, {}), "sharpened", 0) for each in kept),
        )
        for name in shared
    ]
    before, after, moved = map(
        mean_of, zip(*((f.first, f.second, f.change) for f in figures), strict=True)
    )
    paired = any(figure.paired for figure in figures)
    return [Figure(f"Wins {whole}", True, before, after, moved, paired), *figures]


def _sweeps(first: _Result, second: _Result) -> list[Figure]:
    key = first.data["key"]
    if key != second.data["key"]:
        raise _refusal(f"one sweeps {key}, and the other {second.data['key']}")
    ours, theirs = (
        {json.dumps(point["value"]): point["sharpened_share"] for point in each.data["points"]}
        for each in (first, second)
    )
    if not (shared := [value for value in ours if value in theirs]):
        raise _refusal(f"they have no value of {key} in common")
    side = _either(first.data["side"], second.data["side"])
    return [_figure(f"Wins of {side} at {key} = {v}", ours[v], theirs[v]) for v in shared]


def _handicaps(first: _Result, second: _Result) -> list[Figure]:
    ours, theirs = first.data, second.data
    side = _either(ours["sides"][0], theirs["sides"][0])
    return [
        _figure(f"Wins of {side}", ours["sharpened_share"], theirs["sharpened_share"]),
        _figure(f"Even size of {side}", ours["sharpened_even"], theirs["sharpened_even"], False),
    ]


def _worths(first: _Result, second: _Result) -> list[Figure]:
    ours, theirs = first.data, second.data
    if ours["unit"] != theirs["unit"]:
        raise _refusal(f"one is in points {ours['unit']}, and the other {theirs['unit']}")
    name = f"Worth of {_either(ours['item'], theirs['item'])}, in points {ours['unit']}"
    before, after = (each.get("sharpened_fair", each["fair"]) for each in (ours, theirs))
    return [_figure(name, before, after, False)]


def _searches(first: _Result, second: _Result) -> list[Figure]:
    if first.data["against"] != second.data["against"]:
        raise _refusal("they searched against different enemies")
    return [_figure("Score of the best fleet", first.data["score"], second.data["score"])]


_FIGURES = {
    "simulation": _simulations,
    "gauntlet": _gauntlets,
    "search": _searches,
    "worth": _worths,
    "handicap": _handicaps,
    "sweep": _sweeps,
}


def _differing(first: dict[str, Any], second: dict[str, Any], start: str = "") -> list[Difference]:
    def text(value: object) -> str:
        return value if isinstance(value, str) else "none" if value is None else json.dumps(value)

    return [
        Difference(start + key, text(first.get(key)), text(second.get(key)))
        for key in first | second
        if first.get(key) != second.get(key)
    ]


def _terms(result: _Result) -> dict[str, Any]:
    made = result.made
    captains = [f"{c} ({made.bots[c]})" if c in made.bots else c for c in made.captains]
    terms = {
        "Edition": made.edition,
        "House rules": ", ".join(made.house_rules) or None,
        "Captains": ", ".join(captains),
        "First side": "each in turn" if made.both_seats else "as the scenario has it",
        "Engine": made.engine,
        "Opponents' points": result.data.get("opponents_points"),
        "Item": result.data.get("item"),
        "Limits of the search": result.data.get("terms"),
    }
    for key in dict.fromkeys(key for setup in made.setups for key in setup):
        values = list({repr(setup.get(key)): setup.get(key) for setup in made.setups}.values())
        terms[f"Set-up: {key}"] = values[0] if len(values) == 1 else values
    return terms


def _rules(first: _Result, second: _Result) -> list[Difference]:
    digests = first.made.rules_digest, second.made.rules_digest
    if digests[0] == digests[1]:
        return []
    ours, theirs = rules_in_force(first.data), rules_in_force(second.data)
    values = _differing(dotted(ours), dotted(theirs), "Rule: ") if ours and theirs else []
    values = [value for value in values if value.what not in ("Rule: name", "Rule: description")]
    listed = 0 < len(values) <= _MOST_VALUES
    return values if listed else [Difference("The rules' values (a digest)", *digests)]


def _fleets(first: _Result, second: _Result) -> list[Difference]:
    def told(fleet: FleetUsed, other: FleetUsed) -> str:
        ships = with_counts(fleet.ships.items())
        refitted = f" (design digest {fleet.digest})" * (fleet.ships == other.ships)
        return f"{fleet.name}: {ships}{refitted}"

    own = {"gauntlet": 1, "search": 1}.get(first.kind, 2)
    if max(len(first.made.fleets), len(second.made.fleets)) > 2 and own == 2:
        twins = [digest([fleet.digest for fleet in each.made.fleets]) for each in (first, second)]
        return [Difference("The twin fleets (a digest)", *twins)] * (twins[0] != twins[1])
    pairs = zip(first.made.fleets[:own], second.made.fleets, strict=False)
    return [Difference("Fleet", told(a, b), told(b, a)) for a, b in pairs if a.digest != b.digest]


def _notes(first: _Result, second: _Result, differences: list[Difference]) -> list[str]:
    notes = []
    if first.made.seed == second.made.seed and not differences:
        notes.append(
            "They have the same set-up and seed, so they count the same battles. "
            "Use another seed for a fresh test."
        )
    if False in (first.data.get("complete"), second.data.get("complete")):
        notes.append("One of them was stopped early.")
    return notes


def compare_results(
    first: object, second: object, names: Sequence[str] = ("The first result", "the second")
) -> ResultComparison:
    """Each is a result, or its JSON data. `InputError` says why two cannot be compared."""
    ours, theirs = _read(first, names[0]), _read(second, names[1])
    if ours.kind != theirs.kind:
        raise _refusal(f"one is a {ours.kind}, and the other a {theirs.kind}")
    if ours.made.game != theirs.made.game:
        raise _refusal(f"one is of {ours.made.game}, and the other of {theirs.made.game}")
    try:
        seated = theirs
        if ours.kind in ("simulation", "handicap", "sweep"):
            theirs = _lined_up(ours, theirs)
        figures = _FIGURES[ours.kind](ours, theirs)
        differences = [
            *_fleets(ours, theirs),
            *_differing(_terms(ours), _terms(theirs)),
            *_rules(ours, theirs),
        ]
    except _MALFORMED:
        raise _refusal("the figures of one are missing or damaged") from None
    if theirs is not seated and not (ours.made.both_seats and theirs.made.both_seats):
        sides = (each.made.fleets[0].name for each in (ours, seated))
        differences.append(Difference("Order of the sides", *sides))
    return ResultComparison(
        kind=ours.kind,
        names=list(names),
        differences=differences,
        seeds=[ours.made.seed, theirs.made.seed],
        battles=[ours.data["battles"], theirs.data["battles"]],
        figures=figures,
        notes=_notes(ours, theirs, differences),
    )
