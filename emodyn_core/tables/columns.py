"""Columns by name, and any value as the text that a CSV would hold."""

import datetime as dt
import json
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError, listing

TEXT = pd.StringDtype("pyarrow", na_value=np.nan)


def find_column(frame: pd.DataFrame, name: str) -> str:
    """The column with this name, ignoring case and padding unless one matches exactly."""
    found = [column for column in frame.columns if column == name] or [
        column for column in frame.columns if _folded(column) == _folded(name)
    ]
    if not found:
        where = f" in “{frame.attrs['name']}”" if "name" in frame.attrs else ""
        raise EmodynError(
            f"There is no column “{name}”{where}. Choose from {listing(frame.columns, most=30)}."
        )
    if len(found) > 1:
        raise EmodynError(
            f"“{name}” could mean any of the columns {listing(found)}. "
            "Give the exact name, or rename one of them."
        )
    return found[0]


def usual_columns(frame: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """The columns that have one of these lower-case names, in the order of the names."""
    present = {_folded(column): column for column in frame.columns}
    return [present[name] for name in names if name in present]


def as_text(series: pd.Series) -> pd.Series:
    """A column of any dtype as arrow-backed text, with "" where a value is missing."""
    if series.dtype == TEXT and not pa.array(series).null_count:
        return series
    if isinstance(series.dtype, pd.StringDtype):
        return series.astype(TEXT).fillna("")
    if pd.api.types.is_integer_dtype(series.dtype):
        cells = pc.cast(pa.array(series), pa.large_string()).fill_null("")
    elif series.dtype == object or isinstance(series.dtype, pd.ArrowDtype):
        cells = text_array(series.tolist())
    else:
        codes, distinct = pd.factorize(series)
        cells = text_array(distinct.array).take(pa.array(codes, mask=codes < 0)).fill_null("")
    return pd.Series(pd.array(cells, dtype=TEXT), index=series.index, name=series.name)


def text_array(values: Iterable[object]) -> pa.Array:
    """Python values as Arrow text. Half an emoji, as in a truncated tweet, becomes “?”."""
    cells = [cell_text(value).encode(errors="replace") for value in values]
    return pa.array(cells, pa.large_string())


def cell_text(value: object) -> str:
    """One value as text: whole floats without “.0”, dates as ISO, lists as JSON."""
    if isinstance(value, str):
        return value
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, list | tuple | dict | np.ndarray):
        return json.dumps(value, ensure_ascii=False, default=_json_value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)


def _json_value(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.number) else cell_text(value)


def _folded(name: object) -> str:
    return str(name).strip().casefold()
