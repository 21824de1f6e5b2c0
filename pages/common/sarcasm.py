"""The sarcasm detectors in the workspace, and what they make of a data set."""

from functools import partial
from typing import Any

import pandas as pd

from emodyn_core.jobs import Job
from emodyn_core.sarcasm.detector import Detector, load_detector
from emodyn_core.sarcasm.prediction import predict
from emodyn_core.workspace import Entry
from pages.common import corpora, jobs
from pages.common.cache import cached

SHELF = "detectors"
_JUDGED_AT_ONCE = 3000  # Fewer posts take less time than starting a job.


@cached(2)
def detector_of(entry: Entry) -> Detector:
    return load_detector(entry.files)


def roles_of(data: Entry) -> dict[str, Any]:
    settings = data.settings
    roles = {"text": settings["text"] or "", "speaker": tuple(settings["speaker"])}
    return roles | {"time": settings["time"] or "", "day_first": settings.get("day_first")}


def predictions_of(data: Entry, detector: Entry) -> pd.DataFrame | None:
    """None while it shows progress."""
    frame, roles = corpora.frame_of(data), roles_of(data)
    inputs = (detector, data.settings.get("encoding"), *roles.values())
    if len(frame) <= _JUDGED_AT_ONCE:
        return _predicted(data, inputs)

    def start() -> Job:
        return Job(partial(predict, **roles), detector_of(detector), frame)

    return jobs.in_background((data, "sarcasm"), inputs, "Judging each post…", start)


@cached(4)
def _predicted(data: Entry, inputs: tuple[Any, ...]) -> pd.DataFrame:
    return predict(detector_of(inputs[0]), corpora.frame_of(data), **roles_of(data))
