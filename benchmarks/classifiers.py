"""Training vectors, and scoring posts: `python -m benchmarks.classifiers`."""

import argparse
import os
import re
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union

from benchmarks.timing import reference, report
from emodyn_core import read_table
from emodyn_core.classifiers.classifier import predict
from emodyn_core.classifiers.examples import read_examples
from emodyn_core.classifiers.training import Setup
from emodyn_core.vectors.model import Plan
from emodyn_core.vectors.training import train

WORD = re.compile(r"\w+(?:'\w+)*")
POSTS_AT_ONCE = 50_000  # So that scikit-learn's matrices fit in memory.


def wall_and_processor(work: Callable[[], object]) -> np.ndarray:
    start = np.array([time.perf_counter(), time.process_time()])
    work()
    return np.array([time.perf_counter(), time.process_time()]) - start


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object], target: str) -> None:
    times = map(wall_and_processor, (ours, theirs))
    for clock, own, other in zip(("wall", "processor"), *times, strict=True):
        measured = f"{own:.1f} s against {other:.1f} s, {other / own:.2f}× as fast"
        report(f"{name}, {clock} time", measured, target)


def vector_training(tweets: pd.DataFrame) -> None:
    """gensim gets every core, and its sentences as a list that is tokenised only once."""
    model = Plan().untrained(workers=os.cpu_count() or 1)

    def plain() -> None:
        sentences = [WORD.findall(text.lower()) for text in tweets["text"].tolist()]
        model.build_vocab(sentences)
        model.train(sentences, total_examples=len(sentences), epochs=model.epochs)

    race(f"word2vec from {len(tweets):,} raw tweets", lambda: train(tweets), plain, "1×")


def text_pipeline() -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    model = LogisticRegression(C=3, class_weight="balanced", solver="liblinear")
    return make_pipeline(make_union(words, grams), OneVsRestClassifier(model))


def scoring(tweets: pd.DataFrame, count: int) -> None:
    labelled = read_table(reference() / "emotion/tweeteval_emotion.csv")
    examples = read_examples(labelled, "text", "label", ())
    ours = Setup().fit(examples, np.arange(len(examples)), None)
    theirs = text_pipeline().fit(labelled["text"].tolist(), labelled["label"].tolist())
    posts = tweets.iloc[np.arange(count) % len(tweets)]
    texts = posts["text"].tolist()

    def plain() -> None:
        for start in range(0, count, POSTS_AT_ONCE):
            theirs.predict_proba(texts[start : start + POSTS_AT_ONCE])

    race(f"Scoring {count:,} posts", lambda: predict(ours, posts), plain, "2×")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1_000_000, help="To score.")
    count = parser.parse_args().posts
    timelines = read_table(reference() / "sarcasm/timelines.csv.gz")[["text"]]
    vector_training(timelines)
    scoring(timelines, count)
