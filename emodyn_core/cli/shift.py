"""`emodyn shift`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("shift", cls=options.Command)
@click.option("--of", required=True, metavar="SPEAKER", help="Whose words to explain.")
@click.option("--against", metavar="SPEAKER", help="Default: all the other speakers.")
@click.option("--displacement", type=int, help="Explain this one of theirs, by its number.")
@options.dynamics
@options.files
def command(**flags: Any) -> None:
    """Find the words that make a speaker or a displacement differ."""
    running.analyse("shift", flags)
