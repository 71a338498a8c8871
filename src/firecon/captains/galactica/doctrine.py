"""The choices that steer `captain`'s orders, and that `admiral` searches among."""

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, Final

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

AWAY: Final = 2  # a convoy's swerve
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
RESCUE: Final = "rescue"
AREAS: Final = "areas"
SECRETS: Final = "deployment"


class Setting:
    """One setting of a doctrine, with the words for each of its values."""

    def __init__(self, name: str, subject: str, words: dict[int, str]) -> None:
        self.name: Final = name
        self.subject: Final = subject
        self.words: Final = words
        self.values: Final = list(words)


def _each(template: str, values: list[int]) -> dict[int, str]:
    return {value: template.format(value) for value in values}


def _marks(who: str) -> dict[int, str]:
    return {mark: f"{who} go for {words}" for mark, words in enumerate(_MARKS)}


def _setting(subject: str, words: dict[int, str]) -> Any:
    return field(default=next(iter(words)), metadata={"subject": subject, "words": words})


@dataclass(frozen=True)
class Doctrine:
    """How a side fights. Each setting's first value is `captain`'s. Saves keep this order."""

    ship_range: int = _setting(SHIPS, _each("warships keep range {}", [1, 3, 5, 8, 13]))
    ship_speed: int = _setting(SHIPS, _each("warships fight at speed {}", [8, 0, 4, 12, 16]))
    ship_mark: int = _setting(SHIPS, {m: w for m, w in _marks("warships").items() if m != FIGHTERS})
    ships_run: int = _setting(SHIPS, {0: "warships fight", 1: "warships keep away"})
    siege: int = _setting(SHIPS, {1: "stand off from a ship that waits", 0: "close with any ship"})
    ship_reach: int = _setting(SHIPS, _each("ships fire at ships within {}", [5, 3, 8, 15]))
    flak_reach: int = _setting(SHIPS, _each("ships fire at fighters within {}", [2, 0, 1, 3]))
    all_round: int = _setting(SHIPS, {0: "reinforce the facing shield", 1: "reinforce all round"})
    menace: int = _setting(
        CONVOY,
        _each("escorts go for ships within {} of the convoy", [20, 10])
        | {0: "escorts stay with the convoy", ALWAYS: "escorts leave the convoy to attack"},
    )
    swerve: int = _setting(
        CONVOY,
        {
            AWAY: "the convoy bears away from the enemy",
            0: "the convoy runs straight",
            -1: "the convoy bears left",
            1: "the convoy bears right",
        },
    )
    mark: int = _setting(CRAFT, _marks("fighters"))
    reach: int = _setting(CRAFT, _each("fighters fire within {}", [1, 0, 2, 3]))
    choosy: int = _setting(
        CRAFT, {0: "fighters take any shot", 1: "fighters fire only at their prey"}
    )
    last_chance: int = _setting(
        CRAFT, _each("take long shots in the last {} impulses", [4, 2, 8, 0])
    )
    break_off: int = _setting(
        CRAFT,
        {0: "fighters stay close while they reload"}
        | _each("fighters break off until {} impulses from a shot", [3, 6, 10])
        | {-1: "fighters keep away"},
    )
    throttle: int = _setting(
        CRAFT,
        {
            AS_NEEDED: "turbos are for a chase",
            NO_TURBO: "save the turbos",
            TURBO: "use the turbos",
            SLOW: "fighters slow down to turn tightly",
        },
    )
    flak_nerve: int = _setting(
        CRAFT,
        {50: "fighters are wary of flak", 100: "fighters brave flak", 5: "fighters shun flak"},
    )
    leash: int = _setting(
        CRAFT,
        {ALWAYS: "fighters range freely"} | _each("fighters wait for prey within {}", [12, 6]),
    )
    screen: int = _setting(
        WARDS,
        _each("fighters screen out to {}", [14, 4, 9]) | {ALWAYS: "fighters leave the screen"},
    )
    launch: int = _setting(
        BAYS, {ALWAYS: "launch at once"} | _each("launch with the enemy within {}", [18, 10, 5])
    )
    flank: int = _setting(
        CRAFT,
        {
            1: "flank fighters that are slow or many",
            0: "attack head on",
            2: "flank all fighters",
        },
    )
    cut_off: int = _setting(
        CRAFT, _each("head off runners by {} hexes", [4, 8, 12]) | {0: "chase runners from astern"}
    )
    finish: int = _setting(
        CRAFT, {1: "fighters finish the damaged", 0: "fighters take the nearest prey"}
    )
    poach: int = _setting(SCORE, {0: "fight on when ahead", 1: "run when ahead on points"})
    phased_mark: int = _setting(PHASED, _marks("phased craft"))
    phased_reach: int = _setting(PHASED, _each("phased craft fire within {}", [2, 1, 0]))
    lurk: int = _setting(PHASED, {0: "phased craft pop in to fire", 1: "phased craft stay hidden"})
    dive_launch: int = _setting(
        SQUADS, _each("Squads launch within {}", [10, 4]) | {ALWAYS: "Squads launch at once"}
    )
    decoys: int = _setting(
        SQUADS, {1: "Raiders cover the Squads", 0: "Raiders pick their own prey"}
    )
    patience: int = _setting(
        SQUADS,
        {
            1: "Squads wait for the flak unless harried",
            0: "Squads go straight in",
            2: "Squads wait for the flak",
        },
    )
    squad_flights: int = _setting(
        SECRETS,
        {ALWAYS: "hide Squads in any flight"}
        | _each("hide Squads in up to {} flights", [3, 1, 2, 8]),
    )
    ambush_flights: int = _setting(SECRETS, _each("ambush in up to {} flights", [2, 1, 3, 8]))
    nerve: int = _setting(
        PHASED, _each("phased flights risk {}% of their strength to pop in", [100, 30, 60, 999])
    )
    lone_nerve: int = _setting(
        PHASED, _each("a lone phased fighter risks {}% of its strength", [20, 5, 50, 100])
    )
    rearm: int = _setting(
        BAYS,
        _each("empty flights wait while Raiders are within {} of the ship", [6, 12])
        | {0: "empty flights land at once", ALWAYS: "empty flights stay out"},
    )
    gather: int = _setting(
        SQUADS, {0: "each wave attacks as it comes"} | _each("wait {} turns for a wave", [1, 2, 9])
    )
    search_nerve: int = _setting(
        RESCUE, _each("with a turn to spare, risk {}% to search", [30, 10, 20, 60, 999])
    )
    guards: int = _setting(RESCUE, {0: "guard every place", 1: "guard the captive alone"})
    punctual: int = _setting(
        AREAS, _each("make for an area with {} moves to spare", [4, 2, 8, ALWAYS])
    )
    hold_fire: int = _setting(
        SHIPS,
        _each("ships hold their fire while closing, down to range {}", [1, 2, 3])
        | {ALWAYS: "ships fire as soon as they are in range"},
    )
    strike: int = _setting(
        WARDS, _each("a screen gives ships {}% of its attention", [10, 40, 100, 300])
    )
    hit_and_run: int = _setting(
        CRAFT, {1: "faster fighters break off to reload", 0: "faster fighters stay close"}
    )
    keep_clear: int = _setting(
        PHASED, {1: "a lone phased fighter keeps clear of an ambush", 0: "it meets the ambush"}
    )
    save_guns: int = _setting(
        SHIPS, {1: "ships save their guns for a warship or a dive", 0: "ships fire at any fighter"}
    )
    gang_up: int = _setting(
        SHIPS,
        _each("everything goes for a warship within {} of ours", [22, 8, 14])
        | {0: "each unit keeps its own prey when warships meet"},
    )
    sally: int = _setting(
        CONVOY, {1: "escorts go out to meet fighters", 0: "escorts let fighters come"}
    )

    def values(self) -> list[int]:
        return [getattr(self, setting.name) for setting in SETTINGS]

    def but(self, changes: dict[str, int]) -> "Doctrine":
        return replace(self, **changes)


