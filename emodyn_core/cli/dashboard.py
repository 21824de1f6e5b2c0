"""`emodyn` with no command: start the dashboard."""

import os

import click

from emodyn_core import demo as demo_mode
from emodyn_core.cli import options as shared
from emodyn_core.site import SITE

options = shared.bundle(
    click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free."),
    click.option("--host", help="The address to listen on. Default: this computer only."),
    click.option("--public-url", metavar="URL", help="Where a tunnel or proxy serves it."),
    shared.workspace,
    click.option("--demo", is_flag=True, help="Give each visitor a temporary workspace."),
)


def start(port: int | None, host: str | None, public_url: str | None, demo: bool) -> None:
    if demo:  # Before the imports, since some limits are fixed by then.
        os.environ[demo_mode.VARIABLE] = "1"
    from streamlit.web.cli import main as streamlit

    from emodyn_core import sharing
    from emodyn_core.studies.people import share_if_linked
    from emodyn_core.workspace import Workspace

    if public_url is not None:
        os.environ["EMODYN_PUBLIC_URL"] = public_url
    # A bad setting gets its plain message here, before the server starts.
    sharing.public_url()
    if not demo_mode.is_on():
        share_if_linked(Workspace.at())
    given = {"port": port, "address": host}
    flags = [f"--server.{name}={value}" for name, value in given.items() if value is not None]
    streamlit(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")
