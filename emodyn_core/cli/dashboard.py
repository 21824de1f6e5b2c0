"""`emodyn` with no command: start the dashboard."""

import os
from pathlib import Path

import click

from emodyn_core.cli.options import bundle
from emodyn_core.site import SITE

options = bundle(
    click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free."),
    click.option(
        "--workspace",
        type=click.Path(file_okay=False, path_type=Path),
        help="The folder for uploads and settings. Default: your user data folder.",
    ),
)


def start(port: int | None, workspace: Path | None) -> None:
    from streamlit.web.cli import main as streamlit

    if workspace is not None:
        os.environ["EMODYN_WORKSPACE"] = str(workspace.expanduser().resolve())
    flags = [] if port is None else [f"--server.port={port}"]
    streamlit(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")
