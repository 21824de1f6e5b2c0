"""What the commands on emotion dynamics share: run, show progress, and write."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from emodyn_core.cli import options
from emodyn_core.progress import listening

OUTPUT_FLAGS = ("out", "report", "figures")
_QUIET_SECONDS = 1


def analyse(command: str, flags: dict[str, Any]) -> None:
    from emodyn_core.analyses import function_of
    from emodyn_core.tables import read_table

    frame = read_table(options.require_files(flags["files"]), encoding=flags["encoding"])
    keywords = {
        k: v
        for k, v in options.given(flags).items()
        if k not in (*OUTPUT_FLAGS, "files", "encoding")
    }
    write(function_of(command)(frame, **options.with_lexicon(keywords)), flags)


def write(result: Any, flags: Mapping[str, Any], warnings: Sequence[str] = ()) -> None:
    from emodyn_core.dynamics.settings import settings_yaml

    corpus = getattr(result, "dynamics", result).corpus
    with progress_bar():
        files = {
            **result.files,
            "settings.yaml": settings_yaml(result, flags["files"], flags["encoding"]),
        }
    notes = [
        *corpus.frame.attrs["notes"],
        options.describe(corpus.layout),
        *result.notes,
        *warnings,
    ]
    options.finish(flags["out"], files | reported(result, flags), notes, result.summary)


def reported(result: Any, flags: Mapping[str, Any]) -> dict[str, Any]:
    """The report and the figures, where they were asked for."""
    if not (flags.get("report") or flags.get("figures")):
        return {}
    from emodyn_core.analyses import recipe_of
    from emodyn_core.reports.building import report

    document = report(result)
    files: dict[str, Any] = document.figure_files(flags["figures"]) if flags["figures"] else {}
    if flags["report"]:
        files["report.html"] = document.html(recipe_of(result, flags["files"], flags["encoding"]))
    return files


@contextmanager
def progress_bar() -> Iterator[None]:
    """A bar that appears only once the work has proved long."""
    start, bars = time.monotonic(), []
    with ExitStack() as stack:

        def show(share: float) -> None:
            if not bars and time.monotonic() - start > _QUIET_SECONDS:
                bars.append(
                    stack.enter_context(
                        click.progressbar(length=1000, label="Working", file=sys.stderr)
                    )
                )
            for bar in bars:
                bar.update(round(1000 * share) - bar.pos)

        with listening(show):
            yield
