"""`emodyn vote`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options


@click.command("vote", cls=options.Command)
@options.ratings
@options.choice("--rule", "majority unanimous dawid-skene", "Default: majority.")
@click.option("--min-votes", type=int, help="In place of the majority: at least this many votes.")
@click.option("--min-mean", type=float, help="In place of the majority: a mean above this.")
@click.option("--strict", is_flag=True, help="A single-label text has no second majority emotion.")
@click.option(
    "--decisions",
    type=(str, str, str),
    multiple=True,
    metavar="ITEM QUESTION LABEL",
    help="Settle a vote yourself. May be repeated.",
)
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Turn ratings into gold labels."""
    from emodyn_core.ratings.votes import vote
    from emodyn_core.tables import read_table

    frame = read_table(options.require_files(files), encoding=encoding, plain_text=False)
    result = vote(frame, **options.given(flags))
    counts = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in result.counts.items())
    notes = [*frame.attrs["notes"], *result.ratings.understood, *result.notes]
    options.finish(out, result.files, notes, f"{counts}.")
