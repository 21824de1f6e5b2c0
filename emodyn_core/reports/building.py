"""The report that fits a result."""

from collections.abc import Callable
from typing import Any

from emodyn_core.analyses import command_of
from emodyn_core.reports.agreement import agreement_report
from emodyn_core.reports.document import Document
from emodyn_core.reports.dynamics import comparison_report, dynamics_report, trust_report

_WRITERS: dict[str, Callable[[Any], Document]] = {
    "ued": dynamics_report,
    "trust": trust_report,
    "compare": comparison_report,
    "agreement": agreement_report,
}
REPORTED = tuple(_WRITERS)


def report(result: object) -> Document:
    """For what `ued`, `trust`, `compare` or `agreement` returned. `.html()` gives the file."""
    return _WRITERS[command_of(result)](result)
