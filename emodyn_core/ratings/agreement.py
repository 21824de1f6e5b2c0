"""How far annotators agree."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.corpus import Names
from emodyn_core.counting import tally
from emodyn_core.errors import EmodynError, listing
from emodyn_core.ratings import annotators, coefficients, distances, items
from emodyn_core.ratings.bootstrap import Sample
from emodyn_core.ratings.label_sets import chosen_sets
from emodyn_core.ratings.questions import (
    ALL,
    Answers,
    estimated,
    measure,
    stray_words,
    why_undefined,
)
from emodyn_core.ratings.reading import read_ratings
from emodyn_core.ratings.scales import Level, Measuring, Points, Weights, scale_points
from emodyn_core.ratings.table import Ratings


def agreement(
    frame: pd.DataFrame,
    *,
    item: Names | None = None,
    annotator: str | None = None,
    label: Names | None = None,
    level: Level | None = None,
    weights: Weights = "none",
    scale: Points = (),
    draws: int = 1000,
    seed: int = 0,
    **layout: Any,
) -> "Agreement":
    """Every agreement figure that applies. The keywords are the command's flags."""
    measuring = Measuring(level, weights, scale_points(scale), draws, seed)
    return Agreement(
        read_ratings(frame, item=item, annotator=annotator, label=label, **layout), measuring
    )


def alpha(
    frame: pd.DataFrame, level: Level | None = None, *, scale: Points = (), **layout: Any
) -> float:
    """Krippendorff's alpha of an item, annotator, label frame. NaN where it is undefined."""
    return _one_question(frame, Measuring(level, scale=scale_points(scale)), layout).alpha


def alpha_interval(
    frame: pd.DataFrame,
    level: Level | None = None,
    *,
    scale: Points = (),
    draws: int = 1000,
    seed: int = 0,
    **layout: Any,
) -> tuple[float, float, float]:
    """Alpha, and the ends of its 95% interval."""
    answers = _one_question(
        frame, Measuring(level, "none", scale_points(scale), draws, seed), layout
    )
    sample = answers.sample(answers.counts)
    value, low, high = sample.estimate([answers.alpha_of(sample.counts)], draws, seed)[0].tolist()
    return value, low, high


def _one_question(frame: pd.DataFrame, measuring: Measuring, layout: dict[str, Any]) -> Answers:
    if not layout and {"item", "annotator", "label"} == set(frame.columns):
        layout = {role: role for role in frame.columns}
    ratings = read_ratings(frame, **layout)
    if len(ratings.questions) > 1:
        raise EmodynError(
            f"These ratings have an alpha for each of {listing(ratings.questions)}. "
            "Use agreement(), or name one label column."
        )
    return Answers.to(ratings, 0, measuring)


@dataclass(frozen=True, eq=False, repr=False)
class Agreement:
    """The result tables, each worked out on first use."""

    ratings: Ratings
    measuring: Measuring

    @cached_property
    def questions(self) -> list[Answers]:
        return [
            Answers.to(self.ratings, q, self.measuring) for q in range(len(self.ratings.questions))
        ]

    @cached_property
    def pooled(self) -> Answers | None:
        """All questions as one, if there are several and they share a scale."""
        first, *others = (answers.scale for answers in self.questions)
        shared = all(s.level == first.level and s.points.equals(first.points) for s in others)
        return Answers.to(self.ratings, None, self.measuring) if others and shared else None

    @property
    def overall(self) -> Answers:
        """What the figures about annotators are of."""
        return self.pooled or self.questions[0]

    @cached_property
    def agreement(self) -> pd.DataFrame:
        blocks = [measure(answers, self.measuring) for answers in self.questions]
        if self.pooled is not None:
            blocks.append(measure(self.pooled, self.measuring))
            if self.ratings.multi_label:
                blocks.append(self._of_sets(self.pooled))
        return pd.concat(blocks, ignore_index=True)

    @cached_property
    def annotators(self) -> pd.DataFrame:
        return annotators.annotators_table(self.ratings, self.overall)

    @cached_property
    def items(self) -> pd.DataFrame:
        return items.items_table(self.ratings)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return annotators.pairs_table(self.ratings, self.overall)

    @cached_property
    def label_rates(self) -> pd.DataFrame:
        return annotators.label_rates(self.ratings, self.overall)

    @cached_property
    def confusions(self) -> pd.DataFrame:
        return annotators.confusions(self.ratings, self.overall)

    def disputed(self, most: int = 100) -> pd.DataFrame:
        """The items with the least agreement, with everyone's answers."""
        worst = self.items[self.items["agreement"] < 1].nsmallest(most, "agreement")
        return worst.assign(answers=items.answers_to(self.ratings, worst.index.to_numpy()))

    @property
    def keywords(self) -> dict[str, Any]:
        return self.ratings.layout.keywords | asdict(self.measuring)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        return {f"{name}.csv": getattr(self, name) for name in ("agreement", "annotators", "items")}

    @cached_property
    def notes(self) -> list[str]:
        raters = np.bincount(self.ratings.unit)
        once = len(np.unique(np.flatnonzero(raters == 1) // len(self.ratings.questions)))
        note = f"Items with only one rating are left out of alpha and observed agreement: {once:,}."
        strays = filter(None, map(stray_words, self.questions))
        return [*self.ratings.notes, *[note] * bool(once), *strays]

    def _of_sets(self, pooled: Answers) -> pd.DataFrame:
        item, which, sets = chosen_sets(self.ratings)
        if not 0 < len(sets) <= distances.MOST_TABLED_POINTS:
            too_many = f"over {distances.MOST_TABLED_POINTS:,} different sets were chosen"
            note = f"Undefined: {too_many if len(sets) else 'nobody answered for every emotion'}."
            return pd.DataFrame({"question": [ALL], "statistic": "alpha_masi", "note": note})
        count = len(self.ratings.items)
        sample = Sample.of(tally(item, which, (count, len(sets))), np.arange(count))
        statistic = coefficients.alpha(sample.counts, distances.masi(sets))
        row = estimated(["alpha_masi"], [statistic], sample, self.measuring).assign(question=ALL)
        return row.assign(note=why_undefined(pooled)) if row["value"].isna().all() else row
