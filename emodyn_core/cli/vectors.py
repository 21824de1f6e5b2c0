"""`emodyn vectors`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options


@click.group("vectors")
def command() -> None:
    """Train and test word vectors."""


@command.command("train", cls=options.Command)
@click.option("--text", metavar="COLUMN", help="In tables. Guessed when left out.")
@options.choice("--method", "cbow skip-gram dm dbow", "Default: cbow.")
@click.option("--size", type=int, help="Dimensions. Default: 100.")
@click.option("--window", type=int, help="Words on each side. Default: 5.")
@click.option("--min-count", type=int, help="Uses that a word needs. Default: 3.")
@click.option("--epochs", type=int, help="Default: 5.")
@click.option("--seed", type=int, help="Default: 0.")
@click.option("--stopwords", metavar="none|default|german|FILE", help="Default: none.")
@click.option("--drop-numbers", is_flag=True, help="Leave out numbers.")
@click.option("--drop-obscene", is_flag=True, help="Leave out obscene English and German words.")
@options.choice("--export", "text binary", "Also write a word2vec file.")
@options.files
def train(files: tuple[Path, ...], out: Path | None, export: str | None, **flags: Any) -> None:
    """Train word2vec or doc2vec on tables, text files or folders of them."""
    from emodyn_core.vectors.training import train

    model = train(options.require_files(files), **options.given(flags))
    name = {"text": "word2vec.txt", "binary": "word2vec.bin"}.get(export or "")
    exported = {name: model.word2vec_bytes(export == "binary")} if name else {}
    options.finish(out, model.files | exported, [], f"Learnt {len(model.words):,} words.")


@command.command("evaluate")
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("questions", nargs=-1, type=click.Path(path_type=Path))
@options.choice("--kind", "odd-one-out analogy opposite", "Default: by each file’s name.")
@options.out
def evaluate(model: Path, questions: tuple[Path, ...], kind: Any, out: Path | None) -> None:
    """Ask a model’s folder or a word2vec file questions. Default: Google’s analogies."""
    from emodyn_core.vectors.questions import evaluate

    table = evaluate(model, questions, kind)
    asked, unknown, correct = table[["questions", "unknown", "correct"]].sum()
    summary = f"{correct:,} of {asked - unknown:,} right; {unknown:,} more have an unknown word."
    options.finish(out, {"evaluation.csv": table}, [], summary)
