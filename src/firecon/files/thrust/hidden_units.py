"""What bogeys and cloaked units add to a scenario (FT-SEN-1, FT-SEN-3, FT-CLK-2)."""

from firecon.files.errors import InputError
from firecon.files.thrust.scenario_forms import DeployForm, ScenarioForm, SideForm, UnitForm
from firecon.files.thrust.ships import DesignForm
from firecon.thrust.design.ship_design import DUMMY
from firecon.thrust.space.deployment import STARTING_VELOCITY

_DUMMY = {"name": "Decoy", "type": DUMMY, "mass": 10, "hull": 1, "thrust": 8, "drive": "advanced"}


def add_dummies(form: ScenarioForm, side: SideForm) -> list[str]:
    """Gives their design, if there are any."""
    dummies, side.dummies = side.dummies, 0
    if not form.options.bogeys:
        return []
    ships = sum(unit.ships() for unit in side.units)
    if dummies > ships:
        raise InputError("", f"should be at most {ships}, one for each ship (FT-SEN-3)")
    if dummies:
        form.designs[DUMMY] = DesignForm.model_validate(_DUMMY | {"edition": form.edition})
        side.units.append(
            UnitForm.model_validate({"design": DUMMY, "name": "Dummy", "count": dummies})
        )
    return [DUMMY] if dummies else []


def add_zone(form: ScenarioForm, side: SideForm) -> None:
    """A side with places to keep secret must choose them, so it deploys."""
    if side.deploy is None and (form.options.bogeys or any(unit.cloaked for unit in side.units)):
        usual = STARTING_VELOCITY if side.velocity is None else side.velocity
        given = [unit.velocity or 0 for unit in side.units if unit.deploys()]
        side.velocity = usual
        side.deploy = DeployForm(velocity=[0, max([usual, *given])])
