"""`emodyn tune`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options
from emodyn_core.cli.explain import overview, sentence_columns
from emodyn_core.cli.status import say


@click.command("tune", cls=options.Command)
@click.option("--model", required=True, help="A Hugging Face model’s name or folder.")
@options.choice("--kind", "language classifier", "A LoRA adapter (default), or sentiment alone.")
@sentence_columns
@click.option(
    "--teacher", metavar="MODEL", help="Whose word scores to learn, if there are several."
)
@click.option("--held-out", type=float, help="The share of documents to test on. Default: 0.1.")
@click.option("--steps", type=int, help="Default: one pass over the examples.")
@click.option("--batch-size", type=int, help="Default: 8.")
@click.option("--learning-rate", type=float, help="Default: 5e-4, or 3e-5 for a classifier.")
@click.option("--rank", type=int, help="Of the adapter. Default: 16.")
@click.option("--seed", type=click.IntRange(0), help="Default: 0.")
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Tune a model to notice lengthening. Run it again to resume."""
    from emodyn_core.explanations.tuning import tune

    frame = options.read(files, encoding)
    tuned = tune(frame, out=out or Path("out"), **options.given(flags))
    say(f"{overview(tuned.evaluation)}Wrote the tuned model to {tuned.folder}.")
