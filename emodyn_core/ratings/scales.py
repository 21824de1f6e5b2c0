"""A question's scale and level of measurement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.ratings.table import Ratings
from emodyn_core.tables import as_text, to_numbers

Level = Literal["nominal", "ordinal", "interval", "ratio"]
Weights = Literal["none", "linear", "quadratic"]
Points = str | Sequence[str | float]
_MOST_ORDINAL_POINTS, _MOST_FILLED_POINTS = 11, 1001


@dataclass(frozen=True)
class Measuring:
    """How agreement is measured. With no level, each question's is guessed from its answers."""

    level: Level | None = None
    weights: Weights = "none"
    scale: tuple[str, ...] = ()
    draws: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.level is not None:
            require_choice("level", self.level, get_args(Level))
        require_choice("weighting", self.weights, get_args(Weights))
        if len(set(self.scale)) == 1:
            raise EmodynError("State the scale’s two ends, such as 1,5, or all of its points.")
        if not (0 <= self.draws <= 100_000 and self.seed >= 0):
            raise EmodynError("The draws must be from 0 to 100,000, and the seed 0 or more.")


@dataclass(frozen=True, eq=False)
class AnswerScale:
    """The points that could be chosen, in order, and each label's position among them."""

    level: Level
    points: pd.Index
    values: np.ndarray
    of_label: np.ndarray


def scale_points(scale: Points) -> tuple[str, ...]:
    """Points from a list, or typed as `low,mid,high`, `1,5` or `1..5`."""
    if not isinstance(scale, str):
        return tuple(as_text(pd.Series(list(scale), dtype=object)).str.strip())
    ends = re.fullmatch(r"\s*(-?\d+)\s*(?:\.\.|-|–|to)\s*(-?\d+)\s*", scale)
    return (
        ends.groups()
        if ends
        else tuple(filter(None, map(str.strip, scale.split(";" if ";" in scale else ","))))
    )


def scale_of(ratings: Ratings, answers: np.ndarray, measuring: Measuring) -> AnswerScale:
    """The scale behind these answers. Emotions share theirs, since each may use only a part."""
    given = ratings.answer if ratings.multi_label else answers
    used = np.bincount(given, minlength=len(ratings.labels)) > 0
    names, values = ratings.labels[used], ratings.values[used]
    stated = to_numbers(pd.Series(measuring.scale, dtype="str"))
    is_numeric = not (np.isnan(values).any() or np.isnan(stated).any())
    level = measuring.level or _guess_level(values, is_numeric, len(stated))
    is_ordered = level != "nominal" or measuring.weights != "none"
    if is_numeric:
        numbers = _numeric_points(values, stated, is_ordered, ratings.multi_label)
        points, place = pd.Index(as_text(pd.Series(numbers))), pd.Index(numbers).get_indexer(values)
    else:
        if is_ordered and not measuring.scale:
            raise EmodynError(
                f"The labels {listing(names)} are not all numbers, so their order is unknown. "
                "State the scale’s points from low to high, or use the nominal level unweighted."
            )
        points = pd.Index(measuring.scale or names, dtype="str")
        points = points[~points.str.lower().duplicated()]
        numbers, place = (
            np.arange(1.0, len(points) + 1),
            points.str.lower().get_indexer(names.str.lower()),
        )
    if (place < 0).any():
        raise EmodynError(
            f"The answers {listing(names[place < 0])} are not on the scale "
            f"{listing(measuring.scale)}. Add them to it, or correct them."
        )
    if level == "ratio" and numbers[0] < 0:
        raise EmodynError("A ratio scale has no negative answers. Use the interval level.")
    of_label = np.full(len(used), -1)
    of_label[used] = place
    return AnswerScale(level, points, numbers, of_label)


def _guess_level(values: np.ndarray, is_numeric: bool, stated: int) -> Level:
    if not is_numeric:
        return "ordinal" if stated > 2 else "nominal"
    if (values != values.round()).any() or np.ptp(values) >= _MOST_ORDINAL_POINTS:
        return "interval" if len(values) > 2 else "nominal"
    return "ordinal" if len(values) > 2 or (stated and values.max() > 1) else "nominal"


def _numeric_points(
    values: np.ndarray, stated: np.ndarray, is_ordered: bool, multi_label: bool
) -> np.ndarray:
    """Two stated points are the ends. Whole numbers in between count, though nobody used them."""
    if len(stated) > 2:
        return np.unique(stated)
    if len(stated) == 2:
        values = values[(values >= stated.min()) & (values <= stated.max())]
    points = np.unique(np.r_[values, stated, [0, 1] if multi_label else []])
    fillable = (points == points.round()).all() and np.ptp(points) < _MOST_FILLED_POINTS
    return (
        np.arange(points[0], points[-1] + 1) if fillable and (is_ordered or len(stated)) else points
    )
