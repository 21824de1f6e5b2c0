"""`emodyn hashtags`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options


@click.command("hashtags", cls=options.Command)
@click.option("--text", metavar="COLUMN", help="The posts. Guessed when left out.")
@click.option("--roots", metavar="english|german|FILE", help="A file has emotion and hashtag.")
@options.several("--accept", "HASHTAG", "Derived hashtags to use. See derived.csv.")
@click.option("--accept-all", is_flag=True, help="Use every derived hashtag.")
@options.several("--reject", "HASHTAG", "Derived hashtags not to use.")
@click.option("--min-count", type=click.IntRange(1), help="Posts shared with roots. Default: 3.")
@click.option("--seed", type=click.IntRange(0), help="For the sample of none. Default: 0.")
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Label posts by their emotion hashtags."""
    from emodyn_core.classifiers.hashtag_labels import hashtags

    frame = options.read(files, encoding)
    result = hashtags(frame, **options.given(flags))
    counts = ", ".join(f"{posts:,} {label}" for label, posts in result.counts.to_numpy())
    notes = [*frame.attrs["notes"], *result.notes]
    options.finish(out, result.files, notes, f"Labelled {counts}.")
