"""`emodyn vote`."""

from typing import Any

import click

from emodyn_core.cli import options, running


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
def command(**flags: Any) -> None:
    """Turn ratings into gold labels."""
    running.analyse("vote", flags)
