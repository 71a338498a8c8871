"""Tracks for what a ship carries and uses up: fighters, gunboats, salvoes and torpedoes."""

from collections import Counter
from collections.abc import Sequence

from firecon.draw.sheets.figures import (
    HAIRLINE,
    Disc,
    Figure,
    Mark,
    Shape,
    beside,
    flow,
    single,
    stack,
)
from firecon.draw.sheets.lettering import label, prose
from firecon.draw.words import listed
from firecon.thrust.design.craft import GUNBOAT_ENDURANCE, Squadron
from firecon.thrust.design.loadout import ER_MAGAZINE
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import FighterType

TRACK = 120.0
_SIZE = 5.5
_FIGHTER = Shape(((4, 0.8), (7.3, 7.2), (0.7, 7.2)), pen=0.6)
_ENDURANCE = Disc(3.2, 3.2, 2.5, pen=HAIRLINE + 0.15)
_GUNBOAT = Shape(((4.5, 0.5), (7.6, 3.6), (7.6, 8.5), (1.4, 8.5), (1.4, 3.6)), pen=0.6)
_SALVO = Shape(((4.5, 0.6), (7.8, 8.4), (4.5, 6.6), (1.2, 8.4)), pen=0.6)
_TORPEDO = Shape(((4.5, 0.6), (6.4, 2.6), (6.4, 8.4), (2.6, 8.4), (2.6, 2.6)), pen=0.6)


def _tally(count: int, mark: Mark, size: float, width: float = TRACK) -> Figure:
    """Things to cross off one by one."""
    return flow([single([mark], size, size)] * count, width)


def fighter_track(tag: str, group: FighterType, hangar: System, width: float) -> Figure:
    title = f"{tag}  {group.name}, hangar {hangar.index + 1}"
    crew = _tally(group.number, _FIGHTER, 8, TRACK - 24)
    endurance = _tally(group.endurance, _ENDURANCE, 6.4, TRACK - crew.width - 3)
    return stack([prose(title, width, _SIZE), beside([crew, endurance], 3, centred=True)])


def gunboat_track(tag: str, squadron: Squadron, rack: System | None, width: float) -> Figure:
    """Each type's boats follow its name."""
    title = f"{tag}  {squadron.title()}" + (f", rack {rack.index + 1}" if rack else "")
    runs = []
    for name, count in Counter(boat.name for boat in squadron.boats).items():
        caption = label(name, 5)
        caption = caption.scaled(min(1, 60 / caption.width))
        runs.append(beside([caption, _tally(count, _GUNBOAT, 9, 54)], 1, centred=True))
    runs.append(stack([single([], 0, 1.3), _tally(GUNBOAT_ENDURANCE, _ENDURANCE, 6.4)]))
    return stack([prose(title, width, _SIZE), flow(runs, width, (3, 0.5))])


def _feeds(magazine: System, launchers: Sequence[System]) -> str:
    numbers = [launcher.index + 1 for launcher in launchers]
    fed = f"launcher{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "no launcher"
    return f"{magazine.name} {magazine.index + 1} feeds {fed}"


def salvo_track(
    magazine: System, launchers: Sequence[System], standard: int, extended: int
) -> Figure:
    title = _feeds(magazine, launchers)
    title += f" (grey: {extended} ER)" if extended and magazine.kind != ER_MAGAZINE else ""
    loads = _tally(standard, _SALVO, 9), _tally(extended, _SALVO._replace(fill="grey"), 9)
    return stack([prose(title, TRACK, _SIZE), *loads])


def torpedo_track(magazine: System, launchers: Sequence[System], torpedoes: int) -> Figure:
    return stack([prose(_feeds(magazine, launchers), TRACK, _SIZE), _tally(torpedoes, _TORPEDO, 9)])
