"""Full Thrust's legal choices, as its page shows them. `games/thrust/types.js` describes the data.

The engine lists them, and nothing here decides what is legal.
"""

from importlib.util import find_spec

from firecon.battles.choices.thrust import blasts, dangers, moves, plans
from firecon.battles.choices.thrust.forms import Data, bodies, option_data, place
from firecon.battles.choices.thrust.wording import WORDING, nothing_to_plot
from firecon.core.game import Order
from firecon.thrust import editions
from firecon.thrust import orders as o
from firecon.thrust.choices import tag_of
from firecon.thrust.phases.targets import with_changes
from firecon.thrust.view import ThrustView

_PHASES = {n: p for decisions in editions.DECISIONS.values() for n, p in decisions.items()}
DECISIONS = {name: WORDING[name].title for name in _PHASES}
PUBLIC = tuple(name for name in _PHASES if WORDING[name].public)
ONE_AT_A_TIME = tuple(name for name, phase in _PHASES.items() if phase.one_at_a_time)
WRITTEN_AHEAD = (o.LAUNCH, o.FLY)  # if one go makes a later one illegal, its unit is asked again
_BEFORE_MOVING = (o.PLOT, o.FLY, o.LAUNCH, o.RELEASE, o.ROBOTS, o.STEER, o.STAGE)


def actors(view: ThrustView) -> list[str]:
    return [tag_of(unit) for unit in editions.phase_of(view).actors(view)]


def ranks_targets(line: str) -> bool:
    return line.casefold().split()[1:2] in (["targets"], ["target"])


def _offers_several_goes(view: ThrustView) -> bool:
    """Not for groups if the enemy moves in between, or if one's move would carry off its screen."""
    if view.decision == o.FLY:
        return not view.enemy_ready and all(view.groups[g].ward_group == o.NONE for g in view.ready)
    return view.decision in WRITTEN_AHEAD


def choices(view: ThrustView) -> Data:
    outline = editions.phase_of(view).outline(view)
    early = view.decision in _BEFORE_MOVING
    if view.decision == o.PLOT:
        for each in outline:  # trying every move against the terrain is left to `details`
            each.partial = each.partial or dangers.may_meet_any(view.table, each.unit)
            each.partial = each.partial or blasts.any_about(view)
    data: Data = {
        "units": [WORDING[view.decision].form(view, each) for each in outline],
        "oneAtATime": view.decision in ONE_AT_A_TIME,
        "writtenAhead": _offers_several_goes(view),
        "helms": moves.helms(view, outline),
        "ghosts": moves.ghosts(view, view.plot) if early else [],
        "ahead": moves.ahead(view) if early else [],
        "bodies": bodies(view.table) if view.decision in (o.DEPLOY, o.LAUNCH, o.RELEASE) else [],
    }
    if view.decision == o.DEPLOY:
        data["ghosts"] = moves.first_moves(view, o.Deploy({}))
    elif view.decision == o.PLOT:
        data["ranked"] = plans.ranked_tags(view, view.targets)
        data["enemies"] = [{"tag": e.tag, "name": e.name, "at": place(e)} for e in view.enemies()]
        data["hidden"] = moves.hidden_enemies(view)
        if outline:
            data["jumping"] = dangers.of_jumping(view.table, outline[0].unit)
        else:
            data["prompt"] = nothing_to_plot(view)
    return data


def details(view: ThrustView, order: Order | None, tags: set[str]) -> Data:
    """The whole of units that `choices` marks as `partial`."""
    phase, form = editions.phase_of(view), WORDING[view.decision].form
    asked = [unit for unit in phase.actors(view) if tag_of(unit) in tags]
    return {tag_of(unit): form(view, phase.choices(view, unit)) for unit in asked}


def preview(view: ThrustView, order: Order) -> Data:
    phase = editions.phase_of(view)
    taken = [
        option_data(each, each.text, "at target claim needs") for each in phase.taken(view, order)
    ]
    data: Data = {"order": phase.split(view, order), "options": taken}
    if isinstance(order, o.Plot):
        data["ghosts"] = moves.ghosts(view, order)
    elif isinstance(order, o.Deploy):
        data["ghosts"] = moves.first_moves(view, order)
    elif isinstance(order, o.Steer):
        data["flights"] = moves.missile_tracks(view, order)
    return data


def plan(view: ThrustView, sealed: Order | None) -> Data | None:
    """What a side has ordered in secret, from when it is sealed until ships move."""
    if isinstance(sealed, o.Deploy):
        return {"title": "Your deployment", "ghosts": moves.first_moves(view, sealed), "ranked": {}}
    if view.decision not in _BEFORE_MOVING or (view.decision == o.PLOT and sealed is None):
        return None
    plot = sealed if isinstance(sealed, o.Plot) else view.plot
    ranked = plans.ranked_tags(view, with_changes(view.targets, plot.targets))
    return {"title": "Your plot", "ghosts": moves.ghosts(view, plot), "ranked": ranked}


def odds_of(view: ThrustView, order: Order) -> Data:
    """On the site numpy arrives after the first battle has begun, and no order waits for it."""
    if isinstance(order, o.Fire) and order.ship != o.NONE and find_spec("numpy"):
        from firecon.battles.choices.thrust.odds import of_fire  # a captain needs no numpy

        return {"odds": of_fire(view, order)}
    return {}
