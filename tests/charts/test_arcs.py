import numpy as np
import pandas as pd

from emodyn_core import ued
from emodyn_core.charts.arcs import arc_figure
from emodyn_core.dynamics.passages import passage, scores_behind
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.tables import File


def test_a_long_arc_is_thinned_and_keeps_its_extremes():
    scores = pd.Series(np.random.default_rng(0).normal(size=200_000))
    result = ued(pd.DataFrame({"score": scores}), score="score")
    figure = arc_figure(result.corpus, result.trajectories[0])
    line = next(trace for trace in figure.data if trace.name == "all")
    arc = scores.rolling(20).mean()
    assert len(line.y) < 3000
    assert np.allclose([min(line.y), max(line.y)], [arc.min(), arc.max()])


def test_a_passage_marks_words_and_phrases_as_they_were_written():
    lexicon = load_lexicon(
        File("own.csv", b"word,valence\nlove,9\nice cream,8\nill-fated,2\nsad,1")
    )
    text = "I LOOOVE  Ice Cream, &amp; @sad http://sad.example _ill-fated_ #sad"
    result = ued(pd.DataFrame({"text": [text]}), lexicon=lexicon, window=2, min_words=0)
    paths = result.trajectories[0]
    shown = passage(result.corpus, paths, 0, scores_behind(paths, 0, 2))
    marked = [(text[word.start : word.end], *word.scores) for word in shown.words]
    assert marked == [("LOOOVE", 9), ("Ice Cream", 8), ("ill-fated", 2), ("sad", 1)]
