"""The demo's visitors. Each is known by a cookie, and has a copy of the examples' workspace."""

import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.workspace import Workspace

COOKIE = "emodyn_demo"
EXAMPLES = object()  # In place of a cookie, for the workspace that visitors get a copy of.
_IDLE_SECONDS_WHEN_FULL = 300
_cookie: ContextVar[object] = ContextVar("cookie")


@dataclass
class Visitor:
    workspace: Workspace
    came: float = field(default_factory=time.monotonic)
    seen: float = 0
    bytes_sent: int = 0
    jobs: int = 0


@dataclass
class Visitors:
    """`on_leaving` is told of each workspace that is about to be deleted."""

    on_leaving: Callable[[Workspace], None] = lambda _: None
    root: Path = Path()
    present: dict[object, Visitor] = field(default_factory=dict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @contextmanager
    def opened(self) -> Iterator[None]:
        with tempfile.TemporaryDirectory(prefix="emodyn-demo-", ignore_cleanup_errors=True) as root:
            self.root = Path(root)
            yield

    @property
    def examples(self) -> Workspace:
        return Workspace.at(self.root / "examples")

    def admit(self, cookie: object) -> Visitor:
        if cookie is EXAMPLES:
            return Visitor(self.examples)
        if not cookie:
            raise EmodynError("The demo needs a cookie to keep your work apart. Allow cookies.")
        with self._lock:
            if cookie not in self.present:
                self._make_room()
                self.present[cookie] = Visitor(self.examples.copy(self.root / secrets.token_hex(8)))
            self.present[cookie].seen = time.monotonic()
            return self.present[cookie]

    def see_off(self, idle_seconds: float = 60 * demo.IDLE_MINUTES) -> None:
        with self._lock:
            for cookie, visitor in list(self.present.items()):
                now = time.monotonic()  # A page that refreshes itself never looks idle.
                if (
                    now - visitor.seen >= idle_seconds
                    or now - visitor.came > 3600 * demo.MOST_HOURS
                ):
                    self.on_leaving(self.present.pop(cookie).workspace)
                    shutil.rmtree(visitor.workspace.folder, ignore_errors=True)

    def _make_room(self) -> None:
        if len(self.present) >= demo.MOST_VISITORS:
            self.see_off(_IDLE_SECONDS_WHEN_FULL)
        if len(self.present) >= demo.MOST_VISITORS:
            raise EmodynError("The demo is full. Try again in a few minutes.")


ALL = Visitors()


def current() -> Visitor:
    return ALL.admit(current_cookie())


def current_cookie() -> object:
    is_session = get_script_run_ctx(suppress_warning=True) is not None
    return st.context.cookies.get(COOKIE) if is_session else _cookie.get(None)


@contextmanager
def visiting(cookie: object) -> Iterator[None]:
    """For code that runs outside a Streamlit session."""
    token = _cookie.set(cookie)
    try:
        yield
    finally:
        _cookie.reset(token)
