"""`emodyn trust`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("trust", cls=options.Command)
@options.dynamics
@options.chance
@click.option("--windows", type=int, multiple=True, metavar="N…", help="Default: ½, 2 and 4 times.")
@click.option(
    "--other-lexicon", multiple=True, metavar="NAME|FILE", help="Default: the built-in ones."
)
@click.option("--ratings", metavar="COLUMN", help="People’s ratings, to validate the arc against.")
@options.report
@options.files
def command(**flags: Any) -> None:
    """Check which of the dynamics can be trusted."""
    running.analyse("trust", flags)
