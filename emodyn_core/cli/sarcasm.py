"""`emodyn sarcasm`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options


@click.group("sarcasm")
def command() -> None:
    """Detect sarcasm from a post and its author’s history."""


@command.command("train", cls=options.Command)
@options.roles
@click.option("--label", metavar="COLUMN", help='1, 0 or empty. "" takes tags such as #sarcasm.')
@click.option("--lexicon", metavar="NAME|FILE", help="For word affect. Default: starter.")
@options.choice("--model", "default tree logistic svm", "The one to save. All are tested.")
@click.option("--no-clock", is_flag=True, help="Use the time only for the order of posts.")
@click.option("--keep-leaks", is_flag=True, help="Keep features that give the label away.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), help="Default: 0.")
@options.files
def train(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Check for leaks, test the models by user, and save one."""
    from emodyn_core.sarcasm.training import train

    frame = options.read(files, encoding)
    result = train(frame, **options.given(flags))
    scores = result.headline
    summary = f"At 1:1, accuracy is {scores['accuracy']:.1%} and AUC is {scores['auc']:.3f}."
    options.finish(out, result.files, [*frame.attrs["notes"], *result.notes], summary)


@command.command("predict", cls=options.Command)
@click.argument("model", type=click.Path(path_type=Path))
@options.roles
@options.files
def predict(
    model: Path, files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any
) -> None:
    """Give each post a prediction and a probability."""
    from emodyn_core.sarcasm.prediction import predict

    frame = options.read(files, encoding)
    table = predict(model, frame, **options.given(flags))
    summary = f"{table['prediction'].sum():,} of {len(table):,} rows are likely sarcastic."
    notes = [*frame.attrs["notes"], *table.attrs["notes"]]
    options.finish(out, {"predictions.csv": table}, notes, summary)