SETTINGS: Final = [Setting(each.name, **each.metadata) for each in fields(Doctrine)]

# A ship that waits has more energy for its shields, and covers its fighters with its flak.
# But it can be shelled from afar, and cannot catch a side that is ahead.
SIEGE: Final = {"ship_range": 13, "ship_speed": 4, "leash": 6, "poach": 1}

# Only fire from all sides at once gets through a warship's shields.
GANG_UP: Final = {
    "ship_mark": WARSHIPS,
    "mark": WARSHIPS,
    "flak_nerve": 100,
    "screen": ALWAYS,
}

STANDARD: Final = Doctrine()


@lru_cache(maxsize=256)
def _contingencies(doctrine: Doctrine) -> tuple[Doctrine, Doctrine]:
    return doctrine.but(SIEGE), doctrine.but(GANG_UP)


_STANDARD_FORMS: Final = _contingencies(STANDARD)  # even hashing a doctrine is slow


class Doctrines:
    """A doctrine with its siege and gang-up forms, kept because `but` is slow."""

    def __init__(self, usual: Doctrine) -> None:
        siege, gang_up = _STANDARD_FORMS if usual is STANDARD else _contingencies(usual)
        self.usual: Final = usual
        self.siege: Final[Doctrine] = siege
        self.gang_up: Final[Doctrine] = gang_up
