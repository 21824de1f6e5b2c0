"""`emodyn ued`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from emodyn_core.cli import options

if TYPE_CHECKING:
    from emodyn_core.dynamics.ued import Dynamics


@click.command("ued", cls=options.Command)
@options.corpus
@options.several("--score", "COLUMN", "Scores that the file already has, in place of a lexicon.")
@options.lexicon
@click.option("--joint", is_flag=True, help="Follow two dimensions together.")
@click.option("--window", type=int, help="Scores in each step of the arc. Default: 20.")
@click.option("--level", type=float, help="The home base’s coverage. Default: 0.68.")
@click.option("--min-words", type=int, help="Scores that a speaker needs. Default: 50.")
@click.option("--min-length", type=int, help="Steps that a displacement needs. Default: 3.")
@options.choice("--home-base", "all first", "From all steps, or the first tenth of utterances.")
@options.choice("--convention", "standard ted", "ted averages as the TED library does.")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="Run a settings.yaml or a TED library config, in place of a file and flags.",
)
@options.files
def command(
    files: tuple[Path, ...],
    encoding: str | None,
    out: Path | None,
    config: Path | None,
    **flags: Any,
) -> None:
    """Work out each speaker’s emotion dynamics."""
    from emodyn_core.dynamics.ued import ued
    from emodyn_core.tables import read_table

    keywords = options.given(flags)
    if config is None:
        frame = read_table(options.require_files(files), encoding=encoding)
        _write(ued(frame, **options.with_lexicon(keywords)), files, encoding, out)
    elif files or keywords or encoding:
        raise click.UsageError("--config holds the file and every setting. Add only --out.")
    else:
        _run_config(config, out)


def _run_config(path: Path, out: Path | None) -> None:
    from emodyn_core.dynamics.settings import read_config, rerun
    from emodyn_core.dynamics.ted import is_ted_config, run_ted

    config = read_config(path)
    if is_ted_config(config):
        run = run_ted(config, path.parent, out)
        options.finish(run.out, run.files, run.notes, run.summary)
    else:
        result, sources, notes = rerun(config, path.parent)
        _write(result, sources, config.get("encoding"), out, notes)


def _write(
    result: "Dynamics",
    sources: Sequence[Path],
    encoding: str | None,
    out: Path | None,
    warnings: Sequence[str] = (),
) -> None:
    from emodyn_core.dynamics.frames import excluded_summary
    from emodyn_core.dynamics.settings import settings_yaml

    corpus = result.corpus
    followed = len({speaker for paths in result.trajectories for speaker in paths.speakers})
    summary = excluded_summary(corpus, followed, result.excluded)
    notes = [
        *corpus.frame.attrs["notes"],
        options.describe(corpus.layout),
        *result.notes,
        *warnings,
    ]
    results = {**result.files, "settings.yaml": settings_yaml(result, sources, encoding)}
    options.finish(out, results, notes, summary)
