"""What a player's tape would have shown in one turn of a refereed battle."""

import math
from itertools import takewhile

from firecon.thrust.space.arcs import F


def unit_of(event, ships, groups):
    if event.get("marker") is not None:
        return f"M{event['marker']}"
    if event.get("group") is not None:
        return groups[event["group"]]
    return None if event.get("ship") is None else ships[event["ship"]]


def note_place(at, event, unit):
    if event["kind"] == "mines_laid":
        at |= {f"Mine {event['first'] + n}": place for n, place in enumerate(event["places"])}
    elif "track" in event and event["kind"] != "strip":
        at[unit] = tuple(event["track"][-1])
    elif "x" in event and (event["kind"] != "jump" or event["die"] != 1):
        at[unit] = (event["x"], event["y"])


class Tape:
    """`story` runs from the start of the turn. Places are those that it ends with."""

    def __init__(self, story, at, ships, groups):
        self.events = list(takewhile(lambda event: event["kind"] != "turn", story))
        self.start, self.at, self.ships, self.groups = dict(at), dict(at), ships, groups
        for event in self.events:
            note_place(self.at, event, unit_of(event, ships, groups))

    def of_kind(self, *kinds):
        return [event for event in self.events if event["kind"] in kinds]

    def ranges(self, origin, tags, reach=math.inf):
        found = {tag: math.dist(self.at[origin], self.at[tag]) for tag in tags}
        return {tag: far for tag, far in found.items() if far <= reach + 1e-9}

    def swept(self, first):
        """The range to all that a disc or a strip touched, from the events that follow its own."""
        place = next(n for n, event in enumerate(self.events) if event is first)
        tags = []
        for event in self.events[place + 1 :]:
            if event["kind"] in ("disc", "strip") or event["rule"] != first["rule"]:
                if event["kind"] in ("disc", "strip", "detonation") or "order" in event:
                    break
                if event["kind"] == "attack" and first["kind"] == "strip":
                    tags.append(self.ships[event["target"]])
                elif event["kind"] == "mines_cleared" and first["kind"] == "strip":
                    tags += [f"Mine {number}" for number in event["mines"]]
            elif event["kind"] == "struck":
                tags.append(self.ships[event["target"]])
            elif event["kind"] == "mines_cleared":
                tags += [f"Mine {number}" for number in event["mines"]]
            elif event.get("group") is not None or event.get("marker") is not None:
                tags.append(unit_of(event, self.ships, self.groups))
        return self.ranges(self.ships[first["ship"]], tags)

    def answer(self, asked, play):
        """To one of the view's `measure`."""
        what, name, *band = asked["key"].split()
        tags = asked["units"]
        if what == "Mine":
            met = [e for e in self.of_kind("mine_swept", "struck") if e["mine"] == int(name)]
            return {self.ships[e.get("target", e["ship"])]: 0 for e in met}
        if what == "area":
            centre, radius = (float(name), float(band[0])), float(band[1])
            return {tag: 0 for tag in tags if math.dist(centre, self.at[tag]) <= radius + 1e-9}
        if what == "flak":
            hit = [e for e in self.of_kind("caught", "grazed") if e["by"] == int(name[1:])]
            return {unit_of(event, self.ships, self.groups): 0 for event in hit}
        if what == "lock":
            locks = [event for event in self.of_kind("home") if event["marker"] == int(name[1:])]
            return {self.ships[event["target"]]: event["distance"] for event in locks}
        if what == "rockets":
            own = [e for e in self.of_kind("launch") if "group" in e and "target" in e]
            own = [e for e in own if self.groups[e["group"]] == name]
            return {
                (t := self.ships[e["target"]]): math.dist(e["origin"], self.start[t]) for e in own
            }
        if what == "disc":
            discs = [e for e in self.of_kind("disc") if e["ship"] == int(name)]
            older = sum(d.ship == int(name) and d.band > int(band[0]) for d in play.state.discs)
            return self.swept(discs[-1 if band == ["0"] else older])
        if what == "ahead":
            (x, y), ship = self.at[name], play.ship(name)
            return {t: 0 for t in tags if ship.arcs_to(self.at[t][0] - x, self.at[t][1] - y) & F}
        return self.ranges(name, tags, {"circle": 6, "rack": 1, "charges": 10, "guns": 999}[what])
