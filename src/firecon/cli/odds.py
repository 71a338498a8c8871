"""`odds`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from firecon.cli.options import Edition, Rules, argument, flag, option
from firecon.cli.saving import saving
from firecon.cli.terminal import AsJson, console, print_json, print_table, say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.odds.answers import Odds
    from firecon.odds.chances import Chances

_MOST_ROWS = 24
_BAR = 30


def _histogram(heading: str, chances: "Chances") -> None:
    from firecon.odds.answers import likely_bins, percent

    bins = likely_bins(chances, _MOST_ROWS)
    shares = [float(chances[each.start : each.stop].sum()) for each in bins]
    block = "█" if console().encoding.startswith("utf") else "#"
    say()
    rows = [
        [
            f"{each[0]}-{each[-1]}" if len(each) > 1 else each[0],
            percent(share),
            percent(float(chances[each.start :].sum())),
            block * round(_BAR * share / max(shares)),
        ]
        for each, share in zip(bins, shares, strict=True)
        if share
    ]
    print_table([f">{heading}", ">Chance", ">At least", ""], rows)


def _figure(value: float | None, places: int = 2) -> str:
    from firecon.odds.answers import figure

    return "" if value is None else figure(value, places)


def _plain(value: float | None) -> str:
    return "" if value is None else f"{value:g}"


def _print_attack(odds: "Odds") -> None:
    from firecon.odds.answers import EFFECT_NAMES, percent
    from firecon.odds.chances import mean

    damage = _figure(odds.mean)
    say(f"Mean damage {damage}, before armour.")
    if odds.mean or not odds.effects():
        _histogram("Damage", odds.damage)
    results: list[tuple[str, str]] = []
    if outcome := odds.prospect:
        _histogram("Hull lost", outcome.hull)
        results += [
            ("Mean hull lost", f"{_figure(mean(outcome.hull))} of {len(outcome.hull) - 1}"),
            *((f"Threshold {row}", percent(p)) for row, p in outcome.thresholds.items()),
            ("Survives, but loses a given system", percent(outcome.system_lost)),
            ("Kill", percent(outcome.kill)),
        ]
    if odds.knockout is not None:
        results.append(("Needles take out their system", percent(odds.knockout)))
    for name, chances in odds.effects().items():
        _histogram(EFFECT_NAMES[name], chances)
        results.append((f"{EFFECT_NAMES[name]}, on average", _figure(mean(chances))))
    if odds.emp_knockout is not None:
        results.append(("EMP takes out one chosen system", percent(odds.emp_knockout)))
    if odds.squads is not None:
        _histogram("Squads killed", odds.squads)
        results.append(("Kills a Squad", percent(float(odds.squads[1:].sum()))))
    if results:
        say()
        print_table(["Result", ">"], results)
    if odds.curve:
        say()
        print_table(
            [f">Up to, {odds.unit}", ">Mean damage", *[">Hull lost", ">Kill"] * bool(outcome)],
            [
                [f"{step.to:g}", _figure(step.mean)]
                + ([] if step.kill is None else [_figure(step.hull_mean), percent(step.kill)])
                for step in odds.curve
            ],
        )


def _print_comparison(odds: "Odds") -> None:
    say("Each weapon alone. Damage is the mean, before armour.\n")
    weapons = odds.weapons
    columns = {
        "Weapon": [worth.weapon + " (one use)" * worth.one_use for worth in weapons],
        ">Damage": [_figure(worth.mean) for worth in weapons],
        ">Mass": [_plain(worth.mass) for worth in weapons],
        ">Points": [_plain(worth.points) for worth in weapons],
        ">Per mass": [_figure(worth.per_mass, 3) for worth in weapons],
        ">Per point": [_figure(worth.per_point, 3) for worth in weapons],
        ">Hull lost": [_figure(worth.hull_mean) for worth in weapons],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    print_table(list(filled), zip(*filled.values(), strict=True))
    if odds.curve:
        say()
        print_table(
            [f">Up to, {odds.unit}", *(f">{worth.weapon}" for worth in weapons)],
            [[f"{step.to:g}", *map(_figure, step.means)] for step in odds.curve],
        )


def odds(
    weapons: Annotated[
        list[str] | None,
        argument(
            "WEAPON...",
            "Weapons such as 3xgraser-2, which is three class-2 grasers. --list names them all.",
        ),
    ] = None,
    distance: Annotated[
        float,
        option(
            "R", "The range in mu or hexes. For a blast, the distance from its centre.", "--range"
        ),
    ] = 0,
    screen: Annotated[
        int | None, option("N", "The target's screen level. Overrides that of --target.")
    ] = None,
    dust: Annotated[bool, flag("--dust", "Fire through a dust cloud.")] = False,
    pds: Annotated[
        int | None,
        option(
            "N",
            "How many PDS fire at each missile marker or fighter group. "
            "Overrides the point defence of --target.",
        ),
    ] = None,
    defence: Annotated[
        list[str] | None,
        option("WEAPON", "Other point defence, as in 2xscattergun.", "--defence", "--defense"),
    ] = None,
    target: Annotated[
        str | None, option("SHIP", "A ship to fire at, with its screens, armour and point defence.")
    ] = None,
    ship: Annotated[
        str | None,
        option("SHIP", "A ship that fires every gun that bears on the target.", "--ship"),
    ] = None,
    bearing: Annotated[
        str, option("ARC", "The target's direction from --ship: an arc such as FS, or degrees.")
    ] = "F",
    advanced_screen: Annotated[
        int | None, option("N", "Continuum: the target's advanced screen level, 0 to 3.")
    ] = None,
    stealth: Annotated[
        int | None, option("N", "Continuum: the target's stealth level, 0 to 2.")
    ] = None,
    ecm: Annotated[int | None, option("N", "Continuum: the target's ECM level, 0 to 3.")] = None,
    holofield: Annotated[
        bool, flag("--holofield", "Continuum: the target has a holofield.")
    ] = False,
    cloaked: Annotated[
        bool, flag("--cloaked", "Continuum: the target's cloaking device is on.")
    ] = False,
    velocity: Annotated[
        int | None, option("V", "The target's velocity, for gravitic guns.")
    ] = None,
    mass: Annotated[int | None, option("M", "The target's mass, for singularity weapons.")] = None,
    modifier: Annotated[
        int, option("N", "Continuum and Galactica: a number to add to each die.")
    ] = 0,
    squads: Annotated[int, option("N", "Galactica: attack a flight with N Death Squads.")] = 0,
    flight: Annotated[int, option("N", "Galactica: how many fighters the target flight has.")] = 8,
    fighter: Annotated[str, option("TYPE", "Galactica: the type of those fighters.")] = "raider",
    curve: Annotated[bool, flag("--curve", "Also show the odds at every range.")] = False,
    compare: Annotated[
        bool, flag("--compare", "Compare the weapons instead of firing them together.")
    ] = False,
    as_csv: Annotated[
        bool, flag("--csv", "Print the chances, curve or comparison as CSV.")
    ] = False,
    output: Annotated[
        Path | None, option("FILE", "Write a chart (.svg, .png) or .csv.", "--output", "-o")
    ] = None,
    listing: Annotated[bool, flag("--list", "List the weapons that you can name.")] = False,
    rules: Rules = None,
    edition: Edition = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact chances of an attack."""
    from firecon.draw import odds as drawn
    from firecon.files.disk import refuse_to_overwrite, write_bytes
    from firecon.files.house_rules import files_of
    from firecon.files.thrust.rules import load_rules
    from firecon.files.weapon_names import galactica_names, thrust_names
    from firecon.lab.odds_questions import Question
    from firecon.lab.odds_sources import ask

    if listing:
        names = thrust_names(load_rules(rules or [], edition))
        names += [name for name in galactica_names() if name not in names]
        return print_json(names) if as_json else say("\n".join(names))
    suffix = output.suffix.casefold() if output else ""
    if output and suffix not in (".svg", ".png", ".csv"):
        raise InputError(str(output), "should end in .svg, .png or .csv")
    if as_csv and as_json:
        raise InputError("", "choose one of --csv and --json")
    if output:
        ships = [Path(name) for name in (ship, target) if name]
        refuse_to_overwrite([output], files_of(rules or []) + ships)
    question = Question(
        weapons or [],
        distance,
        curve,
        screen,
        pds,
        defence or [],
        bearing=bearing,
        compare=compare,
        modifier=modifier,
        squads=squads,
        flight=flight,
        fighter=fighter,
        dust=dust,
        edition=edition or "",
        velocity=velocity,
        mass=mass,
        advanced_screen=advanced_screen,
        stealth=stealth,
        ecm=ecm,
        holofield=holofield or None,
        cloaked=cloaked,
    )
    answer = ask(question, target, ship, rules or [])
    with saving() as save:
        if output:
            if suffix == ".csv":
                data = drawn.as_csv(answer, compare).encode(errors="replace")
            else:
                data = drawn.chart(answer, "svg" if suffix == ".svg" else "png", compare)
            output = output if save(partial(write_bytes, output, data)) else None
        if as_json:
            print_json(answer.as_json())
        elif as_csv:
            print(drawn.as_csv(answer, compare), end="")
        else:
            say(answer.title, "bold")
            (_print_comparison if compare else _print_attack)(answer)
            for note in answer.notes:
                say(note, "dim")
            if output:
                say(f"Wrote {output}")
    return None
