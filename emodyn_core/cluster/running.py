"""Run a command's analysis on Dask, from files to a folder of Parquet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from emodyn_core import __version__
from emodyn_core.cluster import shuffling
from emodyn_core.cluster.analyses import ANALYSES, Account, Analysis
from emodyn_core.cluster.inputs import Input, find_inputs, first_table, pieces_of
from emodyn_core.cluster.results import FORMAT, RECORD, Results, open_results
from emodyn_core.cluster.workers import ThisProcess, Workers, connected
from emodyn_core.errors import require_choice
from emodyn_core.tables.writing import all_or_none

_ROWS_A_GROUP = 50_000  # The least that is read to show one speaker.
_TASKS_A_WORKER, _MOST_NOTES, _SHARE_FOR_READING = 2, 20, 0.3


def run(
    command: str,
    sources: str | Path | Sequence[str | Path],
    *,
    out: str | Path,
    scheduler: str | None = "local",
    encoding: str | None = None,
    **keywords: Any,
) -> Results:
    """`coverage`, `ued` or `lengthening`, with its keywords, on files, folders or globs.

    With no scheduler, this process works through the partitions itself, without Dask.
    """
    require_choice("command", command, ANALYSES)
    notes: list[str] = []
    inputs = find_inputs([sources] if isinstance(sources, str | Path) else sources, encoding, notes)
    analysis = ANALYSES[command].of(command, first_table(inputs), keywords)
    folder = Path(out).expanduser().resolve()
    with all_or_none(folder) as (scratch, ready), connected(scheduler) as workers:
        staged = _read(workers, analysis, inputs, scratch)
        notes += [note for piece in staged for note in piece.notes][:_MOST_NOTES]
        own_notes, summary = analysis.tell(_analyse(workers, analysis, staged, scratch))
        ready |= _finish(analysis, scratch)
        record = {
            "format": FORMAT,
            "emodyn": __version__,
            "command": command,
            "keywords": analysis.keywords,
            "tables": [Path(name).stem for name in ready],
            "notes": notes + own_notes,
            "summary": summary,
        }
        ready[RECORD] = scratch / RECORD
        ready[RECORD].write_text(json.dumps(record, indent=1))
    return open_results(folder)


def _read(
    workers: Workers | ThisProcess, analysis: Analysis, inputs: Sequence[Input], scratch: Path
) -> list[shuffling.Staged]:
    shared = (analysis.columns, list(analysis.readers), analysis.layout)
    tasks = [
        partial(shuffling.stage, piece, *shared, scratch / f"{number}.arrow")
        for number, piece in enumerate(pieces_of(inputs, _TASKS_A_WORKER * workers.count))
    ]
    return workers.run(tasks, (0, _SHARE_FOR_READING))


def _analyse(
    workers: Workers | ThisProcess,
    analysis: Analysis,
    staged: Sequence[shuffling.Staged],
    scratch: Path,
) -> Account:
    """The largest partition starts first, so that the others do not end by waiting for it."""
    if analysis.layout is None:
        partitions = shuffling.by_piece(staged)
    else:
        partitions = shuffling.by_speaker(staged, _TASKS_A_WORKER * workers.count)
    samples = {
        name: shuffling.spread_sample(
            pd.Series([cell for piece in staged for cell in piece.samples[name]]).drop_duplicates()
        )
        for name in analysis.readers
    }
    tasks = [
        partial(_analyse_one, analysis, partition, samples, scratch, number)
        for number, partition in sorted(enumerate(partitions), key=lambda pair: -pair[1].size)
    ]
    largest, *others = workers.run(tasks, (_SHARE_FOR_READING, 1))
    return sum(others, largest)


def _analyse_one(
    analysis: Analysis,
    partition: shuffling.Partition,
    samples: Mapping[str, list[str]],
    scratch: Path,
    number: int,
) -> Account:
    """A sample of the whole column is read along, so that all partitions read its cells alike."""
    frame, rows = partition.read()
    read = {
        name: reader(pd.concat([frame[name], pd.Series(samples[name], name=name, dtype="str")]))
        for name, reader in analysis.readers.items()
    }
    tables, account = analysis.analyse(frame, {n: cells[: len(frame)] for n, cells in read.items()})
    for name, table in tables.items():
        # A speaker column may be called "row" too, but it holds text.
        numbers = table.filter(["row", "peak_row"]).select_dtypes("number")
        renumbered = {name: rows[column.to_numpy(int)] for name, column in numbers.items()}
        path = scratch / f"{name}.parquet" / f"part-{number:05}.parquet"
        path.parent.mkdir(exist_ok=True)
        with shuffling.whole_or_absent(
            path if len(table) else path.parent.with_suffix(".empty"), scratch
        ) as draft:
            table.assign(**renumbered).to_parquet(draft, index=False, row_group_size=_ROWS_A_GROUP)
    return account


def _finish(analysis: Analysis, scratch: Path) -> dict[str, Path]:
    """Each table's folder. A table with no rows at all keeps an empty part, for its columns."""
    folders = {path.name: path for path in sorted(scratch.glob("*.parquet"))}
    for path in folders.values():
        if not any(path.iterdir()):
            path.with_suffix(".empty").replace(path / "part-00000.parquet")

    def parts(name: str) -> Iterator[pd.DataFrame]:
        return map(pd.read_parquet, sorted((scratch / f"{name}.parquet").iterdir()))

    for name, table in analysis.combine(parts).items():
        folders.pop(f"{name}.parquet", None)
        if len(table.columns):
            (path := scratch / f"all {name}").mkdir()
            table.to_parquet(path / "part-00000.parquet", index=False, row_group_size=_ROWS_A_GROUP)
            folders[f"{name}.parquet"] = path
    return folders
