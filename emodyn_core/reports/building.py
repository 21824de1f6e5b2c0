"""The report that fits a result."""

from collections.abc import Callable
from typing import Any

from emodyn_core.analyses import command_of
from emodyn_core.errors import EmodynError, listing
from emodyn_core.reports.agreement import agreement_report
from emodyn_core.reports.comparison import comparison_report
from emodyn_core.reports.document import Document
from emodyn_core.reports.dynamics import dynamics_report, trust_report

_WRITERS: dict[str, Callable[[Any], Document]] = {
    "ued": dynamics_report,
    "trust": trust_report,
    "compare": comparison_report,
    "agreement": agreement_report,
}
REPORTED = tuple(_WRITERS)


def report(result: object) -> Document:
    """For what `ued`, `trust`, `compare` or `agreement` returned. `.html()` gives the file."""
    if (command := command_of(result)) not in _WRITERS:
        raise EmodynError(f"There is no report for “{command}”, only for {listing(_WRITERS)}.")
    return _WRITERS[command](result)
