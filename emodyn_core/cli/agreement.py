"""`emodyn agreement`."""

from pathlib import Path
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
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Measure how far annotators agree."""
    from emodyn_core.ratings.agreement import agreement
    from emodyn_core.ratings.verdict import STATISTICS, verdict
    from emodyn_core.tables import read_table

    frame = read_table(options.require_files(files), encoding=encoding, plain_text=False)
    output = {name: flags.pop(name) for name in ("report", "figures")}
    result = agreement(frame, **options.given(flags))
    lead = verdict(result)
    figures = {
        "percent_agreement": f"{lead.percent_agreement:.1%}",
        lead.statistic: f"{lead.value:.3f}",
    }
    summary = [f"{STATISTICS[name]} is {n}." for name, n in figures.items() if "nan" not in n]
    notes = [*frame.attrs["notes"], *result.ratings.understood, *result.notes, lead.assumption]
    reported = running.reported(result, output | {"files": files, "encoding": encoding})
    options.finish(out, result.files | reported, notes, " ".join([*summary, lead.sentence]))
