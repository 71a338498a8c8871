"""All but play at the table: starting, the shipyard, odds, battles, studies and reviews."""

from functools import partial

from support.servers import wait_for

import firecon
from feature_rows import battles
from feature_rows.playing import LIMIT
from firecon.battles.replay import verify
from firecon.files.thrust.catalogue import catalogue
from firecon.files.thrust.exporting import ship_keys

_REVIEW_LIMIT = 30  # seconds


def starting(watch, _):
    for name in ("--version", "--help", "ships", "scenarios"):
        watch.command(name, name)
    watch.command("check", "check", "NAC/Furious", limit=0.5)
    watch.command("convert", "convert", "NAC/Furious", "-o", "furious.json")
    watch.command("schema", "schema", "scenario")
    if not watch.serves():
        return
    with watch.timing("serve, until it answers", "http"):
        watch.host.call("GET", "/api/about")
    watch.command("backup", "backup", "copy.sqlite")
    for path in ("scenarios", "catalogue", "shipyard", "odds/weapons"):
        watch.http(f"the first /api/{path}", "GET", f"/api/{path}")
    for name, path in (
        ("front page", "/"),
        ("builder", "/build"),
        ("shipyard", "/shipyard"),
        ("odds", "/odds"),
        ("studies", "/studies"),
    ):
        watch.page(name, path)


def manual(watch, _):
    if watch.serves():
        watch.http("a rule, the first time", "GET", "/manual/rule/FT-DMG-2")
        watch.http("contents", "GET", "/manual", LIMIT)
        watch.http("a page", "GET", "/manual/rules/full-thrust", LIMIT)
        watch.page("a page", "/manual/rules/full-thrust")


