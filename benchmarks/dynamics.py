"""Emotion dynamics through the library and the command: `python -m benchmarks.dynamics`."""

import os
import statistics
import subprocess
import sys
import tempfile

import pandas as pd

from benchmarks.timing import peak_megabytes, reference, report, seconds, split_floor
from emodyn_core import load_lexicon, ued

NOVELS = reference() / "dynamics/novels.csv.gz"
WARRINER = reference() / "dynamics/Ratings_Warriner_et_al.csv"


def copies(novels: pd.DataFrame, count: int) -> pd.DataFrame:
    """The novels again and again, each time as new novels with new speakers."""
    repeated = (novels.assign(novel=novels["novel"] + f" {copy}") for copy in range(count))
    return pd.concat(repeated, ignore_index=True)


def library(frame: pd.DataFrame, work: str, target: str, repeats: int = 5) -> None:
    lexicon = load_lexicon(WARRINER)

    def speakers() -> pd.DataFrame:
        return ued(
            frame, text="text", speaker=["novel", "speaker"], time="turn", lexicon=lexicon
        ).speakers

    # In turns, so that a busy moment on the machine slows both.
    pairs = [(split_floor(frame["text"]), seconds(speakers, 1)) for _ in range(repeats)]
    ratios = [took / least for least, took in pairs]
    took = statistics.median(took for _, took in pairs)
    floors = f"{statistics.median(ratios):.1f} floors (first call {ratios[0]:.1f})"
    report(work, f"{floors}, {took:.2f} s, {peak_megabytes():.0f} MB", target)


def cpu_seconds(*arguments: object) -> float:
    before = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def command() -> None:
    reading = ("-c", f"import pandas; pandas.read_csv({str(NOVELS)!r})")
    with tempfile.TemporaryDirectory() as out:
        whole = ("-m", "emodyn_core", "ued", NOVELS, "--lexicon", WARRINER, "--out", out)
        pairs = [(cpu_seconds(*reading), cpu_seconds(*whole)) for _ in range(5)]
    ratio = statistics.median(took / least for least, took in pairs)
    report(
        "emodyn ued, against reading with pandas",
        f"{ratio:.1f}× CPU, {statistics.median(took for _, took in pairs):.2f} s",
        "4×",
    )


if __name__ == "__main__":
    novels = pd.read_csv(NOVELS)
    library(novels, "ued().speakers on the novels", "4 floors", repeats=11)
    library(copies(novels, 11), "The same at 10 million words", "5 floors, 1 GB")
    command()
