"""From a table in any layout to the one long table."""

from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.ratings.codes import (
    Coded,
    cell_codes,
    has_repeats,
    id_codes,
    name_codes,
    occurrence,
    recoded,
)
from emodyn_core.ratings.exports import recognise_export
from emodyn_core.ratings.label_sets import as_label_sets, as_single_labels
from emodyn_core.ratings.labels import EMOTIONS, ROWS, Labels, read_labels
from emodyn_core.ratings.layout import Layout, resolve_layout
from emodyn_core.ratings.table import Ratings
from emodyn_core.tables import as_text

MOST_QUESTIONS = 500
_STRONGEST_INTENSITY = 10
_SCALES = {"v", "a", "d", "valence", "arousal", "dominance", "sentiment"}


def read_ratings(frame: pd.DataFrame, **roles: Any) -> Ratings:
    """Recognise the layout, as far as `roles` leave it open, and read the table by it."""
    for role in roles:
        require_choice("keyword", role, [field.name for field in fields(Layout)])
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()].unique()
        raise EmodynError(f"Several columns are called {listing(twice)}. Rename them.")
    export = recognise_export(frame)
    if export.frame.empty:
        raise EmodynError("The table has no ratings. It needs at least one row of answers.")
    given = export.roles | {role: value for role, value in roles.items() if value is not None}
    ratings = make_ratings(export.frame, resolve_layout(export.frame, given))
    notes = () if "label" in given else _unused(export.frame, ratings.layout)
    return replace(ratings, notes=(*export.notes, *notes, *ratings.notes))


def _unused(frame: pd.DataFrame, layout: Layout) -> tuple[str, ...]:
    used = {column for columns in layout.roles.values() for column in columns}
    unused = [column for column in frame.columns if column not in used]
    return (f"Columns that were not used: {listing(unused)}.",) if unused else ()


def make_ratings(frame: pd.DataFrame, layout: Layout) -> Ratings:
    ratings = written = _as_written(frame, layout)
    nameless = (ratings.item < 0) | (ratings.annotator < 0)
    if layout.question is not None:
        nameless |= ratings.question < 0
    ratings = _without(ratings, nameless, "answers with no item, annotator or question")
    if (single := as_single_labels(ratings, layout)) is not None:
        ratings = _last_only(_labelled(single, layout))
    else:
        ratings = as_label_sets(
            ratings if layout.separator == ROWS else _last_only(ratings), layout
        )
    if not len(ratings):
        raise EmodynError(f"There are no answers in {listing(layout.label)}. Choose other columns.")
    if len(ratings.questions) > MOST_QUESTIONS:
        raise EmodynError(
            f"That makes {len(ratings.questions):,} questions or emotions, and the limit is "
            f"{MOST_QUESTIONS}. Check which column has which role."
        )
    is_whole = len(ratings) == len(written) and layout.separator is None
    return ratings if is_whole else _without_the_idle(ratings)


def _as_written(frame: pd.DataFrame, layout: Layout) -> Ratings:
    """An entry for each answer cell, row by row, whose labels are still the cells themselves."""
    width, names = len(layout.label), pd.Index([str(name) for name in layout.label], dtype="str")
    column = np.broadcast_to(np.arange(width), (len(frame), width)).reshape(-1)

    def per_cell(codes: np.ndarray) -> np.ndarray:
        return np.repeat(codes, width) if width > 1 else codes

    question, questions = np.zeros(len(frame), dtype=np.intp), pd.Index(["label"], dtype="str")
    if layout.question is not None:
        question, questions = id_codes(frame[layout.question], any_case=True)
    item, items, texts = _items(frame, layout, question)
    if layout.shape == "columns":
        annotator, annotators, question = column, names, per_cell(question)
    else:
        annotator, annotators = _annotators(frame, layout, item, question)
        annotator = per_cell(annotator)
        if layout.question is None:
            question, questions = column, names
        elif width > 1:
            question = np.where(per_cell(question) < 0, -1, per_cell(question) * width + column)
            questions = pd.Index([f"{q}: {name}" for q in questions for name in names])
    answer, cells = cell_codes([frame[name] for name in layout.label])
    return Ratings(
        item=per_cell(item),
        annotator=annotator,
        question=question,
        answer=answer,
        items=items,
        annotators=annotators,
        questions=questions,
        labels=cells,
        values=np.full(len(cells), np.nan),
        texts=texts,
        layout=layout,
    )


def _items(
    frame: pd.DataFrame, layout: Layout, question: np.ndarray
) -> tuple[np.ndarray, pd.Index, pd.Index | None]:
    """Without an id, the text is the item. Without either, the row is."""
    if len(layout.item) == 1:
        item, items = id_codes(frame[layout.item[0]])
    elif layout.item:
        first, *others = (as_text(frame[name]).str.strip() for name in layout.item)
        item, items = id_codes(first.str.cat(others, sep=" · "))
    else:
        item = _unnamed_items(frame, layout, question)
        items = pd.RangeIndex(1, item.max() + 2)
    if layout.text is None:
        return item, items, None
    text = as_text(frame[layout.text])
    rows = np.flatnonzero((item >= 0) & (text != "").to_numpy())
    first_row = (
        pd.Series(rows).groupby(item[rows]).first().reindex(range(len(items)), fill_value=-1)
    )
    return (
        item,
        items,
        pd.Index(text.array.take(first_row.to_numpy(), allow_fill=True, fill_value="")),
    )


