"""Dask's workers, as a function that runs tasks."""

import gc
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from emodyn_core import __version__, demo
from emodyn_core.errors import EmodynError
from emodyn_core.extras import require_extra
from emodyn_core.progress import report_progress

_CONNECT_SECONDS, _WAIT_SECONDS = 10, 60
_BYTES_FOR_A_WORKER = 3e9


@dataclass(frozen=True)
class Workers:
    client: Any

    @property
    def count(self) -> int:
        return max(sum(self.client.nthreads().values()), 1)

    def run(self, tasks: Sequence[Callable[[], Any]], progress: tuple[float, float]) -> list[Any]:
        """Each task's result. Dask runs a task again if its worker dies, so that must be safe."""
        from distributed import CancelledError, KilledWorker, as_completed

        futures = [self.client.submit(_tidily, task, __version__, pure=False) for task in tasks]
        results = dict.fromkeys(future.key for future in futures)
        try:
            for future in _counted(
                as_completed(futures, loop=self.client.loop), len(tasks), progress
            ):
                results[future.key] = future.result()
                future.release()  # Or a lost worker's finished tasks would run again.
        except KilledWorker as error:
            raise EmodynError(
                "Workers died again and again on one file or speaker, most likely for lack of "
                "memory. Split the largest files, or give each worker more memory."
            ) from error
        except (CancelledError, OSError) as error:
            raise EmodynError(
                f"The work broke off: {error}. Check that the scheduler is running, and that every "
                "worker sees the input and output folders at the same paths."
            ) from error
        except ModuleNotFoundError as error:
            raise EmodynError(f"A worker lacks “{error.name}”. Install emodyn on each.") from error
        return list(results.values())


class ThisProcess:
    """Stands in for workers, one task at a time."""

    count = 1

    def run(self, tasks: Sequence[Callable[[], Any]], progress: tuple[float, float]) -> list[Any]:
        return [task() for task in _counted(tasks, len(tasks), progress)]


@contextmanager
def connected(scheduler: str | None) -> Iterator[Workers | ThisProcess]:
    """`local` starts a worker for each core that there is memory for, on loopback only."""
    if scheduler is None:
        yield ThisProcess()
        return
    demo.forbid("A scheduler")
    require_extra("cluster")
    from distributed import Client

    with ExitStack() as stack:
        address = stack.enter_context(_local_cluster()) if scheduler == "local" else scheduler
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise EmodynError(
                f"No Dask scheduler answers at “{scheduler}”. Give an address such as "
                "tcp://127.0.0.1:8786, or “local”."
            ) from error
        stack.enter_context(client)
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError as error:
            raise EmodynError(
                f"The scheduler at “{scheduler}” has no workers. Start some."
            ) from error
        yield Workers(client)


def _counted(things: Iterable[Any], count: int, progress: tuple[float, float]) -> Iterator[Any]:
    for done, thing in enumerate(things, 1):
        yield thing
        report_progress(progress[0] + (progress[1] - progress[0]) * done / count)


def _local_cluster() -> Any:
    from dask.system import CPU_COUNT
    from distributed import LocalCluster
    from distributed.system import MEMORY_LIMIT

    return LocalCluster(
        n_workers=max(min(CPU_COUNT, int(MEMORY_LIMIT // _BYTES_FOR_A_WORKER)), 1),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


def _tidily(task: Callable[[], Any], version: str) -> Any:
    """Memory goes back to the system afterwards, since Dask pauses a worker that seems full."""
    if version != __version__:
        raise EmodynError(f"A worker has emodyn {__version__}. Install {version} on each.")
    try:
        return task()
    finally:
        gc.collect()
        pa.default_memory_pool().release_unused()
