"""The example for Large results."""

import tempfile
from pathlib import Path

from emodyn_core import examples
from emodyn_core.cluster.results import RECORD
from emodyn_core.cluster.running import run
from pages.common.state import workspace


def example_folder() -> Path:
    return workspace().folder / "example-results"


def open_example() -> None:
    folder = example_folder()
    workspace().update({"results": str(folder)})
    if (folder / RECORD).exists():
        return
    with tempfile.TemporaryDirectory() as scratch:
        examples.addresses().to_parquet(file := Path(scratch, "addresses.parquet"))
        run("ued", file, out=folder, scheduler=None, speaker="president_full", window=100)
