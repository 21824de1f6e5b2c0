"""Labelled texts, and the rule for dividing them into training and test sides."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from emodyn_core.corpus import Names, as_names
from emodyn_core.errors import EmodynError, listing
from emodyn_core.ratings.labels import EMOTIONS, guess_separator, split_labels
from emodyn_core.tables import as_text, find_column, guess_roles, text_column, to_numbers
from emodyn_core.tables.columns import usual_columns
from emodyn_core.text.fingerprints import traces
from emodyn_core.text.tokens import strings, tokenise

FOLDS, MOST_CLASSES = 5, 100
_USUAL_NAMES = ("label", "labels", "emotion", "emotions", "class", "sentiment", "gold")


@dataclass(frozen=True, eq=False)
class Examples:
    texts: pa.Array
    truth: np.ndarray  # Texts × classes.
    classes: list[str]
    multi_label: bool
    speakers: np.ndarray  # Names, or "" for nobody in particular.
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def traces(self) -> np.ndarray:
        return traces(self.texts, tokenise(self.texts))

    @cached_property
    def groups(self) -> np.ndarray:
        """Texts that are the same, or share a speaker, are one group, and stay on one side."""
        text, speaker = pd.factorize(self.traces[0])[0], pd.factorize(self.speakers)[0] + len(self)
        named = self.speakers != ""
        links = csr_array(
            (np.ones(named.sum()), (text[named], speaker[named])), (2 * len(self),) * 2
        )
        return pd.factorize(connected_components(links, directed=False)[1][text])[0]

    def folds(self, seed: int) -> np.ndarray:
        """Each text's fold. Without speakers, groups are dealt out class by class."""
        sizes = np.bincount(self.groups)
        if len(sizes) < FOLDS:
            raise EmodynError(
                f"Testing needs at least {FOLDS} speakers or different texts, and there are "
                f"{len(sizes)}. Add more, or say that there is no speaker column. "
                "Speakers who share a text count as one."
            )
        chance = np.random.default_rng(seed).random(len(sizes))
        if (self.speakers != "").any():
            return self._packed(np.lexsort((chance, -sizes)))[self.groups]
        rarity = np.where(self.truth, self.truth.sum(axis=0), np.inf)
        rarest = (
            pd.Series(rarity.argmin(axis=1) + self.truth.any(axis=1)).groupby(self.groups).first()
        )
        order = np.lexsort((chance, -sizes, rarest))
        return (np.argsort(order) % FOLDS)[self.groups]

    def _packed(self, order: np.ndarray) -> np.ndarray:
        """A speaker has many classes, so each group joins the fold with the least of its own."""
        counts = pd.DataFrame(self.truth).assign(texts=1).groupby(self.groups).sum().to_numpy()
        shares = counts / np.maximum(counts.sum(axis=0), 1)
        filled, folds = np.zeros((FOLDS, shares.shape[1])), np.empty(len(order), int)
        for group in order:
            folds[group] = (filled @ shares[group]).argmin()
            filled[folds[group]] += shares[group]
        return folds


def guess_labels(frame: pd.DataFrame) -> tuple[str, ...]:
    """A column named as labels, else a 0/1 column per emotion."""
    emotions = sorted(usual_columns(frame, EMOTIONS), key=list(frame.columns).index)
    return tuple(usual_columns(frame, _USUAL_NAMES)[:1] or emotions)


def read_examples(
    frame: pd.DataFrame, text: str | None, label: Names | None, speaker: Names | None
) -> Examples:
    """`label` is one column of classes, or a 0/1 column per class. Roles not given are guessed."""
    columns = [
        find_column(frame, name)
        for name in (guess_labels(frame) if label is None else as_names(label))
    ]
    if not columns:
        raise EmodynError(
            f"It is not clear which columns hold the labels. Choose from {listing(frame.columns)}."
        )
    text = text_column(frame, text)
    if text in columns:
        raise EmodynError(f"“{text}” can’t be both the text and a label. Choose another column.")
    texts = as_text(frame[text])
    classes, truth, is_labelled, is_multi = (
        _one_column(frame[columns[0]]) if len(columns) == 1 else _several_columns(frame[columns])
    )
    kept = is_labelled & (texts.str.strip() != "").to_numpy()
    who = [
        as_text(frame[find_column(frame, c)]).str.strip()
        for c in (guess_roles(frame).speaker if speaker is None else as_names(speaker))
    ]
    speakers = np.array(
        ["\n".join(parts).strip() for parts in zip(*who, strict=True)] or [""] * len(frame),
        dtype=object,
    )
    notes = [f"Left out rows with no text or no label: {(~kept).sum():,}."] * (not kept.all())
    return Examples(
        strings(texts[kept]), truth[kept], classes, is_multi, speakers[kept], tuple(notes)
    )


def learnable(examples: Examples) -> Examples:
    """Without the classes that are too rare to learn and to test."""
    classes, counts = np.array(examples.classes), examples.truth.sum(axis=0)
    enough = (counts >= FOLDS) & (len(examples) - counts >= FOLDS)
    if (counts > 0).sum() == 1 and not examples.multi_label:
        raise EmodynError(
            f"Every text has the same label, {listing(classes[counts > 0])}. "
            "A classifier needs two classes."
        )
    kept = (
        np.full(len(examples), True)
        if examples.multi_label
        else examples.truth[:, enough].any(axis=1)
    )
    if enough.sum() < 2 - examples.multi_label:
        raise EmodynError(
            f"There are too few examples: {len(examples):,}. "
            f"A classifier needs at least {FOLDS} in each of two classes."
        )
    notes = [f"Left out classes with under {FOLDS} examples: {listing(classes[~enough])}."] * (
        not enough.all()
    )
    return Examples(
        examples.texts.filter(kept),
        examples.truth[kept][:, enough],
        classes[enough].tolist(),
        examples.multi_label,
        examples.speakers[kept],
        (*examples.notes, *notes),
    )


def _one_column(cells: pd.Series) -> tuple[list[str], np.ndarray, np.ndarray, bool]:
    which, distinct = pd.factorize(as_text(cells).str.strip())
    separator = guess_separator(distinct[:1000].tolist())
    parts = [
        split_labels(cell, separator) if separator else [cell] * bool(cell) for cell in distinct
    ]
    spellings = {part.lower(): part for listed in reversed(parts) for part in listed}
    if len(spellings) > MOST_CLASSES:
        raise EmodynError(
            f"“{cells.name}” has {len(spellings):,} different labels, "
            f"and the limit is {MOST_CLASSES}. Check the column."
        )
    keys, is_multi = sorted(spellings), any(len(listed) > 1 for listed in parts)
    truth = np.array(
        [[key in map(str.lower, listed) for key in keys] for listed in parts], dtype=bool
    )[which]
    return [spellings[key] for key in keys], truth, is_multi | truth.any(axis=1), is_multi


def _several_columns(table: pd.DataFrame) -> tuple[list[str], np.ndarray, np.ndarray, bool]:
    cells = {
        str(name): as_text(column).str.strip().str.lower().replace({"true": "1", "false": "0"})
        for name, column in table.items()
    }
    numbers = {name: to_numbers(column) for name, column in cells.items()}
    for name, column in cells.items():
        if (wrong := np.isnan(numbers[name]) & (column != "").to_numpy()).any():
            raise EmodynError(
                f"“{name}” holds {listing(column[wrong].unique(), 3)}. "
                "With several label columns, each holds 0 or 1."
            )
    values = np.column_stack([*numbers.values()])
    return list(cells), values >= 1, ~np.isnan(values).any(axis=1), True
