"""The one reader: files in any format to a frame of text."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core import demo
from emodyn_core.errors import EmodynError, NoRowsError, listing
from emodyn_core.tables.binary import read_parquet, read_workbook
from emodyn_core.tables.columns import TEXT, text_array
from emodyn_core.tables.delimited import is_tab_table, read_delimited, read_lines
from emodyn_core.tables.files import File, Source, decode, require_size, unpack
from emodyn_core.tables.grid import Grid, require_padding
from emodyn_core.tables.records import read_json
from emodyn_core.wording import counted

_DATA_FILE = re.compile(
    r"(?i)\.(csv|tsv|tab|txt|xls[xmb]?|ods|parquet|pq|json|jsonl|ndjson|zip)(\.gz)?$"
)
_PAPERWORK = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e|copying|citation|changelog)[^/]*$")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
# Leipzig Wortschatz files have no header, and a number and a tab before each sentence.
_LEIPZIG = re.compile(r"(\d+\t[^\t\n]* [^\t\n]*(\n|$)){2}")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    sources: Source | Sequence[Source],
    *,
    encoding: str | None = None,
    header: bool = True,
    plain_text: bool = True,
) -> pd.DataFrame:
    """Read one or more files into a frame in which every cell is text, and "" if empty.

    Several files are stacked by column name, with each one's stem in an added column `file`.
    With `header=False` the columns are named "1", "2", … and a header, if any, is the first row.
    With `plain_text=False` a .txt file is a delimited table, and not a row per line.
    `attrs["name"]` names the files, and `attrs["notes"]` says what was passed over.
    """
    sources = [sources] if isinstance(sources, Source) else list(sources)
    if not sources:
        raise EmodynError("No file was given. Choose at least one.")
    notes: list[str] = []
    files: list[File] = []
    unpacked = decoded = 0
    for source in sources:
        files += (found := unpack(source, pick=partial(pick_tables, notes)))
        _require_together(unpacked := unpacked + sum(len(file.data) for file in found))
    tables = []
    for file in files:
        table, file_notes = _tidy(_read_file(file, encoding, header, plain_text), header)
        if table.num_rows:
            tables.append((file.name, table))
            _require_together(decoded := decoded + table.nbytes)
        elif len(files) > 1:
            file_notes.append("Passed over, as it has no rows.")
        elif table.num_columns:
            raise NoRowsError(f"“{file.name}” has a header but no rows. Add rows below it.")
        notes += [f"{file.name}: {note}" if len(files) > 1 else note for note in file_notes]
    if not tables:
        empty = listing(file.name for file in files)
        verb = "is" if len(files) == 1 else "are"
        raise NoRowsError(f"{empty} {verb} empty. Choose a file that has rows.")

    table = _stack(tables) if len(files) > 1 else tables[0][1]
    frame = table.to_pandas(types_mapper=lambda _: TEXT)
    frame.attrs["name"] = ", ".join(
        source.name if isinstance(source, File) else Path(source).name for source in sources
    )
    frame.attrs["notes"] = tuple(notes)
    return frame


def pick_tables(notes: list[str], names: list[str]) -> list[str]:
    """Those of a folder's or an archive's files that hold data. The others get a note."""
    data = [name for name in names if _DATA_FILE.search(name) and not _PAPERWORK.search(name)]
    if data and len(data) < len(names):
        notes.append(f"Passed over what is not a table: {listing(sorted(set(names) - set(data)))}.")
    return data or names


def file_labels(names: Sequence[str]) -> list[str]:
    """What the column `file` calls each: its stem, with its folder where stems repeat."""
    paths = [PurePosixPath(name) for name in names]
    stems = [path.stem for path in paths]
    if len(set(stems)) < len(stems):
        return _distinct([str(path.parent / path.stem) for path in paths])
    return stems


def _require_together(size: int) -> None:
    """In a demo, the limit holds for all of an upload's files together."""
    if demo.is_on():
        require_size("The upload", size)


def _read_file(file: File, encoding: str | None, header: bool, plain_text: bool) -> Grid:
    suffix = PurePosixPath(file.name).suffix.lower()
    if file.data.startswith(b"PAR1\x15"):
        return read_parquet(file)
    if file.data.startswith(_WORKBOOK_SIGNATURES):
        return read_workbook(file)
    text = decode(file, encoding).removesuffix("\x1a")  # DOS programs end a file so.
    if not text or text.isspace():
        return Grid([])
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        return read_json(file.name, text, lines=suffix != ".json")
    if suffix == ".txt" and plain_text and _LEIPZIG.match(text):
        return read_lines(re.sub(r"(?m)^\d+\t", "", text))
    if suffix == ".txt" and plain_text and not is_tab_table(text):
        lines = read_lines(text)
        return lines if header else Grid(lines.columns)
    return read_delimited(file, text, header)


def _tidy(grid: Grid, header: bool) -> tuple[pa.Table, list[str]]:
    """Name the columns, and drop blank rows and the unnamed, empty columns."""
    columns, names, notes = grid.columns, grid.names, list(grid.notes)
    if not columns:
        return pa.table({}), notes
    if header and names is None:
        names = [column[0].as_py() for column in columns]
        columns = [column[1:] for column in columns]
    table = pa.table(columns, names=[str(index) for index in range(len(columns))])
    if not header and names is not None:
        top = pa.table([text_array([name]) for name in names], schema=table.schema)
        table = pa.concat_tables([top, table])
    names = names if header and names else [""] * len(columns)

    blank = _is_blank(table.column(0))
    for column in table.columns[1:]:
        if pc.any(blank).as_py():
            blank = pc.and_(blank, _is_blank(column))
    if count := pc.sum(blank).as_py():
        table = table.filter(pc.invert(blank))
        notes.append(f"Passed over {counted(count, 'blank row')}.")

    kept = [
        index
        for index, name in enumerate(names)
        if name.strip() or not pc.all(_is_blank(table.column(index)), min_count=0).as_py()
    ]
    if not kept:
        return pa.table({}), notes
    if header:
        names = _distinct([names[index].strip() or f"column {index + 1}" for index in kept])
    else:
        names = [str(number) for number in range(1, len(kept) + 1)]
    return table.select(kept).rename_columns(names), notes


def _is_blank(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells))


def _distinct(names: list[str]) -> list[str]:
    """Number the repeats: “label”, “label 2”."""
    given = set(names)
    result: dict[str, None] = {}
    for name in text_array(names).to_pylist():
        candidate, number = name, 1
        while candidate in result or (number > 1 and candidate in given):
            number += 1
            candidate = f"{name} {number}"
        result[candidate] = None
    return list(result)


def _stack(tables: list[tuple[str, pa.Table]]) -> pa.Table:
    """Stack files by column name, spelt as in the first file that has it, and add `file`."""
    spelling: dict[str, str] = {}
    renamed = []
    for _, table in tables:
        folded = _distinct([name.casefold() for name in table.column_names])
        names = list(map(spelling.setdefault, folded, table.column_names))
        renamed.append(table.rename_columns(_distinct(names)))
    rows, given = sum(map(len, renamed)), sum(len(each) * each.num_columns for each in renamed)
    require_padding(tables[-1][0], rows * len(spelling), given)
    stacked = pa.concat_tables(renamed, promote_options="default")

    stems = file_labels([name for name, _ in tables])
    origin = pa.chunked_array(
        pa.repeat(stem, table.num_rows)
        for stem, table in zip(text_array(stems), renamed, strict=True)
    )
    columns = [column.fill_null("") for column in stacked.columns]
    return pa.table([*columns, origin], names=_distinct([*stacked.column_names, "file"]))
