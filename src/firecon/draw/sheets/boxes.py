"""The working part of a Galactica sheet: boxes within a ring of shields, the bow at the top."""

from firecon.draw.sheets.figures import (
    Figure,
    Mark,
    Text,
    beside,
    centre,
    even_rows,
    flow,
    framed,
    rectangle,
    single,
    stack,
)
from firecon.draw.sheets.lettering import label, legend
from firecon.galactica.events import Condition, GunCard

BOX = 8.0
_GUN = 21.0
_MOST_BOXES = 60_000  # beyond any design; an edited record must not stall its report
_NAMES = {
    "f_hull": "Fore hull",
    "a_hull": "Aft hull",
    "l_engine": "L engine",
    "c_engine": "C engine",
    "r_engine": "R engine",
    "apr": "Reactor",
    "dam_con": "Dam con",
}
_DUELLIST_NAMES = {"f_hull": "Hull", "c_engine": "Engine"}
_BOW = ["bridge", "flag", "emer", "aux", "f_hull"]
_STERN = ["l_engine", "c_engine", "r_engine"]
_BANDS = dict.fromkeys(["FA", "FX", "LF", "RF"], "F") | dict.fromkeys(["RA", "RX", "LR", "RR"], "R")
_SIDES = dict.fromkeys(["L", "LS", "LF", "LR"], -1) | dict.fromkeys(["R", "RS", "RF", "RR"], 1)
_GAP = (5.0, 2.5)


def box_group(name: str, count: int, role: str, across: int) -> Figure:
    """In rows as nearly equal as can be."""
    if count <= 0:
        return Figure(0, 0)
    rows = -(-count // max(1, across))
    square = [rectangle(0, 0, BOX, BOX, pen=0.55)]
    boxes = flow([single(square, BOX, BOX, role, n) for n in range(count)], -(-count // rows) * BOX)
    return stack([label(name, 5.3), boxes], centred=True)


def _gun(gun: GunCard, index: int) -> Figure:
    middle = _GUN / 2
    marks: list[Mark] = [
        rectangle(0.8, 0.4, _GUN - 1.6, 14.4, pen=0.55),
        legend(middle, 4.6, gun["name"].replace("Turbolaser", "TL"), 5.3, _GUN - 4.5),
        legend(middle, 10.8, gun["arc"], 5, _GUN - 4.5)._replace(bold=False),
    ]
    number = single([Text(middle, 4.2, str(index + 1), 4.8, anchor="middle")], _GUN, 5.4)
    return stack([single(marks, _GUN, 15.2, "gun", index), number])


def _battery(guns: list[GunCard], bay: int | None, width: float, bands: str = "FMR") -> Figure:
    """Those of these bands, fore, middle and rear, each from left to right."""
    own = [(gun, index) for index, gun in enumerate(guns) if gun["bay"] == bay]
    own.sort(key=lambda each: _SIDES.get(each[0]["arc"], 0))
    runs = [[_gun(*each) for each in own if _BANDS.get(each[0]["arc"], "M") == b] for b in bands]
    return stack([even_rows(run, max(1, int(width / _GUN))) for run in runs], centred=True)


def _bay(number: int, bay: dict[str, int], guns: list[GunCard], width: float) -> Figure:
    room = width - 6
    groups = [
        box_group(name.capitalize(), count, f"bay {number} {name}", min(8, int(room / BOX)))
        for name, count in bay.items()
        if count
    ]
    parts = [label(f"Bay {number + 1}", 6, bold=True), flow(groups, room, (4, 1.5), centred=True)]
    body = stack([*parts, _battery(guns, number, room)], 2, centred=True)
    return framed(centre(body, room), width, 3, pen=0.4)


def _interior(built: Condition, guns: list[GunCard], width: float) -> Figure:
    boxes = built["boxes"]

    def groups(keys: list[str], across: int) -> Figure:
        figures = [
            box_group(_NAMES.get(key, key.capitalize()), boxes[key], f"box {key}", across)
            for key in keys
            if boxes.get(key)
        ]
        return flow(figures, width, _GAP, centred=True)

    abreast = 2 if len(built["bays"]) > 1 and width > 170 else 1
    each = (width - 4 * (abreast - 1)) / abreast
    bays = [_bay(number, bay, guns, each) for number, bay in enumerate(built["bays"])]
    parts = [
        box_group("Armour", built["armour"], "armour", int(width / BOX)),
        _battery(guns, None, width, "FM"),
        groups(_BOW, 7),
        flow(bays, width, (4, 4), centred=True),
        groups([key for key in boxes if key not in _BOW + _STERN], 6),
        groups(_STERN, 7),
        _battery(guns, None, width, "R"),
    ]
    return centre(stack(parts, 3, centred=True), width)


def box_body(built: Condition, guns: list[GunCard], duellist: bool, width: float) -> Figure:
    shields = built["shields"]
    counts = [*built["boxes"].values(), *shields, *(n for b in built["bays"] for n in b.values())]
    if sum(map(abs, [*counts, built["armour"]])) > _MOST_BOXES:
        raise ValueError("no such sheet")
    across = int(width / BOX)
    if duellist:
        parts = [box_group("Shield", sum(shields), "shield 0", across), _battery(guns, None, width)]
        parts += [
            box_group(name, built["boxes"].get(key, 0), f"box {key}", across)
            for key, name in _DUELLIST_NAMES.items()
        ]
        return centre(stack(parts, 3, centred=True), width)
    if len(shields) != 6 or not any(shields):
        return _interior(built, guns, width)

    thickness = min(3, 1 + max(shields) // 10)
    flank = max(thickness * BOX, 10)
    inside = _interior(built, guns, width - 2 * flank - 8)

    def shield(facing: int, across: int) -> Figure:
        name = f"Shield #{facing + 1}" if facing % 3 == 0 else f"#{facing + 1}"
        return box_group(name, shields[facing], f"shield {facing}", across)

    def side(fore: int, aft: int) -> Figure:
        pair = [centre(shield(facing, thickness), flank) for facing in (fore, aft)]
        gap = max(4, (inside.height - pair[0].height - pair[1].height) / 2)
        return stack(pair, gap)

    middle = beside([side(5, 4), inside, side(1, 2)], 4, centred=True)
    ends = min(across, 15)
    return centre(stack([shield(0, ends), middle, shield(3, ends)], 4, centred=True), width)
