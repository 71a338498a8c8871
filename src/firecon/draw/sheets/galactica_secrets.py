"""The tables of the two fan pages, Death Squads and the QSE, and forms for their secrets."""

from firecon.draw.sheets.figures import Figure, stack
from firecon.draw.sheets.tables import Column, table
from firecon.galactica.charts import BAY_CHART, DIVE_DAMAGE, FULL_FLIGHT, squad_needs
from firecon.galactica.qse import CYCLE, SIGHT
from firecon.galactica.setup import Options

_MOST_PLOTS = 24


def _dive_table(options: Options, width: float) -> list[Figure]:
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
        "From the ship's hex, as its flight's move begins, on a named bay. Roll for the damage, "
        f"then once for each point. The Squad is lost, hit or miss. {shields} A weapon must be in "
        "arc. Roll again for what the bay lacks; when only its hull is left, that takes all, and "
        "any more is lost. A fighter "
        f"lost in its box takes another Fighter or Shuttle box of the bay, {chooser}, and adds an "
        "internal hit."
    )
    return table("A Death Squad's dive", columns, rows, width, note=note, grid=True)


def _hit_table(options: Options, width: float) -> list[Figure]:
    sizes = range(1, FULL_FLIGHT + 1)

    def needs(squads: int, fighters: int) -> str:
        if squads >= fighters:
            return "A" * (squads == fighters)
        return str(squad_needs(squads, fighters, options.d8))

    columns: list[Column] = [("^Squads", 1.6), *((f"^{n}", 1) for n in sizes)]
    rows = [[str(squads), *(needs(squads, n) for n in sizes)] for squads in sizes]
    fixed = "row" if options.live_column else "row and column"
    note = (
        f"In secret, a Squad takes the damage on this or less on a d{8 if options.d8 else 6}, and "
        f"always on A. Damage left from a kill rolls again, on the same {fixed}."
    )
    return table("Hits on Squads, by fighters", columns, rows, width, note=note, grid=True)


def squad_tables(options: Options, width: float) -> list[Figure]:
    return [stack(_dive_table(options, width) + _hit_table(options, width), 6)]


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
