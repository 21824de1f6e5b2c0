"""`emodyn lengthening`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("lengthening", cls=options.Command)
@click.option("--text", metavar="COLUMN", help="The documents. Columns left out are guessed.")
@click.option("--label", metavar="COLUMN", help='Their sentiment or stars. "" if there is none.')
@click.option("--group", metavar="COLUMN", help="Count lengthening in each of these groups.")
@click.option("--scorer", help="Judges the pairs: lexicon (default) or classifier:MODEL.")
@click.option("--seed", type=int, help="For the choice of plain sentences. Default: 0.")
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Find lengthened words, and pair their sentences with plain ones."""
    from emodyn_core.lengthening.analysis import lengthening
    from emodyn_core.lengthening.labels import label_notes
    from emodyn_core.tables import read_table

    frame = read_table(options.require_files(files), encoding=encoding)
    result = lengthening(frame, **options.given(flags))
    with running.progress_bar():
        tables = result.files
    columns = f"Columns: text = {result.text}; label = {result.label or 'none'}."
    summary = f"Found {len(result.found):,} lengthened words, and made {len(result.pairs):,} pairs."
    notes = [*frame.attrs["notes"], columns, *label_notes(frame, flags["label"]), *result.notes]
    options.finish(out, tables, notes, summary)
