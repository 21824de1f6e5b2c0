import numpy as np
import pandas as pd
import pytest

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


@pytest.mark.parametrize("axis", ["step", "time"])
def test_shading_starts_and_ends_where_the_arc_crosses_the_home_base(axis):
    frame = pd.DataFrame({"score": [0, 0, 0, 8, 0, 0], "day": pd.date_range("2024", periods=6)})
    result = ued(frame, score="score", time="day", window=1)
    figure = arc_figure(result.corpus, result.trajectories[0], axis=axis)
    above, line = (next(figure.select_traces({"name": name})) for name in ("Above it", "all"))
    high = result.speakers["home_high"][0]
    steps = (above.x - line.x[0]) / (line.x[1] - line.x[0])
    assert steps == pytest.approx([0, 2 + high / 8, 3, 4 - high / 8, 5], abs=1e-4)
    assert above.y == pytest.approx([high, high, 8, high, high])
