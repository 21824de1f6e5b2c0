"""Text to numbers, with the decimal mark decided for the column as a whole."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError
from emodyn_core.tables.columns import as_text

_NUMBER = (
    r"^[-+]?(([0-9]+|[1-9][0-9]?[0-9]?({group}[0-9][0-9][0-9])+)({mark}[0-9]*)?|{mark}[0-9]+)"
    r"([eE][-+]?[0-9]+)?$"
)
_WITH_POINT = _NUMBER.format(mark=r"\.", group=",")
_WITH_COMMA = _NUMBER.format(mark=",", group=r"\.")


def to_numbers(series: pd.Series) -> np.ndarray:
    """A column as float64, with NaN where a cell is empty or not a finite number."""
    if pd.api.types.is_numeric_dtype(series.dtype):
        return series.to_numpy(dtype=np.float64, na_value=np.nan)
    cells = present_cells(series)
    numbers = try_cast(cells, pa.float64())
    if numbers is None:
        encoded = cells.dictionary_encode()
        plain = plain_numbers(encoded.dictionary, series.name)
        numbers = pc.cast(plain, pa.float64()).take(encoded.indices)
    values = numbers.to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def present_cells(series: pd.Series) -> pa.Array:
    """A column as Arrow text, with null where a cell is empty."""
    cells = pa.array(as_text(series))
    if isinstance(cells, pa.ChunkedArray):
        cells = cells.combine_chunks()
    empty = pc.equal(cells, "")
    return pc.if_else(empty, None, cells) if empty.true_count else cells


def try_cast(cells: pa.Array, target: pa.DataType) -> pa.Array | None:
    """The cells as `target`, or None unless all of them are in its plain form."""
    try:
        pc.cast(cells[:100], target)  # Failing is slow, so fail on a few.
        return pc.cast(cells, target)
    except pa.ArrowInvalid:
        return None


def plain_numbers(cells: pa.Array, column: object) -> pa.Array:
    """Numbers as people write them, respelt as “-1234.5”. Anything else becomes null."""
    cells = pc.replace_substring_regex(pc.utf8_trim_whitespace(cells), "[−–]", "-")
    cells = pc.replace_substring_regex(cells, r"^['+]|[\pZ'’]([0-9]{3})", r"\1")
    point = pc.match_substring_regex(cells, _WITH_POINT)
    comma = pc.match_substring_regex(cells, _WITH_COMMA)
    only_point, only_comma = pc.and_not(point, comma), pc.and_not(comma, point)
    if bool(only_point.true_count) == bool(only_comma.true_count):
        # No other cell settles “1,234”. On its own, “1.234” is taken to be a decimal.
        unclear = cells.filter(pc.and_(pc.and_(point, comma), pc.match_substring(cells, ",")))
        if len(unclear):
            value = unclear[0].as_py()
            where = "" if column is None else f" in the column “{column}”"
            raise EmodynError(
                f"“{value}”{where} could mean {value.replace(',', '.')} or "
                f"{value.replace(',', '')}. Save the numbers with a decimal point and "
                "without thousands separators."
            )
    use_comma = only_comma if only_point.true_count or not only_comma.true_count else comma
    by_comma = pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
    by_point = pc.if_else(point, pc.replace_substring(cells, ",", ""), None)
    return pc.if_else(use_comma, by_comma, by_point)
