"""Which items are disputed, and what everyone answered."""

import numpy as np
import pandas as pd

from emodyn_core.ratings.annotators import matching_pairs
from emodyn_core.ratings.table import Ratings
from emodyn_core.runs import ratio


def items_table(ratings: Ratings) -> pd.DataFrame:
    """`agreement` is the share of pairs of ratings that are equal."""
    count, everything = len(ratings.items), np.arange(len(ratings.items))
    equal, others = (np.bincount(ratings.item, n, count) for n in matching_pairs(ratings))
    raters = pd.unique(ratings.annotator * count + ratings.item) % count
    columns = {
        "item": ratings.items,
        "text": ratings.text_of(everything),
        "ratings": np.bincount(raters, minlength=count),
        "agreement": ratio(equal, others),
    }
    return pd.DataFrame(columns)


def answers_to(ratings: Ratings, items: np.ndarray) -> list[str]:
    """For each of these items, everyone's answers in a line."""
    is_binary = ratings.multi_label and ratings.values.max() <= 1
    said: dict[int, dict[int, list[str]]] = {item: {} for item in items.tolist()}
    rows = np.flatnonzero(np.isin(ratings.item, items))
    questions, labels, names = (
        ratings.questions.tolist(),
        ratings.labels.tolist(),
        [f"Annotator {name}" if str(name).isdigit() else name for name in ratings.annotators],
    )
    for row in rows[np.argsort(ratings.annotator[rows], kind="stable")]:
        own = said[ratings.item[row]].setdefault(ratings.annotator[row], [])
        question, label = questions[ratings.question[row]], labels[ratings.answer[row]]
        if not ratings.multi_label or ratings.is_vote[row]:
            own.append(
                question if is_binary else f"{question} {label}" if len(questions) > 1 else label
            )
    return [
        " · ".join(
            ("" if ratings.anonymous else f"{names[who]}: ") + (", ".join(own) or "no emotion")
            for who, own in answers.items()
        )
        for answers in said.values()
    ]
