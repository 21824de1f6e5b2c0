"""`emodyn ued`."""

from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options, running


@click.command("ued", cls=options.Command)
@options.dynamics
@options.chance
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="Run a settings.yaml or a TED library config, in place of a file and flags.",
)
@options.report
@options.scheduler
@options.files
def command(config: Path | None, **flags: Any) -> None:
    """Work out each speaker’s emotion dynamics."""
    if config is None:
        running.analyse("ued", flags)
    elif set(options.given(flags)) - set(running.OUTPUT_FLAGS):
        raise click.UsageError(
            "--config holds the file and every setting. Add only --out, --report or --figures."
        )
    else:
        _run_config(config, flags)


def _run_config(path: Path, flags: dict[str, Any]) -> None:
    from emodyn_core.dynamics.settings import read_config, rerun
    from emodyn_core.dynamics.ted import is_ted_config, run_ted

    config = read_config(path)
    if is_ted_config(config):
        run = run_ted(config, path.parent, flags["out"])
        options.finish(run.out, run.files, run.notes, run.summary)
    else:
        result, sources, notes = rerun(config, path.parent)
        running.write(result, flags | {"files": sources, "encoding": config.get("encoding")}, notes)
