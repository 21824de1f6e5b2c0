"""What a table's cells say about its columns."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from emodyn_core.ratings.labels import EMOTIONS
from emodyn_core.tables import as_text

_MOST_CELLS, _MOST_LABELS = 1000, 50


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every row counts: in a file sorted by annotator, the first rows repeat no item."""

    frame: pd.DataFrame
    _coded: dict[str, tuple[np.ndarray, pd.Index]] = field(default_factory=dict)
    _cells: dict[str, list[str]] = field(default_factory=dict)
    _groups: dict[frozenset[str], int] = field(default_factory=dict)

    def coded(self, column: str) -> tuple[np.ndarray, pd.Index]:
        if column not in self._coded:
            cells = self.frame[column]
            self._coded[column] = pd.factorize(
                cells if cells.dtype.kind in "iuf" else as_text(cells), use_na_sentinel=False
            )
        return self._coded[column]

    def cells(self, column: str) -> list[str]:
        """A column's first distinct cells, without padding, case or the empty one."""
        if column not in self._cells:
            distinct = as_text(self.coded(column)[1][:_MOST_CELLS].to_series())
            folded = (cell.strip().lower() for cell in distinct.tolist())
            self._cells[column] = list(filter(None, dict.fromkeys(folded)))
        return self._cells[column]

    def groups(self, *columns: str) -> int:
        """How many different rows there are in these columns. With none, each row is its own."""
        key = frozenset(columns)
        if key and key not in self._groups:
            codes, distinct = self.coded(columns[0])
            for column in columns[1:]:
                codes, distinct = pd.factorize(codes * len(self.frame) + self.coded(column)[0])
            self._groups[key] = len(distinct)
        return self._groups[key] if key else len(self.frame)

    def repeats(self, *columns: str) -> float:
        """The share of rows that repeat an earlier one in these columns."""
        return 1 - self.groups(*columns) / len(self.frame)

    def describes(self, column: str, key: tuple[str, ...]) -> bool:
        """Whether a column never varies within a key that repeats, as a topic within a text."""
        return self.repeats(*key) > 0 and self.groups(*key) == self.groups(*key, column)

    def share_among(self, column: str, vocabulary: set[str]) -> float:
        """The share of a column's filled cells that are in the vocabulary."""
        codes, distinct = self.coded(column)
        cells = as_text(distinct.to_series()).str.strip().str.lower()
        counts = np.bincount(codes) * (cells != "").to_numpy()
        return counts[cells.isin(vocabulary).to_numpy()].sum() / max(counts.sum(), 1)

    def alike(self, first: str, second: str) -> bool:
        """Whether two columns seem to hold answers on one scale, or from one list of labels."""
        a, b = self.cells(first), self.cells(second)
        if (x := _span(a)) and (y := _span(b)):
            (_, narrow), (_, wide) = sorted([x, y], key=lambda ends: ends[1])
            return max(x[0], y[0]) <= narrow + 1 and wide <= max(4 * narrow, 10)
        own, other = (set(re.findall(r"[^\W_]+", " ".join(cells))) for cells in (a, b))
        if own & EMOTIONS and other & EMOTIONS and max(len(own), len(other)) < _MOST_LABELS:
            return True
        return 3 * len(own & other) >= min(len(own), len(other)) > 0

    def counts_rows(self, column: str) -> bool:
        """Whether a column goes 1, 2, 3, …"""
        cells = self.cells(column)
        start = int(cells[:1] == ["1"])
        is_counting = cells == [str(n) for n in range(start, start + len(cells))]
        return is_counting and not self.repeats(column)

    def is_prose(self, column: str) -> bool:
        if self.frame[column].dtype.kind in "iufb":
            return False
        cells = pd.Series(self.cells(column), dtype="str")
        words = cells[~cells.str.startswith(("[", "{"))].str.count(r"[^\s,;|#]\s+\S") + 1
        return bool(words.mean() >= 4) if len(words) else False


def _span(cells: list[str]) -> tuple[float, float] | None:
    """The least and the greatest, if most of the cells are numbers."""
    numbers = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"-?\d+([.,]\d+)?", c)]
    return (min(numbers), max(numbers)) if 2 * len(numbers) > len(cells) else None
