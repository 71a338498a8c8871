"""Playing Galactica battles that differ only in a secret, and noting all that a side receives."""

import random

from librt.vecs import vec

from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal, side_only
from firecon.core.refusal import Refusal
from firecon.galactica.choices import Choices
from firecon.galactica.designs import Design
from firecon.galactica.from_view import game_from_view
from firecon.galactica.manoeuvres import MANOEUVRES
from firecon.galactica.orders import DIRECT, STANDING
from firecon.galactica.setup import BattleSetup

PROBES = [
    "A fire at B",
    "A fire 2 at B",
    "A pursue B",
    "A escort B",
    "A guard B within 2",
    "A return to B",
    "A launch and rearm",
    "hide at 9005",
    "A land on B",
    "A dive 1 on B bay 1",
    "A dive on B",
    "A regroup 1 to B",
    "A switch",
    "A move left",
    "A speed 9",
    "A energy general 1",
    "A squads 1",
    "A launch",
    "A fire within 3 at B only",
    "A start at 0101 facing A",
]


def contents(value):
    """All that can be read from an object, compiled or not, as plain data."""
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list | tuple | vec):
        return [contents(item) for item in value]
    if isinstance(value, dict):
        return [(key, contents(item)) for key, item in value.items()]
    if isinstance(value, Design | BattleSetup):
        return type(value)  # frozen, and made before there were any secrets
    fields = {name: getattr(value, name) for name in dir(value) if not name.startswith("__")}
    return {name: contents(field) for name, field in fields.items() if not callable(field)}


def listed(view):
    """The side's choices."""
    legal = Choices(view)
    direct = [list(legal.direct(own, verb, [])) for own in legal.units for verb in DIRECT]
    standing = [*map(legal.standing_verbs, legal.units), *map(legal.targets, STANDING)]
    return standing, [[(c.target, c.values) for c in choices] for choices in direct]


def answer(game, side, text):
    """What the referee's checks say to an order, whether or not the side is being asked."""
    try:
        game._check(side, game.parse(side, text))
    except Refusal as refusal:
        return str(refusal)
    return "taken"


def history(battle, side, secrets, paces, seed, impulses=40, leak=lambda game: None):
    """All that a side receives while its captain plays against an enemy with these secrets."""
    journal = Journal()
    game = battle.start(SeededDice(seed), journal)
    captain = make_captain("galactica", "captain", side, SeededDice(seed))
    chance = random.Random(seed)
    tags = [unit.tag for unit in battle.units]
    own = [unit.tag for unit in battle.units if unit.side == side]
    record = []
    while game.decision != "over" and game.state.board.now() <= impulses:
        asked = game.next_side()
        if game.owes(1 - side):  # first, so that its sealed order is there to leak
            asked = 1 - side
        entry = [game.decision, game.owes(0), game.owes(1), game.state.dice.save(), leak(game)]
        entry.append(len(journal.seen_by(side_only(side))))
        if asked == side or chance.random() < 0.1:
            view = game.view(side)
            entry += [contents(view), view.score(), listed(view)]
            if view.decision in ("deploy", "energy"):
                entry.append(game_from_view(view, SeededDice(seed)).save())
            for probe in chance.sample(PROBES, 3):
                probe = probe.replace("A", chance.choice(chance.choice([own, tags])), 1)
                entry.append(answer(game, side, probe.replace("B", chance.choice(tags))))
        text = game.format(captain.decide(game.view(side))) if asked == side else secrets(game)
        entry.append(text if asked == side else None)
        record.append(entry)
        game.submit_text(asked, f"{text}; pace {paces[asked]}")
    return record, journal.seen_by(side_only(side))


def wander(game, side, chance, home):
    """Any legal business for a side's hidden craft, which keep near a hex far from trouble."""
    lines = []
    for craft in game.view(side).friends():
        if craft.hidden:
            wishes = [f"speed {chance.randrange(12)}", f"go to {home + chance.randrange(3)}"]
            if chance.random() < 0.2:
                wishes.append(f"move {chance.choice(MANOEUVRES[:5])}")
            lines += [f"{craft.tag} {wish}" for wish in wishes]
    return [line for line in lines if answer(game, side, line) == "taken"]
