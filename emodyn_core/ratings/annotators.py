"""Who agrees with whom, and which labels get confused."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import coo_array

from emodyn_core.counting import tally
from emodyn_core.ratings.label_sets import chosen_sets
from emodyn_core.ratings.left_out import alpha_without_each
from emodyn_core.ratings.questions import Answers
from emodyn_core.ratings.table import Ratings
from emodyn_core.runs import ratio

MOST_PAIRED = 25


def matching_pairs(ratings: Ratings) -> tuple[np.ndarray, np.ndarray]:
    """For each rating, how many others of its unit equal it, and how many others there are."""
    same = pd.factorize(ratings.unit * len(ratings.labels) + ratings.answer)[0]
    return np.bincount(same)[same] - 1, np.bincount(ratings.unit)[ratings.unit] - 1


def annotators_table(ratings: Ratings, answers: Answers) -> pd.DataFrame:
    """`alpha_without` is of `answers`. In a huge crowd it is given for those who disagree most."""
    count = len(ratings.annotators)
    equal, others = (np.bincount(ratings.annotator, n, count) for n in matching_pairs(ratings))
    rated = pd.unique(ratings.item * count + ratings.annotator) % count
    without = np.full(count, np.nan)
    if not ratings.anonymous:
        without = alpha_without_each(answers, np.argsort(equal - others, kind="stable"))
    return pd.DataFrame(
        {
            "annotator": ratings.annotators,
            "items": np.bincount(rated, minlength=count),
            "ratings": np.bincount(ratings.annotator, minlength=count),
            "agreement": ratio(equal, others),
            "alpha_without": without,
        }
    )


def busiest(ratings: Ratings) -> np.ndarray:
    return np.sort(np.argsort(-np.bincount(ratings.annotator), kind="stable")[:MOST_PAIRED])


def pairs_table(ratings: Ratings, answers: Answers) -> pd.DataFrame:
    """Alpha between each two of the busiest annotators, on what both rated."""
    own = {a: np.flatnonzero(answers.annotator == a) for a in busiest(ratings)}
    rows = []
    for first, second in combinations(own, 2):
        shared, i, j = np.intersect1d(
            answers.unit[own[first]], answers.unit[own[second]], True, True
        )
        if len(shared):
            points = answers.point[np.r_[own[first][i], own[second][j]]]
            counts = tally(
                np.tile(np.arange(len(shared)), 2), points, (len(shared), len(answers.scale.points))
            )
            alpha = answers.alpha_of(counts)(np.ones((len(shared), 1)))[0]
            equal = np.equal(*points.reshape(2, -1)).mean()
            rows.append((*ratings.annotators[[first, second]], len(shared), equal, alpha))
    return pd.DataFrame(rows, columns=["annotator", "other", "shared", "agreement", "alpha"])


def label_rates(ratings: Ratings, answers: Answers) -> pd.DataFrame:
    """How often each annotator chooses each emotion, or gives each label."""
    count = len(ratings.annotators)
    if ratings.multi_label:
        labels, votes = ratings.questions, ratings.is_vote
        chosen = tally(
            ratings.annotator[votes], ratings.question[votes], (count, len(labels))
        ).toarray()
        chances = tally(ratings.annotator, ratings.question, (count, len(labels))).toarray()
    else:
        labels, point = _few_labels(answers)
        chosen = tally(answers.annotator, point, (count, len(labels))).toarray()
        chances = chosen.sum(axis=1, keepdims=True)
    rates = pd.DataFrame(
        ratio(chosen, chances), ratings.annotators.rename("annotator"), labels.rename("label")
    )
    return rates.stack().dropna().rename("rate").reset_index()


def confusions(ratings: Ratings, answers: Answers) -> pd.DataFrame:
    """How often one annotator chose a label where another chose a different one in its place."""
    if ratings.multi_label:
        item, which, sets = chosen_sets(ratings)
        counts = tally(item, which, (len(ratings.items), len(sets)))
        met = coo_array(counts.T @ counts)
        first, second = sets[met.row], sets[met.col]
        labels, table = ratings.questions, ((first & ~second).T * met.data) @ (second & ~first)
    else:
        labels, point = _few_labels(answers)
        counts = tally(answers.unit, point, (answers.units, len(labels)))
        table = (counts.T @ counts).toarray()
    first, second = np.nonzero(np.triu(table, 1))
    pairs = {
        "label": labels[first],
        "other": labels[second],
        "pairs": table[first, second].astype(int),
    }
    return pd.DataFrame(pairs).sort_values(
        "pairs", ascending=False, kind="stable", ignore_index=True
    )


def _few_labels(answers: Answers, most: int = 20) -> tuple[pd.Index, np.ndarray]:
    """Few enough labels to draw: the commonest and “other”, or ten stretches of a long scale."""
    scale = answers.scale
    if len(scale.points) <= most:
        return scale.points, answers.point
    if scale.level != "nominal":
        stretch, edges = pd.cut(scale.values, 10, labels=False, retbins=True)
        names = [
            f"{low:.3g} to {high:.3g}"
            for low, high in zip(edges.clip(scale.values[0]), edges[1:], strict=False)
        ]
        return pd.Index(names), stretch[answers.point]
    common = np.sort(np.argsort(-np.bincount(answers.point), kind="stable")[: most - 1])
    place = np.full(len(scale.points), len(common))
    place[common] = np.arange(len(common))
    return scale.points[common].append(pd.Index(["(other labels)"])), place[answers.point]
