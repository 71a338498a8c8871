"""Why `admiral` gives an order, in a line."""

from firecon.captains.thrust.search.rollouts import TURNS_AHEAD, SearchResult
from firecon.thrust.orders import Fire
from firecon.thrust.view import ThrustView


def why_plot(verdict: SearchResult, plans: int) -> str:
    advice = verdict.plan.style.phrase.capitalize()
    gain = round(verdict.gain)
    result = f"{gain} points better than" if gain > 1 else "no other was clearly better than"
    lead = f"this came out {result}" if gain > 1 else result
    return f"{advice}. Of {plans} plans played {TURNS_AHEAD} turns ahead, {lead} the captain's."


def why_fire(view: ThrustView, order: Fire) -> str:
    if not order.shots:
        return "This ship has no shot worth taking."
    ship = view.ships[order.ship]
    guns = {mount.index: mount.gun for mount in ship.sheet.mounts}
    means: dict[int, float] = {}
    for shot in order.shots:
        target = view.ships[shot.target]
        mean = guns[shot.weapon].mean(ship.range_to(target), target.screen())
        means[shot.target] = means.get(shot.target, 0.0) + mean
    parts: list[str] = []
    for index, mean in means.items():
        target = view.ships[index]
        parts.append(f"{mean:.1f} to {target.tag} (boxes left: {target.boxes_left()})")
    return f"{ship.tag} has most to lose by waiting. Its mean damage is {', and '.join(parts)}."
