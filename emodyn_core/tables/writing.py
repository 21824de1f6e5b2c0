"""Writing CSVs for Excel, and result folders that are complete or untouched."""

import codecs
import errno
import gzip
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from emodyn_core.errors import EmodynError
from emodyn_core.tables.columns import as_text, text_array
from emodyn_core.tables.formulas import defuse


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """A frame, without its index, as UTF-8 CSV in which no text can run as a formula."""
    names = defuse(text_array(frame.columns)).to_pylist()
    table = pa.table([_cells(column) for _, column in frame.items()], names=names)
    sink = pa.BufferOutputStream()
    sink.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(table, sink, pyarrow.csv.WriteOptions(batch_size=16_384))
    return sink.getvalue().to_pybytes()


def write_results(folder: str | Path, files: Mapping[str, pd.DataFrame | str | bytes]) -> None:
    """Write all of the files into a folder, or none. Other files there are left alone.

    A name may have a sub-folder. Frames and text are compressed if it ends in “.gz”.
    """
    folder = Path(folder).expanduser()
    for name in files:
        if Path(name).anchor or ".." in Path(name).parts:
            raise EmodynError(f"“{name}” would be written outside “{folder}”. Choose another name.")
    with all_or_none(folder) as (scratch, staged):
        for number, (name, content) in enumerate(files.items()):
            staged[name] = scratch / str(number)
            staged[name].write_bytes(_file_bytes(name, content))


@contextmanager
def all_or_none(folder: Path) -> Iterator[tuple[Path, dict[str, Path]]]:
    """A scratch folder, and a place to list what in it becomes which result if nothing fails."""
    staged: dict[str, Path] = {}
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            with tempfile.TemporaryDirectory(
                prefix=".emodyn-", dir=folder, ignore_cleanup_errors=True
            ) as scratch:
                yield Path(scratch), staged
                _move_all({folder / name: path for name, path in staged.items()})
            undo.pop_all()
    except OSError as error:
        raise EmodynError(
            f"The results cannot be written to “{folder}”: {error.strerror}. Choose a folder that "
            "you may write to, and close any of its files that another program has open."
        ) from error


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf":
        return pa.array(column, from_pandas=True)
    if column.dtype.kind == "M" and not isinstance(column.dtype, pd.ArrowDtype):
        return _iso(column)
    cells = defuse(pa.array(as_text(column)))
    return pc.if_else(pc.equal(cells, ""), None, cells)


def _iso(column: pd.Series) -> pa.Array:
    """Datetimes in UTC, no finer than the column needs. Excel wants a space before the time."""
    stamps = pa.array(column.dt.tz_convert(None) if column.dt.tz else column)
    forms = {"day": pa.date32(), "second": pa.timestamp("s"), "millisecond": pa.timestamp("ms")}
    for unit, form in forms.items():
        if pc.floor_temporal(stamps, unit=unit).equals(stamps):
            return pc.cast(stamps, form)
    return stamps


def _file_bytes(name: str, content: pd.DataFrame | str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    data = content.encode() if isinstance(content, str) else csv_bytes(content)
    return gzip.compress(data, compresslevel=1, mtime=0) if name.endswith(".gz") else data


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for path in (*reversed(folder.parents), folder):
        if not path.exists():
            path.mkdir()
            undo.callback(path.rmdir)


def _move_all(staged: dict[Path, Path]) -> None:
    """Move each staged file to its target. If one fails, put back what was there."""
    with ExitStack() as undo:
        for target, source in staged.items():
            _make_folder(target.parent, undo)
            if target.is_dir() and not source.is_dir():
                raise OSError(errno.EISDIR, f"“{target.name}” there is a folder")
            if os.path.lexists(target):
                earlier = target.replace(source.with_suffix(".earlier"))
                undo.callback(earlier.replace, target)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
