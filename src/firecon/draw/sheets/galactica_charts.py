"""The forms and charts that Galactica is played with."""

from itertools import groupby

from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.tables import Column, table
from firecon.galactica import energy
from firecon.galactica.charts import (
    DAC,
    FULL_FLIGHT,
    IMPULSES,
    LIFE_SUPPORT,
    SHIELDS_UP,
    TOP_SPEED,
    moves_on,
)
from firecon.galactica.designs import DUELLIST, FLIGHT_REACH, PULSAR, Design, Gun, Values
from firecon.galactica.targets import range_penalty

_TURNS_ACROSS = 8


def spans(values: list[object]) -> list[tuple[str, object]]:
    """Runs of equal values, by the places that they cover."""
    runs = [
        (value, [n for n, _ in run]) for value, run in groupby(enumerate(values), lambda v: v[1])
    ]
    return [(f"{run[0]}–{run[-1]}" if run[1:] else f"{run[0]}", value) for value, run in runs]


def energy_form(title: str, design: Design, turns: int, width: float) -> list[Figure]:
    def cost(halves: int) -> str:
        return f"{halves / 2:g}"

    moving = f"Movement ({cost(design.move_cost)} a hex)"
    if design.kind == DUELLIST:
        lines = ["Engine output", *[f"Turbo (adds {cost(energy.TURBO)})"] * (design.turbos > 0)]
        lines += [f"Turbolasers ({cost(design.guns[0].energy)} each)"]
    else:
        lines = ["Engines, impulse, reactors", "Batteries"]
        lines += [f"Life support ({cost(LIFE_SUPPORT[design.size])})"]
        if design.guns:
            lines += [f"Fire control ({cost(energy.FIRE_CONTROL)})", "Phaser capacitor"]
        lines += [f"Pulsars ({cost(g.energy)} each)" for g in design.guns if g.kind == PULSAR][:1]
        if design.shields:
            lines += [f"Shields ({cost(SHIELDS_UP[design.size])})"]
            lines += [f"General reinforcement ({cost(energy.GENERAL)})"]
            lines += [f"Specific reinforcement ({cost(energy.SPECIFIC)})"]
            lines += [f"Shield repair ({cost(energy.REPAIR)} a box)"]
    numbers = range(1, min(turns, _TURNS_ACROSS) + 1)
    columns: list[Column] = [("Turn", 0.58 * len(numbers)), *((f"^{n}", 1) for n in numbers)]
    rows = [[line, *[""] * len(numbers)] for line in [*lines, moving, "Total used", "Speed"]]
    return table(f"Energy: {title}", columns, rows, width, least=11.5, grid=True)


def impulse_chart(width: float) -> list[Figure]:
    speeds = range(1, TOP_SPEED + 1)
    columns: list[Column] = [("^Imp.", 1.5), *((f"^{speed}", 1) for speed in speeds)]
    rows = [
        [
            str(impulse),
            *(str(speed * impulse // IMPULSES) * moves_on(speed, impulse) for speed in speeds),
        ]
        for impulse in range(1, IMPULSES + 1)
    ]
    title = "Impulse chart: a unit moves where its speed's column has a number"
    return table(title, columns, rows, width, grid=True)


def weapon_charts(guns: list[Gun], width: float) -> list[Figure]:
    reaches = {gun.chart: 0 for gun in guns if gun.chart}
    for gun in guns:
        if gun.chart:
            reaches[gun.chart] = max(reaches[gun.chart], gun.reach)
    rows = []
    for chart, reach in sorted(reaches.items(), key=lambda each: each[0].name):
        for place, (ranges, _) in enumerate(spans([*chart.rows[: reach + 1]])):
            damage = chart.rows[int(ranges.split("–")[0])]
            rows.append(["" if place else chart.name, ranges, *(str(n or "–") for n in damage)])
    columns: list[Column] = [("Weapon", 2.8), ("^Range", 2.4), *((f"^{n}", 1) for n in range(1, 7))]
    return table("Damage by the die", columns, rows, width) if rows else []


def flight_table(values: Values, width: float) -> list[Figure]:
    columns: list[Column] = [("^Roll", 1.6), *((f"^{n}", 1) for n in range(1, FULL_FLIGHT + 1))]
    last = len(values.flight_table) - 1
    rows = [
        [f"{'≤' * (roll == 0)}{roll}{'+' * (roll == last)}", *map(str, row)]
        for roll, row in enumerate(values.flight_table)
    ]
    far = ", and ".join(f"{range_penalty(n)} at range {n}" for n in range(2, FLIGHT_REACH + 1))
    note = (
        f"Add the gun modifier and any handicap; {far}. Closer in, take "
        f"off 1 against a worse dogfight rating. Values: {values.origin}."
    )
    return table("Flight damage, by fighters", columns, rows, width, note=note, grid=True)


def allocation_chart(width: float) -> list[Figure]:
    columns: list[Column] = [("^2D6", 0.6), *((f"^{letter}", 1) for letter in "ABCDEFGHIJKL")]
    rows = [
        [str(roll), *(cell.name.replace("_", " ") + "*" * cell.once for cell in row)]
        for roll, row in enumerate(DAC, 2)
    ]
    note = (
        "Take the first that the ship has, and Excess after L. A starred cell scores once a volley."
    )
    return table("Damage allocation", columns, rows, width, note=note, grid=True)
