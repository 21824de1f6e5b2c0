"""The one long ratings table: item, annotator, question, answer."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from emodyn_core.errors import listing
from emodyn_core.ratings.layout import Layout
from emodyn_core.wording import counted


@dataclass(frozen=True, eq=False)
class Ratings:
    """One entry per rating in each of the four code arrays. A missing answer has no entry.

    In multi-label ratings each question is an emotion, answered with 0 or with an intensity.
    """

    item: np.ndarray
    annotator: np.ndarray
    question: np.ndarray
    answer: np.ndarray
    items: pd.Index
    annotators: pd.Index
    questions: pd.Index
    labels: pd.Index
    values: np.ndarray  # Each label as a number, or NaN.
    layout: Layout
    texts: pd.Index | None = None
    multi_label: bool = False
    notes: tuple[str, ...] = field(default=(), repr=False)

    def __len__(self) -> int:
        return len(self.item)

    @property
    def anonymous(self) -> bool:
        """Whether the annotators are only an item's first, second, … rating."""
        return self.layout.shape == "rows" and self.layout.annotator is None

    @property
    def description(self) -> str:
        """What was understood, in a sentence."""
        who = "unnamed annotators" if self.anonymous else counted(len(self.annotators), "annotator")
        asked = "emotions" if self.multi_label else "questions"
        answers = f"{asked} {listing(self.questions)}" if len(self.questions) > 1 else ""
        return (
            f"{counted(len(self), 'rating')} of {counted(len(self.items), 'item')} by {who}, "
            "with the "
            + " and the ".join(filter(None, [answers, f"answers {listing(self.labels, 8)}"]))
            + "."
        )

    @property
    def understood(self) -> tuple[str, str]:
        return self.layout.description, self.description

    @cached_property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "item": self.items.array.take(self.item),
                "annotator": self.annotators.array.take(self.annotator),
                "question": self.questions.array.take(self.question),
                "answer": self.labels.array.take(self.answer),
            }
        )

    @cached_property
    def unit(self) -> np.ndarray:
        """Which item and question each rating is of, as one number."""
        count = len(self.questions)
        return self.item if count == 1 else self.item * count + self.question

    @cached_property
    def is_vote(self) -> np.ndarray:
        """In multi-label ratings, whether each one chooses its emotion."""
        return self.values[self.answer] >= 1

    def text_of(self, items: np.ndarray) -> pd.api.extensions.ExtensionArray:
        texts = pd.Index([""], dtype="str") if self.texts is None else self.texts
        return texts.array.take(items * (self.texts is not None))
