"""Moving a design to the other edition, with a list of all that changes."""

from typing import Any

from firecon.files.forms import fill
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import Bill, Line, price
from firecon.thrust.design.masses import fitting_arcs, fitting_name
from firecon.thrust.design.rules import TURRET, Rules, SystemKind
from firecon.thrust.design.ship_design import CONTINUUM, EDITION_NAMES, FLEET_BOOK, Fitting
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.space.arcs import ARC_NAMES, arc_count, arc_names

# The kind that stands in for one that an edition lacks, or has under another name. None: no kind.
_COUNTERPARTS: dict[str, dict[str, str | None]] = {
    CONTINUUM: {
        "graser": "high_intensity_graser",
        "alternate_graser": "heavy_graser",
        "spare_screen": "screen",
        "labs": "cargo",
    },
    FLEET_BOOK: {
        "graser": None,  # a lighter weapon than the UNSC's
        "high_intensity_graser": "graser",
        "heavy_graser": "alternate_graser",
        "advanced_fire_control": "fire_control",
        "advanced_adfc": "adfc",
        "advanced_screen": "screen",
        "overload_pulse_torpedo": "pulse_torpedo",
        "flak_k_gun": "k_gun",
        "tender_bay": "boat_bay",
        "cloaking_field": "cloak",
        "magazine_er": "magazine",
        **dict.fromkeys(("critical_hangar", "tube_hangar", "critical_tube_hangar"), "hangar"),
    },
}
CONTINUUM_KEYS = ["regenerative", "stealth", "advanced_ftl", "flawed", "beta_arcs"]  # of a ship


def cannot_meet(name: str, own: str, wanted: str) -> str:
    """Why a ship or a fleet cannot join a battle, and what to do."""
    return (
        f"{name} is of the {EDITION_NAMES[own]} edition, and cannot meet {EDITION_NAMES[wanted]} "
        "ships. To convert it and see what changes, switch its Edition in the shipyard, or run "
        f"`firecon convert NAME --edition {wanted} -o new.toml`"
    )


def _nearest_arcs(arcs: int, offered: list[int]) -> list[str]:
    """The run about the same middle, of the least width that will do, or else the widest."""
    names = arc_names(arcs) or ["F"]
    count = min([number for number in offered if number >= len(names)] or [max(offered)])
    first = ARC_NAMES.index(names[0]) - (count - len(names)) // 2
    return [ARC_NAMES[(first + step) % 6] for step in range(count)]


def _refitted(fitting: Fitting, old: SystemKind, new: SystemKind) -> dict[str, Any] | None:
    """The keys of the nearest thing in the other edition, if it has that class."""
    size = fitting.size or 1
    keys: dict[str, Any] = {"kind": new.key, "count": fitting.count}
    if old.role.screens:
        return keys | {"count": fitting.count * size}  # the Fleet Book's are gathered later
    if size > new.sizing.classes() and not new.sizing.open_ended():
        return None
    if new.sizing.has_classes():
        keys["class"] = size
    offered = list(new.sizing.mounts_of(size))
    if offered and (old.sizing.mounts or not new.default_arcs):
        arcs = fitting_arcs(old, fitting)
        kept = arc_count(arcs) in offered
        keys["arcs"] = arc_names(arcs) if kept else _nearest_arcs(arcs, offered)
    stated = {"mass": fitting.mass * new.sizing.sized, "carries": fitting.carries}
    stated["magazine"] = fitting.magazine
    return keys | {key: value for key, value in stated.items() if value}


