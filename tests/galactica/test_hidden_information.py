"""Games that differ only in one side's secrets look the same to the other side.

GAL-QSE-3, GAL-QSE-4, GAL-AMB-22, GAL-SEQ-1.
"""

import random

import pytest
from support.hexboard import COLONIAL, CYLON, Battle, scenario, unit

from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal, side_only
from firecon.core.refusal import Refusal
from firecon.galactica.choices import Choices
from firecon.galactica.designs import Design
from firecon.galactica.manoeuvres import MANOEUVRES
from firecon.galactica.orders import DIRECT, STANDING
from firecon.galactica.setup import BattleSetup
from firecon.galactica.unit import DISENGAGED, ON_MAP

PACES = ["step", "watch", "run"]
WIDE = {"map": [99, 30]}  # so that no captain reaches what is hidden, and rightly learns of it
BAYS = [{"fighter": 8, "hull": 4, "guns": [{"kind": "pulsar"}]}]
PROBES = [
    "A fire at B",
    "A fire 2 at B",
    "A pursue B",
    "A escort B",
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
    if isinstance(value, list | tuple):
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


def cylon_secrets(seed):
    chance = random.Random(seed)

    def orders(game):
        if game.decision == "deploy":
            squads = chance.randrange(4)
            lines = [f"Cy2 squads {squads}", f"Cy3 squads {3 - squads}"]
            sizes = chance.choice([[3], [2, 1], [1, 1, 1]])
            for slot, size in zip(chance.sample([4, 5, 6], 3), sizes, strict=False):
                place = f"{chance.randrange(86, 90)}{chance.randrange(20, 26)}"
                facing = chance.choice("ABCDEF")
                lines.append(f"Cy{slot} start at {place} facing {facing} fighters {size}")
            return "; ".join([*lines, "Cy1 hold fire", "Cy2 pursue Co1", "Cy3 pursue Co2"])
        lines = wander(game, CYLON, chance, 8722)
        lines.append(f"Cy1 fire within {chance.randrange(3)} at Co3 only")
        if game.decision == "energy":
            spending = ["general 3", "arm 1 reinforce 2 by 4", "no shields", "no fire control"]
            lines.append(f"Cy1 energy speed 1 {chance.choice(spending)}")
        return "; ".join(lines)

    return orders


def fleets(**options):
    """Every attack does 3, so no Raider is left damaged to tell of the Squads beside it."""
    colonials = [unit("carrier", 512, "C", 4), unit("hawk", 713, "C", 12)]
    colonials.append(unit("ghost", 505, "C", 4, fighters=1, may_start_phased=True))
    cylons = [unit("carrier", 9203, "D", 1), unit("crow", 1413, "F", 12, count=2)]
    cylons.append(unit("ghost", ambush=8, fighters=3, speed=6))
    ship = {"guns": [], "bays": BAYS}
    return scenario(colonials, cylons, hit=3, squads=3, ship=ship, keys=WIDE, **options)


@pytest.mark.parametrize("theirs", PACES)
@pytest.mark.parametrize("ours", PACES)
def test_cylon_secrets_stay_secret(ours, theirs):
    seed = PACES.index(ours) * 3 + PACES.index(theirs)
    battle = fleets(preplot=seed % 2 == 1, d8=seed % 3 == 1)
    first, second = (
        history(battle, COLONIAL, cylon_secrets(f"{seed}{twin}"), [ours, theirs], seed)
        for twin in "ab"
    )
    assert first == second
    assert any(event["kind"] == "flight_hit" and event["unit"] > 3 for event in first[1])


def colonial_secrets(seed):
    chance = random.Random(seed)

    def orders(game):
        if game.decision == "deploy":
            return "Co2 start phased"
        lines = wander(game, COLONIAL, chance, 606)
        if game.decision == "energy":
            lines.append(f"Co1 energy speed 2 general {chance.randrange(5)}")
        return "; ".join(lines)

    return orders


@pytest.mark.parametrize("pace", PACES)
def test_apollos_secrets_stay_secret(pace):
    apollo = unit("ghost", 606, "C", 6, fighters=1, may_start_phased=True)
    battle = scenario(
        [unit("carrier", 328, speed=2), apollo], unit("crow", 8503, "F", 8), keys=WIDE
    )
    first, second = (
        history(battle, CYLON, colonial_secrets(twin), [pace, pace], pace) for twin in "ab"
    )
    assert first == second


@pytest.mark.parametrize("pace", PACES)
def test_a_phased_duellists_energy_and_course_stay_secret(pace):
    def secrets(seed):
        chance = random.Random(seed)

        def orders(game):
            if game.decision == "deploy":
                return "Cy1 start phased"
            return "; ".join(wander(game, CYLON, chance, 8722))

        return orders

    cylons = [unit("ghost", 8722, may_start_phased=True), unit("crow", 1510, "F", 8)]
    battle = scenario(unit("hawk", 510, "C", 8), cylons, keys=WIDE | {"game": "galactica-duel"})
    first, second = (history(battle, COLONIAL, secrets(twin), [pace] * 2, pace) for twin in "ab")
    assert first == second


@pytest.mark.parametrize(
    "leak",
    [
        lambda game: contents(game.state.units),
        lambda game: [len(secrets.squads) for secrets in game.state.secrets],
        lambda game: game.state.secrets[3].general,
    ],
    ids=["ambushers", "squads", "energy"],
)
def test_a_planted_leak_is_caught(leak):
    battle = fleets()
    twins = [
        history(battle, COLONIAL, cylon_secrets(twin), ["watch"] * 2, 0, 2, leak)
        for twin in "abcdef"
    ]
    assert any(twin != twins[0] for twin in twins)


def encounter(speed):
    """Apollo sights a Dark Raider 2 hexes off, which makes no move before impulse 3."""
    apollo = unit("ghost", speed=21, fighters=1, may_start_phased=True)
    raider = unit("ghost", ambush=0, fighters=1)
    deploy = "Co1 start phased; Cy1 start at 2213 facing C"
    battle = Battle(apollo, [raider, unit("crow", 505)], deploy=deploy, hit=5)
    return battle.order(f"Co1 speed 21; Co1 pursue Cy1; Cy1 speed {speed}")


def test_a_sighting_does_not_show_speed_even_to_the_helm_or_in_a_wreck():
    seen = []
    for speed in (0, 15):
        battle = encounter(speed).at(2, "fire")
        sighted = contents(battle.game.view(COLONIAL).board.units[1])
        battle.order("Co1 fire at Cy1", 1)
        wreck = contents(battle.game.view(COLONIAL).board.units[1])
        seen.append((sighted, wreck, battle.journal.seen_by(side_only(COLONIAL))))
        assert wreck["fighters"] == 0
    assert seen[0] == seen[1]


def test_squads_show_only_in_which_points_kill():
    """Two hits of 2 kill one Raider, or wound it and a Squad. The flight's total is the same."""
    flights = []
    for hiding, rolls in (("Cy2", [[], []]), ("Cy1", [[6], [1]])):
        keys = {"hit": 2, "squads": 1, "deploy": f"{hiding} squads 1"}
        battle = Battle(unit("hawk", count=2), unit("crow", 2114, count=2), **keys)
        for impulse in (1, 2):
            battle.at(impulse, "fire").order(f"Co{impulse} fire at Cy1", 1, *rolls[impulse - 1])
        flights.append((battle["Cy1"].fighters, battle["Cy1"].damage_points))
        assert "hits_shared" not in [e["kind"] for e in battle.journal.seen_by(side_only(COLONIAL))]
    assert flights == [(7, 20), (8, 20)]


def test_a_hidden_craft_leaves_the_map_unnoticed():
    seen = []
    for speed in (0, 16):
        cylons = [unit("ghost", ambush=0, fighters=1), unit("crow", 505)]
        battle = Battle(unit("hawk"), cylons, deploy="Cy1 start at 3001 facing A")
        battle.order(f"Cy1 speed {speed}; Cy1 leave by north").at(4, "cloak")
        view = battle.game.view(COLONIAL)
        assert battle["Cy1"].place == (DISENGAGED if speed else ON_MAP)
        seen.append((contents(view), view.score(), battle.journal.seen_by(side_only(COLONIAL))))
    assert seen[0] == seen[1]


def test_later_play_leaves_old_views_and_events_alone():
    journal = Journal()
    game = fleets().start(SeededDice(1), journal)
    captains = [make_captain("galactica", "random", side, SeededDice(1)) for side in range(2)]
    kept = []
    for count in range(300):
        side = game.next_side()
        if side < 0:
            break
        view = game.view(side)
        if count % 15 == 0:
            things = [view, journal.events[-20:]]
            kept.append((things, contents(things)))
        game.submit(side, captains[side].decide(view))
    assert all(contents(things) == then for things, then in kept)
