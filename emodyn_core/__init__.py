"""Study emotion in text: lexicon coverage, emotion dynamics and annotator agreement."""

from typing import TYPE_CHECKING

from emodyn_core.errors import EmodynError
from emodyn_core.lazy import lazy_names

if TYPE_CHECKING:
    from emodyn_core.dynamics.compare import compare
    from emodyn_core.dynamics.shift import shift
    from emodyn_core.dynamics.trust import trust
    from emodyn_core.dynamics.ued import ued
    from emodyn_core.lexicons.coverage import coverage
    from emodyn_core.lexicons.loading import load_lexicon
    from emodyn_core.ratings.agreement import agreement, alpha, alpha_interval
    from emodyn_core.ratings.votes import vote
    from emodyn_core.reports.building import report
    from emodyn_core.tables import read_table

__version__ = "0.1.0"
__all__ = [
    "EmodynError",
    "agreement",
    "alpha",
    "alpha_interval",
    "compare",
    "coverage",
    "load_lexicon",
    "read_table",
    "report",
    "shift",
    "trust",
    "ued",
    "vote",
]

# Imported on first use, so that `emodyn --help` does not wait for pandas.
_HOMES = {
    "agreement": "ratings.agreement",
    "alpha": "ratings.agreement",
    "alpha_interval": "ratings.agreement",
    "compare": "dynamics.compare",
    "report": "reports.building",
    "shift": "dynamics.shift",
    "trust": "dynamics.trust",
    "coverage": "lexicons.coverage",
    "load_lexicon": "lexicons.loading",
    "read_table": "tables",
    "ued": "dynamics.ued",
    "vote": "ratings.votes",
}


__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
