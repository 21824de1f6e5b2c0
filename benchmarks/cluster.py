"""Millions of posts on two workers of 3 GB: `python -m benchmarks.cluster`."""

import argparse
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.csv

from benchmarks.timing import reference, report, seconds
from emodyn_core import read_table
from emodyn_core.cluster.results import open_results
from emodyn_core.cluster.running import run
from tests.cluster.processes import cluster

POSTS_A_FILE, POSTS_A_USER, MONTHS = 100_000, 100, 10


def write_posts(folder: Path, count: int) -> Path:
    """Real tweets, drawn at random. A mention makes each one new, so the vocabulary grows."""
    tweets = read_table(reference() / "sarcasm/timelines.csv.gz")["text"].array
    random = np.random.default_rng(count)
    for number in range(count // POSTS_A_FILE):
        city, month = divmod(number, MONTHS)
        draw = partial(random.integers, size=POSTS_A_FILE)
        users, mentions = (pd.Series(draw(n)).astype("str") for n in (count // POSTS_A_USER, count))
        posts = {
            "user": "u" + users,
            "time": np.datetime64(f"2021-{month + 1:02}-01", "s") + draw(28 * 86_400),
            "text": tweets.take(draw(len(tweets))) + (" @u" + mentions),
        }
        (folder / f"city {city}").mkdir(parents=True, exist_ok=True)
        pyarrow.csv.write_csv(pa.table(posts), folder / f"city {city}/{month + 1:02}.csv")
    return folder


@contextmanager
def watching(workers: list[Any]) -> Iterator[list[int]]:
    """Yields the memory of the largest worker process, ten times a second."""
    sizes, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                found = (c for nanny in workers for c in psutil.Process(nanny.pid).children())
                sizes.append(max(child.memory_info().rss for child in found))

    threading.Thread(target=watch, daemon=True).start()
    yield sizes
    done.set()


def measure(command: str, inputs: dict[int, Path], scratch: Path) -> None:
    lexicon = {"lexicon": reference() / "dynamics/Ratings_Warriner_et_al.csv"}
    keywords: dict[str, Any] = {} if command == "lengthening" else lexicon
    first = None
    with cluster(scratch, "--memory-limit=3GB") as (address, workers):
        for count, folder in inputs.items():
            start = time.perf_counter()
            with watching(workers) as sizes:
                run(command, folder, out=scratch / "out", scheduler=address, **keywords)
            taken = time.perf_counter() - start
            first = first or taken / count
            growth = f"{taken / count / first:.2f}× the time a post"
            memory = f"largest worker {max(sizes) / 1e9:.1f} GB"
            report(f"{command}, {count:,} posts", f"{taken:.0f} s, {growth}, {memory}", "1×")
    if command == "ued":
        results = open_results(scratch / "out")
        taken = seconds(lambda: results.of_speakers("steps", results.find_speakers().head(1)), 1)
        report("Finding a speaker and reading their steps", f"{taken:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, nargs="+", default=[2, 20])
    parser.add_argument("--commands", nargs="+", default=["ued", "coverage", "lengthening"])
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folders = {m * 10**6: write_posts(Path(name, str(m)), m * 10**6) for m in flags.millions}
        for each in flags.commands:
            with tempfile.TemporaryDirectory() as own:
                measure(each, folders, Path(own))
