"""`emodyn classify`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options

_FILE = click.Path(path_type=Path)
_examples = options.bundle(
    click.option("--text", metavar="COLUMN", help="Columns left out are guessed."),
    options.several("--label", "COLUMN", "One column of classes, or a 0/1 column per class."),
    options.several("--speaker", "COLUMN", 'Each one’s texts stay on one side. "" for none.'),
    options.choice("--pooling", "sum mean", "How word vectors make a sentence. Default: sum."),
    options.choice(
        "--balance", "weights undersample none", "For skewed classes. Default: weights."
    ),
    options.choice("--evaluate", "cross-validation split", "Five folds, or one 80/20 split."),
    click.option("--seed", type=click.IntRange(0), help="Default: 0."),
)


@click.group("classify")
def command() -> None:
    """Train, compare and apply emotion classifiers."""


@command.command("train", cls=options.Command)
@_examples
@options.choice("--features", "tfidf vectors encoder", "Default: tfidf.")
@click.option("--vectors", type=_FILE, help="A model’s folder, or a word2vec file.")
@options.choice("--method", "cbow skip-gram dm dbow", "For vectors trained on the training side.")
@click.option("--encoder", metavar="MODEL", help="Default: intfloat/e5-small-v2.")
@click.option("--test", type=_FILE, help="Test on this file.")
@options.files
def train(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Train a classifier, test it, and save it."""
    from emodyn_core.classifiers.training import train

    frame = options.read(files, encoding)
    result = train(frame, **options.given(flags))
    notes = [*frame.attrs["notes"], *result.notes]
    options.finish(out, result.files, notes, f"Macro F1 is {result.macro_f1:.3f}.")


@command.command("predict")
@click.argument("model", type=_FILE)
@click.option("--text", metavar="COLUMN", help="Default: as in training, or else guessed.")
@options.files
def predict(
    model: Path, files: tuple[Path, ...], text: str | None, encoding: str | None, out: Path | None
) -> None:
    """Give each row a prediction, and a probability per class."""
    from emodyn_core.classifiers.classifier import predict

    frame = options.read(files, encoding)
    table = predict(model, frame, text=text)
    options.finish(
        out, {"predictions.csv": table}, frame.attrs["notes"], f"Scored {len(table):,} rows."
    )


@command.command("compare", cls=options.Command)
@_examples
@click.option("--corpus", type=_FILE, multiple=True, required=True, help="Raw text. Repeatable.")
@click.option("--epochs", type=int, help="For the vectors. Default: 5.")
@options.files
def compare(
    files: tuple[Path, ...],
    corpus: tuple[Path, ...],
    encoding: str | None,
    out: Path | None,
    **flags: Any,
) -> None:
    """Compare the four vector models from each corpus with TF-IDF and the majority."""
    from emodyn_core.charts.classifiers import roc_chart
    from emodyn_core.charts.export import figure_bytes
    from emodyn_core.classifiers.comparison import compare

    frame = options.read(files, encoding)
    names = [path.name for path in corpus]
    corpora = {path.name if names.count(path.name) == 1 else str(path): path for path in corpus}
    result = compare(frame, corpora, **options.given(flags))
    chart = {"roc.svg": figure_bytes(roc_chart(result.roc, "model"), "svg")}
    shown = result.comparison[["model", "f1", "ci_low", "ci_high", "auc"]]
    summary = shown.to_string(index=False, float_format="%.3f") + "\n"
    options.finish(out, {**result.files, **chart}, frame.attrs["notes"], summary)
