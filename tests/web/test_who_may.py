"""Who may use each route. A new route fails here until it has a row."""

import sqlite3
from contextlib import closing

from fastapi.routing import iter_route_contexts
from support.members import DESIGN, new_member, save
from support.servers import SKIRMISH, Server

from firecon.web.app import PAGES, create_app
from firecon.web.security import Policy
from firecon.web.store import Store

SECRET = "Zanzibar"  # in the name of the member's design, and in nothing that others may read

GAME, SEAT = "/api/games/{id}", "/api/games/{id}/seats/{side}"
COMPANION, PLACE = "/api/companions/{id}", "/api/companions/{id}/seats/{seat}"
CAMPAIGN = "/api/campaigns/{id}"

# Every id in a path is of something that "member" made, and whose seat 0 they hold.
ROUTES = {
    "guest other member host": f"""
        GET {" ".join(PAGES)} /openapi.json /manual /manual/ /manual/rule/{{id}} /manual/{{path}}
        GET /api/about /api/scenarios /api/house-rules /api/options /api/engagement /api/catalogue
        GET /api/lessons /api/my-games /api/companions {GAME}/map
        GET {GAME} {GAME}/changes {GAME}/record {GAME}/report {GAME}/pack {GAME}/review
        GET {COMPANION} {COMPANION}/summary {COMPANION}/changes {COMPANION}/pack
        POST /api/qr /api/credentials /api/lessons/{{name}} {GAME}/review
        DELETE /api/cookies {GAME}/review
        POST /api/host /api/join /api/invitation /api/membership /api/membership/invitation
        POST {COMPANION}/join {CAMPAIGN}/join {CAMPAIGN}/invitation
        GET /api/campaigns {CAMPAIGN} {GAME}/survivors {GAME}/survivors/{{side}}
        GET {COMPANION}/survivors {COMPANION}/survivors/{{side}}
    """,
    "other member host": """
        GET /api/games /api/library /api/library/export /api/formats
        GET /api/shipyard /api/shipyard/recruits /api/odds/choices /api/odds/weapons
        POST /api/games /api/records /api/scenarios/check /api/scenarios/pack /api/companions
        POST /api/library /api/library/restore /api/formats/check /api/odds /api/catalogue/price
        POST /api/formats/open
        POST /api/builder/open /api/builder/review /api/builder/save /api/scenarios/units
        POST /api/shipyard/design /api/shipyard/fleet /api/shipyard/import /api/shipyard/convert
        POST /api/shipyard/text /api/shipyard/export /api/campaigns /api/campaign-offers
        GET /api/campaign-offers
        POST /api/shipyard/link /api/export
    """,
    "other member": """
        GET /api/membership
        POST /api/membership/link
        DELETE /api/membership
    """,
    "member host": f"""
        POST {GAME}/retry {COMPANION}/invitation {COMPANION}/take {COMPANION}/begin {PLACE}/units
        PUT {PLACE}/fleet
        PATCH {PLACE}
        DELETE {PLACE}/devices {COMPANION} {GAME} {CAMPAIGN}
    """,
    "member": f"""
        GET {SEAT}/suggestion {SEAT}/invitation {SEAT}/messages {GAME}/lesson
        POST {SEAT}/ready {SEAT}/orders {SEAT}/preview {SEAT}/choices {SEAT}/invitation
        POST {SEAT}/messages {SEAT}/take-back {SEAT}/take-back/answer {SEAT}/resignation
        POST {GAME}/rematch {PLACE}/actions {PLACE}/questions
        POST {CAMPAIGN}/battles/{{number}} {CAMPAIGN}/seats/{{side}}/invitation
        PUT {SEAT}/absence {SEAT}/handover {SEAT}/name {SEAT}/messages/read /api/library/{{id}}
        DELETE {SEAT}/take-back /api/library/{{id}}
    """,
    "host": """
        GET /api/studies /api/studies/{id} /api/members
        GET /api/fleet-studies/choices /api/studies/{id}/comparison/{other}
        POST /api/import /api/fleet-studies /api/studies/{id}/battles/{number}
        GET /api/members/{id}/games /api/members/{id}/library
        POST /api/studies /api/studies/{id}/resume /api/studies/{id}/cancel
        POST /api/members /api/members/{id}/link /api/members/{id}/removal
        PUT /api/network
        DELETE /api/studies/{id} /api/members/{id} /api/network
    """,
    # The host may, but only in a game of the host's.
    "": f"POST {GAME}/reclaim",
}
WHO_MAY = {
    (line.split()[0], path): set(who.split())
    for who, rows in ROUTES.items()
    for line in rows.strip().splitlines()
    for path in line.split()[1:]
}

