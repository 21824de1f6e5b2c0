"""Shuffles and comparisons on the novels: `python -m benchmarks.findings`."""

import statistics
from collections.abc import Callable
from typing import Any

import pandas as pd

from benchmarks.dynamics import NOVELS, WARRINER
from benchmarks.timing import report, seconds, split_floor
from emodyn_core import compare, load_lexicon, ued


def in_floors(texts: pd.Series, work: Callable[[], object], repeats: int = 3) -> str:
    """The floor and the work are timed in turns, so that a busy moment slows both."""
    pairs = [(split_floor(texts), seconds(work, 1)) for _ in range(repeats)]
    floors = statistics.median(took / least for least, took in pairs)
    return f"{floors:.0f} floors, {statistics.median(took for _, took in pairs):.2f} s"


def measure(novels: pd.DataFrame) -> None:
    settings: dict[str, Any] = {"text": "text", "speaker": ["novel", "speaker"], "time": "turn"}
    settings["lexicon"] = load_lexicon(WARRINER)

    def timed(function: Callable[..., Any], table: str, **more: Any) -> str:
        return in_floors(
            novels["text"], lambda: getattr(function(novels, **settings, **more), table)
        )

    report("200 shuffles of words", timed(ued, "speakers", shuffles=200), "150 floors")
    by_utterance = timed(ued, "speakers", shuffles=200, shuffle="utterances")
    report("200 shuffles of utterances", by_utterance, "150 floors")
    report("Every metric tested between all the novels", timed(compare, "tests", group="novel"))


if __name__ == "__main__":
    measure(pd.read_csv(NOVELS))
