"""Random tables with gaps, against other libraries and against plain loops."""

from collections import Counter
from itertools import combinations

import krippendorff
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater

from emodyn_core import agreement, alpha, alpha_interval
from tests.ratings import naive
from tests.ratings.samples import figure, long, random_matrix

SEEDS = range(4)
LEVELS = ["nominal", "ordinal", "interval", "ratio"]
WEIGHTS = ["none", "linear", "quadratic"]


def their_alpha(matrix, level):
    return krippendorff.alpha(matrix, level_of_measurement=level)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("annotators", "points"), [(2, 2), (4, 5), (40, 12), (3, 90)])
def test_alpha(level, annotators, points):
    for seed in SEEDS:
        matrix = random_matrix(seed, annotators, points) * (1 + seed % 2 / 2)
        assert alpha(long(matrix), level) == approx(their_alpha(matrix, level))
    result = agreement(long(matrix), level=level, draws=0)
    assert figure(result, "alpha") == approx(their_alpha(matrix, level))


@pytest.mark.parametrize("order", ["item", "annotator", "item, twice over", "shuffled"])
@pytest.mark.parametrize("kind", ["int64", "uint8", "Int64", "str", "object", "category"])
def test_alpha_of_a_large_frame_in_any_order_and_type(order, kind):
    matrix = random_matrix(0, annotators=8, items=250)
    frame = long(matrix).assign(annotator=lambda f: f["annotator"].str[1:].astype(int) * 3)
    by_item = frame.sort_values("item")
    frame = {
        "item": by_item,
        "annotator": frame,
        "item, twice over": by_item.iloc[np.argsort(by_item["annotator"] > 15, kind="stable")],
        "shuffled": frame.sample(frac=1, random_state=0),
    }[order]
    assert alpha(frame.astype(int).astype(kind), "ordinal") == approx(
        their_alpha(matrix, "ordinal")
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_fleiss_kappa_and_percent_agreement(seed):
    full = random_matrix(seed, gaps=0)
    expected = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(full.T)[0])
    assert figure(agreement(long(full), draws=0), "fleiss_kappa") == approx(expected)
    matrix = random_matrix(seed, gaps=0.5)
    result, units = agreement(long(matrix), draws=0), naive.units_of(matrix)
    assert figure(result, "fleiss_kappa") == approx(naive.fleiss(units, range(1, 6)))
    assert figure(result, "percent_agreement") == approx(naive.observed_agreement(units))


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("seed", SEEDS)
def test_cohen_and_gwet_count_unused_points(seed, weights):
    matrix = random_matrix(seed, annotators=2)
    matrix[matrix == 3] = 2
    both = matrix[:, ~np.isnan(matrix).any(axis=0)]
    for scale, points in [((), range(1, 6)), ("0,7", range(8))]:
        result = agreement(long(matrix), weights=weights, scale=scale, draws=0)
        theirs = None if weights == "none" else weights
        kappa = cohen_kappa_score(*both, labels=list(points), weights=theirs)
        assert figure(result, "cohen_kappa") == approx(kappa)
        gwet = naive.gwet(naive.units_of(matrix), points, weights)
        assert figure(result, "gwet_ac") == approx(gwet)


@pytest.mark.parametrize("seed", SEEDS)
def test_intraclass_correlations(seed):
    full = random_matrix(seed, gaps=0) + np.arange(4)[:, None] / 2
    result = agreement(long(full), draws=0)
    assert {name: figure(result, name) for name in naive.iccs(full)} == approx(naive.iccs(full))
    full[0, :5] = np.nan
    result = agreement(long(full), draws=0)
    assert figure(result, "icc_2_1") == approx(naive.iccs(full[:, 5:])["icc_2_1"])
    assert "20 items" in figure(result, "icc_2_1", column="note")


