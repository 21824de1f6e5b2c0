"""CSV, TSV and plain text.

pyarrow reads a regular file. It cannot pad a short row, and it passes over a stray quote in
silence, so other files go through `_rows`, which also finds the separator from the first lines.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from emodyn_core.errors import EmodynError
from emodyn_core.tables.files import File
from emodyn_core.tables.formulas import restore
from emodyn_core.tables.grid import (
    SAMPLE_ROWS,
    Grid,
    columns_of,
    filled,
    looks_like_header,
    table_start,
    title_notes,
)
from emodyn_core.tables.roles import TEXT_NAMES

# A tie goes to the earlier one: in “happy;0,479” the comma is the decimal mark.
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = ""
_TITLE_ROWS = 10
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


class _Row(NamedTuple):
    offset: int
    cells: list[str]
    open_quote: bool


def read_lines(text: str) -> Grid:
    """Plain text, with a row per line."""
    lines = _LINE_BREAK.split(text.rstrip("\r\n"))
    return Grid([pa.array(lines, pa.large_string())], names=["text"])


def is_tab_table(text: str) -> bool:
    """Whether text is clearly a tab-separated table, and not prose with indents."""
    rows = [row.cells for row in islice(_rows(text, "\t"), SAMPLE_ROWS)]
    start = table_start(rows)
    body = [row for row in rows[start:] if filled(row)]
    return len(body) > max(1, start / 2) and filled(body[0]) > 1 and _regularity(body) >= 0.9


def read_delimited(file: File, text: str, header: bool) -> Grid:
    """A table with any common separator, or a single column with none."""
    separator, sample = _find_separator(text, header)
    rows = [row.cells for row in sample]
    start = _column_start(rows) if header and not separator else table_start(rows)
    first = sample[start]
    data = text[first.offset :].encode()
    quoted = separator != "\t" or _tsv_is_quoted(data)
    if not quoted:
        first = next(_rows(text, separator, first.offset, quoted))
    width = len(first.cells)
    columns = _read_regular(data, separator, width, quoted) or _read_irregular(
        file.name, text, separator, first, quoted
    )
    ours = separator in (",", _NO_SEPARATOR) and file.data.startswith(codecs.BOM_UTF8 + b'"')
    if ours:  # It begins as `csv_bytes` writes, so its apostrophes are ours to remove.
        columns = [restore(column) for column in columns]
    elif width > 1 and all(cell != cell.strip() for cell in first.cells[1:]):  # “a, b, c”
        columns = [pc.utf8_trim_whitespace(column) for column in columns]
    return Grid(columns, notes=title_notes(rows[:start]))


def _rows(text: str, separator: str, offset: int = 0, quoted: bool = True) -> Iterator[_Row]:
    """Split text into rows. Quotes count only around a whole cell, and are otherwise kept."""
    stop = re.escape(separator) + r"\r\n"
    in_quotes = r' *"((?:[^"]++|"")*+)" *' if quoted else "(?!)()"
    cell_pattern = re.compile(rf"(?:{in_quotes}|([^{stop}]*+))(\r\n|[{stop}]|\Z)")
    cells, open_quote = [], False
    for match in cell_pattern.finditer(text, offset):
        inside, bare, ending = match.groups()
        if bare is None:
            cells.append(inside.replace('""', '"'))
        else:
            cells.append(bare)
            open_quote |= quoted and bare.startswith('"') and bare.count('"') % 2 == 1
        if not ending or ending != separator:
            if offset < len(text):
                yield _Row(offset, cells, open_quote)
            offset, cells, open_quote = match.end(), [], False


def _find_separator(text: str, header: bool) -> tuple[str, list[_Row]]:
    """The separator that makes the best table of the first rows, and those rows."""
    offset = next(row.offset for row in _rows(text, _NO_SEPARATOR, 0, False) if filled(row.cells))
    samples = {
        separator: list(islice(_rows(text, separator, offset), SAMPLE_ROWS))
        for separator in _SEPARATORS
    }
    fits = {separator: _fit(sample, header) for separator, sample in samples.items()}
    best = max(fits, key=fits.__getitem__)
    if fits[best] > 0:
        return best, samples[best]
    return _NO_SEPARATOR, list(islice(_rows(text, _NO_SEPARATOR, offset), _TITLE_ROWS))


def _column_start(rows: list[list[str]]) -> int:
    """Where a single column's header is. Only its name can tell it from a title above it."""
    lines = [row[0].strip().casefold() for row in rows]
    index = next((index for index, line in enumerate(lines) if line in TEXT_NAMES), 0)
    above = lines[index - 1]
    return index if not above or above.startswith(("#", "sep=")) else 0


