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
_GROUPED = r"^-?(0|[1-9][0-9]{0,2}(\.[0-9]{3})?)$"


def to_numbers(series: pd.Series) -> np.ndarray:
    """A column as float64, with NaN where a cell is empty or not a finite number."""
    if pd.api.types.is_numeric_dtype(series.dtype):
        return series.to_numpy(dtype=np.float64, na_value=np.nan)
    cells = present_cells(series)
    numbers = try_cast(cells, pa.float64())
    if numbers is None or _points_may_group(cells):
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
    cells = pc.utf8_trim_whitespace(cells)
    if not pc.all(pc.string_is_ascii(cells)).as_py():  # Full-width digits and narrow spaces.
        cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), "[−–]", "-")
    cells = pc.replace_substring_regex(cells, r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", r"-\1\2")
    cells = pc.replace_substring_regex(cells, r"^['+]|[ '’]([0-9]{3})", r"\1")
    point = pc.match_substring_regex(cells, _WITH_POINT)
    comma = pc.match_substring_regex(cells, _WITH_COMMA)
    has_points, has_commas = pc.and_not(point, comma), pc.and_not(comma, point)
    if bool(has_points.true_count) == bool(has_commas.true_count):
        _refuse_unclear(cells.filter(pc.and_(point, comma)), column)
    use_comma = comma if has_commas.true_count and not has_points.true_count else has_commas
    by_comma = pc.replace_substring(pc.replace_substring(cells, ".", ""), ",", ".")
    by_point = pc.if_else(point, pc.replace_substring(cells, ",", ""), None)
    return pc.if_else(use_comma, by_comma, by_point)


def _points_may_group(cells: pa.Array) -> bool:
    """Whether a column starts like “5”, “2.000”: whole numbers with points for thousands."""
    start = cells[:1000].drop_null()
    fits = pc.match_substring_regex(start, _GROUPED)
    return not fits.false_count and pc.match_substring(start, ".").true_count > 0


def _refuse_unclear(cells: pa.Array, column: object) -> None:
    """Refuse “1,234” in a column where no other cell shows the decimal mark.

    “1.234” is taken as a decimal. But beside a bare “5”, “2.000” would not have kept its zeros.
    """
    bare = pc.match_substring_regex(cells, r"^-?[1-9][0-9]*$").true_count
    unclear = cells.filter(pc.match_substring_regex(cells, r",|\.[0-9]00$" if bare else ","))
    if len(unclear):
        value = unclear[0].as_py()
        raise EmodynError(
            f"“{value}”{in_column(column)} could mean {float(value.replace(',', '.')):g} or "
            f"{value.replace(',', '').replace('.', '')}. Save the numbers with a decimal point "
            "and without thousands separators."
        )


def in_column(column: object) -> str:
    """Where a value is, for a message."""
    return "" if column is None else f" in the column “{column}”"