def random_sets(seed):
    random = np.random.default_rng(seed)
    rows = [
        (i, a, *(random.random(3) < 0.35))
        for i in range(20)
        for a in "abc"
        if random.random() < 0.8
    ]
    frame = pd.DataFrame(rows, columns=["item", "annotator", "anger", "joy", "sad"])
    frame["set"] = [{e for e in frame.columns[2:] if row[e]} for _, row in frame.iterrows()]
    return frame.drop(columns="set"), frame.groupby("item")["set"].agg(list).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_sets_of_emotions(seed):
    frame, units = random_sets(seed)
    result = agreement(frame, draws=0)
    assert figure(result, "alpha_masi") == approx(naive.alpha(units, naive.masi))
    joy = [["joy" in chosen for chosen in unit] for unit in units]
    assert figure(result, "alpha", "joy") == approx(naive.alpha(joy, lambda a, b: a != b))
    swaps = Counter(
        tuple(sorted((x, y)))
        for unit in units
        for a, b in combinations(unit, 2)
        for x in a - b
        for y in b - a
    )
    assert result.confusions.set_index(["label", "other"])["pairs"].to_dict() == swaps
    rates = result.label_rates.set_index(["label", "annotator"])["rate"]
    assert rates["sad"].to_dict() == approx(frame.groupby("annotator")["sad"].mean().to_dict())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("points", [4, 60])
def test_annotators_left_out_and_in_pairs(level, points):
    matrix = random_matrix(1, points=points, gaps=0.4, items=40)
    result = agreement(long(matrix), level=level)
    without = [their_alpha(np.delete(matrix, who, axis=0), level) for who in range(4)]
    assert result.annotators["alpha_without"].tolist() == approx(without)
    pairs = [their_alpha(matrix[list(two)], level) for two in combinations(range(4), 2)]
    assert result.pairs["alpha"].tolist() == approx(pairs)


def test_confused_labels_and_disputed_items():
    matrix = random_matrix(2)
    result, units = agreement(long(matrix)), naive.units_of(matrix)
    pairs = (sorted(pair) for unit in units for pair in combinations(unit, 2))
    swaps = Counter((f"{a:g}", f"{b:g}") for a, b in pairs if a != b)
    assert result.confusions.set_index(["label", "other"])["pairs"].to_dict() == swaps
    worst = result.disputed().iloc[0]
    said = enumerate(matrix[:, worst["item"]])
    assert worst["answers"] == " · ".join(f"a{who}: {x:g}" for who, x in said if not np.isnan(x))
    assert worst["agreement"] == min(naive.observed_agreement([u]) for u in units if len(u) > 1)


@pytest.mark.parametrize(("points", "items", "level"), [(2, 300, "nominal"), (6, 40, "ordinal")])
def test_the_interval_is_that_of_resampled_items(points, items, level):
    matrix = random_matrix(3, points=points, items=items)
    picks = np.random.default_rng(1).integers(items, size=(1000, items))
    low, high = np.quantile([their_alpha(matrix[:, p], level) for p in picks], [0.025, 0.975])
    ours = alpha_interval(long(matrix), level, draws=4000)
    assert ours[1:] == approx((low, high), abs=0.08 * (high - low))


def test_pooled_intervals_resample_whole_items():
    """Copies of one question add no evidence, so they must not narrow the interval."""
    frame = long(random_matrix(4, items=60))
    result = agreement(frame.assign(b=frame["label"], c=frame["label"]), label=["label", "b", "c"])
    for end in ("ci_low", "ci_high"):
        assert figure(result, "alpha", "all", end) == approx(
            figure(result, "alpha", "b", end), abs=0.01
        )


def test_every_figure_has_a_seeded_interval():
    frame = long(random_matrix(5, annotators=2, items=60))
    table = agreement(frame).agreement
    assert len(table) == 11
    assert table["value"].between(table["ci_low"], table["ci_high"], inclusive="neither").all()
    pd.testing.assert_frame_equal(table, agreement(frame).agreement)
    assert not table["ci_low"].equals(agreement(frame, seed=1).agreement["ci_low"])
