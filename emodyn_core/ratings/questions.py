"""One question's answers on their scale, and every agreement figure that applies to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from emodyn_core.counting import tally
from emodyn_core.errors import listing
from emodyn_core.ratings import coefficients, distances
from emodyn_core.ratings.bootstrap import Sample
from emodyn_core.ratings.codes import recoded
from emodyn_core.ratings.coefficients import Statistic
from emodyn_core.ratings.patterns import Patterns, find_patterns
from emodyn_core.ratings.scales import AnswerScale, Measuring, scale_of
from emodyn_core.ratings.table import Ratings

ALL = "all"
PER_LABEL = "fleiss_kappa_category:"
_MOST_LABELS_APART, _MOST_CATEGORIES = 30, 1001
_ONE_WAY = ("icc_1_1", "icc_1_k")
_TWO_WAY = ("icc_2_1", "icc_2_k", "icc_3_1", "icc_3_k")


@dataclass(frozen=True, eq=False)
class Answers:
    """The answers to one question, or to all of them pooled. A unit is an item and a question."""

    name: str
    scale: AnswerScale
    unit: np.ndarray
    annotator: np.ndarray
    point: np.ndarray
    units: int
    units_per_item: int
    anonymous: bool

    @classmethod
    def to(cls, ratings: Ratings, question: int | None, measuring: Measuring) -> "Answers":
        is_whole = question is None or len(ratings.questions) == 1
        rows = slice(None) if is_whole else np.flatnonzero(ratings.question == question)
        scale = scale_of(ratings, ratings.answer[rows], measuring)
        per_item = len(ratings.questions) if question is None else 1
        return cls(
            name=ALL if question is None else _own_name(ratings.questions[question]),
            scale=scale,
            unit=ratings.unit if question is None else ratings.item[rows],
            annotator=ratings.annotator[rows],
            point=recoded(ratings.answer[rows], scale.of_label),
            units=len(ratings.items) * per_item,
            units_per_item=per_item,
            anonymous=ratings.anonymous,
        )

    @cached_property
    def counts(self) -> csr_array:
        return tally(self.unit, self.point, (self.units, len(self.scale.points)))

    @cached_property
    def raters(self) -> np.ndarray:
        return np.bincount(self.unit, minlength=self.units)

    @cached_property
    def patterns(self) -> Patterns:
        return find_patterns(self.unit, self.point, self.units, len(self.scale.points))

    def sample(self, counts: csr_array) -> Sample:
        return Sample.of(counts, np.arange(self.units) // self.units_per_item)

    def alpha_of(self, counts: csr_array) -> Statistic:
        return coefficients.alpha(counts, distances.for_level(self.scale.level, self.scale.values))

    @property
    def alpha(self) -> float:
        return float(self.alpha_of(self.patterns.counts)(self.patterns.frequency[:, None])[0])


def _own_name(question: str) -> str:
    return f"{ALL} (the question)" if question == ALL else question


def measure(answers: Answers, measuring: Measuring) -> pd.DataFrame:
    """A row per statistic, with its interval and a note."""
    table = pd.concat([_by_counts(answers, measuring), *_by_annotator(answers, measuring)])
    table["note"] = [
        " ".join(filter(None, [_remark(answers, measuring, name, value), note]))
        for name, value, note in table[["statistic", "value", "note"]].itertuples(index=False)
    ]
    table.insert(0, "question", answers.name)
    return table


def estimated(
    names: list[str],
    statistics: list[Statistic],
    sample: Sample,
    measuring: Measuring,
    note: str = "",
) -> pd.DataFrame:
    figures = sample.estimate(statistics, measuring.draws, measuring.seed)
    columns = dict(zip(("value", "ci_low", "ci_high"), figures.T, strict=True))
    return pd.DataFrame({"statistic": names, **columns, "note": note})


def _by_counts(answers: Answers, measuring: Measuring) -> pd.DataFrame:
    """The figures that don't need to know who gave which answer."""
    scale, sample = answers.scale, answers.sample(answers.counts)
    counts = sample.counts
    figures = {
        "percent_agreement": coefficients.percent_agreement(counts),
        "alpha": answers.alpha_of(counts),
    }
    if _has_categories(scale):
        figures["fleiss_kappa"] = coefficients.fleiss_kappa(counts)
        figures["gwet_ac"] = coefficients.gwet_ac(
            counts, distances.for_weights(measuring.weights, scale.values)
        )
    if scale.level == "nominal" and 2 < len(scale.points) <= _MOST_LABELS_APART:
        for point, label in enumerate(scale.points):
            is_it = np.arange(len(scale.points)) == point
            two_way = csr_array(counts @ np.c_[is_it, ~is_it].astype(float))
            figures[PER_LABEL + label] = coefficients.fleiss_kappa(two_way)
    names, statistics = list(figures), list(figures.values())
    if scale.level != "nominal":
        names += _ONE_WAY
        statistics.append(coefficients.one_way_icc(counts, scale.values))
    return estimated(names, statistics, sample, measuring)


