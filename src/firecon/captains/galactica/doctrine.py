"""The choices that steer `captain`'s orders, and that `admiral` searches among."""

from typing import Final

# What a unit goes for first.
ANY: Final = 0
WARSHIPS: Final = 1
BIG_CIVILIANS: Final = 2
SMALL_CIVILIANS: Final = 3
FIGHTERS: Final = 4
_MARKS: Final = ["the best target", "warships", "big civilians", "small civilians", "fighters"]

# A flight's speed.
AS_NEEDED: Final = 0
NO_TURBO: Final = 1
TURBO: Final = 2
SLOW: Final = 3

ALWAYS: Final = 99  # a range that takes in the map

# Who a setting is for. A side with none of them has no use for it.
SHIPS: Final = "warships"
CONVOY: Final = "convoy"
CRAFT: Final = "fighters"
WARDS: Final = "wards"
BAYS: Final = "aboard"
PHASED: Final = "phased"
SQUADS: Final = "squads"
SCORE: Final = "score"
SECRETS: Final = "deployment"


class Setting:
    """One choice, and the words for each of its values."""

    def __init__(self, name: str, subject: str, words: dict[int, str]) -> None:
        self.name: Final = name
        self.subject: Final = subject
        self.words: Final = words
        self.values: Final = list(words)


def _each(template: str, values: list[int]) -> dict[int, str]:
    return {value: template.format(value) for value in values}


def _marks(who: str) -> dict[int, str]:
    return {mark: f"{who} go for {words}" for mark, words in enumerate(_MARKS)}


# The first value of each is `captain`'s.
SETTINGS: Final = [
    Setting("ship_range", SHIPS, _each("warships keep range {}", [3, 1, 5, 8, 13])),
    Setting("ship_speed", SHIPS, _each("warships fight at speed {}", [8, 0, 4, 12, 16])),
    Setting("ship_mark", SHIPS, {m: w for m, w in _marks("warships").items() if m != FIGHTERS}),
    Setting("ships_run", SHIPS, {0: "warships fight", 1: "warships keep away"}),
    Setting("siege", SHIPS, {1: "stand off from a ship that waits", 0: "close with any ship"}),
    Setting("ship_reach", SHIPS, _each("ships fire at ships within {}", [5, 3, 8, 15])),
    Setting("flak_reach", SHIPS, _each("ships fire at fighters within {}", [2, 0, 1, 3])),
    Setting("all_round", SHIPS, {0: "reinforce the facing shield", 1: "reinforce all round"}),
    Setting(
        "menace",
        CONVOY,
        _each("escorts go for ships within {} of the convoy", [20, 10])
        | {0: "escorts stay with the convoy", ALWAYS: "escorts leave the convoy to attack"},
    ),
    Setting(
        "swerve",
        CONVOY,
        {0: "the convoy runs straight", -1: "the convoy bears left", 1: "the convoy bears right"},
    ),
    Setting("mark", CRAFT, _marks("fighters")),
    Setting("reach", CRAFT, _each("fighters fire within {}", [1, 0, 2, 3])),
    Setting("choosy", CRAFT, {0: "fighters take any shot", 1: "fighters fire only at their prey"}),
    Setting("last_chance", CRAFT, _each("take long shots in the last {} impulses", [4, 2, 8, 0])),
    Setting(
        "break_off",
        CRAFT,
        {0: "fighters stay close while they reload"}
        | _each("fighters break off until {} impulses from a shot", [3, 6, 10])
        | {-1: "fighters keep away"},
    ),
    Setting(
        "throttle",
        CRAFT,
        {
            AS_NEEDED: "turbos are for a chase",
            NO_TURBO: "save the turbos",
            TURBO: "use the turbos",
            SLOW: "fighters slow down to turn tightly",
        },
    ),
    Setting(
        "flak_nerve",
        CRAFT,
        {50: "fighters are wary of flak", 100: "fighters brave flak", 5: "fighters shun flak"},
    ),
    Setting(
        "leash",
        CRAFT,
        {ALWAYS: "fighters range freely"} | _each("fighters wait for prey within {}", [12, 6]),
    ),
    Setting(
        "screen",
        WARDS,
        _each("fighters screen out to {}", [9, 4, 14]) | {ALWAYS: "fighters leave the screen"},
    ),
    Setting(
        "launch",
        BAYS,
        {ALWAYS: "launch at once"} | _each("launch with the enemy within {}", [18, 10, 5]),
    ),
    Setting(
        "flank",
        CRAFT,
        {1: "flank fighters that are slow or many", 0: "attack head on", 2: "flank all fighters"},
    ),
    Setting(
        "cut_off",
        CRAFT,
        _each("head off runners by {} hexes", [8, 4, 12]) | {0: "chase runners from astern"},
    ),
    Setting(
        "finish", CRAFT, {0: "fighters take the nearest prey", 1: "fighters finish the damaged"}
    ),
    Setting("poach", SCORE, {0: "fight on when ahead", 1: "run when ahead on points"}),
    Setting("phased_mark", PHASED, _marks("phased craft")),
    Setting("phased_reach", PHASED, _each("phased craft fire within {}", [2, 1, 0])),
    Setting("lurk", PHASED, {0: "phased craft pop in to fire", 1: "phased craft stay hidden"}),
    Setting(
        "dive_launch",
        SQUADS,
        _each("Squads launch within {}", [4, 10]) | {ALWAYS: "Squads launch at once"},
    ),
    Setting("decoys", SQUADS, {1: "Raiders cover the Squads", 0: "Raiders pick their own prey"}),
    Setting(
        "patience",
        SQUADS,
        {
            1: "Squads wait for the flak unless harried",
            0: "Squads go straight in",
            2: "Squads wait for the flak",
        },
    ),
    Setting("squad_flights", SECRETS, _each("hide Squads in up to {} flights", [3, 1, 2, 8])),
    Setting("ambush_flights", SECRETS, _each("ambush in up to {} flights", [2, 1, 3, 8])),
]