def _unnamed_items(frame: pd.DataFrame, layout: Layout, question: np.ndarray) -> np.ndarray:
    if layout.text is None:
        if layout.shape == "rows" and layout.annotator != "file":
            raise EmodynError("It is not clear which column names the rated item. Choose one.")
        within = id_codes(frame["file"])[0] if layout.shape == "rows" else 0
        return occurrence(within * (question.max() + 1) + question)
    text, _ = id_codes(frame[layout.text])
    if layout.shape == "rows":
        return text
    # With a column per annotator, the same text in a later row was rated as another item.
    repeat = occurrence(text * (question.max() + 1) + question)
    return pd.factorize(np.where(text < 0, np.nan, text * (repeat.max() + 1) + repeat))[0]


def _annotators(
    frame: pd.DataFrame, layout: Layout, item: np.ndarray, question: np.ndarray
) -> Coded:
    if layout.annotator is None:
        place = np.where(item < 0, 0, occurrence(item * (question.max() + 2) + question))
        return place, pd.Index([f"rating {n}" for n in range(1, place.max() + 2)])
    return name_codes(frame[layout.annotator])


def _labelled(ratings: Ratings, layout: Layout) -> Ratings:
    counts = np.bincount(ratings.answer, minlength=len(ratings.labels))
    labels, multi_label = read_labels(ratings.labels, counts), layout.multi_label
    asks_emotions = len(ratings.questions) > 1 or ratings.questions.str.lower().isin(EMOTIONS).any()
    if multi_label or (multi_label is None and asks_emotions):
        numbers = read_labels(ratings.labels, counts, yes_is_one=True)
        multi_label = multi_label or _are_intensities(numbers, ratings.questions)
        labels = numbers if multi_label else labels
    if multi_label and np.isnan(labels.values).any():
        raise EmodynError(
            "Each emotion needs an answer of 0, 1 or an intensity, but there is "
            f"{listing(labels.names[np.isnan(labels.values)], 5)}. Correct those cells."
        )
    labelled = replace(
        ratings,
        answer=recoded(ratings.answer, labels.of_cell),
        labels=labels.names,
        values=labels.values,
        multi_label=bool(multi_label),
        notes=(*ratings.notes, *labels.notes),
    )
    if multi_label and layout.shape == "rows" and list(labels.values) == [1]:
        return _unticked_as_zero(labelled)
    return _without(labelled, labelled.answer < 0)


def _unticked_as_zero(ticked: Ratings) -> Ratings:
    """Where emotions are only ever ticked, an empty cell is the only way to say no."""
    note = ["No cell holds 0, so empty cells were read as 0."] * bool((ticked.answer < 0).any())
    labels, values, notes = pd.Index(["0", "1"]), np.array([0.0, 1.0]), (*ticked.notes, *note)
    return replace(ticked, answer=ticked.answer + 1, labels=labels, values=values, notes=notes)


def _are_intensities(labels: Labels, questions: pd.Index) -> bool:
    """Whether the answers run from 0 upwards. A stray word among them is a slip, to be reported."""
    numbers = labels.values[~np.isnan(labels.values)]
    named = questions.str.lower()
    if not len(numbers) or named.isin(_SCALES).any():
        return False
    is_clean = len(numbers) == len(labels.values) or named.isin(EMOTIONS).all()
    is_whole = (numbers == numbers.round()).all() and numbers.max() <= _STRONGEST_INTENSITY
    return bool(is_clean and is_whole and (numbers.min() == 0 or list(numbers) == [1]))


def _last_only(ratings: Ratings) -> Ratings:
    keys = ratings.unit * len(ratings.annotators)
    keys += ratings.annotator
    if not has_repeats(keys, len(ratings.items) * len(ratings.questions) * len(ratings.annotators)):
        return ratings
    earlier = pd.Index(keys).duplicated(keep="last")
    return _without(ratings, earlier, "answers that the same annotator gave again later")


def _without(ratings: Ratings, dropped: np.ndarray, what: str = "") -> Ratings:
    if not dropped.any():
        return ratings
    kept = {
        name: getattr(ratings, name)[~dropped]
        for name in ("item", "annotator", "question", "answer")
    }
    note = [f"Left out {what}: {dropped.sum():,}."] if what else []
    return replace(ratings, **kept, notes=(*ratings.notes, *note))


def _without_the_idle(ratings: Ratings) -> Ratings:
    """Forget the items, annotators and questions that have no answer at all."""
    for role in ("item", "annotator", "question"):
        codes, names = getattr(ratings, role), getattr(ratings, f"{role}s")
        used = np.bincount(codes, minlength=len(names)) > 0
        if used.all():
            continue
        changes = {role: (np.cumsum(used) - 1)[codes], f"{role}s": names[used]}
        if role == "item" and ratings.texts is not None:
            changes["texts"] = ratings.texts[used]
        note = f"Left out {role}s with no answers: {listing(names[~used], 5)}."
        ratings = replace(ratings, **changes, notes=(*ratings.notes, note))
    return ratings
