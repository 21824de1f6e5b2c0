"""Results, remembered for each corpus and set of settings."""

from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.lexicons.coverage import Coverage
from pages.common.cache import cached

coverage_of = cached(6)(Coverage)
dynamics_of = cached(4)(Dynamics)
