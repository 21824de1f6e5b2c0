"""What a public demo allows. The setting is in the environment, so that jobs inherit it."""

import os

from emodyn_core.errors import EmodynError

MOST_VISITORS, IDLE_MINUTES, MOST_HOURS = 100, 30, 4
MOST_UPLOAD_MB, MOST_UNPACKED_MB = 5, 20
MOST_SENT_MB, MOST_STORED_MB, MOST_STUDIES_MB = 50, 80, 20  # In one visit.
MOST_JOBS, JOB_SECONDS = 30, 90
VARIABLE = "EMODYN_DEMO"


def is_on() -> bool:
    return os.environ.get(VARIABLE) == "1"


def forbid(what: str) -> None:
    """Refuse this in a demo. Whatever reaches another host calls it first."""
    if is_on():
        raise EmodynError(f"{what} is off in this demo. Install emodyn to use it.")
