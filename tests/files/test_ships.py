"""Ship files as people write them."""

from pathlib import Path

import pytest

import firecon
from firecon.files.thrust.catalogue import catalogue

PICKET = (Path(__file__).parents[1] / "data/format-1/picket.toml").read_text()


@pytest.fixture
def load(tmp_path):
    def load_text(text, encoding="utf-8"):
        path = tmp_path / "ship.toml"
        path.write_bytes(text.encode(encoding))
        return firecon.load_ship(path)

    return load_text


def test_the_first_format_opens(load):
    # 34 + hull 27 + drive 20 + FTL 6 + grasers 24 + beam 3 + PDS 6 + fire control 4
    bill = firecon.price(load(PICKET))
    assert (bill.npv, bill.mass_used, bill.hull_rows, bill.problems) == (124, 32, [3, 3, 3], [])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("format", "\ufeffformat"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("mass", "MASS"),
        ("armour = []", "Armor = 0"),
        ('"graser"', '" Graser "'),
        ('"fire_control"', '"Fire Control"'),
        ('"fire_control"', '"firecon"'),
        ('["AP", "FP", "F"]', '"ap, fp f"'),
        ('["AP", "FP", "F"]', '["Fore", "aft port", "FP"]'),
        ("mass = 34", 'mass = "34"'),
        ("mass = 34", "mass = 34.0"),
        ('"Picket"', '" Picket "'),
    ],
)
def test_a_typed_file_reads_as_a_clean_one(load, clean, typed):
    assert load(PICKET.replace(clean, typed)) == load(PICKET)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("thrust", "trust", '"trust" is not a key here; did you mean "thrust"?'),
        ("thrust = 6", "", "thrust: is missing"),
        ('"pds"', '"pdss"', 'systems[4].kind: "pdss" is not a kind of system; did you mean "pds"?'),
        ('"AS"', '"SA"', 'systems[2].arcs: "SA" is not an arc'),
        ('"AS"', '"FS"', "FS is given twice"),
        ("mass = 34", "mass = 34.5", "mass: should be a whole number"),
        ("mass = 34", "mass = true", "mass: should be a number"),
        ("mass = 34", "mass = 5001", "mass: is over the limit of 5000"),
        ("mass = 34", "mass = 34\nMass = 35", '"mass" is given twice'),
        ("mass = 34", "mass = ", "is not valid TOML"),
        ("mass = 34", "mass = " + "[" * 5000, "nested too deeply"),
        ("count = 2", "count = 499", "more than the limit of 500"),
        ("format = 1", "format = 2", "this Firecon reads format 1"),
        ("Picket", "Pick\\u001b[31met", "name: holds a control character"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_names_the_file_place_and_cause(load, clean, typed, message):
    with pytest.raises(firecon.InputError) as error:
        load(PICKET.replace(clean, typed))
    assert "ship.toml: " in str(error.value)
    assert message in str(error.value)


def test_all_mistakes_are_reported_at_once(load):
    with pytest.raises(firecon.InputError) as error:
        load(PICKET.replace("hull = 9", 'hull = "many"').replace("beam", "bean"))
    assert len(error.value.problems) == 2


def test_other_encodings_and_huge_files_are_refused_by_name(load):
    with pytest.raises(firecon.InputError, match="not UTF-8"):
        load(PICKET, "utf-16")
    with pytest.raises(firecon.InputError, match="limit of 5 MB"):
        load(PICKET + "#" * 5_000_000)


def test_three_rows_is_the_default_for_the_unsc_alone(load):
    assert load(PICKET.replace("UNSC", "unsc")).rows == 3
    assert load(PICKET.replace("UNSC", "NAC")).rows == 4


@pytest.mark.parametrize("name", ["Kra'Vak/Ko'Vol", "kra\u2019vak / ko\u2019vol", "KOVOL"])
def test_catalogue_names_are_forgiving(name):
    assert firecon.load_ship(name).full_name() == "Kra'Vak/Ko'Vol"


def test_every_catalogue_ship_is_found_by_either_name_and_credited():
    ships = catalogue()
    assert sum(ship.faction == "UNSC" for ship in ships) == 26
    for ship in ships:
        design = ship.build()
        assert firecon.load_ship(design.full_name()) == firecon.load_ship(design.name) == design
        assert ship.source.book
