"""Models as JSON and plain arrays, so that opening one can run no code."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from emodyn_core import __version__
from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, Source, unpack

FORMAT = 1
Stored = Source | Sequence[File]
Arrays = Mapping[str, np.ndarray]


def model_files(kind: str, record: Mapping[str, Any], arrays: Arrays) -> dict[str, bytes]:
    files = {
        f"{kind}.json": json.dumps({"format": FORMAT, "emodyn": __version__, **record}).encode()
    }
    for name, array in arrays.items():
        np.save(stream := io.BytesIO(), array, allow_pickle=False)
        files[f"{name}.npy"] = stream.getvalue()
    return files


@contextmanager
def opened(kind: str, stored: Stored) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The record and the arrays of a folder or a zip. Anything missing gets a plain message."""
    files = unpack(stored) if isinstance(stored, str | Path | File) else stored
    data = {PurePosixPath(file.name).name: file.data for file in files}
    try:
        record = json.loads(data[f"{kind}.json"])
        if record["format"] > FORMAT:
            raise EmodynError("This model comes from a newer emodyn. Update to use it.")
        names = (name for name in data if name.endswith(".npy"))
        yield record, {n[:-4]: np.load(io.BytesIO(data[n]), allow_pickle=False) for n in names}
    except (LookupError, ValueError, TypeError, EOFError) as error:
        raise EmodynError(
            f"This is not a complete emodyn model: it needs {kind}.json and its arrays. "
            "Choose the folder that training wrote."
        ) from error
