"""`emodyn agreement`."""

from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("agreement", cls=options.Command)
@options.ratings
@options.choice("--level", "nominal ordinal interval ratio", "Default: guessed from the answers.")
@options.choice("--weights", "none linear quadratic", "For Cohen’s kappa and Gwet’s AC.")
@click.option("--scale", metavar="POINT,POINT", help="Every point from low to high, or the ends.")
@click.option("--draws", type=int, help="Bootstrap draws. Default: 1000.")
@click.option("--seed", type=int, help="For the bootstrap. Default: 0.")
@options.report
@options.files
def command(**flags: Any) -> None:
    """Measure how far annotators agree."""
    running.analyse("agreement", flags)
