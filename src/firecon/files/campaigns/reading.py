"""Finding a campaign, and checking that every way through it can be played to an end."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from firecon.core.dice import SeededDice
from firecon.files.campaigns.forms import DRAW, BattleForm, CampaignForm, LinkForm, RespiteForm
from firecon.files.campaigns.plan import (
    DRAWN,
    Link,
    Plan,
    PlannedBattle,
    Refit,
    Respite,
    apply_respite,
)
from firecon.files.disk import DATA, is_file, read_toml
from firecon.files.errors import Faults, InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup, fill, place
from firecon.files.house_rules import HouseRules, RulesSource, find_house_rules
from firecon.files.line_up import forces_of, line_up
from firecon.files.rosters import Forces, RosterUnit
from firecon.files.scenarios import built_in_scenarios, scenario_from
from firecon.files.setup import MOST_UNITS, Setup
from firecon.odds.deadline import check_deadline

Rosters = list[list[RosterUnit]]


def built_in_campaigns() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "campaigns").glob("*.toml"))}


def _number(wanted: str, names: Sequence[str], what: str) -> int:
    for number, name in enumerate(names):
        if as_lookup(name) == as_lookup(wanted):
            return number
    raise ValueError(f"{quoted(wanted)} is not {what}{suggestion(wanted, names)}")


def _scenario(battle: BattleForm, folder: Path | None, rules: Sequence[HouseRules]) -> Setup:
    check_deadline()
    given = battle.scenario
    if isinstance(given, dict):
        head = {} if "name" in map(as_key, given) else {"name": battle.name}
        return scenario_from(head | given, "", folder, rules)
    if not isinstance(given, str):
        raise ValueError("should be a scenario's name, a file's name or a table")
    beside = [folder / name for name in (given, f"{given}.toml")] if folder else []
    path = next(filter(is_file, beside), None)
    if path is None:
        built_in = built_in_scenarios()
        where = "a built-in scenario or a file beside the campaign"
        path = list(built_in.values())[_number(given, list(built_in), where)]
    return scenario_from(read_toml(path), path.name, path.parent, rules)


def _check_alike(setup: Setup, first: Setup) -> None:
    ours, theirs = setup.scenario, first.scenario
    if ours.game != theirs.game:
        raise ValueError(f"is of the game {ours.game}, and the first battle of {theirs.game}")
    if setup.basis.edition != first.basis.edition:
        editions = (
            f"the {setup.basis.edition} edition, and the first battle of {first.basis.edition}"
        )
        raise ValueError(f"is of {editions}")
    if list(map(as_lookup, ours.sides)) != list(map(as_lookup, theirs.sides)):
        sides = " and then ".join(map(quoted, theirs.sides))
        raise ValueError(f"should have the first battle's sides: {sides}")
    if DRAW in map(as_lookup, ours.sides):
        raise ValueError(f'has a side named "{DRAW}", which a link could not tell from a draw')


class _Linker:
    def __init__(self, form: CampaignForm, setups: list[Setup], folder: Path | None) -> None:
        self.form = form
        self.sides = setups[0].scenario.sides
        self.forces = [forces_of(setup, folder) for setup in setups]

    def result(self, word: str | None) -> int | None:
        if word is None:
            return None
        return [0, 1, DRAWN][_number(word, [*self.sides, DRAW], 'a side or "draw"')]

    def respites(self, forms: list[RespiteForm], forces: Forces) -> list[Respite]:
        both = [Respite(side=side, weeks=0, refits=[], reinforcements=[]) for side in range(2)]
        for form in forms:
            check_deadline()
            own = both[_number(form.side, self.sides, "a side")]
            own.weeks += form.weeks
            own.refits += [
                Refit(of=r.of, to=forces.read([{"design": r.to}])[0]) for r in form.refits
            ]
            own.reinforcements += forces.read(form.reinforcements)
        return both

    def link(self, form: LinkForm) -> Link:
        battles, to, between = self.form.battles, None, []
        if form.to is not None:
            to = _number(form.to, [battle.name for battle in battles], "a battle of this campaign")
            between = self.respites(form.between + battles[to].before, self.forces[to])
        return Link(
            if_winner=self.result(form.if_winner),
            if_lost=form.if_lost,
            to=to,
            victor=self.result(form.victor),
            story=form.story,
            between=between,
        )


def _gaps(battle: PlannedBattle, sides: list[str]) -> list[str]:
    """Links that can never be taken, and results that no link is sure to follow."""
    words = {0: f"a win for {sides[0]}", 1: f"a win for {sides[1]}", DRAWN: "a draw"}
    open_results, faults = set(words), []
    for number, link in enumerate(battle.next):
        results = open_results & ({*words} if link.if_winner is None else {link.if_winner})
        if not results:
            faults.append(
                f"{place('next', number)} is never taken, since an earlier link always is"
            )
        open_results -= set() if link.if_lost else results
    if open_results:
        cases = " or ".join(text for result, text in words.items() if result in open_results)
        faults.append(f"leads nowhere after {cases}; add a `next` with no `if_winner` or `if_lost`")
    return faults


def _in_order(plan: Plan, source: str) -> list[int]:
    """Each battle after all that lead to it."""
    names = [battle.name for battle in plan.battles]
    earlier: dict[int, set[int]] = {number: set() for number in range(len(names))}
    for number, battle in enumerate(plan.battles):
        for link in battle.next:
            if link.to is not None:
                earlier[link.to].add(number)
    try:
        order = list(TopologicalSorter(earlier).static_order())
    except CycleError as error:
        loop = " to ".join(quoted(names[number]) for number in error.args[1])
        raise InputError(source, f"battles: the links go in a loop, from {loop}") from None
    strays = [number for number in earlier if number and not earlier[number]]
    Faults(
        f"{place('battles', n)}: no link leads to {quoted(names[n])}" for n in strays
    ).raise_if_any(source)
    return order


def _require_known(key: str, names: list[str], units: list[RosterUnit]) -> None:
    for name in names:
        if not any(unit.answers_to(name) for unit in units):
            hint = suggestion(name, [unit.name for unit in units])
            raise ValueError(f"{key}: {quoted(name)} is not a unit by then{hint}")


def _check_every_path(plan: Plan, order: list[int], source: str) -> None:
    """Set up every battle and follow every link, as if nothing were ever lost."""
    arriving: dict[int, Rosters] = {0: [[], []]}
    known: list[RosterUnit] = []  # on any way through
    faults = Faults()
    for number in order:
        check_deadline()
        battle, where = plan.battles[number], place("battles", number)
        with faults.of(where):
            lined_up = line_up(plan.written(number), arriving[number], named_only=battle.named_only)
            after = [lined_up.fielded[side] + lined_up.absent[side] for side in range(2)]
            known += after[0] + after[1]
            _require_known("leaving", battle.leaving, known)
        faults.raise_if_any(source)
        for count, link in enumerate(battle.next):
            check_deadline()
            with faults.of(f"{where}.{place('next', count)}"):
                _require_known("if_lost", link.if_lost, known)
                if link.to is None:
                    continue
                rosters, forces = list(map(battle.staying, after)), forces_of(plan.written(link.to))
                for respite in link.between:
                    _require_known("refits", [refit.of for refit in respite.refits], known)
                    rosters[respite.side] = apply_respite(
                        rosters[respite.side], respite, forces, SeededDice(0)
                    )[0]
                    known += respite.reinforcements + [refit.to for refit in respite.refits]
                if max(map(len, rosters)) > MOST_UNITS:
                    raise ValueError(f"takes a side over the limit of {MOST_UNITS} units")
                most = arriving.get(link.to, rosters)
                arriving[link.to] = [max(pair, key=len) for pair in zip(most, rosters, strict=True)]
        faults.raise_if_any(source)


def plan_from(
    data: dict[str, Any], source: str, folder: Path | None = None, rules: Sequence[HouseRules] = ()
) -> Plan:
    """From a campaign's keys. With no folder it reads no file of the user's, whatever it names."""
    if "battles" not in map(as_key, data):
        raise InputError(source, "is not a campaign, since it has no `battles`")
    form = fill(CampaignForm, data, source)
    names, setups, faults = [battle.name for battle in form.battles], [], Faults()
    for number, battle in enumerate(form.battles):
        if _number(battle.name, names, "") != number:
            faults.append(f"{place('battles', number)}: two are named {quoted(battle.name)}")
        with faults.of(place("battles", number, "scenario")):
            setups.append(_scenario(battle, folder, rules))
            _check_alike(setups[-1], setups[0])
            forces_of(setups[-1])
    if form.battles[0].before:
        faults.append(f"{place('battles', 0)}: is the first, so it takes no `before`")
    faults.raise_if_any(source)
    linker, battles = _Linker(form, setups, folder), []
    called = linker.sides.copy()
    with faults.of("called"):
        for side, title in form.called.items():
            called[_number(side, linker.sides, "a side")] = title
    for number, battle in enumerate(form.battles):
        links = []
        for count, link in enumerate(battle.next):
            with faults.of(place("battles", number, "next", count)):
                links.append(linker.link(link))
        keys = battle.model_dump(include={"name", "story", "named_only", "leaving"})
        battles.append(PlannedBattle(**keys, setup=setups[number].document, next=links))
        if len(links) == len(battle.next):
            where = f"{place('battles', number)}, {quoted(battle.name)}"
            faults += [f"{where}: {gap}" for gap in _gaps(battles[-1], linker.sides)]
    faults.raise_if_any(source)
    head, game = form.model_dump(include={"name", "description"}), setups[0].scenario.game
    plan = Plan(**head, game=game, sides=linker.sides, called=called, battles=battles)
    _check_every_path(plan, _in_order(plan, source), source)
    return plan


def find_plan(reference: str | Path, rules: Sequence[RulesSource] = ()) -> Plan:
    """A file if there is one at that path, and otherwise a built-in campaign."""
    path, built_in = Path(reference), built_in_campaigns()
    if not isinstance(reference, Path) and not is_file(path):
        try:
            where = "a file or a built-in campaign"
            path = list(built_in.values())[_number(reference, list(built_in), where)]
        except ValueError as error:
            raise InputError("", str(error)) from None
    return plan_from(read_toml(path), str(path), path.parent, list(map(find_house_rules, rules)))
