"""What the server does before its first visitor."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module

import streamlit as st

from emodyn_core import demo
from pages.common.access import announce
from pages.common.demo.hosting import hosting

_HEAVY_MODULES = (
    "emodyn_core.charts.coverage",
    "pages.common.analysis",
    "pages.common.takeaway",
    "pages.common.dynamics",
    "pages.common.passages",
    "pages.dynamics.parts.speaker",
)


@asynccontextmanager
async def warm_up(_: st.App) -> AsyncIterator[None]:
    """Import everything once, then spare it the garbage collection that follows each run."""
    for module in _HEAVY_MODULES:
        import_module(module)
    import_module("emodyn_core.charts.arcs").figure([{}], {}, {}).to_json()
    sys.setswitchinterval(0.0005)  # A save waits less for a researcher's busy thread.
    async with AsyncExitStack() as stack:
        if demo.is_on():
            await stack.enter_async_context(hosting())
        else:
            announce()
        gc.freeze()
        yield