def _fit(sample: list[_Row], header: bool) -> float:
    """How much rows look like a table. 0 for one column of texts that hold the separator."""
    rows = [row.cells for row in sample if filled(row.cells)]
    if not rows:  # Nothing but separators.
        return 1
    start = table_start(rows)
    if len(rows[start]) == 1 or rows[start][0] == "sep=":
        return 0
    lone = [row[0].strip().casefold() for row in rows[:start] if len(row) == 1]
    if lone:  # Either titles, or the top of a single column.
        body = rows[start:]
        prose = body[0][1].startswith(" ") or "text" in lone
        no_header = header and (len(body) < max(2, start) or not looks_like_header(body[0]))
        if prose or no_header or _regularity(body[1:] or body) < 0.8:
            return 0
    split = sum(len(row) > 1 for row in rows) / len(rows)
    stray_quotes = sum(row.open_quote for row in sample) / len(rows)
    return (split + _regularity(rows)) / (1 + start) ** 0.1 / (1 + stray_quotes)


def _regularity(rows: list[list[str]]) -> float:
    """The share of rows that have the most common number of cells, 1 aside."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0) / len(rows)


def _quotes_are_sound(data: bytes, separator: str, inside: str = '[^"]') -> bool:
    """Whether each cell that opens a quote closes it at its end."""
    if b'"' not in data:
        return True
    stop = rf"{separator}\r\n"
    cell = rf'(?:"(?:{inside}|"")*"| *(?:[^" {stop}][^{stop}]*)?)'
    whole = pa.array([data], pa.large_binary())
    return bool(pc.match_substring_regex(whole, rf"^{cell}(?:[{stop}]{cell})*$")[0].as_py())


def _tsv_is_quoted(data: bytes) -> bool:
    """Whether a TSV quotes its cells as Excel does, or holds quotes as mere characters."""
    if _quotes_are_sound(data, "\t", inside=r'[^"\t]'):
        return True
    # Two raw quotes can pair up by chance across rows. Then every line has all its tabs.
    tabs = {line.count(b"\t") for line in data.splitlines() if line.strip()}
    return len(tabs) > 1 and _quotes_are_sound(data, "\t")


def _read_regular(data: bytes, separator: str, width: int, quoted: bool) -> list[pa.Array] | None:
    """The columns, or None unless every row has `width` cells and sound quotes."""
    if quoted and not _quotes_are_sound(data, separator):
        return None
    names = [str(index) for index in range(width)]
    with suppress(pa.ArrowInvalid):
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            # One block, because no cell may be longer than a block.
            pyarrow.csv.ReadOptions(column_names=names, block_size=min(len(data) + 1, 2**31 - 1)),
            pyarrow.csv.ParseOptions(
                delimiter=separator or "\x1f",
                quote_char='"' if quoted else False,
                newlines_in_values=True,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        ).columns
    return None


def _read_irregular(
    name: str, text: str, separator: str, first: _Row, quoted: bool
) -> list[pa.Array]:
    width = len(first.cells)
    rows = []
    for offset, cells, open_quote in _rows(text, separator, first.offset, quoted):
        if open_quote and separator:
            problem = (
                "opens a quote that does not close at the end of its cell. "
                'Put quotes around the whole cell, and double those inside it ("").'
            )
        elif len(cells) > width and filled(cells[width:]):
            mark = "tab" if separator == "\t" else f"“{separator}”"
            problem = (
                f"has {len(cells)} cells, but the table's first row has {width}. "
                f"Put quotes around any cell that holds a {mark}, or name the extra column."
            )
        else:
            rows.append(cells[:width])
            continue
        line = len(_LINE_BREAK.findall(text, 0, offset)) + 1
        raise EmodynError(f"Line {line:,} of “{name}” {problem}")
    return columns_of(name, rows)