def _by_annotator(answers: Answers, measuring: Measuring) -> list[pd.DataFrame]:
    """Cohen's kappa and the two-way ICCs, on the units that every annotator rated."""
    scale, points = answers.scale, len(answers.scale.points)
    who, everyone = pd.factorize(answers.annotator, sort=True)
    with_kappa, with_icc = len(everyone) == 2 and _has_categories(scale), scale.level != "nominal"
    complete = answers.raters == len(everyone)
    if answers.anonymous or len(everyone) < 2 or not complete.any() or not (with_kappa or with_icc):
        return []
    rows = complete[answers.unit]
    chosen = who[rows] * points + answers.point[rows]
    sample = answers.sample(
        tally(answers.unit[rows], chosen, (answers.units, len(everyone) * points))
    )
    counts, names, statistics = sample.counts, [], []
    if with_kappa:
        distance = distances.for_weights(measuring.weights, scale.values)
        names.append("cohen_kappa")
        statistics.append(
            coefficients.cohen_kappa(counts[:, :points], counts[:, points:], distance)
        )
    if with_icc:
        scores = scale.values[counts.sorted_indices().indices % points].reshape(-1, len(everyone))
        names += _TWO_WAY
        statistics.append(coefficients.two_way_icc(scores))
    partial = complete.sum() < (answers.raters > 0).sum()
    note = f"From the {complete.sum():,} items that every annotator rated." * bool(partial)
    return [estimated(names, statistics, sample, measuring, note)]


def _has_categories(scale: AnswerScale) -> bool:
    return scale.level == "nominal" or len(scale.points) <= _MOST_CATEGORIES


def _remark(answers: Answers, measuring: Measuring, statistic: str, value: float) -> str:
    if np.isnan(value):
        return why_undefined(answers)
    if statistic == "alpha":
        return " ".join(filter(None, [f"{answers.scale.level.capitalize()} level.", skew(answers)]))
    if statistic in ("cohen_kappa", "gwet_ac") and measuring.weights != "none":
        return f"With {measuring.weights} weights."
    return ""


def why_undefined(answers: Answers) -> str:
    paired = answers.point[answers.raters[answers.unit] > 1]
    if not len(paired):
        return "Undefined: no item has two ratings."
    if (paired == paired[0]).all():
        return "Undefined: everyone gave the same label throughout, as chance alone would too."
    return "Undefined: there are too few items, or their answers don’t vary enough."


def skew(answers: Answers) -> str:
    totals = np.bincount(answers.point)
    if totals.max() < 0.9 * totals.sum():
        return ""
    return (
        f"The answers are skewed: {totals.max() / totals.sum():.0%} are "
        f"“{answers.scale.points[totals.argmax()]}”, so alpha and kappa can be low although most "
        "answers agree. Read them beside percent agreement."
    )


def stray_words(answers: Answers) -> str:
    """One slip among numbers makes them all labels, which changes every figure."""
    points = answers.scale.points
    is_word = ~points.str.fullmatch(r"-?\d+(\.\d+)?")
    if answers.scale.level != "nominal" or not 0 < is_word.sum() < len(points) / 2:
        return ""
    return (
        f"“{answers.name}” has {listing(points[is_word], 5)} among its numbers, so its answers "
        "count as labels with no order. If they are a scale, correct or empty those cells."
    )
