"""The log and the scenes for mines, nova cannon, wave guns and suicide charges."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeGuard, assert_never, get_args, get_type_hints

from firecon.draw.story import Line, Style, line
from firecon.draw.thrust.names import Names, damage_text, screened, waves
from firecon.draw.thrust.tracks import spot
from firecon.draw.words import at_least, counted, listed, number, throw
from firecon.thrust.model import blast_events as ev
from firecon.thrust.model.events import ThrustEvent

_KINDS = {get_args(get_type_hints(shape)["kind"])[0] for shape in get_args(ev.BlastEvent)}
_SWEPT = {"set_off": "sets it off", "left": "it stays", "removed": "removed"}
_READIED = {
    "nova": ("nova ready", "readies {}: no thrust, screens or other weapons this turn"),
    "wave": ("wave ready", "readies {}: no screens ahead or other weapons this turn"),
    "sweep": ("sweeping", "sweeps with {}, and makes no attack this turn"),
}


def is_blast(event: ThrustEvent) -> TypeGuard[ev.BlastEvent]:
    return event["kind"] in _KINDS


def step_of(event: ev.BlastEvent) -> str | None:
    """The title of the step that it begins, if it begins one."""
    match event["kind"]:
        case "mines_laid" | "readied" | "charged" if event["ship"] is not None:
            return "Movement"
        case "mine_swept" | "mine_tied":
            return "Mines"
        case "struck" if event["mine"] is not None:
            return "Mines"
        case "disc":
            return "Big guns"
        case "detonation" | "charge_rolled":
            return "Suicide charges"
    return None


def tell_blast(names: Names, event: ev.BlastEvent) -> Iterator[Line]:
    rule = event["rule"]
    about = partial(names.about, rule)

    match event["kind"]:
        case "mines_laid":
            if (ship := event["ship"]) is None:
                mines = counted(len(event["places"]), "mine")
                text = f"{names.sides[event['side']]} laid {mines}"
                text += f", which attack within {number(event['reach'])} mu"
                yield line(1, "plain", event["side"], rule, text)
            elif event["places"]:
                where = names.place(" at", *event["places"][0])
                yield about(ship, "plain", f" lays mine {event['first']}{where}")
            else:
                yield about(ship, "quiet", " lays a mine off the table, where it is lost")
        case "mine_swept":
            die, result = throw([event["die"]]), _SWEPT[event["result"]]
            yield about(
                event["ship"], "plain", f" sweeps mine {event['mine']} ", die, f": {result}"
            )
        case "mine_tied":
            tags = listed([names.ships[ship]["tag"] for ship in event["ships"]])
            together = f"{tags} reach mine {event['mine']} together "
            yield line(2, "quiet", None, rule, together, throw([event["die"]]))
        case "mines_cleared":
            gone = listed(event["mines"])
            text = f"Mines {gone} are" if event["mines"][1:] else f"Mine {gone} is"
            yield line(3, "quiet", None, rule, f"{text} destroyed")
        case "struck":
            mine = event["mine"]
            how = " is caught in the blast" if mine is None else f" sets off mine {mine}"
            hurt = (*waves(event["dice"]), f": {damage_text(event)}")
            style: Style = "hit" if event["damage"] else "quiet"
            how += screened(event["screen"])
            yield about(event["target"], style, how, *hurt, depth=2 if mine else 3)
        case "readied":
            words = _READIED[event["task"]][1]
            called = names.called(event["ship"], event["system"])
            yield about(event["ship"], "plain", f" {words.format(called)}")
        case "charged":
            gun, total = names.called(event["ship"], event["system"]), event["total"]
            state = "fully charged" if total >= event["needs"] else f"{total} of {event['needs']}"
            yield about(
                event["ship"], "plain", f" charges {gun} ", throw([event["die"]]), f": {state}"
            )
        case "backlash":
            gun = names.called(event["ship"], event["system"])
            yield about(event["ship"], "hit", f", {gun} discharges: {event['damage']} hull")
        case "disc":
            gun = names.called(event["ship"], event["system"])
            text = f" fires {gun}" if event["fired"] else f": the disc from {gun} moves on"
            if event["lanes"]:
                text += names.place(", to", *event["lanes"][-1][2:4])
            if event["stopped_by"] is not None:
                text += f"; {names.terrain[event['stopped_by']]['name']} stops it"
            yield about(event["ship"], "plain", text)
        case "detonation":
            charges = counted(len(event["systems"]), "suicide charge")
            yield about(event["ship"], "grave", f" sets off {charges}")
        case "charge_rolled":
            die = throw([event["die"]], event["needs"])
            risk = f", damaged {names.called(event['ship'], event['system'])} goes off on "
            result = ": it goes off" if die.marked else ": it holds"
            yield about(event["ship"], "plain", f"{risk}{at_least(event['needs'])} ", die, result)
        case _:
            assert_never(event)


def _lane(side: int, figures: list[float]) -> dict[str, Any]:
    x, y, to_x, to_y, across = figures
    return {"side": side, "lane": [*spot(x, y), *spot(to_x, to_y), spot(across, 0)[0]]}


class BlastScenes:
    """Adds to a scene what assets/blasts.js draws, and the words on ships' cards."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._turn = 0
        self._mines: dict[int, dict[str, Any]] = {}
        self._coming: list[tuple[int, dict[str, Any]]] = []  # lanes, each with its turn
        self._tasks: dict[int, str] = {}  # by ship
        self._charges: dict[tuple[int, int], str] = {}  # by ship and system

    def show(self, event: ThrustEvent, scene: dict[str, Any]) -> None:
        if is_blast(event):
            self._show(event, scene)
        elif event["kind"] == "turn":
            self._turn = event["turn"]
            while self._tasks:
                self._mark(scene, self._tasks.popitem()[0])
            if not (self._mines or self._coming):
                return
            self._mines = {n: mine | {"live": True} for n, mine in self._mines.items()}
        else:
            return
        coming = [lane | {"turn": turn} for turn, lane in self._coming]
        scene["lasting"] = {"mines": list(self._mines.values()), "coming": coming}

    def _mark(self, scene: dict[str, Any], ship: int) -> None:
        notes = [self._tasks[ship]] if ship in self._tasks else []
        notes += [note for (owner, _), note in self._charges.items() if owner == ship]
        scene["ships"].setdefault(ship, {})["readiness"] = notes

    def _flash(self, scene: dict[str, Any], ship: int, lanes: list[list[float]]) -> None:
        scene.setdefault("flashes", []).extend(_lane(self._names.side(ship), x) for x in lanes)
        if ship not in scene["spotlight"]:
            scene["spotlight"].append(ship)

    def _show(self, event: ev.BlastEvent, scene: dict[str, Any]) -> None:
        match event["kind"]:
            case "mines_laid":
                reach, live = spot(event["reach"], 0)[0], event["ship"] is None
                for n, (x, y) in enumerate(event["places"], event["first"]):
                    self._mines[n] = {
                        "side": event["side"],
                        "at": spot(x, y),
                        "reach": reach,
                        "live": live,
                    }
            case "mine_swept":
                if event["result"] == "removed":
                    del self._mines[event["mine"]]
                self._flash(scene, event["ship"], [])
            case "mines_cleared":
                for n in event["mines"]:
                    self._mines.pop(n, None)
            case "struck":
                mines = [] if event["mine"] is None else [self._mines.pop(event["mine"])]
                lanes = [[*mine["at"], *mine["at"], mine["reach"] * 2] for mine in mines]
                self._flash(scene, event["target"], lanes)
            case "readied":
                self._tasks[event["ship"]] = _READIED[event["task"]][0]
                self._mark(scene, event["ship"])
            case "charged":
                note = f"charge {event['total']}/{event['needs']}"
                self._charges[event["ship"], event["system"]] = note
                self._mark(scene, event["ship"])
            case "backlash":
                self._charges.pop((event["ship"], event["system"]), None)
                self._mark(scene, event["ship"])
            case "disc":
                self._charges.pop((event["ship"], event["system"]), None)
                self._mark(scene, event["ship"])
                self._flash(scene, event["ship"], event["lanes"])
                self._coming = [each for each in self._coming if each[0] > self._turn]
                side = self._names.side(event["ship"])
                for turn, figures in enumerate(event["ahead"] * event["fired"], self._turn + 1):
                    self._coming.append((turn, _lane(side, figures)))
            case "detonation":
                at = [event["x"], event["y"]]
                self._flash(scene, event["ship"], [[*at, *at, event["radius"] * 2]])
