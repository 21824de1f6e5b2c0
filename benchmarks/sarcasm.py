"""Sarcasm features and predictions: `python -m benchmarks.sarcasm`."""

from functools import partial

import pandas as pd

from benchmarks.timing import reference, report, seconds, split_floor
from emodyn_core import read_table
from emodyn_core.sarcasm.prediction import post_features, predict
from emodyn_core.sarcasm.training import train
from emodyn_core.site import SITE


def one_user(tweets: pd.DataFrame, count: int) -> pd.DataFrame:
    times = pd.date_range("2020-01-01", periods=count, freq="7min")
    return tweets.head(count).assign(user="one", time=times)


if __name__ == "__main__":
    timelines = read_table(reference() / "sarcasm/timelines.csv.gz")
    taken = seconds(partial(post_features, timelines), 1)
    floors = taken / split_floor(timelines["text"])
    report(f"Features of {len(timelines):,} posts", f"{taken:.1f} s, {floors:.0f} floors", "15 s")
    detector = train(read_table(SITE / "data/timelines.csv")).detector
    works = {"Features": partial(post_features), "Predictions": partial(predict, detector)}
    for name, work in works.items():
        first = None
        for size in (10_000, 30_000, 100_000):
            each = seconds(partial(work, one_user(timelines, size)), 1) / size
            first = first or each
            measured = f"{each * 1e6:.0f} µs a post, {each / first:.2f}× that at 10,000"
            report(f"{name} for one user’s {size:,} posts", measured, "level")
