"""Workbooks and Parquet."""

import io
import re
import zipfile
import zlib
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError, listing
from emodyn_core.tables.columns import as_text, cell_text, text_array
from emodyn_core.tables.files import MAX_UNPACKED_BYTES, File, require_size
from emodyn_core.tables.grid import SAMPLE_ROWS, Grid, columns_of, table_start, title_notes

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

Place = tuple[int, int]  # Row and column.
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_BYTES_PER_CELL = 32


def read_workbook(file: File) -> Grid:
    """The visible sheet with the most cells, so that a cover sheet is passed over."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_compact_sheets(file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = [
            _load_sheet(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
        sheet, merged = max(sheets, key=lambda loaded: loaded[0].height * loaded[0].width)
        rows = sheet.to_python()
    except (CalamineError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise EmodynError(
            f"“{file.name}” is not a workbook, is damaged or has a password. "
            "Save the table as xlsx or CSV, without a password."
        ) from error
    sample = [[cell_text(cell) for cell in row] for row in rows[:SAMPLE_ROWS]]
    start = table_start(sample)
    notes = title_notes(sample[:start])
    if others := [other.name for other, _ in sheets if other is not sheet and other.height]:
        notes += (f"Read the largest sheet, “{sheet.name}”, and passed over {listing(others)}.",)
    if _fill_merged(rows, merged, sheet.start or (0, 0), start):
        notes += ("Repeated each merged cell in all the rows that it spans.",)
    return Grid(columns_of(file.name, rows[start:]), notes=notes)


def read_parquet(file: File) -> Grid:
    """Every column as text. Structs give dotted names, and lists become JSON."""
    import pyarrow.parquet

    batches, size = [], 0
    try:
        parquet = pyarrow.parquet.ParquetFile(pa.BufferReader(file.data))
        metadata = parquet.metadata
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        stated = sum(group.total_byte_size for group in groups)
        require_size(file.name, max(stated, 8 * metadata.num_rows * metadata.num_columns))
        # A repeated value is stored once, so the stated size can be far too low.
        for batch in parquet.iter_batches(batch_size=4096):
            size += batch.nbytes
            require_size(file.name, size)
            batches.append(batch)
        table = pa.Table.from_batches(batches, parquet.schema_arrow)
        while any(pa.types.is_struct(field.type) for field in table.schema):
            table = table.flatten()
        table = table.drop_columns(
            [name for name in table.column_names if re.fullmatch(r"__index_level_\d+__", name)]
        )
        return Grid([_as_text(column) for column in table.columns], table.column_names)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise EmodynError(
            f"“{file.name}” is a damaged or incomplete Parquet file. Download or save it again."
        ) from error


def _load_sheet(
    workbook: "CalamineWorkbook", name: str
) -> tuple["CalamineSheet", list[tuple[Place, Place]]]:
    """A sheet and its merged ranges, which calamine cannot read from an ODS file."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []


def _fill_merged(
    rows: list[list[Any]], merged: list[tuple[Place, Place]], origin: Place, header: int
) -> bool:
    """Copy merged cells below the header down, and say if any was. Blank rows stay blank."""
    changed = False
    for (top, left), (bottom, _) in merged:
        first, last, column = top - origin[0], bottom - origin[0], left - origin[1]
        if header < first < len(rows) and 0 <= column < len(rows[0]):
            for row in rows[first + 1 : last + 1]:
                if any(cell != "" for cell in row):
                    row[column], changed = rows[first][column], True
    return changed


def _require_compact_sheets(file: File) -> None:
    """Refuse a far-off cell. calamine reserves all the cells up to it, and aborts if it can't."""
    if not file.data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        sheets = [info for info in archive.infolist() if "worksheets/" in info.filename]
        for sheet in sheets:
            letters, height = {b"A"}, 0
            for cell in _FILLED_CELL.finditer(archive.open(sheet).read(sheet.file_size + 1)):
                letters.add(cell[1])
                height = max(height, int(cell[2]))
            last = max(letters, key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
            if width * height * _BYTES_PER_CELL > MAX_UNPACKED_BYTES:
                raise EmodynError(
                    f"A sheet of “{file.name}” reaches column {last.decode()} and row {height:,}, "
                    "which is too large. Delete any stray cells there, or save the table as CSV."
                )


def _as_text(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_integer(column.type):  # pandas would round long ids in a column with gaps.
        return pc.cast(column, pa.large_string()).fill_null("")
    if pa.types.is_nested(column.type):
        return text_array(column.to_pylist())
    return pa.array(as_text(column.to_pandas()))
