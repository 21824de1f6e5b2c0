"""Text to something that orders rows: numbers, seconds on a clock, or dates."""

import re
import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import AmbiguousDatesError, EmodynError
from emodyn_core.tables.numbers import in_column, plain_numbers, present_cells, try_cast

# Numbers count as epoch seconds or milliseconds when all fall between 1985 and 2103.
_EPOCH_SECONDS = (5e8, 4.2e9)

_CLOCK = re.compile(r"(?i)(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?\s*(?:([ap])\.?m\.?)?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:]),?(.*)")
_NAMED_MONTH = re.compile(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_YEAR = re.compile(r"(?<![\d+])\d{4}(?!\d)|^\d\d?[- ][A-Za-z]+[- ]\d\d\b")
# The free-form parser, "mixed", is far slower than a stated form, so it gets only the rest.
_FORMS = (
    *("ISO8601", "%a %b %d %H:%M:%S %z %Y", "%Y-%m-%d %I:%M %p", "%Y-%m-%d %I:%M:%S %p"),
    *("%d %b %Y %H:%M", "%d %b %Y %H:%M:%S", "mixed"),
)
_WORDS = {
    **{"januar": "Jan", "jänner": "Jan", "februar": "Feb", "märz": "Mar", "mär": "Mar"},
    **{"mrz": "Mar", "mai": "May", "juni": "Jun", "juli": "Jul", "oktober": "Oct", "okt": "Oct"},
    **{"dezember": "Dec", "dez": "Dec", "uhr": "", "um": ""},
    **{"est": "-0500", "edt": "-0400", "cst": "-0600", "cdt": "-0500", "mst": "-0700"},
    **{"mdt": "-0600", "pst": "-0800", "pdt": "-0700", "bst": "+0100", "cet": "+0100"},
    **{"cest": "+0200", "mez": "+0100", "mesz": "+0200"},
}


def to_times(series: pd.Series, *, day_first: bool | None = None) -> pd.Series:
    """A column as numbers or naive UTC datetimes, missing where a cell is empty or unreadable.

    Whole numbers stay integers, so that 19-digit ids sort exactly. Clock times become seconds.
    `day_first` settles dates such as 01/02/2024 where no other date in the column does.
    """
    if pd.api.types.is_numeric_dtype(series.dtype):
        return series.reset_index(drop=True)
    if pd.api.types.is_datetime64_any_dtype(series.dtype):
        naive = series.dt.tz_convert(None) if series.dt.tz else series
        return naive.reset_index(drop=True)
    cells = present_cells(series)
    for target in (pa.int64(), pa.timestamp("us"), pa.timestamp("us", "UTC")):
        if (values := try_cast(cells, target)) is not None:
            times = _from_numbers(values) if target == pa.int64() else _from_stamps(values)
            return times.rename(series.name)
    encoded = cells.dictionary_encode()
    distinct = _parse(pc.utf8_trim_whitespace(encoded.dictionary), series.name, day_first)
    rows = encoded.indices.fill_null(-1).to_numpy()
    if distinct.dtype == np.int64 and cells.null_count:
        distinct = distinct.astype("Int64")
    return pd.Series(distinct.array.take(rows, allow_fill=True), name=series.name)


def _parse(cells: pa.Array, column: object, day_first: bool | None) -> pd.Series:
    """Distinct cells, as the kind of time that most of them are."""
    numbers = plain_numbers(cells, column)
    readable = len(numbers) - numbers.null_count
    if readable * 2 > len(cells):
        return _from_plain_numbers(numbers)
    texts = cells.to_pylist()
    times = max(_seconds(texts), _dates(texts, column, day_first), key=pd.Series.count)
    return times if times.count() >= max(readable, 1) else _from_plain_numbers(numbers)


def _from_plain_numbers(cells: pa.Array) -> pd.Series:
    whole = try_cast(pc.replace_substring_regex(cells, r"\.0*$", ""), pa.int64())
    return _from_numbers(pc.cast(cells, pa.float64()) if whole is None else whole)


def _from_numbers(numbers: pa.Array) -> pd.Series:
    if numbers.null_count == len(numbers):
        return pd.Series(np.full(len(numbers), np.nan))
    low, high = pc.min_max(numbers).as_py().values()
    for per_second in (1, 1000):
        if _EPOCH_SECONDS[0] <= low / per_second and high / per_second <= _EPOCH_SECONDS[1]:
            micros = pc.round(pc.multiply(pc.cast(numbers, pa.float64()), 1e6 / per_second))
            return _from_stamps(pc.cast(micros, pa.int64()))
    gaps = {pa.int64(): pd.Int64Dtype()} if numbers.null_count else {}
    return numbers.to_pandas(types_mapper=gaps.get).copy()


def _from_stamps(stamps: pa.Array) -> pd.Series:
    return pc.cast(stamps, pa.timestamp("us")).to_pandas().copy()


def _seconds(texts: list[str]) -> pd.Series:
    """Clock times as seconds. “14:05” is hours and minutes, unless the column passes “24:00”."""
    clocks = {row: match for row, text in enumerate(texts) if (match := _CLOCK.fullmatch(text))}
    stopwatch = any(
        clock[3] is None and (int(clock[1]) > 24 or clock[4]) for clock in clocks.values()
    )
    seconds = np.full(len(texts), np.nan)
    for row, clock in clocks.items():
        first, second, third, fraction, half = clock.groups()
        lead = int(first) % 12 + 12 * (half in "pP") if half else int(first)
        whole = lead * 60 + int(second)
        if third or not stopwatch:
            whole = whole * 60 + int(third or 0)
        seconds[row] = whole + float(f"0.{(fraction or '')[1:]}")
    return pd.Series(seconds)


def _dates(texts: list[str], column: object, day_first: bool | None) -> pd.Series:
    matches = [_DAY_AND_MONTH.fullmatch(text) for text in texts]
    if day_first is None:
        day_first = _day_comes_first([match for match in matches if match], column)
    spelt = pd.Series(
        [_year_first(m, day_first) if m else text for m, text in zip(matches, texts, strict=True)],
        dtype=object,
    )
    # Without a year, pandas would take “now”, “May” or “3rd” for a date.
    spelt = spelt[[bool(_YEAR.search(text)) for text in spelt]]
    dates = pd.Series(pd.NaT, index=range(len(texts)), dtype="datetime64[us]")
    for form in _FORMS:
        if form == "mixed":
            spelt = spelt.map(_in_english).dropna()
        with warnings.catch_warnings(action="ignore"):  # About time zones that it doesn't know.
            parsed = pd.to_datetime(spelt, format=form, utc=True, errors="coerce").dropna()
        dates[parsed.index] = parsed.dt.tz_convert(None).dt.as_unit("us")
        spelt = spelt.drop(parsed.index)
    return dates


def _day_comes_first(dates: list[re.Match[str]], column: object) -> bool:
    where = in_column(column)
    day_first = next((d[0] for d in dates if int(d[3]) <= 12 < int(d[1]) <= 31), None)
    month_first = next((d[0] for d in dates if int(d[1]) <= 12 < int(d[3]) <= 31), None)
    if day_first and month_first:
        raise EmodynError(
            f"The day comes first in “{day_first}” but second in “{month_first}”{where}. "
            "Write all dates one way, best as 2024-12-31."
        )
    if day_first or month_first:
        return bool(day_first)
    for date in dates:
        if date[2] != "." and int(date[1]) != int(date[3]) and max(int(date[1]), int(date[3])) < 13:
            raise AmbiguousDatesError(
                f"In “{date[0]}”{where}, either the day or the month could come first. "
                "Say which does, or write the dates as 2024-12-31."
            )
    return True


def _year_first(date: re.Match[str], day_first: bool) -> str:
    first, _, second, year, clock = date.groups()
    day, month = (first, second) if day_first else (second, first)
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    return f"{year}-{month:0>2}-{day:0>2} {clock.strip()}".strip() if int(month) <= 12 else ""


def _in_english(text: str) -> str | None:
    """A date as pandas' free-form parser needs it, or None if that would have to guess."""
    text = re.sub(r"[^\W\d]+", lambda word: _WORDS.get(word[0].lower(), word[0]), text)
    # The parser reads “GMT+2” as two hours behind.
    text = re.sub(r"(?:GMT|UTC)(?=[-+]\d)|\(.*\)$", "", text)
    year_first = re.match(r"\d{4}([-/.])(0?[1-9]|1[0-2])\1\d", text)
    return text if len(text) < 60 and (year_first or _NAMED_MONTH.search(text)) else None
