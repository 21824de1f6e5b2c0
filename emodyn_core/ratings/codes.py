"""From columns to integer codes, so that string work happens once per distinct cell."""

import re

import numpy as np
import pandas as pd

from emodyn_core.tables import as_text

Coded = tuple[np.ndarray, pd.Index]
_PROBED_ROWS = 1000


def id_codes(column: pd.Series, any_case: bool = False) -> Coded:
    """Codes in order of appearance, -1 for an empty cell. Padding aside, ids stay as written."""
    if _is_integer(column):
        return _factorize_runs(column)
    codes, distinct = _factorize_runs(as_text(column))
    stripped = distinct.str.strip()
    if not any_case and stripped.equals(distinct) and not (stripped == "").any():
        return codes, distinct
    keys = stripped.str.lower() if any_case else stripped
    merged, _ = pd.factorize(keys.where(keys != ""))
    return merged[codes], stripped[(merged >= 0) & ~keys.duplicated()]


def name_codes(column: pd.Series) -> Coded:
    """Ids as text, in an order that does not depend on the rows': annotator 2 before 10."""
    if (coded := _small_integers(column)) is not None:
        return coded
    codes, names = id_codes(column)
    written = as_text(names.to_series()).tolist()
    order = sorted(range(len(written)), key=lambda i: (_natural(written[i]), written[i]))
    return np.append(np.argsort(order), -1)[codes], pd.Index(written, dtype="str")[order]


def cell_codes(columns: list[pd.Series]) -> Coded:
    """The cells row by row, as positions among the distinct ones, which are text."""
    coded = [_small_integers(column) or _any_cells(column) for column in columns]
    if len(coded) == 1:
        return coded[0]
    merged, cells = pd.factorize(coded[0][1].append([cells for _, cells in coded[1:]]))
    starts = np.cumsum([0, *(len(cells) for _, cells in coded[:-1])])
    return merged[(np.column_stack([codes for codes, _ in coded]) + starts).ravel()], cells


def recoded(codes: np.ndarray, new: np.ndarray) -> np.ndarray:
    """`new[codes]`, without the copy where nothing changes."""
    return codes if np.array_equal(new, np.arange(len(new))) else new[codes]


def occurrence(keys: np.ndarray) -> np.ndarray:
    """For each key, how often it came before."""
    return pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy()


def has_repeats(keys: np.ndarray, limit: int) -> bool:
    """Whether any key, all being below `limit`, occurs twice."""
    ordered = keys.astype(np.uint32 if limit < 2**32 else np.int64)
    ordered.sort()
    return bool((ordered[1:] == ordered[:-1]).any())


def _factorize_runs(column: pd.Series) -> Coded:
    """An item's rows usually lie together, and then only the first of them needs looking up."""
    cells = column.to_numpy() if _is_integer(column) else column.array
    probed = cells[:_PROBED_ROWS]
    if len(probed) < _PROBED_ROWS or np.mean(probed[1:] == probed[:-1]) < 0.4:
        return pd.factorize(column)
    starts = np.r_[True, cells[1:] != cells[:-1]]
    firsts, run = pd.Index(cells[starts]), np.cumsum(starts)
    run -= 1
    if _ascends(firsts):
        return run, firsts
    codes, distinct = pd.factorize(firsts)
    return recoded(run, codes), distinct


def _ascends(ids: pd.Index) -> bool:
    """Whether ids are sorted, as text or as the numbers in them, and so are all different."""
    greater = ids[1:] > ids[:-1]
    if greater.all() or ids.dtype.kind in "iu":
        return bool(greater.all())
    longer = np.diff(ids.str.len())
    return bool(np.where(longer == 0, greater, longer > 0).all())


def _small_integers(column: pd.Series) -> Coded | None:
    """Small integers are their own codes, but for the gaps between them."""
    values = column.to_numpy() if _is_integer(column) else None
    if values is None or values.min() < 0 or values.max() > len(values):
        return None
    codes = values.astype(np.intp, copy=False)
    used = np.bincount(codes) > 0
    return recoded(codes, np.cumsum(used) - 1), pd.Index(np.flatnonzero(used)).astype("str")


def _any_cells(column: pd.Series) -> Coded:
    cells = column if column.dtype.kind in "iuf" else as_text(column)
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    return codes, pd.Index(as_text(distinct.to_series()))


def _is_integer(column: pd.Series) -> bool:
    return isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu"


def _natural(name: str) -> list[str]:
    return [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
