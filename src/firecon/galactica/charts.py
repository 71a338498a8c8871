"""The tables that have a source. House values are data, in `data/rules/galactica.toml`."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

IMPULSES: Final = 32
TOP_SPEED: Final = 31
DELAY: Final = 8  # impulses, for weapons, bays and launched fighters alike
FULL_FLIGHT: Final = 8


def moves_on(speed: i64, impulse: i64) -> bool:
    """GAL-MOV-1."""
    return speed * impulse >> 5 > speed * (impulse - 1) >> 5


def moves_between(speed: i64, after: i64, last: i64) -> i64:
    """How many hexes a speed gives on the impulses after one, up to and including another."""
    return (speed * last >> 5) - (speed * after >> 5)


# The top speed of each turn mode but the last (GAL-MOV-3).
TURN_CLASSES: Final = {
    "fighter": [11, 23],
    "D": [4, 8, 12, 17, 24],
    "E": [3, 6, 10, 14, 20, 29],
    "F": [3, 5, 9, 13, 17, 23, 29],
}


def turn_modes(turn_class: str) -> list[int]:
    """A turn class's turn mode at each speed."""
    limits = TURN_CLASSES[turn_class]
    return [1 + sum(speed > limit for limit in limits) for speed in range(TOP_SPEED + 1)]


class Chart:
    """A weapon's damage by range, then by the die. Energy is counted in half points."""

    def __init__(self, name: str, energy: int, bands: list[tuple[int, str]]) -> None:
        rows: list[list[int]] = []
        for last_range, faces in bands:
            rows.extend([[int(face) for face in faces]] * (last_range + 1 - len(rows)))
        self.name: Final = name
        self.energy: Final = energy
        self.rows: Final = rows
        self.means: Final = [sum(row) / 6 for row in rows]
        self._damage: Final = vec[i64]([damage for row in rows for damage in row])
        self._bands: Final = bands.copy()

    def damage(self, distance: i64, roll: i64) -> i64:
        return self._damage[distance * 6 + max(1, min(6, roll)) - 1]

    def copy(self) -> "Chart":
        return Chart(self.name, self.energy, self._bands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


# GAL-WPN-2 and GAL-WPN-3: the last range of each band, and the damage for rolls of 1 to 6.
# fmt: off
CHARTS: Final = {
    "ph-1": Chart("Ph-1", 2, [
        (0, "987654"), (1, "875444"), (2, "765443"), (3, "654443"), (4, "554432"), (5, "544332"),
        (8, "433210"), (15, "321000"), (25, "210000"), (50, "110000"), (75, "100000"),
    ]),
    "ph-2": Chart("Ph-2", 2, [
        (0, "666555"), (1, "554443"), (2, "544433"), (3, "444333"), (8, "321100"), (15, "211000"),
        (30, "110000"), (50, "100000"),
    ]),
    "ph-3": Chart("Ph-3", 1, [
        (0, "444443"), (1, "444433"), (2, "444321"), (3, "321000"), (8, "110000"), (15, "100000"),
    ]),
    "pulsar": Chart("Pulsar", 4, [
        (0, "000000"), (1, "555550"), (2, "444440"), (4, "444400"), (8, "333300"), (15, "333300"),
        (22, "222000"), (30, "220000"),
    ]),
}
# fmt: on

# In half points, by size class, from 2 to 4 (GAL-NRG-1).
LIFE_SUPPORT: Final = [0, 0, 3, 2, 1]
SHIELDS_UP: Final = [0, 0, 8, 4, 2]

# The kinds of box that a ship's main hull counts, as a sheet's file names them.
BOXES: Final = [
    "bridge", "flag", "emer", "aux", "f_hull", "a_hull", "l_engine", "c_engine", "r_engine",
    "impulse", "apr", "battery", "lab", "cargo", "excess",
    "sensor", "scanner", "dam_con", "trans", "tractor", "drone", "probe",
]  # fmt: skip
CONTROL_BOXES: Final = 4  # the first four
F_HULL: Final = 4
A_HULL: Final = 5
L_ENGINE: Final = 6
C_ENGINE: Final = 7
R_ENGINE: Final = 8
IMPULSE: Final = 9
APR: Final = 10
BATTERY: Final = 11
CARGO: Final = 13
EXCESS: Final = 14

# GAL-DAC-1, for rolls of 2 to 12. A starred cell scores once a volley; every row ends in Excess.
_DAC: Final = """
bridge* flag* sensor* dam_con* a_hull* l_engine trans tractor shuttle lab f_hull r_engine
drone* phaser* impulse l_engine r_engine a_hull shuttle dam_con* c_engine lab battery phaser
phaser* trans* r_engine impulse f_hull a_hull l_engine apr lab trans probe c_engine
r_engine* a_hull cargo battery shuttle torp* l_engine impulse r_engine tractor probe weapon
f_hull impulse lab l_engine sensor* tractor shuttle r_engine phaser trans battery weapon
cargo f_hull battery c_engine shuttle apr lab phaser engine probe a_hull weapon
a_hull apr shuttle r_engine scanner* tractor lab l_engine phaser trans battery weapon
l_engine* f_hull cargo battery lab drone* r_engine impulse l_engine tractor probe weapon
phaser* tractor* l_engine impulse a_hull f_hull r_engine apr lab trans probe c_engine
torp* phaser* impulse r_engine l_engine f_hull tractor dam_con* c_engine lab battery phaser
aux* emer* scanner* probe* f_hull* r_engine trans shuttle tractor lab a_hull l_engine
"""


class Cell:
    def __init__(self, text: str) -> None:
        name = text.removesuffix("*")
        self.name: Final = name
        self.once: Final[bool] = text != name
        self.box: Final[int] = BOXES.index(name) if name in BOXES else -1


DAC: Final = [[Cell(text) for text in row.split()] for row in _DAC.strip().splitlines()]

# A dive's damage by the die (GAL-DSQ-3), and the bay chart (GAL-DSQ-4).
DIVE_DAMAGE: Final = [0, 4, 4, 8, 8, 12]
BAY_CHART: Final = ["weapon", "hull", "shuttle", "fighter", "hull", "cargo"]

# What a point of damage takes from a duellist, by the die (GAL-FSD-4).
DUEL_CHART: Final = ["hull", "hull", "hull", "engine", "engine", "turbolaser"]

# GAL-DSQ-5: by Squads, then fighters in the flight. A Squad is hit on this or less; 6 is automatic.
SQUAD_HIT: Final = [
    [6, 3, 2, 2, 1, 1, 1, 1],
    [6, 6, 4, 3, 2, 2, 1, 1],
    [6, 6, 6, 4, 3, 3, 2, 2],
    [6, 6, 6, 6, 4, 4, 3, 2],
    [6, 6, 6, 6, 6, 5, 4, 3],
    [6, 6, 6, 6, 6, 6, 5, 4],
    [6, 6, 6, 6, 6, 6, 6, 5],
    [6, 6, 6, 6, 6, 6, 6, 6],
]


def squad_needs(squads: int, fighters: int, d8: bool = False) -> int:
    """The highest roll on which a hit falls on a Squad (GAL-DSQ-5, GAL-DSQ-7)."""
    return squads if d8 else SQUAD_HIT[squads - 1][fighters - 1]