def _with_one_screen(systems: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """FT-BUILD-6."""
    levels = sum(keys["count"] for keys in systems if keys["kind"] == "screen")
    screens = [{"kind": "screen", "class": min(levels, MAX_SCREEN)}] if levels else []
    if levels > MAX_SCREEN:
        screens.append({"kind": "spare_screen", "count": levels - MAX_SCREEN})
    return [keys for keys in systems if keys["kind"] != "screen"] + screens


def _inert(kind: SystemKind, fitting: Fitting, line: Line) -> dict[str, Any]:
    each = {"mass": line.mass / line.count, "cost": line.npv / line.count}
    return {"name": fitting_name(kind, fitting), "count": line.count, **each}


def _figures(lines: list[Line]) -> str:
    mass, points = sum(line.mass for line in lines), sum(line.npv for line in lines)
    return f"mass {mass:g}, {points:g} points"


def _told(line: Line) -> str:
    count = f"{line.count} × " if line.count > 1 else ""
    return f"{count}{line.item} ({_figures([line])})"


def _differences(pairs: list[tuple[Line | None, Line | None]]) -> list[str]:
    """From each line of the old bill, and the line that it has become."""
    changes = []
    for old, new in pairs:
        if old and new and _told(old) != _told(new):
            changes.append(f"{_told(old)} becomes {_told(new)}.")
        elif line := (None if old and new else old or new):
            changes.append(f"{_told(line)} is {'removed' if old else 'added'}.")
    return changes


def _paired(before: Bill, after: Bill, became: list[str]) -> list[tuple[Line | None, Line | None]]:
    """`became` names the new line of each fitting. Any other line keeps its name."""
    names = [line.item for line in before.lines[: len(before.lines) - len(became)]] + became
    left = list(after.lines)
    pairs: list[tuple[Line | None, Line | None]] = []
    for line, name in zip(before.lines, names, strict=True):
        found = next((n for n, new in enumerate(left) if name and new.item.startswith(name)), None)
        pairs.append((line, None if found is None else left.pop(found)))
    return pairs + [(None, line) for line in left]


def kept_loadout(
    loadout: LoadoutForm, ship: ShipForm, rules: Rules
) -> tuple[LoadoutForm, list[str]]:
    """As much of a load-out as suits the converted ship."""
    kept: dict[str, Any] = {}
    changes = []
    for key, value in loadout.model_dump(exclude_defaults=True).items():
        try:
            LoadoutForm.model_validate({key: value}).check(ship.build(), rules)
            kept[key] = value
        except ValueError as error:
            changes.append(f"The choice of {key.replace('_', ' ')} is dropped: {error}")
    return LoadoutForm.model_validate(kept), changes


def converted(ship: ShipForm, edition: str, rules: Rules) -> tuple[ShipForm, list[str]]:
    """What has no counterpart stays aboard, inert, at its old mass and cost."""
    if ship.edition == edition:
        return ship, []
    old, new = rules.of(ship.edition), rules.of(edition)
    design = ship.build()
    before = price(design, old)
    dropped_keys = {"loadout", "book_hull", *CONTINUUM_KEYS}
    keys = ship.model_dump(by_alias=True, exclude_defaults=True, exclude=dropped_keys)
    systems, unknown, became = [], keys.get("unknown", []), []
    lines = before.lines[len(before.lines) - len(design.fittings) :]
    for fitting, line in zip(design.fittings, lines, strict=True):
        kind = old.systems[fitting.kind]
        other = new.systems.get(_COUNTERPARTS[edition].get(kind.key, kind.key) or "")
        if other and (refit := _refitted(fitting, kind, other)):
            systems.append(refit)
            became.append(other.name)
        elif kind.role is TURRET:
            became.append("")
        else:
            unknown.append(_inert(kind, fitting, line))
            became.append(f"{fitting_name(kind, fitting)} (inert)")
    keys |= {"edition": edition, "rows": design.rows, "ftl": design.ftl, "unknown": unknown}
    keys["systems"] = _with_one_screen(systems) if edition == FLEET_BOOK else systems
    result = fill(ShipForm, keys, ship.name, rules=new)
    result.loadout, dropped = kept_loadout(ship.loadout, result, new)
    after = price(result.build(), new)
    changes = _differences(_paired(before, after, became)) + dropped
    changes += ["The arcs are no longer turned by 30 degrees."] * ship.beta_arcs
    changes += [
        f"It is now illegal. {problem}" for problem in after.problems if not before.problems
    ]
    was, now = _figures(before.lines), _figures(after.lines)
    totals = f"still {now}" if was == now else f"from {was} to {now}"
    return result, [f"Converted to {EDITION_NAMES[edition]}, {totals}.", *changes]
