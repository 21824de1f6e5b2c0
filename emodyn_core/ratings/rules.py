"""The rules that turn ratings into gold labels."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd

from emodyn_core.counting import tally
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.ratings.dawid_skene import posteriors
from emodyn_core.ratings.table import Ratings
from emodyn_core.runs import Runs

Rule = Literal["majority", "unanimous", "dawid-skene"]
_EQUAL = 1e-9


@dataclass(frozen=True)
class Voting:
    """`min_votes` and `min_mean` together are a rule of their own, in place of the majority."""

    rule: Rule = "majority"
    min_votes: int | None = None
    min_mean: float | None = None
    strict: bool = False

    def __post_init__(self) -> None:
        require_choice("rule", self.rule, get_args(Rule))
        if self.has_thresholds and self.rule != "majority":
            raise EmodynError(
                f"A least number of votes or mean is a rule of its own. Leave out “{self.rule}”."
            )
        if self.min_votes is not None and self.min_votes < 1:
            raise EmodynError("The least number of votes must be 1 or more.")
        if self.min_mean is not None and not np.isfinite(self.min_mean):
            raise EmodynError("The least mean must be a number, such as 0.5.")

    @property
    def has_thresholds(self) -> bool:
        return self.min_votes is not None or self.min_mean is not None


def emotion_outcomes(ratings: Ratings, voting: Voting) -> pd.DataFrame:
    """For each rated item and emotion, indexed by unit: whether it is `chosen`, or a `tie`."""
    count = np.bincount(ratings.unit)
    units = np.flatnonzero(count)
    count, votes = count[units], np.bincount(ratings.unit, ratings.is_vote)[units].astype(int)
    mean = np.bincount(ratings.unit, ratings.values[ratings.answer])[units] / count
    table = pd.DataFrame({"votes": votes, "ratings": count, "share": votes / count}, units)
    if ratings.values.max() > 1:
        table["mean"] = mean
    lead = 2.0 * votes - count
    if voting.rule == "dawid-skene":
        beliefs = [
            _posteriors(ratings, ratings.question == q, ratings.is_vote, 2)[:, 1]
            for q in range(len(ratings.questions))
        ]
        table["probability"] = np.column_stack(beliefs).ravel()[units]
        lead = table["probability"].to_numpy() - 0.5
    if voting.rule == "unanimous":
        return table.assign(chosen=votes == count, tie=False)
    if voting.has_thresholds:
        above = True if voting.min_mean is None else mean > voting.min_mean + _EQUAL
        return table.assign(chosen=(votes >= (voting.min_votes or 0)) & above, tie=False)
    return table.assign(chosen=lead > _EQUAL, tie=np.abs(lead) <= _EQUAL)


def label_outcomes(ratings: Ratings, voting: Voting) -> pd.DataFrame:
    """For each rated item and question, indexed by unit: the winning `label`, or -1."""
    if voting.min_mean is not None:
        raise EmodynError(
            "A least mean applies to emotions with 0/1 answers or intensities, and these ratings "
            "have one label per item. Leave it out, or mark them as multi-label."
        )
    counts = tally(ratings.unit, ratings.answer, (ratings.unit.max() + 1, len(ratings.labels)))
    units = np.flatnonzero(np.diff(counts.indptr))
    given = Runs(np.diff(counts.indptr)[units])
    count, extra = given.sum(counts.data), {}
    if voting.rule == "dawid-skene":
        label, tie, probability = (column[units] for column in _likeliest(ratings))
        votes, extra = counts[units, label], {"probability": probability}
    else:
        votes = given.max(counts.data)
        leads = counts.data == given.spread(votes)
        label, tie = given.max(np.where(leads, counts.indices, -1)), given.sum(leads) > 1
    needed = count if voting.rule == "unanimous" else voting.min_votes or 0
    columns = {"label": np.where(tie | (votes < needed), -1, label), "votes": votes.astype(int)}
    return pd.DataFrame({**columns, "ratings": count.astype(int), "tie": tie, **extra}, units)


def _likeliest(ratings: Ratings) -> list[np.ndarray]:
    """By unit: the likeliest label, whether another is as likely, and its probability."""
    results = []
    for question in range(len(ratings.questions)):
        rows = ratings.question == question
        used = np.flatnonzero(np.bincount(ratings.answer[rows]))
        belief = _posteriors(ratings, rows, np.searchsorted(used, ratings.answer), len(used)).T
        best = belief.max(axis=0)
        results.append(
            (used[belief.argmax(axis=0)], (belief >= best - _EQUAL).sum(axis=0) > 1, best)
        )
    return [np.column_stack(columns).ravel() for columns in zip(*results, strict=True)]


def _posteriors(ratings: Ratings, rows: np.ndarray, answer: np.ndarray, labels: int) -> np.ndarray:
    if ratings.anonymous:
        raise EmodynError("Dawid–Skene needs to know who gave each rating. Use the majority.")
    return posteriors(
        ratings.item[rows], ratings.annotator[rows], answer[rows], len(ratings.items), labels
    )
