"""Agreement and votes on simulated crowds: `python -m benchmarks.agreement [RATINGS…]`.

The targets are for a million ratings. The looped bootstrap is not run: its time is that of one
usual alpha times the draws, which leaves out the resampling.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import krippendorff
import numpy as np
import pandas as pd

from benchmarks.timing import report, seconds
from emodyn_core import alpha, alpha_interval, vote

DRAWS, TURNS = 1000, 5


def crowd(
    ratings: int, annotators: int, text_ids: bool, labels: int = 5
) -> tuple[pd.DataFrame, pd.Series]:
    """Three ratings of each item, by annotators of unequal skill; and the true labels."""
    random, items = np.random.default_rng(0), ratings // 3
    item = np.repeat(np.arange(items), 3)
    who = (random.integers(annotators, size=items)[item] + np.tile([0, 1, 2], items)) % annotators
    truth, skill = random.integers(labels, size=items), random.uniform(0.3, 0.9, annotators)
    guess = random.integers(labels, size=len(item))
    label = np.where(random.random(len(item)) < skill[who], truth[item], guess)
    frame = pd.DataFrame({"item": item, "annotator": who, "label": label})
    if text_ids:
        frame["item"] = "text-" + frame["item"].astype("str")
        frame["annotator"] = "worker-" + frame["annotator"].astype("str")
    return frame, pd.Series(truth, frame["item"].unique())


def usual_alpha(frame: pd.DataFrame) -> float:
    counts = frame.groupby(["item", "label"]).size().unstack(fill_value=0)
    return krippendorff.alpha(value_counts=counts.to_numpy(), level_of_measurement="nominal")


def in_turns(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """Both median times. In turns, so that a busy moment on the machine slows both."""
    pairs = [(seconds(ours, 1), seconds(theirs, 1)) for _ in range(TURNS)]
    return statistics.median(p[0] for p in pairs), statistics.median(p[1] for p in pairs)


def against_usual(work: str, frame: pd.DataFrame) -> float:
    """Report how much faster alpha is, and return the usual way's time."""
    assert abs(alpha(frame, "nominal") - usual_alpha(frame)) < 1e-9
    ours, theirs = in_turns(partial(alpha, frame, "nominal"), partial(usual_alpha, frame))
    report(work, f"{theirs / ours:.1f}×, {ours:.3f} s", "5×")
    return theirs


def alphas(frame: pd.DataFrame) -> None:
    theirs = against_usual("  Alpha, against a group-by and krippendorff", frame)
    ours = seconds(partial(alpha_interval, frame, "nominal", draws=DRAWS), 3)
    work = f"  With an interval, against that time × {DRAWS:,} (scaled)"
    report(work, f"{theirs * DRAWS / ours:,.0f}×, {ours:.3f} s", "100×")


def memory(frame: pd.DataFrame) -> None:
    tracemalloc.start()
    alpha(frame, "interval")
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    report("  Interval alpha on 0–100, peak allocation", f"{peak:.0f} MB", "1 GB")


def dawid_skene(frame: pd.DataFrame, truth: pd.Series) -> None:
    from crowdkit.aggregation import DawidSkene

    found = {}

    def ours() -> None:
        labels = vote(frame, rule="dawid-skene").files["labels.csv"]
        found["ours"] = labels.set_index("item")["label"]

    def theirs() -> None:
        renamed = frame.rename(columns={"item": "task", "annotator": "worker"})
        with warnings.catch_warnings(action="ignore"):
            found["theirs"] = DawidSkene().fit_predict(renamed)

    took, usual = seconds(ours, 1), seconds(theirs, 1)
    right = [
        (pd.to_numeric(labels).reindex(truth.index) == truth).mean() for labels in found.values()
    ]
    measured = f"{usual / took:.1f}×, {took:.2f} s, {right[0]:.2%} right against {right[1]:.2%}"
    report("  Dawid–Skene, against crowd-kit", measured, "2×")


def commands(frame: pd.DataFrame) -> None:
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder, "ratings.csv"), index=False)
        for name in ("agreement", "vote"):
            words = [sys.executable, "-m", "emodyn_core", name, str(path), "--out", folder]
            took = seconds(partial(subprocess.run, words, check=True, capture_output=True), 1)
            report(f"  emodyn {name}", f"{took:.2f} s")


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or [10_000, 1_000_000]
    for size, annotators, text_ids in itertools.product(sizes, (3, 2000), (False, True)):
        print(
            f"{size:,} ratings, {annotators:,} annotators, {'text' if text_ids else 'integer'} ids"
        )
        ratings, true_labels = crowd(size, annotators, text_ids)
        alphas(ratings)
        against_usual("  Alpha with the rows shuffled", ratings.sample(frac=1, random_state=0))
        memory(crowd(size, annotators, text_ids, labels=101)[0])
        dawid_skene(ratings, true_labels)
        if text_ids:
            commands(ratings)
