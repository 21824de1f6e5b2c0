"""What every format is read into, and where the table begins in rows that people laid out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import pyarrow as pa

from emodyn_core.tables.columns import text_array
from emodyn_core.tables.files import require_size
from emodyn_core.wording import counted

SAMPLE_ROWS = 100

# A number, a date, or a sentence: what a cell of data looks like and a column's name does not.
_DATA = re.compile(r"[-+\d.,:/ TZ]+|.*\w[.!]+|.{61,}", re.DOTALL)


@dataclass(frozen=True)
class Grid:
    """Columns of text. The names are None where a header, if any, is still the first row."""

    columns: list[pa.Array | pa.ChunkedArray]
    names: list[str] | None = None
    notes: tuple[str, ...] = ()


def require_padding(name: str, cells: int, given: int) -> None:
    """A small file of ragged rows can make a vast table."""
    require_size(name, 8 * (cells - given))


def columns_of(name: str, rows: Sequence[Sequence[object]]) -> list[pa.Array]:
    """Rows as columns of text, with short rows padded."""
    require_padding(name, len(rows) * max(map(len, rows), default=0), sum(map(len, rows)))
    return [text_array(column) for column in zip_longest(*rows, fillvalue="")]


def filled(row: Sequence[str]) -> int:
    """How many of a row's cells hold something."""
    return sum(bool(cell.strip()) for cell in row)


def looks_like_header(row: Sequence[str]) -> bool:
    return not any(_DATA.fullmatch(cell.strip()) for cell in row)


def table_start(rows: Sequence[Sequence[str]]) -> int:
    """The index of the table's first row, below any titles, comments and blank rows."""
    counts = [filled(row) for row in rows]
    used = [index for index, count in enumerate(counts) if count]
    wide = Counter(count for count in counts if count > 1)
    if not wide:
        return used[0] if used else 0
    width = max(wide, key=lambda count: (wide[count], count))
    full = next(index for index in used if counts[index] >= width)
    for index in used:
        row, count = rows[index], counts[index]
        if count >= width:
            break
        alone = count == 1 and (len(row) == 1 or width > 2)
        sentence = len(row) > 1 and row[1].startswith(" ") and not rows[full][1].startswith(" ")
        set_apart = sentence or count * 2 <= width or not all(counts[index:full])
        if not (alone or row[0].startswith("#") or (set_apart and looks_like_header(rows[full]))):
            break
    return index


def title_notes(rows: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """A note on the rows above the table, if any holds text."""
    titles = [" ".join(" ".join(row).split()) for row in rows if filled(row)]
    if not titles:
        return ()
    lines = counted(len(titles), "line")
    return (f"Passed over {lines} above the table, starting “{titles[0][:60]}”.",)
