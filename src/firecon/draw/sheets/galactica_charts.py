"""The forms and charts that Galactica is played with, those of Death Squads and the QSE too."""

from firecon.draw.sheets.boxes import box_name
from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.tables import Column, table
from firecon.draw.words import spans
from firecon.galactica import energy
from firecon.galactica.charts import (
    BAY_CHART,
    DAC,
    DIVE_DAMAGE,
    FULL_FLIGHT,
    IMPULSES,
    LIFE_SUPPORT,
    SHIELDS_UP,
    TOP_SPEED,
    moves_on,
    squad_needs,
)
from firecon.galactica.designs import (
    DUELLIST,
    FLIGHT_REACH,
    PULSAR,
    TURBOLASER,
    Design,
    Gun,
    Values,
)
from firecon.galactica.qse import CYCLE, SIGHT
from firecon.galactica.setup import Options
from firecon.galactica.targets import range_penalty


def turn_modes(design: Design, top_speed: int, width: float) -> Figure:
    speeds, modes = zip(*spans(design.turn_modes[: top_speed + 1]), strict=True)
    columns: list[Column] = [("Speed", 1.6), *((f"^{each}", 1) for each in speeds)]
    return table("", columns, [["Turn mode", *map(str, modes)]], width, grid=True)[0]


def energy_form(title: str, design: Design, turns: range, width: float) -> Figure:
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
    columns: list[Column] = [("Turn", 0.6 * len(turns)), *((f"^{n}", 1) for n in turns)]
    rows = [[line, *[""] * len(turns)] for line in [*lines, moving, "Total used", "Speed"]]
    least = 11.5 if width > 240 else 18  # a narrow form's lines may wrap
    return table(f"Energy: {title}", columns, rows, width, least=least, grid=True)[0]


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


def weapon_kinds(guns: list[Gun]) -> list[Gun]:
    """One for each chart: that which reaches farthest."""
    found = {gun.chart.name: gun for gun in sorted(guns, key=lambda g: g.reach) if gun.chart}
    return [found[name] for name in sorted(found)]


def weapon_chart(gun: Gun, width: float) -> Figure:
    assert gun.chart
    rows = [
        [ranges, *(str(points or "–") for points in damage)]
        for ranges, damage in spans(gun.chart.rows[: gun.reach + 1])
    ]
    columns: list[Column] = [("^Range", 2), *((f"^{die}", 1) for die in range(1, 7))]
    name = f"Turbolaser ({gun.chart.name})" if gun.kind == TURBOLASER else gun.chart.name
    return table(f"{name}: damage by the die", columns, rows, width)[0]


def flight_table(values: Values, width: float) -> list[Figure]:
    columns: list[Column] = [("^Roll", 1.6), *((f"^{n}", 1) for n in range(1, FULL_FLIGHT + 1))]
    last = len(values.flight_table) - 1
    rows = [
        [f"{'≤' * (roll == 0)}{roll}{'+' * (roll == last)}", *map(str, row)]
        for roll, row in enumerate(values.flight_table)
    ]
    far = ", and ".join(f"{range_penalty(n)} at range {n}" for n in range(2, FLIGHT_REACH + 1))
    note = (
        f"Roll a die, and add the gun modifier and any handicap. Add {far}. Closer than that, "
        f"subtract 1 if the target's dogfight rating is worse. Values: {values.origin}."
    )
    return table("Flight damage, by fighters", columns, rows, width, note=note, grid=True)


def allocation_chart(width: float) -> list[Figure]:
    columns: list[Column] = [("^2D6", 0.6), *((f"^{letter}", 1) for letter in "ABCDEFGHIJKL")]
    rows = [
        [str(roll), *(box_name(cell.name) + "*" * cell.once for cell in row)]
        for roll, row in enumerate(DAC, 2)
    ]
    note = (
        "Mark the first box in the row that the ship still has, or Excess if it has none of them. "
        "A starred cell can be hit only once in a volley."
    )
    return table("Damage allocation", columns, rows, width, note=note, grid=True)


_MOST_PLOTS = 24


def dive_table(options: Options, width: float) -> list[Figure]:
    columns: list[Column] = [("Die", 1.5), *((f"^{die}", 1) for die in range(1, 7))]
    rows = [
        ["Damage", *(str(damage or "none") for damage in DIVE_DAMAGE)],
        ["Each point hits", *BAY_CHART],
    ]
    shields = "Shields and armour do not stop it."
    if options.shields_stop_dives:
        shields = "The facing shield absorbs it first."
    chooser = "its owner's choice" if options.owner_picks_chain else "drawn at random"
    note = (
        "A Squad dives on a named bay, from the ship's hex, as its flight's move begins. It is "
        f"lost, hit or miss. Roll for the damage, then once for each point. {shields} A weapon "
        "must be in arc to be hit. Roll again if the bay has no such box. When only the bay's "
        "hull is left it takes every point, and any excess is lost. A fighter lost in its box "
        f"destroys another Fighter or Shuttle box of the bay, {chooser}, and adds an internal hit."
    )
    return table("A Death Squad's dive", columns, rows, width, note=note, grid=True)


def hit_table(options: Options, width: float) -> list[Figure]:
    sizes = range(1, FULL_FLIGHT + 1)

    def needs(squads: int, fighters: int) -> str:
        if squads >= fighters:
            return "A" * (squads == fighters)
        return str(squad_needs(squads, fighters, options.d8))

    columns: list[Column] = [("^Squads", 1.6), *((f"^{n}", 1) for n in sizes)]
    rows = [[str(squads), *(needs(squads, n) for n in sizes)] for squads in sizes]
    fixed = "row" if options.live_column else "row and column"
    note = (
        f"Roll a d{8 if options.d8 else 6} in secret. A Squad takes the damage on this number or "
        f"less. A means always. Roll again for damage left over from a kill, on the same {fixed}."
    )
    return table("Hits on Squads, by fighters", columns, rows, width, note=note, grid=True)


def plot_form(craft: int, turns: int, width: float) -> list[Figure]:
    columns: list[Column] = [("^No.", 1), ("^Turn", 1), ("^Speed", 1.3), ("Hexes entered", 18)]
    rows = [[""] * len(columns)] * min(_MOST_PLOTS, craft * turns)
    note = (
        "A switch is made in full view and takes effect on the next impulse. The next can come "
        f"{CYCLE} impulses after it. A phased craft is off the map, and can neither fire on normal "
        f"space nor be hit from it. Phased enemies sight each other within {SIGHT} hexes, and may "
        "fight. Switching off shows its place, speed and plot."
    )
    return table("QSE: phased moves", columns, rows, width, note=note, least=11.5, grid=True)
