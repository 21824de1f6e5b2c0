"""A line that shows that a command is at work, once the work has proved long."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from emodyn_core.progress import listening

QUIET_SECONDS = 1.5
_SECONDS_ON_A_SCREEN, _SECONDS_IN_A_LOG = 0.25, 15
_WIPE = f"\r{' ' * 32}\r"
_WRITING = threading.Lock()


def say(message: str = "", err: bool = False) -> None:
    """Print in place of the line."""
    with _WRITING:
        _wipe()
        click.echo(message, err=err)


@contextmanager
def shown() -> Iterator[None]:
    """A screen shows the seconds. A log gets a line only from work that knows how far it is."""
    start, is_screen, done = time.monotonic(), sys.stderr.isatty(), threading.Event()
    share = 0.0

    def hear(latest: float) -> None:
        nonlocal share
        share = float(latest)

    def tick() -> None:
        pause = QUIET_SECONDS
        while not done.wait(pause):
            line = f"Working… {time.monotonic() - start:,.0f} s" + f", {share:.0%}" * (
                0 < share < 1
            )
            with _WRITING:
                if is_screen or 0 < share < 1:
                    _wipe()
                    click.echo(line, nl=not is_screen, err=True)
            pause = _SECONDS_ON_A_SCREEN if is_screen else _SECONDS_IN_A_LOG

    (ticker := threading.Thread(target=tick, daemon=True)).start()
    try:
        with listening(hear):
            yield
    finally:
        done.set()
        ticker.join()
        _wipe()


def _wipe() -> None:
    if sys.stderr.isatty():
        click.echo(_WIPE, nl=False, err=True)
