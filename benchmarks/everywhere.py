"""Each feature on each shape, as a function and as a command: `python -m benchmarks.everywhere`."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import emodyn_core
from benchmarks import shapes
from benchmarks.timing import report, seconds, split_floor
from emodyn_core import classifiers, explanations, lengthening, sarcasm, vectors
from emodyn_core.site import SITE
from emodyn_core.tables import write_results


@dataclass(frozen=True)
class Feature:
    function: Callable[..., Any]
    keywords: dict[str, Any]
    command: tuple[str, ...]

    def call(self, frame: pd.DataFrame) -> None:
        getattr(self.function(frame, **self.keywords), "files", None)

    def run(self, corpus: Path) -> None:
        flags = [f"--{name}={value}" for name, value in self.keywords.items()]
        emodyn(*self.command, corpus, *flags, "--out", corpus.with_name("out"))


def emodyn(*arguments: object) -> None:
    command = [sys.executable, "-m", "emodyn_core", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def features(lexicon: Path, models: Path) -> dict[str, Feature]:
    scored = {"lexicon": lexicon, "speaker": "user"}
    classifier, detector = str(models / "classifier"), str(models / "detector")
    listed = [
        Feature(emodyn_core.coverage, scored, ("coverage",)),
        Feature(emodyn_core.ued, scored, ("ued",)),
        Feature(emodyn_core.trust, scored, ("trust",)),
        Feature(emodyn_core.compare, scored | {"group": "city"}, ("compare",)),
        Feature(lengthening.lengthening, {}, ("lengthening",)),
        Feature(explanations.explain, {}, ("explain",)),
        Feature(classifiers.hashtags, {}, ("hashtags",)),
        Feature(vectors.train, {}, ("vectors", "train")),
        Feature(partial(classifiers.predict, classifier), {}, ("classify", "predict", classifier)),
        Feature(partial(sarcasm.predict, detector), {}, ("sarcasm", "predict", detector)),
    ]
    return {" ".join(feature.command[:2]): feature for feature in listed}


def train_models(folder: Path) -> None:
    labelled = classifiers.hashtags(emodyn_core.read_table(SITE / "data/posts.csv")).labelled
    write_results(folder / "classifier", classifiers.train(labelled).files)
    timelines = emodyn_core.read_table(SITE / "data/timelines.csv")
    write_results(folder / "detector", sarcasm.train(timelines).files)


def measure(shape: str, words: int, chosen: list[str], folder: Path) -> None:
    corpus, lexicon = shapes.write(shapes.SHAPES[shape], words, folder)
    frame = emodyn_core.read_table(corpus)
    floor = split_floor(frame["text"])
    for name, feature in features(lexicon, folder).items():
        if chosen and name.split()[0] not in chosen:
            continue
        try:
            called = seconds(partial(feature.call, frame), 1)
            run = seconds(partial(feature.run, corpus), 1)
            measured = f"{called:.2f} s, {called / floor:.0f} floors; command {run:.1f} s"
        except emodyn_core.EmodynError as error:
            measured = f"refused: {str(error)[:60]}"
        report(f"{name}, {shape}, {words:,} words", measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[200_000, 2_000_000])
    parser.add_argument("--shapes", nargs="+", default=list(shapes.SHAPES))
    parser.add_argument("--features", nargs="+", default=[])
    flags = parser.parse_args()
    report("emodyn --help", f"{seconds(partial(emodyn, '--help')):.2f} s", "0.3 s")
    with tempfile.TemporaryDirectory() as scratch:
        train_models(Path(scratch))
        for each in flags.shapes:
            for size in flags.words:
                measure(each, size, flags.features, Path(scratch))
