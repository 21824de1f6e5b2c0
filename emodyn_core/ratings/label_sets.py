"""Turn cells with several labels into a 0 or 1 for each label."""

from dataclasses import replace

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.ratings.labels import LIST, read_labels, split_labels
from emodyn_core.ratings.layout import Layout
from emodyn_core.ratings.table import Ratings

_MOST_CELLS = 100_000_000


def as_single_labels(written: Ratings, layout: Layout) -> Ratings | None:
    """The ratings with one label to a cell, or None if they are sets of labels.

    doccano writes a list even where only one label can be chosen.
    """
    if layout.separator != LIST or layout.multi_label:
        return None if layout.separator else written
    lists = [split_labels(cell, LIST) for cell in written.labels]
    sizes = {len(labels) for labels in lists}
    if not sizes <= ({0, 1} if layout.empty == "missing" else {1}):
        return None
    return replace(written, labels=pd.Index(["".join(labels) for labels in lists], dtype="str"))


def as_label_sets(written: Ratings, layout: Layout) -> Ratings:
    """`written` has cells for labels. Each label that they name becomes a question."""
    if len(written.questions) > 1:
        raise EmodynError(
            f"Cells with several labels can be read for one question at a time. "
            f"Choose one of {listing(written.questions)} as the answer column."
        )
    parts = pd.Series([split_labels(cell, layout.separator or "") for cell in written.labels])
    listed = parts.explode().dropna()
    uses = np.bincount(written.answer, minlength=len(parts))[listed.index]
    labels = read_labels(pd.Index(listed, dtype="str"), uses)
    width = len(labels.names)
    if width * len(written) > _MOST_CELLS:
        raise EmodynError(
            f"The cells name {width:,} different labels, too many for this many ratings. "
            "Check the answer column, and what stands between its labels."
        )
    holds = np.zeros((len(parts), width + 1), dtype=bool)
    holds[listed.index, labels.of_cell] = True
    chosen = holds[written.answer, :width]

    empty = ~chosen.any(axis=1)
    meaning = "no answer" if layout.empty == "missing" else "the answer “no emotion”"
    notes = [f"Empty cells read as {meaning}: {empty.sum():,}."] * bool(empty.any())
    rows = np.flatnonzero(~empty if layout.empty == "missing" else np.ones_like(empty))
    answer, pairs = pd.factorize((written.item * len(written.annotators) + written.annotator)[rows])
    sets = np.zeros((len(pairs), width), dtype=np.intp)
    row, label = np.nonzero(chosen[rows])
    sets[answer[row], label] = 1
    item, annotator = np.divmod(np.repeat(pairs, width), len(written.annotators))
    return replace(
        written,
        item=item,
        annotator=annotator,
        question=np.tile(np.arange(width), len(pairs)),
        answer=sets.ravel(),
        questions=labels.names,
        labels=pd.Index(["0", "1"]),
        values=np.array([0.0, 1.0]),
        multi_label=True,
        notes=(*written.notes, *labels.notes, *notes),
    )


def chosen_sets(ratings: Ratings) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each complete answer's item and set, and the distinct sets as rows of booleans.

    An answer is complete when it covers every emotion that anyone rated for its item.
    """
    width = len(ratings.questions)
    answer, pairs = pd.factorize(ratings.item * len(ratings.annotators) + ratings.annotator)
    item = pairs // len(ratings.annotators)
    asked = np.bincount(pd.unique(ratings.unit) // width, minlength=len(ratings.items))
    complete = np.bincount(answer) == asked[item]
    chosen = np.zeros((len(pairs), width), dtype=bool)
    chosen[answer, ratings.question] = ratings.is_vote
    packed = np.packbits(chosen[complete], axis=1)
    _, first, which = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), True, True)
    return item[complete], which, chosen[complete][first]
