"""What each event of the main game and the duel changes, as far as one audience can tell."""

from typing import Any

from firecon.core.journal import REFEREE, side_only
from firecon.draw.galactica.combat import box_name
from firecon.draw.galactica.forces import DUE, ON_MAP, UNSEEN, Forces
from firecon.galactica import events as ev
from firecon.galactica.hexes import ARCS

_STATE = ("place", "hex", "facing", "speed", "fighters", "carrier", "bay")
_CARD = ("tag", "name", "side", "kind", "design", "origin", "civilian", "points", "qse")
_SHEET = ("dark_centurions", "guns", "condition", "damage_points")
_RATINGS = ("top_speed", "dogfight", "gun_modifier", "limits")
_POP_IN = 8  # impulses after it appears, in which a craft's first shot is its pop-in's


class SceneBuilder:
    def __init__(self, forces: Forces, audience: int) -> None:
        self._forces = forces
        self._audience = audience
        self._glimpsed: list[int] = []
        self._ammunition = 0
        self._diving = False  # whether a dive set off any chain reaction that follows
        self._impulses = 0  # so far
        self._appeared: dict[int, int] = {}  # when, for each craft that has yet to fire
        self.clock = "at set-up"

    def start_with(self, event: ev.Started) -> None:
        self._forces.start_with(event)
        self._ammunition = event.get("ammunition", 0)
        for card in event["units"]:
            self._add_unit(card)

    def end_sightings(self) -> None:
        """A sighting holds for one impulse."""
        for unit in self._glimpsed:
            state = self._forces.states[unit]
            if state["place"] == ON_MAP and state.get("hidden"):
                self._forces.change(unit, place=UNSEEN)
        self._glimpsed = []

    def show(self, event: ev.GalacticaEvent) -> None:
        forces = self._forces
        change = forces.change
        match event["kind"]:
            case "move" if event["hex"]:  # most events are moves
                change(event["unit"], facing=event["facing"], hex=event["hex"])
            case "move":
                change(event["unit"], facing=event["facing"])
            case "squads" | "hits_shared" | "lost_aboard":
                change(event["unit"], squads=event["squads"])
            case "impulse":
                self._impulses += 1
            case "waved_off":
                forces.mark("waved_off", event["unit"])
            case "captive_hidden":
                forces.scene["captive_at"] = event["hex"]
            case "search":
                forces.mark("search", event["unit"], hex=event["hex"], found=event["found"])
                if event["found"]:
                    change(event["unit"], carrying=forces.captive)
            case "arrival":
                flying = forces.states[event["unit"]]["carrier"] is None
                change(event["unit"], place=ON_MAP if flying else "aboard")
                if flying:
                    forces.mark("arrival", event["unit"])
            case "ammunition":
                change(event["unit"], ammunition=event["attacks"])
                if not event["attacks"]:
                    forces.mark("empty", event["unit"])
            case "placed":
                self._arrive(event, "hex", "facing", "speed", phased=True, hidden=True)
                self._set_fighters(event["unit"], event["fighters"])
            case "speed":
                change(event["unit"], speed=event["speed"])
            case "switch":
                change(event["unit"], switching=True)
                forces.mark("switch", event["unit"], on=event["on"])
            case "shift":
                unit, phased = event["unit"], event["phased"]
                change(unit, phased=phased, hidden=phased, switching=False)
                if phased and self._audience not in (REFEREE, side_only(forces.side(unit))):
                    change(unit, place=UNSEEN, seen=self.clock)
            case "reveal":
                keys = ("hex", "facing", "speed", "fighters")
                self._arrive(event, *keys, left=event["damage_points"], phased=True, hidden=False)
                forces.mark("reveal", event["unit"], trail=event["trail"])
                self._appeared[event["unit"]] = self._impulses
            case "sighting":
                for glimpse in event["units"]:
                    self._sight(glimpse)
            case "launch":
                self._arrive(event, "hex", "facing", "speed", carrier=None, bay=None)
                forces.mark("launch", event["unit"], target=event["carrier"])
            case "land":
                change(event["unit"], place="aboard", carrier=event["carrier"], bay=event["bay"])
                forces.mark("land", event["unit"], target=event["carrier"])
            case "refit":
                change(event["unit"], left=event["damage_points"])
                if self._ammunition:
                    change(event["unit"], ammunition=self._ammunition)
            case "regroup":
                self._regroup(event)
            case "fire":
                self._fire(event)
            case "flight_hit":
                change(event["unit"], fighters=event["fighters"], left=event["damage_points"])
                forces.mark("harm", event["unit"], damage=event["damage"], killed=event["killed"])
            case "volley":
                self._volley(event)
            case "dive":
                unit = event["unit"]
                change(unit, fighters=event["fighters"], left=event["damage_points"])
                if squads := forces.states[unit].get("squads"):
                    change(unit, squads=squads - 1)
                roll = {"bay": event["bay"], "die": event["die"], "damage": event["damage"]}
                forces.mark("dive", unit, target=event["target"], **roll)
            case "shield_repair":
                condition = forces.states[event["unit"]]["condition"]
                change(event["unit"], condition={**condition, "shields": event["shields"]})
            case "fate":
                change(event["unit"], place=event["fate"])
                if event["fate"] != "unused":
                    forces.mark("fate", event["unit"])

    def _add_unit(self, card: ev.UnitCard) -> None:
        fields: dict[str, Any] = dict(card)
        fields["guns"] = [{**gun, "sectors": ARCS.get(gun["arc"], 0)} for gun in card["guns"]]
        armed = self._ammunition and card["kind"] == "flight"
        full = {"ammunition": self._ammunition} if armed else {}
        due = {"arrives": card["arrives"]} if card["place"] == DUE else {}
        self._forces.add_unit(
            {key: fields[key] for key in _CARD + _SHEET + _RATINGS} | full | due,
            **{key: fields[key] for key in _STATE} | full,
            left=card["fighters"] * card["damage_points"],
        )
        # The page reads an undamaged condition from the card.
        self._forces.states[len(self._forces.cards) - 1]["condition"] = card["condition"]

    def _arrive(self, event: Any, *keys: str, **more: Any) -> None:
        self._forces.change(
            event["unit"], place=ON_MAP, **{key: event[key] for key in keys}, **more
        )

    def _set_fighters(self, unit: int, fighters: int) -> None:
        each = self._forces.cards[unit]["damage_points"]
        self._forces.change(unit, fighters=fighters, left=fighters * each)

    def _sight(self, glimpse: ev.Glimpse) -> None:
        unit = glimpse["unit"]
        self._forces.mark("sighting", unit)
        state = self._forces.states[unit]
        if state["place"] == UNSEEN:
            if not state["fighters"]:
                self._set_fighters(unit, glimpse["fighters"])
            self._arrive(glimpse, "hex", "facing", phased=True, hidden=True, seen=self.clock)
            self._forces.change(unit, speed=None)
            self._glimpsed.append(unit)

    def _regroup(self, event: ev.Regrouped) -> None:
        unit, to, fighters = event["unit"], event["to"], event["fighters"]
        states = self._forces.states
        if event["card"]:
            self._add_unit(event["card"])
        else:
            self._set_fighters(to, states[to]["fighters"] + fighters)
        self._set_fighters(unit, states[unit]["fighters"] - fighters)

    def _fire(self, event: ev.Fired) -> None:
        rolls = event["rolls"]
        shot: dict[str, Any] = {"shots": [roll["damage"] > 0 for roll in rolls]}
        appeared = self._appeared.pop(event["unit"], None)
        if appeared is not None and self._impulses <= appeared + _POP_IN:
            shot["dice"] = [roll["die"] for roll in rolls]
            shot |= {"modifier": sum(event["modifiers"].values()), "damage": event["damage"]}
        self._forces.mark("fire", event["unit"], target=event["target"], **shot)

    def _losses(self, event: ev.Volley) -> dict[str, Any]:
        """What a callout tells of a volley: each box for a dive, and otherwise how many."""
        hits = [hit for hit in event["hits"] if hit["box"] != "nothing"]
        boxes = [hit for hit in hits if hit["flight"] is None]
        chained = sum(hit["chained"] or event["source"] == "chain" for hit in hits)
        counts = {"killed": len(hits) - len(boxes), "inside": len(boxes), "chained": chained}
        losses: dict[str, Any] = {key: count for key, count in counts.items() if count}
        if event["source"] != "chain":
            self._diving = event["source"] == "dive"
        if self._diving:
            losses["lost"] = [box_name(self._forces, event, hit) for hit in boxes]
        return losses

    def _volley(self, event: ev.Volley) -> None:
        forces = self._forces
        forces.change(event["unit"], condition=event["condition"])
        losses = self._losses(event)
        forces.mark("harm", event["unit"], damage=event["damage"], shield=event["shield"], **losses)
        for hit in event["hits"]:
            if (flight := hit["flight"]) is not None:
                state = forces.states[flight]
                fighters = state["fighters"] - 1
                left = min(state["left"], fighters * forces.cards[flight]["damage_points"])
                forces.change(flight, fighters=fighters, left=left)
