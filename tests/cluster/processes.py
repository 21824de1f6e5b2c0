"""A real Dask scheduler with two workers, each in a process of its own, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager


@contextmanager
def cluster(folder, *worker_flags):
    """The scheduler's address, and the workers' processes."""
    from distributed import Client

    def start(*arguments):
        common = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *common]
        process = stack.enter_context(subprocess.Popen(command, stderr=log, cwd=folder))
        stack.callback(process.terminate)
        return process

    with ExitStack() as stack:
        log = stack.enter_context((folder / "dask.log").open("w"))
        card = folder / "scheduler.json"
        scheduler = start("scheduler", "--port=0", f"--scheduler-file={card}")
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]
        workers = [start("worker", address, "--nthreads=1", *worker_flags) for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers
