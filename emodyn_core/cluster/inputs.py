"""The files of a run, and the pieces in which workers read them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from emodyn_core.cluster.results import RECORD
from emodyn_core.errors import EmodynError, NoRowsError
from emodyn_core.runs import Runs
from emodyn_core.tables import File, find_column, read_table
from emodyn_core.tables.files import locate, require_size, unzipped_name
from emodyn_core.tables.reading import file_labels, pick_tables

_BYTES_A_PIECE = 16_000_000  # On disk, where they may be compressed to a quarter.


@dataclass(frozen=True)
class Input:
    name: str
    path: Path
    label: str | None  # For the column `file`, which a file on its own does not get.
    encoding: str | None

    def read(self) -> pd.DataFrame:
        require_size(self.name, self.path.stat().st_size)
        frame = read_table(File(self.name, self.path.read_bytes()), encoding=self.encoding)
        return frame if self.label is None or "file" in frame else frame.assign(file=self.label)


def find_inputs(
    sources: Sequence[str | Path], encoding: str | None, notes: list[str]
) -> list[Input]:
    """In the order in which `read_table` would stack them. Earlier results are no input."""
    found = [
        (name, path)
        for each in sources
        for name, path in locate(each, partial(pick_tables, notes)).items()
        if not _is_a_result(path, Path(name))
    ]
    labels = file_labels([unzipped_name(name) for name, _ in found])
    return [
        Input(name, path.resolve(), label if len(found) > 1 else None, encoding)
        for (name, path), label in zip(found, labels, strict=True)
    ]


def _is_a_result(path: Path, name: Path) -> bool:
    """A run's record, or a part of one of its tables that was not asked for by name."""
    if path.name == RECORD:
        return any(table.is_dir() for table in path.parent.glob("*.parquet"))
    return name.parent.suffix == ".parquet" and (path.parents[1] / RECORD).is_file()


def first_table(inputs: Sequence[Input]) -> pd.DataFrame:
    """The one in which columns are found and guessed."""
    for each in inputs:
        with suppress(NoRowsError):
            return each.read()
    raise EmodynError("None of the files has any rows. Choose files that do.")


def pieces_of(inputs: Sequence[Input], least: int) -> list[Sequence[Input]]:
    """Small files go together, while that leaves `least` pieces."""
    sizes = np.array([each.path.stat().st_size for each in inputs])
    pieces = Runs.of((np.cumsum(sizes) - sizes) // min(_BYTES_A_PIECE, sizes.sum() // least + 1))
    return [inputs[pieces.span(number)] for number in range(len(pieces))]


def tables_of(
    piece: Sequence[Input], columns: Sequence[str], notes: list[str]
) -> Iterator[pd.DataFrame]:
    """Only these columns. One that a file lacks is empty, as when files are stacked."""
    for each in piece:
        try:
            frame = each.read()
        except NoRowsError:
            notes.append(f"{each.name}: Passed over, as it has no rows.")
            continue
        notes += [f"{each.name}: {note}" for note in frame.attrs["notes"]]
        yield pd.DataFrame(
            {name: _column(frame, name) for name in columns}, frame.index, dtype="str"
        )


def _column(frame: pd.DataFrame, name: str) -> pd.Series | str:
    try:
        return frame[find_column(frame, name)]
    except EmodynError:
        return ""