# Enough for any route that checks who is asking only after it has read the body.
BODY = {
    "token": "", "value": "0" * 32, "text": "pass", "ticket": 0, "units": [], "name": "Name",
    "count": 0, "accept": True, "turn": 1, "side": 0, "seats": [1], "tag": "A1", "id": "1",
    "action": {}, "kind": "design", "keys": DESIGN | {"name": "Changed"}, "revision": 1,
}  # fmt: skip
AFTER_THE_END = ("/record", "/report", "/review", "/retry", "/rematch", "/survivors", "/{side}")
# These use up what they are asked about, so each asker is given a new one.
USE_UP = (
    ("POST", f"{COMPANION}/take"),
    ("DELETE", f"{PLACE}/devices"),
    ("DELETE", COMPANION),
    ("DELETE", GAME),
    ("DELETE", CAMPAIGN),
    ("DELETE", "/api/library/{id}"),
)
LAST = (
    *USE_UP,
    ("DELETE", "/api/membership"),
    ("POST", "/api/members/{id}/removal"),
    ("DELETE", "/api/members/{id}"),
)


def test_every_route_has_a_row(tmp_path):
    with closing(Store(tmp_path / "firecon.sqlite")) as store:
        routes = list(iter_route_contexts(create_app(store, Policy("token")).routes))
    served = {(method, r.path_format) for r in routes for method in r.methods or ()}
    assert {route for route in served if route[0] != "HEAD"} == set(WHO_MAY)


def new_thing(member, kind):
    if kind == "/api/games":
        return member.create(SKIRMISH, ("here", "here")).game
    if kind == "/api/campaigns":
        body = {"name": "The Xeno War", "seats": [{"kind": "here"}, {"kind": "here"}]}
        return member.call("POST", kind, json=body)["id"]
    if kind == "/api/library":
        return save(member, SECRET)["id"]
    body = {"scenario": {"keys": SKIRMISH}, "seats": [{"side": 0}, {"side": 1}]}
    id = member.call("POST", kind, json=body)["id"]
    member.call("POST", f"{kind}/{id}/take", json={"seats": [0]})
    return id


def things_of(member):
    """By the start of a path, or by its end: the id to put in it."""
    things = dict.fromkeys(AFTER_THE_END, new_thing(member, "/api/games"))
    member.at_seat("POST", "resignation")
    lesson = member.call("GET", "/api/lessons")[0]["name"]
    things["/lesson"] = member.call("POST", f"/api/lessons/{lesson}")["id"]
    for kind in ("/api/games", "/api/companions", "/api/library", "/api/campaigns"):
        things[kind] = new_thing(member, kind)
    return things | {"/api/members": member.id}


def start_of(path):
    return "/".join(path.split("/")[:3])


def is_refused(player, method, path, things):
    id = things.get(path[path.rindex("/") :]) or things.get(start_of(path), "none")
    url = path.format(id=id, side=0, seat=0, number=0, name="none", other="none", path="hosting")
    body = None if method == "GET" else BODY
    if path == "/api/host":
        body = {"token": things["host token"]}
    with player.http.stream(method, url, json=body, params={"revision": 1}) as answer:
        text = "" if path.endswith("/changes") else answer.read().decode(errors="replace")
    if path == "/api/host":
        player.http.cookies.delete(Policy(things["host token"]).host_cookie)
    player.heard.append(text)
    assert answer.status_code < 500, (method, path, text)
    # Another's library entry or companion is answered as one that does not exist.
    unseen = {("/api/library/{id}", 409), (COMPANION, 404), (CAMPAIGN, 404)}
    return answer.status_code == 403 or (path, answer.status_code) in unseen


def dump(server):
    with closing(sqlite3.connect(server.home / "firecon.sqlite")) as db:
        return list(db.iterdump())


def test_each_route_admits_those_that_its_row_names_and_no_others(visitor, tmp_path):
    with Server(tmp_path) as server:
        people = {
            "guest": visitor(server, guest=True),
            "other": new_member(visitor, server),
            "member": new_member(visitor, server),
            "host": visitor(server),
        }
        things = things_of(people["member"]) | {"host token": server.token}
        routes = sorted(WHO_MAY, key=lambda route: LAST.index(route) if route in LAST else -1)
        before = dump(server)
        for method, path in routes:
            for who in people.keys() - WHO_MAY[method, path]:
                assert is_refused(people[who], method, path, things), (who, method, path)
        assert dump(server) == before

        for method, path in routes:
            for who in (who for who in people if who in WHO_MAY[method, path]):
                if (method, path) in USE_UP:
                    things[start_of(path)] = new_thing(people["member"], start_of(path))
                assert not is_refused(people[who], method, path, things), (who, method, path)
        for who in ("guest", "other", "host"):
            assert SECRET not in "".join(people[who].heard)
    assert "Traceback" not in server.log.read_text()
