"""A folder that a cluster wrote. Only what is asked for is read from it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_, or_
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds

from emodyn_core.errors import EmodynError, require_choice

FORMAT, RECORD = 1, "results.json"
PART = " part"  # A column of the user’s cannot begin with a space.
_KEYS = ("command", "keywords", "tables", "notes", "summary")


@dataclass(frozen=True)
class Results:
    folder: Path
    written: int  # In nanoseconds. It tells a later run in the same folder from this one.
    command: str
    keywords: Mapping[str, Any] = field(compare=False, repr=False)
    tables: list[str] = field(compare=False, repr=False)
    notes: list[str] = field(compare=False, repr=False)
    summary: str = field(compare=False, repr=False)

    @cached_property
    def speaker_columns(self) -> list[str]:
        """They lead every table that is about speakers."""
        if "speakers" not in self.tables:
            return []
        return self._dataset("speakers").schema.names[: len(self.keywords["speaker"]) or 1]

    def count(self, table: str) -> int:
        return self._dataset(table).count_rows()

    def head(self, table: str, rows: int) -> pd.DataFrame:
        return self._dataset(table).head(rows, fragment_readahead=0, batch_readahead=0).to_pandas()

    def find_speakers(self, sought: str = "", most: int = 1000) -> pd.DataFrame:
        """Those with `sought` in their `name`, the ones with the most lexicon words first.

        The index is the `name`. The columns name the speaker, and last the file that holds them.
        """
        found = []
        for path in self._dataset("speakers").files:
            part = _read(Path(path), columns=[*self.speaker_columns, "lexicon_words"])
            first, *others = (part[column] for column in self.speaker_columns)
            names = first.str.cat(others, sep=" · ") if others else first
            part = part.set_axis(pd.Index(names, name="name")).assign(**{PART: Path(path).name})
            part = part[part.index.str.contains(sought, case=False, regex=False)]
            found.append(part[~part.index.duplicated()].nlargest(most, "lexicon_words"))
        return pd.concat(found).sort_index().nlargest(most, "lexicon_words")

    def of_speakers(self, table: str, speakers: pd.DataFrame) -> pd.DataFrame:
        """The table's rows for these rows of `find_speakers`."""
        dataset = self._dataset(table)
        columns = dataset.schema.names[: len(self.speaker_columns)]
        blocks = [dataset.schema.empty_table().to_pandas()]
        for part, own in speakers.groupby(PART):
            if (path := self.folder / f"{table}.parquet" / part).exists():
                each = (
                    reduce(
                        and_, (ds.field(c) == name for c, name in zip(columns, names, strict=True))
                    )
                    for names in own[self.speaker_columns].itertuples(index=False)
                )
                blocks.append(_read(path, filters=reduce(or_, each)))
        return pd.concat(blocks, ignore_index=True)

    def _dataset(self, table: str) -> ds.Dataset:
        require_choice("table", table, self.tables)
        try:
            return ds.dataset(self.folder / f"{table}.parquet")
        except (OSError, pa.ArrowException) as error:
            raise _damaged(self.folder / f"{table}.parquet") from error


def open_results(folder: str | Path) -> Results:
    try:
        folder = Path(folder).expanduser()
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] > FORMAT:
            raise EmodynError(f"“{folder}” was written by a newer emodyn. Update to open it.")
        written = (folder / RECORD).stat().st_mtime_ns
        return Results(folder, written, *(record[key] for key in _KEYS))
    except (OSError, ValueError, LookupError, TypeError, RuntimeError) as error:
        raise EmodynError(
            f"“{folder}” has no readable {RECORD}. Name the --out folder of a run with --scheduler."
        ) from error


def _read(path: Path, **options: Any) -> pd.DataFrame:
    try:
        return pd.read_parquet(path, **options)
    except (OSError, pa.ArrowException) as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> EmodynError:
    return EmodynError(f"“{path}” is missing or damaged. Copy the folder again.")