def _ships(count):
    """From the lightest of the catalogue to the heaviest."""
    ships = sorted(catalogue(), key=lambda ship: ship.mass)
    return [ships[(len(ships) - 1) * n // (count - 1)] for n in range(count)]


def _fleet(count):
    return {"name": "Fleet", "ships": [{"design": s.build().full_name()} for s in _ships(count)]}


def sheets(watch, count):
    fleet = watch.file("fleet", _fleet(count))
    battle = watch.file("battle", battles.terrain(count))
    watch.command("price", "check", fleet)
    watch.python("price", lambda: [firecon.price(s.build().full_name()) for s in _ships(count)])
    watch.command("fleet's PDF", "sheet", fleet, "-o", "fleet.pdf", limit=2)
    watch.python("fleet's PDF", lambda: firecon.sheet(fleet, output=fleet.with_suffix(".pdf")))
    watch.command("scenario's pack", "sheet", battle, "-o", "battle.pdf")
    watch.python("scenario's pack", lambda: firecon.sheet(battle, output=fleet.with_suffix(".pdf")))
    if watch.serves():
        watch.host.call("GET", "/api/shipyard")  # as its page does first
        keys, heaviest = {"keys": _fleet(count)}, {"keys": ship_keys(_ships(count)[-1])}
        watch.http("price", "POST", "/api/shipyard/fleet", LIMIT, json=keys)
        watch.http("a design's sheet", "POST", "/api/shipyard/design", LIMIT, json=heaviest)
        export = keys | {"kind": "fleet", "format": "pdf"}
        watch.http("fleet's PDF", "POST", "/api/shipyard/export", json=export)
        keys = {"keys": battles.terrain(count)}
        watch.http("scenario's pack", "POST", "/api/scenarios/pack", json=keys)


def library(watch, count):
    """One entry in ten is a fleet of ten ships."""
    if not watch.serves():
        return
    for n, ship in enumerate(_ships(count - len(watch.host.call("GET", "/api/library")))):
        kind, keys = ("design", ship_keys(ship)) if n % 10 else ("fleet", _fleet(10))
        watch.http("save", "POST", "/api/library", LIMIT, json={"kind": kind, "keys": keys})
    watch.http("list", "GET", "/api/library", LIMIT)
    watch.http("recruits, the first time", "GET", "/api/shipyard/recruits")
    watch.http("recruits", "GET", "/api/shipyard/recruits", LIMIT)
    watch.page("shipyard", "/shipyard")


def odds(watch, dice):
    weapons, target = [f"{dice // 3}x{name}" for name in ("graser-1", "beam-1", "k_gun-3")], "Voth"
    what = "mixed dice against a Voth"
    watch.command(what, "odds", *weapons, "--target", target)
    watch.python(what, lambda: firecon.exact_odds(*weapons, target=target))
    what = "the same, compared at every range"
    watch.command(what, "odds", *weapons, "--target", target, "--curve", "--compare")
    watch.python(
        what, lambda: firecon.exact_odds(*weapons, target=target, curve=True, compare=True)
    )
    if watch.serves():
        watch.http(what, "POST", "/api/odds", json={"weapons": weapons, "target": target})


def _study(watch, keys):
    body = {"scenario": {"keys": keys}, "battles": 20, "seed": 1}
    with watch.timing("20 battles", "http"):
        id = watch.host.call("POST", "/api/studies", json=body)["id"]

        def state():
            return next(s["state"] for s in watch.host.call("GET", "/api/studies") if s["id"] == id)

        wait_for(lambda: state() not in ("waiting", "running"))
    assert state() == "done"


def fighting(make, watch, size, study=True):
    """One battle, and all that can be done with its record."""
    scenario, path = watch.file("battle", make(size)), watch.folder / "battle.json"
    record = firecon.fight(scenario, 1)
    firecon.save_record(record, path)
    watch.command(
        "battle, with its log", "battle", scenario, "--seed", 1, "--record", "fought.json"
    )
    watch.python("battle", lambda: firecon.fight(scenario, 1))
    watch.python("log", lambda: firecon.log(record))
    watch.command("verify, and report", "replay", path, "-q", "--verify", "--report", "report.html")
    watch.python("verify", lambda: verify(firecon.load_record(path)))
    watch.python("report", lambda: firecon.report(record))
    if study:
        watch.command("20 battles", "simulate", scenario, "-n", 20, "--seed", 1, "--jobs", 1)
        watch.python("20 battles", lambda: firecon.simulate(scenario, 20, 1))
    if watch.serves():
        if study:
            _study(watch, make(size))
        id = watch.http("open a record", "POST", "/api/records", content=path.read_bytes())["id"]
        watch.http("replay", "GET", f"/api/games/{id}")
        watch.page("replay", f"/game/{id}", "body[data-over]")


def balancing(watch, count):
    scenario = watch.file("battle", battles.line(2))
    watch.command("handicap", "balance", scenario, "-n", count, "--seed", 1, "--jobs", 1)
    watch.python("handicap", lambda: firecon.balance(scenario, count, 1))


def reviews(watch, ships):
    path = watch.folder / "battle.json"
    firecon.save_record(firecon.fight(watch.file("battle", battles.vector(ships)), 1), path)
    watch.command("review", "review", path, limit=_REVIEW_LIMIT)
    if "http" in watch.interfaces:
        id = watch.host.call("POST", "/api/records", content=path.read_bytes())["id"]
        ask = partial(watch.host.call, path=f"/api/games/{id}/review")
        with watch.timing("review", "http", _REVIEW_LIMIT):
            ask("POST")
            wait_for(lambda: ask("GET")["stage"] == "done", 120)
        watch.page("a finished review", f"/game/{id}/review")


def reviewing(make, watch, size):
    if "python" in watch.interfaces:
        record = firecon.fight(watch.file("battle", make(size)), 1)
        watch.python("review", lambda: firecon.review(record), _REVIEW_LIMIT)


FEATURES = {
    "starting": (starting, (1,), ""),
    "manual": (manual, (1,), ""),
    "sheets": (sheets, (2, 20), "ships"),
    "library": (library, (30, 300), "designs and fleets"),
    "odds": (odds, (6, 60), "dice"),
    "line": (partial(fighting, battles.line), (6, 60), "ships a side"),
    "terrain": (partial(fighting, battles.terrain), (3, 30), "ships, half of them Phalon"),
    "carriers": (partial(fighting, battles.carriers), (3, 30), "carriers"),
    "long": (partial(fighting, battles.long, study=False), (20, 200), "turns of 30 ships"),
    "balance": (balancing, (200, 2000), "battles"),
    "reviews": (reviews, (2, 20), "ships"),
    "reviews-huge": (partial(reviewing, battles.line), (25, 250), "ships a side"),
    "reviews-long": (partial(reviewing, battles.long), (20, 200), "turns of 30 ships"),
}
