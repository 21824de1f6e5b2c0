"""`emodyn coverage`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("coverage", cls=options.Command)
@options.corpus
@options.lexicon
@options.scheduler
@options.files
def command(**flags: Any) -> None:
    """Measure how much of a text a lexicon covers."""
    running.analyse("coverage", flags)
