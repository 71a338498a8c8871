"""The part of `firecon check` that reads scenarios."""

import re
from pathlib import Path

from firecon.cli.battles import print_log
from firecon.cli.terminal import print_json, say

_SIDES = re.compile(r"^[ \t]*(\[\[[ \t]*sides[ \t]*]]|sides[ \t]*=)", re.IGNORECASE | re.MULTILINE)


def is_scenario(name: str) -> bool:
    """It is told by its text, since it may not be valid TOML yet."""
    from firecon.files.disk import DESIGN_LIMIT, is_file, read_text

    return is_file(Path(name)) and bool(_SIDES.search(read_text(Path(name), DESIGN_LIMIT)))


def check_scenarios(names: list[str], rules: list[Path], as_json: bool) -> None:
    """Show each as the log of a battle would open. A fault is an `InputError`."""
    from firecon.battles.battle import Battle
    from firecon.core.journal import REFEREE
    from firecon.draw.games import game_drawing
    from firecon.files.scenarios import read_scenario

    listed = []
    for name in names:
        setup = read_scenario(Path(name), rules)
        scenario, notes = setup.scenario, setup.basis.notes
        facts = {"name": scenario.name, "game": scenario.game, "sides": scenario.sides}
        listed.append(facts | {"valid": True, "notes": notes})
        if not as_json:
            teller = game_drawing(scenario.game, name).teller(REFEREE)
            for event in Battle(setup, 0).journal.events:
                teller.hear(event)
            print_log(teller.steps[0].lines)
            for note in notes:
                say(note, "yellow")
            say(f"{scenario.name} can be played.", "green")
    if as_json:
        print_json(listed)
