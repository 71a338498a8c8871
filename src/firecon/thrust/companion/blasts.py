"""Discs, suicide charges and exploding racks, each on what the players find in its way."""

from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.companion.measuring import Measurement, all_but, lay_out, take
from firecon.thrust.companion.play import Play
from firecon.thrust.design.rules import SUICIDE_CHARGE, WAVE_GUN
from firecon.thrust.editions import decisions_of
from firecon.thrust.model.fit import LOST
from firecon.thrust.model.mines import Disc
from firecon.thrust.model.ship import DESTROYED, Ship, built_with
from firecon.thrust.phases.big_guns import BIG_GUNS, BigGunPhase, backlash, sweep_disc
from firecon.thrust.phases.charges import (
    live_charges,
    roll_charges_of,
    set_off_next,
)
from firecon.thrust.phases.continuum_ordnance import RACK_BLAST, explode_rack
from firecon.thrust.phases.mines import lose_mines


def _is_wave(play: Play, disc: Disc) -> bool:
    return play.state.ships[disc.ship].sheet.systems[disc.system].role is WAVE_GUN


def _disc_key(disc: Disc) -> str:
    return f"disc {disc.ship} {disc.band}"


def _in_the_way(play: Play, disc: Disc) -> Measurement:
    ship = play.state.ships[disc.ship]
    blast = disc.blast
    wave = _is_wave(play, disc)
    bands = range(len(blast.to)) if wave else range(disc.band, disc.band + 1)
    lanes = [
        f"{blast.across[n]:g} mu across from {blast.near_end(n):g} to {blast.to[n]:g} mu"
        for n in bands
    ]
    start = f"where {ship.tag} fired it" if disc.band else f"{ship.tag}'s bow"
    task = "Give the range to" if wave else "Tap"
    how = f"Measured from {start}, it is {', '.join(lanes)}. {task} all that it touches."
    title = f"{ship.tag}'s {ship.sheet.systems[disc.system].name}"
    tags = all_but(play, "" if disc.band else ship.tag, True)
    return Measurement(_disc_key(disc), title, how, [ship], tags, wave)


def in_flight(play: Play) -> list[Measurement]:
    return [_in_the_way(play, disc) for disc in play.state.discs]


def just_fired(play: Play) -> list[Measurement]:
    return [_in_the_way(play, disc) for disc in play.state.discs if disc.band == 0]


def _sweep(play: Play, discs: list[Disc]) -> None:
    state = play.state
    state.discs = [disc for disc in state.discs if disc not in discs]
    attacks: dict[int, Attack] = {}
    for disc in discs:
        near = take(play, _disc_key(disc))
        if not _is_wave(play, disc):
            near = dict.fromkeys(near, disc.blast.to[disc.band])
        lay_out(play, near, disc.course)
        sweep_disc(state, disc, attacks)
    phase = decisions_of(state.ships)[BIG_GUNS]
    assert isinstance(phase, BigGunPhase)
    for attack in attacks.values():
        phase.mark(state, attack)


def move_discs(play: Play) -> None:
    _sweep(play, play.state.discs)


def fire_discs(play: Play) -> None:
    _sweep(play, [disc for disc in play.state.discs if disc.band == 0])


def _around_charges(play: Play, ship: Ship, what: str) -> Measurement:
    reach = max([c.blast.reach() for c in live_charges(ship) if c.blast is not None])
    how = f"Give the range to everything within {reach:g} mu of {ship.tag}, friends too."
    tags = all_but(play, ship.tag, True)
    return Measurement(f"charges {ship.tag}", f"{ship.tag}'s {what}", how, [ship], tags, True)


def _next_to_blow(play: Play, living: bool) -> list[Ship]:
    """One or none. Until ships have fired, an order to detonate shows only if the ship dies."""
    fused = [play.state.ships[index] for index in play.state.fuses]
    due = [ship for ship in fused if ship.fate == DESTROYED or (living and ship.on_table())]
    return [ship for ship in due if live_charges(ship)][:1]


def _next_blast(play: Play, living: bool) -> list[Measurement]:
    due = _next_to_blow(play, living)
    charges = [_around_charges(play, ship, "suicide charges go off") for ship in due]
    return charges if living and charges else _around_racks(play) or charges


def _set_off(play: Play, living: bool) -> None:
    """The referee's `aftermath`, a step at a time, since each blast needs its own measuring."""
    state = play.state
    due = _next_to_blow(play, living)
    play.again = True
    if any(ship.exploding for ship in state.ships) and not (living and due):
        _explode_racks(play)
    elif due:
        ship = due[0]
        state.fuses = [ship.index] + [index for index in state.fuses if index != ship.index]
        lay_out(play, take(play, f"charges {ship.tag}") | {ship.tag: 0.0})
        set_off_next(state, living)
    else:
        play.again = False
        if living:
            state.fuses = []
        for index in range(len(state.ships)):
            if state.ships[index].on_table():
                lose_mines(state, index)
                play.again = backlash(state, index) or play.again


def wrecks(play: Play) -> list[Measurement]:
    return _next_blast(play, False)


def blow_up_wrecks(play: Play) -> None:
    _set_off(play, False)


def ordered(play: Play) -> list[Measurement]:
    return _next_blast(play, True)


def blow_up_as_ordered(play: Play) -> None:
    _set_off(play, True)


def _with_damaged_charges(play: Play) -> list[Ship]:
    return [
        ship
        for ship in play.state.ships
        if ship.on_table()
        and any(
            ship.fit.status[charge.index] == LOST for charge in built_with(ship, SUICIDE_CHARGE)
        )
    ]


def damaged(play: Play) -> list[Measurement]:
    what = "damaged suicide charge may go off"
    return [_around_charges(play, ship, what) for ship in _with_damaged_charges(play)]


def roll_damaged(play: Play) -> None:
    for ship in _with_damaged_charges(play):
        lay_out(play, take(play, f"charges {ship.tag}") | {ship.tag: 0.0})
        roll_charges_of(play.state, ship.index)


def _around_racks(play: Play) -> list[Measurement]:
    return [
        Measurement(
            f"rack {ship.tag}",
            f"{ship.tag}'s antimatter missile explodes",
            f"Tap everything within {RACK_BLAST:g} mu of {ship.tag}, friends too.",
            [ship],
            all_but(play, ship.tag, False),
        )
        for ship in play.state.ships
        if ship.exploding and ship.on_table()
    ]


def _explode_racks(play: Play) -> None:
    state = play.state
    attacks: dict[int, Attack] = {}
    for ship in [each for each in state.ships if each.exploding]:
        state.edit(ship.index).exploding = []
        lay_out(play, take(play, f"rack {ship.tag}") | {ship.tag: 0.0})
        for rack in ship.exploding if ship.on_table() else []:
            explode_rack(state, state.ships[ship.index], rack, attacks)
    for index in sorted(attacks):
        land(state, attacks[index])
