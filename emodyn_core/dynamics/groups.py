"""Divide a corpus into groups. A cell is one speaker's text within one group."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus, with_aliases
from emodyn_core.dynamics.series import Series
from emodyn_core.errors import EmodynError, listing
from emodyn_core.runs import Runs
from emodyn_core.tables import as_text, find_column, to_numbers, to_times
from emodyn_core.wording import moment

MOST_GROUPS = 50


@dataclass(frozen=True, eq=False)
class Groups:
    """Each utterance's group, or -1 for none."""

    title: str
    names: pd.Index
    of_utterance: np.ndarray

    @classmethod
    def of(cls, title: str, labels: pd.Series, only: tuple[str, ...] = ()) -> "Groups":
        """Labels that differ only in case or padding are one group."""
        labels = labels.str.strip()
        spellings = labels[labels != ""].value_counts().index
        names = spellings[~spellings.str.lower().duplicated()]
        numbers = to_numbers(names.to_series().str.replace(",", "x"))  # “1,5” is just a name.
        names = names[np.lexsort((names.str.lower(), numbers))]
        names = _picked(title, names, only) if only else names
        if not 2 <= len(names) <= MOST_GROUPS:
            raise EmodynError(
                f"A comparison takes 2 to {MOST_GROUPS} groups, and “{title}” gives "
                f"{len(names):,}. Choose another column, or name the groups to compare."
            )
        return cls(title, names, names.str.lower().get_indexer(labels.str.lower()))


def _picked(title: str, names: pd.Index, wanted: tuple[str, ...]) -> pd.Index:
    places = names.str.lower().get_indexer([str(name).strip().lower() for name in wanted])
    if unknown := [name for name, place in zip(wanted, places, strict=True) if place < 0]:
        raise EmodynError(f"“{title}” has no group {listing(unknown)}. It has {listing(names)}.")
    return names[pd.unique(places)]


def labels_from_table(corpus: Corpus, table: pd.DataFrame, column: str) -> pd.Series:
    """Each utterance's label, from a table with a row per speaker."""
    column = find_column(table, column)
    shared = _naming_columns(corpus, table.columns.drop(column))
    rows = pd.DataFrame({own: as_text(table[name]).str.strip() for own, name in shared.items()})
    if (last := corpus.speakers.columns[-1]) in rows:
        rows[last] = with_aliases(rows[last], corpus.layout.alias)
    labels = _one_label_each(rows, as_text(table[column]).str.strip())
    ours = pd.MultiIndex.from_arrays([as_text(corpus.speakers[name]) for name in shared])
    if not ours.isin(labels.index).any():
        raise EmodynError(
            f"No name in {listing(shared.values())} is a speaker with a group. Spell them as the "
            f"corpus does, such as {listing(corpus.speaker_names, 3)}."
        )
    return pd.Series(labels.reindex(ours).fillna("").array.take(corpus.by_speaker.ids))


def _naming_columns(corpus: Corpus, offered: pd.Index) -> dict[str, str]:
    """The table's column for each speaker column: that of the same name, or else its first."""
    if offered.empty:
        raise EmodynError("The table of speakers needs a column of names, beside their group.")
    folded = {str(name).strip().lower(): name for name in offered}
    keys = {own: str(own).strip().lower() for own in corpus.speakers}
    shared = {own: folded[key] for own, key in keys.items() if key in folded}
    return shared or {corpus.speakers.columns[-1]: offered[0]}


def _one_label_each(names: pd.DataFrame, labels: pd.Series) -> pd.Series:
    is_new = ~pd.concat([names, labels.str.lower()], axis=1, ignore_index=True).duplicated()
    kept = is_new & (labels != "") & (names != "").any(axis=1)
    labels = labels[kept].set_axis(pd.MultiIndex.from_frame(names[kept]))
    if len(twice := labels.index[labels.index.duplicated()].get_level_values(-1)):
        raise EmodynError(
            f"The table of speakers puts {listing(twice, 5)} in two groups. Keep one row each."
        )
    return labels


def periods(corpus: Corpus, split: str) -> Groups:
    """Before a moment, and from it on."""
    if corpus.time is None:
        raise EmodynError("Two periods need a time column. Choose one.")
    is_year = corpus.time.dtype.kind == "M" and split.strip().isdigit() and len(split.strip()) == 4
    cut = to_times(
        pd.Series([f"{split.strip()}-01-01" if is_year else split]),
        day_first=corpus.layout.day_first,
    )
    span = f"from {moment(corpus.time.min())} to {moment(corpus.time.max())}"
    is_alike = (cut.dtype.kind == "M") == (corpus.time.dtype.kind == "M")
    if cut.isna().all() or not is_alike or not corpus.time.min() < cut[0] <= corpus.time.max():
        raise EmodynError(f"“{split}” is not a time within the corpus, which runs {span}.")
    names = pd.Index([f"before {split}", f"from {split}"])
    return Groups("period", names, (corpus.time >= cut[0]).to_numpy().astype(int))


@dataclass(frozen=True, eq=False)
class Cells:
    """A series whose “speakers” are cells, with each cell's real speaker and group."""

    series: Series
    speaker: np.ndarray
    group: np.ndarray

    @classmethod
    def of(cls, series: Series, groups: Groups) -> "Cells":
        group = series.utterances.spread(groups.of_utterance)
        picks = np.flatnonzero(group >= 0)
        cell = series.speakers.ids[picks].astype(np.int64) * len(groups.names) + group[picks]
        order = np.argsort(cell, kind="stable")
        runs = Runs.of(cell[order])
        return cls(
            series.recut(picks[order], runs),
            *np.divmod(cell[order][runs.starts], len(groups.names)),
        )

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.series.speakers.lengths

    def common_length(self, least: int) -> int:
        """The most that three quarters of every group's speakers have."""
        enough = self.lengths >= least
        quartiles = (
            pd.Series(self.lengths[enough]).groupby(self.group[enough]).quantile(0.25, "lower")
        )
        return int(quartiles.min()) if enough.any() else least

    def cut_to(self, length: int) -> "Cells":
        """The middle `length` scores of each cell. A shorter cell keeps none."""
        kept = Runs(np.where(self.lengths >= length, length, 0))
        picks = kept.count_from(self.series.speakers.starts + (self.lengths - length) // 2)
        return Cells(self.series.recut(picks, kept), self.speaker, self.group)
