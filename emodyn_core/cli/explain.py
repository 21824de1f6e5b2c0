"""`emodyn explain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emodyn_core.cli import options
from emodyn_core.cli.status import say

if TYPE_CHECKING:
    import pandas as pd

sentence_columns = options.bundle(
    click.option("--text", metavar="COLUMN", help="Sentences, or documents to find them in."),
    click.option("--word", metavar="COLUMN", help="Each sentence’s lengthened word."),
    click.option("--label", metavar="COLUMN", help='Their sentiment or stars. "" for none.'),
)


@click.command("explain", cls=options.Command)
@sentence_columns
@click.option(
    "--explainer",
    multiple=True,
    help="lexicon, classifier:MODEL, prompt:MODEL, endpoint:MODEL or a model’s folder. Repeatable.",
)
@click.option("--endpoint", metavar="URL", help="OpenAI-compatible. Its key: EMODYN_API_KEY.")
@click.option("--sample", type=click.IntRange(1), help="Explain this many sentences.")
@click.option("--cache", type=click.Path(path_type=Path), help="Default: replies.jsonl in --out.")
@options.files
def command(files: tuple[Path, ...], encoding: str | None, out: Path | None, **flags: Any) -> None:
    """Score each word’s importance, and how much models notice lengthening."""
    from emodyn_core.explanations.endpoint import Endpoint
    from emodyn_core.explanations.explaining import explain
    from emodyn_core.lengthening.labels import label_notes

    frame = options.read(files, encoding)
    if flags["endpoint"]:
        say(Endpoint(flags["endpoint"], "").notice, err=True)
    keywords: dict[str, Any] = {
        "cache": (out or Path("out")) / "replies.jsonl",
        **options.given(flags),
    }
    result = explain(frame, **keywords)
    notes = [*frame.attrs["notes"], *label_notes(frame, flags["label"])]
    options.finish(out, result.files, notes, overview(result.summary))


def overview(summary: "pd.DataFrame") -> str:
    rows = summary[summary["style"] == "all"].drop(columns=["style", "ci_low", "ci_high"])
    return rows.to_string(index=False, na_rep="", float_format="%.4f") + "\n"