class Doctrine:
    """A value for each of `SETTINGS`, whose words say what it means."""

    def __init__(self, values: list[int]) -> None:
        named = {setting.name: values[n] for n, setting in enumerate(SETTINGS)}
        self.values: Final = values
        self.ship_range: Final[int] = named["ship_range"]
        self.ship_speed: Final[int] = named["ship_speed"]
        self.ship_mark: Final[int] = named["ship_mark"]
        self.ships_run: Final[int] = named["ships_run"]
        self.siege: Final[int] = named["siege"]
        self.ship_reach: Final[int] = named["ship_reach"]
        self.flak_reach: Final[int] = named["flak_reach"]
        self.all_round: Final[int] = named["all_round"]
        self.menace: Final[int] = named["menace"]
        self.swerve: Final[int] = named["swerve"]
        self.mark: Final[int] = named["mark"]
        self.reach: Final[int] = named["reach"]
        self.choosy: Final[int] = named["choosy"]
        self.last_chance: Final[int] = named["last_chance"]
        self.break_off: Final[int] = named["break_off"]
        self.throttle: Final[int] = named["throttle"]
        self.flak_nerve: Final[int] = named["flak_nerve"]
        self.leash: Final[int] = named["leash"]
        self.screen: Final[int] = named["screen"]
        self.launch: Final[int] = named["launch"]
        self.flank: Final[int] = named["flank"]
        self.cut_off: Final[int] = named["cut_off"]
        self.finish: Final[int] = named["finish"]
        self.poach: Final[int] = named["poach"]
        self.patience: Final[int] = named["patience"]
        self.phased_mark: Final[int] = named["phased_mark"]
        self.phased_reach: Final[int] = named["phased_reach"]
        self.lurk: Final[int] = named["lurk"]
        self.dive_launch: Final[int] = named["dive_launch"]
        self.decoys: Final[int] = named["decoys"]
        self.squad_flights: Final[int] = named["squad_flights"]
        self.ambush_flights: Final[int] = named["ambush_flights"]

    def but(self, changes: dict[str, int]) -> "Doctrine":
        return Doctrine([changes.get(t.name, self.values[n]) for n, t in enumerate(SETTINGS)])


# A ship that waits has more energy for its shields, and covers its fighters with its flak.
# But it can be shelled from afar, and cannot catch a side that is ahead.
SIEGE: Final = {"ship_range": 13, "ship_speed": 4, "leash": 6, "poach": 1}

STANDARD: Final = Doctrine([setting.values[0] for setting in SETTINGS])
