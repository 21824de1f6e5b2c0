"""The votes that a researcher may want to settle by hand."""

import numpy as np
import pandas as pd

from emodyn_core.ratings.votes import Decision, EmotionVotes, LabelVotes


def disputes(result: EmotionVotes | LabelVotes) -> pd.DataFrame:
    """The items on which anyone differs: ties first, then the closest votes, then decided ones."""
    outcomes = result.outcomes
    share = outcomes["votes"] / outcomes["ratings"]
    support = np.maximum(share, 1 - share) if result.ratings.multi_label else share
    items = outcomes.assign(support=support).groupby("item")
    table = items.agg(decided=("decided", "any"), tie=("tie", "any"), support=("support", "min"))
    table = table[(table["support"] < 1) | table["decided"]]
    return table.sort_values(
        ["decided", "tie", "support"], ascending=[True, False, True], kind="stable"
    )


def with_item_settled(
    decisions: tuple[Decision, ...], item: str, labels: dict[str, str]
) -> tuple[Decision, ...]:
    """Replace an item's decisions with a label for each question. No labels undoes them."""
    others = (decision for decision in decisions if decision[0] != item)
    return (*others, *((item, question, label) for question, label in labels.items()))
