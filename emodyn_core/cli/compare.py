"""`emodyn compare`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("compare", cls=options.Command)
@click.option("--group", metavar="COLUMN", help="Compare the groups in this column.")
@click.option("--split", metavar="TIME", help="Compare the periods before and from this time.")
@options.several("--only", "GROUP", "Just these groups, in this order.")
@click.option("--speaker-table", metavar="FILE", help="A row per speaker, with the group column.")
@click.option("--metric", help="The metric to lead with. All are tested. Default: mean.")
@click.option("--equal-length", is_flag=True, help="Cut every speaker to the same length.")
@click.option("--length", type=int, help="That length, in scores. Default: one that most reach.")
@options.choice("--period", "auto day week month year narrative", "For the groups’ arcs.")
@options.dynamics
@options.chance
@options.report
@options.files
def command(**flags: Any) -> None:
    """Compare groups or periods."""
    running.analyse("compare", flags)
