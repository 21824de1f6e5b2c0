"""`emodyn coverage`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options


@click.command("coverage", cls=options.Command)
@options.corpus
@options.lexicon
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Measure how much of a text a lexicon covers."""
    from emodyn_core.lexicons.coverage import coverage
    from emodyn_core.tables import read_table

    frame = read_table(options.require_files(files), encoding=encoding)
    result = coverage(frame, **options.with_lexicon(options.given(flags)))
    overall = result.overall.iloc[0]
    summary = (
        f"{result.lexicon.name} scores {overall['lexicon_words']:,} of {overall['words']:,} words."
    )
    notes = [*frame.attrs["notes"], options.describe(result.corpus.layout), *result.notes]
    options.finish(out, result.files, notes, summary)
