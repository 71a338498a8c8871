"""Every `Planner`, in the order that they are asked."""

from typing import Final

from firecon.captains.thrust.big_guns import BigGunPlanner
from firecon.captains.thrust.charges import ChargePlanner
from firecon.captains.thrust.cloaks import CloakPlanner
from firecon.captains.thrust.fighters.continuum_plot import SortiePlanner
from firecon.captains.thrust.gunnery.settings import GunPlanner
from firecon.captains.thrust.mines import MinePlanner
from firecon.captains.thrust.planner import Planner
from firecon.captains.thrust.reflex import ReflexPlanner
from firecon.captains.thrust.savasku import WombPlanner

PLANNERS: Final[list[Planner]] = [
    BigGunPlanner(),
    ChargePlanner(),
    MinePlanner(),
    WombPlanner(),
    GunPlanner(),
    SortiePlanner(),
    CloakPlanner(),
    ReflexPlanner(),
]
