"""Emotion dynamics through the library and the command: `python -m benchmarks.dynamics`."""

import os
import statistics
import subprocess
import sys
import tempfile

import pandas as pd

import emodyn_core
from benchmarks.timing import peak_megabytes, reference, report, seconds, split_floor

NOVELS = reference() / "dynamics/novels.csv.gz"
WARRINER = reference() / "dynamics/Ratings_Warriner_et_al.csv"


def copies(novels: pd.DataFrame, count: int) -> pd.DataFrame:
    """The novels again and again, each time as new novels with new speakers."""
    repeated = (novels.assign(novel=novels["novel"] + f" {copy}") for copy in range(count))
    return pd.concat(repeated, ignore_index=True)


def library(frame: pd.DataFrame, work: str, target: str) -> None:
    lexicon = emodyn_core.load_lexicon(WARRINER)
    floor = split_floor(frame["text"])
    took = seconds(
        lambda: (
            emodyn_core.ued(
                frame, text="text", speaker=["novel", "speaker"], time="turn", lexicon=lexicon
            ).speakers
        )
    )
    report(work, f"{took / floor:.1f} floors, {took:.2f} s, {peak_megabytes():.0f} MB", target)


def cpu_seconds(*arguments: object) -> float:
    def once() -> float:
        before = os.times()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        return sum(os.times()[2:4]) - sum(before[2:4])

    return statistics.median(once() for _ in range(5))


def command() -> None:
    reading = cpu_seconds("-c", f"import pandas; pandas.read_csv({str(NOVELS)!r})")
    with tempfile.TemporaryDirectory() as out:
        whole = cpu_seconds("-m", "emodyn_core", "ued", NOVELS, "--lexicon", WARRINER, "--out", out)
    report(
        "emodyn ued, against reading with pandas",
        f"{whole / reading:.1f}× CPU, {whole:.2f} s",
        "4×",
    )


if __name__ == "__main__":
    novels = pd.read_csv(NOVELS)
    library(novels, "ued().speakers on the novels", "4 floors")
    library(copies(novels, 11), "The same at 10 million words", "5 floors, 1 GB")
    command()
