"""The demo's life: make the examples, see idle visitors off, and leave nothing behind."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit import config

from emodyn_core import demo
from emodyn_core.studies.database import close_database
from emodyn_core.workspace import Workspace
from pages.common import cache, jobs, models
from pages.common.access import own_url
from pages.common.demo import visitors
from pages.common.demo.examples import prepare_examples

_RESEARCHERS_OWN = ("EMODYN_DATABASE_URL", "EMODYN_RESEARCHER_KEY", "EMODYN_API_KEY")


@asynccontextmanager
async def hosting() -> AsyncIterator[None]:
    for variable in _RESEARCHERS_OWN:
        os.environ.pop(variable, None)
    config.set_option("server.maxUploadSize", demo.MOST_UPLOAD_MB)
    visitors.ALL.on_leaving = _forget
    with visitors.ALL.opened():
        os.environ["EMODYN_WORKSPACE"] = str(visitors.ALL.root / "unused")
        print("\n  Preparing the examples…", flush=True)
        with visitors.visiting(visitors.EXAMPLES):
            prepare_examples()
        print(f"\n  The demo is running:\n\n  {own_url()}\n", flush=True)
        sweeper = asyncio.create_task(_sweep())
        yield
        sweeper.cancel()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(60)
        await asyncio.to_thread(visitors.ALL.see_off)


def _forget(space: Workspace) -> None:
    """The caches are emptied only if they can hold something of the visitor's own."""
    jobs.stop_all(space)
    models.abandon(space)
    close_database(space)
    if _contents(space) - _contents(visitors.ALL.examples):
        cache.forget_all()


def _contents(space: Workspace) -> set[object]:
    """A copy of the examples has their entries, and their database's time of last change."""
    entries = (path.parent.name for path in space.folder.rglob("entry.json"))
    return {*entries, *(path.stat().st_mtime_ns for path in space.folder.glob("*.sqlite"))}
