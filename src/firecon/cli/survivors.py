"""What `convert` reads: ships and fleets, or a side's survivors from a record."""

from pathlib import Path

import tomli_w

from firecon.files.disk import is_file, read_text, refuse_to_overwrite, write_text
from firecon.files.errors import InputError
from firecon.files.thrust.fleet_reading import find_fleets
from firecon.files.thrust.fleets import Fleet
from firecon.thrust.design.rules import Rules


def _survivors(path: Path, side: str, output: Path) -> list[Fleet] | int:
    from firecon.files.records import read_record
    from firecon.files.survivors import side_number, surviving_side, survivors
    from firecon.thrust.scenario import GAME

    refuse_to_overwrite([output], [path])
    record = read_record(path)
    if record.game == GAME:
        if (fleet := survivors(record, side)).ships:
            return [fleet]
    elif (keys := surviving_side(record, side))["units"]:
        if output.suffix.casefold() != ".toml":
            raise InputError(str(output), "should end in .toml, for Galactica")
        write_text(output, tomli_w.dumps({"sides": [keys]}))
        return sum(1 + len(unit.get("aboard", [])) for unit in keys["units"])
    name = record.sides[side_number(record.sides, side)]
    raise InputError(str(path), f"there are no survivors for {name}")


def fleets_to_convert(
    reference: str, side: str | None, rules: Rules, output: Path
) -> list[Fleet] | int:
    """Galactica has no fleet file, so its survivors are written here, and their number returned."""
    path = Path(reference)
    if side is not None:
        return _survivors(path, side, output)
    try:
        return find_fleets(reference, rules, partial=True)
    except InputError:
        from firecon.files.records import RECORD_LIMIT

        if is_file(path) and '"events": [' in read_text(path, RECORD_LIMIT):
            raise InputError(reference, "is a record; say whose survivors, with --side") from None
        raise
