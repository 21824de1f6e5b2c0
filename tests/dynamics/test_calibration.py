"""With no effect, 3% to 7% of p-values fall under .05, and 95% intervals cover 92% to 98%."""

import numpy as np
import pandas as pd
import pytest

from emodyn_core import compare, ued
from emodyn_core.dynamics.group_tests import _anova, _pairs
from emodyn_core.dynamics.summary import METRICS
from emodyn_core.intervals import correlation
from tests.dynamics import simulated
from tests.dynamics.samples import lexicon_of
from tests.dynamics.simulated import LEXICON, SCORED, covered, scored, talk


@pytest.fixture
def random():
    return np.random.default_rng(2024)


def assert_level(p, name="", least=0.03):
    assert least <= (pd.Series(p).dropna() < 0.05).mean() <= 0.07, name


def pairs_of(first, second, paired=False):
    """The test of each row of `first` against the same row of `second`, 50 rows at a time."""
    tables, sizes = [], (first.shape[1], second.shape[1])
    for start in range(0, len(first), 50):
        values = np.full((50, sum(sizes), 50, 2), np.nan)  # Study × speaker × study × side.
        studies, rows, lead = np.arange(50), slice(start, start + 50), 0 if paired else sizes[0]
        values[studies, : sizes[0], studies, 0] = first[rows]
        values[studies, lead : lead + sizes[1], studies, 1] = second[rows]
        with np.errstate(all="ignore"):
            table = _pairs(pd.DataFrame(values.reshape(-1, 100)))
        tables.append(table[table["first"] // 2 == table["second"] // 2])
    return pd.concat(tables)


@pytest.mark.parametrize(("shuffle", "mood"), [("words", 0), ("utterances", 25)])
def test_every_metrics_p_value_keeps_its_level(random, shuffle, mood):
    frame = talk(random, 1500, 40, mood)
    settings = {"speaker": "speaker", "time": "", "text": "text", "window": 10}
    table = ued(
        frame, lexicon=lexicon_of(LEXICON), shuffles=100, shuffle=shuffle, **settings
    ).speakers
    tested = [metric for metric in METRICS if f"{metric}_p" in table]
    assert set(METRICS) - set(tested) == {"lexicon_words", "steps", "mean", "home_low", "home_high"}
    for metric in tested:
        assert_level(table[f"{metric}_p"], metric, 0 if metric.endswith("displacements") else 0.03)


def test_a_planted_mood_episode_is_found(random):
    speakers = random.normal(size=(40, 600))
    speakers[:, 250:330] -= 1.5
    result = ued(scored(speakers), shuffles=100, **SCORED)
    assert (result.speakers["variability_p"] < 0.05).mean() > 0.9
    farthest = result.displacements.sort_values("peak_distance").groupby("speaker").last()
    assert ((farthest["side"] == "low") & farthest["peak_step"].between(231, 330)).all()


@pytest.mark.parametrize("count", [200, 500, 1500])
@pytest.mark.parametrize(
    "speak",
    [
        simulated.independent_words,
        simulated.rare_emotion,
        simulated.moods_by_utterance,
        simulated.slow_moods,
    ],
)
def test_a_speakers_intervals_cover_the_truth(random, speak, count):
    endless = pd.Series(speak(random, 1_000_000)).rolling(20).mean()
    frame = scored([speak(random, count) for _ in range(1500 if count < 1000 else 600)])
    table = ued(frame, intervals=True, **SCORED).speakers
    for metric, truth in [("mean", endless.mean()), ("variability", endless.std())]:
        assert table[f"{metric}_low"].notna().mean() > 0.7
        assert 0.92 <= covered(table[f"{metric}_low"], table[f"{metric}_high"], truth) <= 0.98


def test_intervals_are_withheld_where_they_would_not_hold(random):
    short, flat, drifting = random.normal(size=199), np.ones(400), np.linspace(0, 1, 300)
    rare = 1.0 * (np.arange(400) % 80 == 0)
    table = ued(scored([short, flat, drifting, rare]), intervals=True, **SCORED).speakers
    assert table[["mean_low", "variability_high"]].isna().all(axis=None)
    wide = ued(scored([random.normal(size=400)]), window=50, intervals=True, **SCORED).speakers
    assert wide[["mean_low", "variability_low"]].notna().to_numpy().tolist() == [[True, False]]


@pytest.mark.parametrize("effect", [0, 1])
@pytest.mark.parametrize(
    ("sizes", "paired"),
    [((5, 5), False), ((6, 10), False), ((30, 12), False), ((5, 5), True), ((10, 10), True)],
)
def test_two_groups_tests_and_intervals_hold(random, sizes, paired, effect):
    first, second = (random.normal(size=(1200, size)) for size in sizes)
    second = 1.5 * (0.6 * first + 0.8 * second if paired else second) + effect
    table = pairs_of(first, second, paired)
    assert (table["test"] == ("paired" if paired else "Welch")).all()
    assert 0.92 <= covered(table["ci_low"], table["ci_high"], effect) <= 0.98
    size = effect / np.sqrt((1 + 1.5**2) / 2)
    assert 0.92 <= covered(table["effect_low"], table["effect_high"], size) <= 0.98
    if not effect:
        assert_level(table["p"])


@pytest.mark.parametrize("sizes", [(6, 10, 20), (3, 3, 4, 4, 5, 5, 8, 12)])
def test_the_anova_keeps_its_level(random, sizes):
    member = np.repeat(np.eye(len(sizes)), sizes, axis=0)
    member[member == 0] = np.nan
    tables = (member * random.normal(size=(len(member), 1)) for _ in range(700))
    assert_level([_anova(pd.DataFrame(values))["p"] for values in tables])


def test_groups_that_differ_only_in_length_are_alike_once_it_is_held_equal(random):
    lengths = random.integers(150, 200, (2, 1000 * 10)) * [[1], [2]]
    speakers = [random.normal(size=length) for length in lengths.ravel()]
    frame = scored(speakers, group=np.repeat(["short", "long"], lengths.shape[1]))
    held = compare(frame, group="group", length=150, window=10, **SCORED).speakers
    for metric in ("mean", "variability", "displacements", "peak_distance", "rise_rate"):
        studies = held[metric].to_numpy().reshape(2, 1000, 10)
        assert_level(pairs_of(*studies)["p"], metric, 0 if metric == "displacements" else 0.03)

    study = frame[frame["speaker"] % 400 == 0]
    settings = {"group": "group", "metric": "displacements", "window": 10, **SCORED}
    assert "Hold the length equal" in compare(study, **settings).summary
    assert "does not clearly differ" in compare(study, equal_length=True, **settings).summary


def test_planted_group_differences_are_found(random):
    speakers = random.normal(size=(40, 300))
    speakers[20:] = 1.4 * speakers[20:] + 0.2
    result = compare(scored(speakers, group=["a"] * 20 + ["b"] * 20), group="group", **SCORED)
    tests = result.tests.set_index("metric").loc[["mean", "variability"]]
    assert (tests["p"] < 0.001).all()
    assert tests["ci_low"]["mean"] < 0.2 < tests["ci_high"]["mean"]
    assert result.summary.startswith("“b” is higher in mean score than “a”")


@pytest.mark.parametrize(
    ("speakers", "band"), [(1, "utterances"), (2, "utterances"), (3, "speakers"), (8, "speakers")]
)
def test_the_bands_of_group_arcs_cover_the_truth(random, speakers, band):
    utterances = 100 * 16 // (1 + (speakers > 2))
    frames = [talk(random, speakers, utterances, 25) for _ in range(8)]
    arcs = pd.concat(
        compare(
            frame.assign(day=frame.index % 100),
            lexicon=lexicon_of(LEXICON),
            **{"text": "text", "speaker": "speaker", "time": "day"},
        ).group_arcs
        for frame in frames
    )
    assert (arcs["band"] == band).mean() > 0.95
    assert 0.92 <= covered(arcs["ci_low"], arcs["ci_high"], 99.5 / 200) <= 0.98


@pytest.mark.parametrize(("count", "link"), [(10, 0), (12, 0.6), (60, 0.8)])
def test_correlations_intervals_cover_the_truth(random, count, link):
    x, noise = random.normal(size=(2, 800, count))
    y = link * x + np.sqrt(1 - link**2) * noise
    found = pd.DataFrame(map(correlation, x, y))
    assert 0.92 <= covered(found["low"], found["high"], 6 / np.pi * np.arcsin(link / 2)) <= 0.98
