"""Detecting lengthening, and occlusion: `python -m benchmarks.lengthening`."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import reference, report, seconds, split_floor
from emodyn_core import read_table
from emodyn_core.explanations import hub
from emodyn_core.explanations.occlusion import occlude
from emodyn_core.explanations.sentences import sampled, sentences_of
from emodyn_core.lengthening.analysis import lengthening

TWEETS = 1_000_000
MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def detection() -> None:
    texts = read_table(reference() / "sarcasm/timelines.csv.gz")["text"]
    frame = pd.DataFrame({"text": texts.array.take(np.arange(TWEETS) % len(texts))})
    floor = split_floor(frame["text"])
    # Once only, so that it pays for the word lists and finds no root remembered.
    taken = seconds(lambda: lengthening(frame, text="text").found, repeats=1)
    measured = f"{taken:.1f} s, {taken / floor:.1f} split floors"
    report("Detection with roots, a million tweets", measured, "10 floors")


def padded_batches(model: Any, tokeniser: Any, texts: list[str], labels: list[int]) -> list[Any]:
    import torch

    scores = []
    for words, label in zip(map(str.split, texts), labels, strict=True):
        variants = [" ".join(words[:i] + words[i + 1 :]) for i in range(len(words) + 1)]
        batch = tokeniser(variants, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            losses = -model(**batch.to(model.device)).logits.log_softmax(-1)[:, label]
        scores.append((losses[:-1] - losses[-1]).abs().tolist())
    return scores


def timed(work: Callable[[], list[Any]]) -> tuple[np.ndarray, np.ndarray]:
    """The scores end to end, and the wall and processor seconds."""
    start = np.array([time.perf_counter(), time.process_time()])
    scores = np.concatenate(work())
    return scores, np.array([time.perf_counter(), time.process_time()]) - start


def occlusion(count: int) -> None:
    table = sampled(sentences_of(read_table(reference() / "lengthening/reviews.csv")), count)
    texts, labels = table["sentence"].tolist(), table["label"].tolist()
    model, tokeniser = hub.load(MODEL, "AutoModelForSequenceClassification")
    padded_batches(model, tokeniser, texts[:1], labels[:1])  # Reads the weights from disk.
    scorer = hub.classifier_scorer(model, tokeniser)
    theirs, slow = timed(lambda: padded_batches(model, tokeniser, texts, labels))
    ours, fast = timed(lambda: [s[1] for s in occlude(scorer, texts, labels).scored if s])
    for clock, before, after in zip(("wall", "processor"), slow, fast, strict=True):
        measured = f"{after:.1f} s against {before:.1f} s, {before / after:.2f}× faster"
        report(f"Occlusion of {len(texts):,} sentences, {clock} time", measured, "2×")
    report("The largest difference in a score", f"{np.abs(ours - theirs).max():.0e}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=200, help="To occlude. 0 skips that.")
    count = parser.parse_args().sentences
    detection()
    if count:
        occlusion(count)
