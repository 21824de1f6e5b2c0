"""Run a function in a process of its own, with progress and cancel.

Heavy work in a thread would stall every visitor. `multiprocessing` is of no use under Streamlit,
because a spawned child would run the current page as its main module. The pickles here pass only
between emodyn and its own child.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.progress import listening

_AT_ONCE = threading.Semaphore(2)
_STOPPED = "The work stopped early, perhaps for lack of memory. The terminal has any details."
_CANCELLED = "The work was cancelled."
_TOO_LONG = f"This demo stops work after {demo.JOB_SECONDS} seconds. Try it on less text."


class Job:
    """Starts at once, or when one of the two places comes free."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.progress = 0.0
        self.result: Any = None
        self.error: EmodynError | None = None
        self._cancelled = ""  # The reason.
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, args=(function, arguments), daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self, why: str = _CANCELLED) -> None:
        self._cancelled = why
        if self._process:
            self._process.kill()

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        reply = "error", EmodynError(_STOPPED)
        try:
            with _AT_ONCE, suppress(EOFError, OSError, pickle.UnpicklingError):
                reply = self._ask(function, arguments)
        finally:
            setattr(self, *(("error", EmodynError(self._cancelled)) if self._cancelled else reply))

    def _ask(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, Any]:
        """The child's last message: its result or its error."""
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        # A killed child cannot delete its own temporary files, which may hold users' text.
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        environment = os.environ | {"TMPDIR": scratch.name}
        with (
            scratch,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as self._process,
        ):
            assert self._process.stdin and self._process.stdout
            if self._cancelled:
                self.cancel()
            if demo.is_on():
                timer = threading.Timer(demo.JOB_SECONDS, self.cancel, [_TOO_LONG])
                timer.daemon = True
                timer.start()
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()
            while (message := pickle.load(self._process.stdout))[0] == "progress":
                self.progress = message[1]
            return message


def _serve(requests: BinaryIO, replies: BinaryIO) -> None:
    def send(*message: Any) -> None:
        pickle.dump(message, replies)
        replies.flush()

    def end_with_the_parent() -> None:
        os.read(requests.fileno(), 1)
        os._exit(1)

    function, arguments = pickle.load(requests)
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    try:
        with listening(lambda share: send("progress", share)):
            send("result", function(*arguments))
    except EmodynError as error:
        send("error", error)


if __name__ == "__main__":
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the replies.
    if hasattr(os, "nice"):
        os.nice(5)
    _serve(sys.stdin.buffer, channel)
