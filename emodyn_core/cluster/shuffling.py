"""Bring each speaker's rows together, by way of the disk that the workers share.

Each piece is written once, sorted by a hash of the speaker. A partition is a range of hashes, and
reads its slice of every piece. No rows are held between tasks, so a lost worker costs one task.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.cluster.inputs import Input, tables_of
from emodyn_core.corpus import Layout, who_speaks
from emodyn_core.runs import Runs

_SLOTS, _BYTES_A_PARTITION, _SAMPLED = 4096, 40_000_000, 2000


@dataclass(frozen=True, eq=False)
class Staged:
    """A piece on disk."""

    path: Path
    slots: Runs
    sizes: np.ndarray  # Bytes in each slot.
    samples: Mapping[str, list[str]]
    notes: list[str]

    @property
    def rows(self) -> int:
        return int(self.slots.lengths.sum())


@dataclass(frozen=True)
class Slice:
    path: Path
    start: int
    count: int
    first_row: int  # Of its piece, among all the input's rows.


@dataclass(frozen=True)
class Partition:
    slices: list[Slice]
    size: int

    def read(self) -> tuple[pd.DataFrame, np.ndarray]:
        """Its rows in the order of the input, and their numbers there."""
        tables, rows = [], []
        for each in self.slices:
            with pa.memory_map(str(each.path)) as file:
                table = pa.ipc.open_file(file).read_all().slice(each.start, each.count)
                order = pc.sort_indices(table.column(0))
                rows.append(table.column(0).take(order).to_numpy() + each.first_row)
                tables.append(table.remove_column(0).take(order))
        return pa.concat_tables(tables).to_pandas(), np.concatenate(rows)


def stage(
    piece: Sequence[Input],
    columns: Sequence[str],
    sampled: Sequence[str],
    by: Layout | None,
    path: Path,
) -> Staged:
    """Write the piece's `columns`, sorted `by` speaker, and take cells from the `sampled` ones."""
    notes: list[str] = []
    empty = pd.DataFrame(columns=columns, dtype="str")
    frame = pd.concat([empty, *tables_of(piece, columns, notes)], ignore_index=True)
    slot = np.zeros(len(frame), np.int64)
    if by is not None and by.speaker:
        names = pd.DataFrame(who_speaks(frame, by))
        slot = (pd.util.hash_pandas_object(names, index=False).to_numpy() % _SLOTS).astype(np.int64)
    order, table = np.argsort(slot, kind="stable"), pa.table({c: frame[c] for c in columns})
    ordered = table.take(order).add_column(0, "", pa.array(order))
    with (
        whole_or_absent(path, path.parent) as draft,
        pa.ipc.new_file(draft, ordered.schema) as file,
    ):
        file.write_table(ordered)
    sizes = sum(pc.binary_length(column).to_numpy() + 8 for column in table.columns)
    samples = {name: frame[name].drop_duplicates() for name in sampled}
    return Staged(
        path,
        Runs(np.bincount(slot, minlength=_SLOTS)),
        np.bincount(slot, sizes, _SLOTS),
        {name: spread_sample(cells) for name, cells in samples.items()},
        notes,
    )


def spread_sample(cells: pd.Series) -> list[str]:
    return cells.iloc[:: 1 + len(cells) // _SAMPLED].tolist()


def by_speaker(staged: Sequence[Staged], least: int) -> list[Partition]:
    """About `least` or more. A slot too large to share a partition gets its own."""
    sizes = np.sum([piece.sizes for piece in staged], axis=0)
    most = min(_BYTES_A_PARTITION, sizes.sum() // least + 1)
    ranges = Runs.of(np.cumsum(sizes) // most, (sizes > most) * np.arange(1, _SLOTS + 1))
    firsts = _first_rows(staged)
    counts = [Runs(ranges.sum(piece.slots.lengths)) for piece in staged]
    return [
        Partition(
            [
                Slice(piece.path, own.starts[number], own.lengths[number], first)
                for piece, own, first in zip(staged, counts, firsts, strict=True)
                if own.lengths[number]
            ],
            size,
        )
        for number, size in enumerate(ranges.sum(sizes))
        if size
    ]


def by_piece(staged: Sequence[Staged]) -> list[Partition]:
    """For work in which every row stands alone."""
    return [
        Partition([Slice(piece.path, start, min(step, piece.rows - start), first)], size)
        for piece, first in zip(staged, _first_rows(staged), strict=True)
        if (size := piece.sizes.sum())
        for step in [int(piece.rows * _BYTES_A_PARTITION / size) + 1]
        for start in range(0, piece.rows, step)
    ]


@contextmanager
def whole_or_absent(path: Path, scratch: Path) -> Iterator[Path]:
    """A draft to write, so that a worker that dies leaves no half of a file at `path`."""
    yield (draft := scratch / secrets.token_hex(8))
    draft.replace(path)


def _first_rows(staged: Sequence[Staged]) -> np.ndarray:
    return Runs(np.array([piece.rows for piece in staged])).starts
