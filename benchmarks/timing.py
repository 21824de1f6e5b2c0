"""What the benchmarks share."""

import os
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path


def reference() -> Path:
    if "EMODYN_REFERENCE_DATA" not in os.environ:
        raise SystemExit("Set EMODYN_REFERENCE_DATA to the folder of reference data.")
    return Path(os.environ["EMODYN_REFERENCE_DATA"])


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def split_floor(texts: Iterable[str]) -> float:
    """The time that plain Python takes only to split the texts at white space."""
    listed = list(texts)
    return seconds(lambda: sum(len(text.split()) for text in listed))


def peak_megabytes() -> float:
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report(work: str, measured: str, target: str = "") -> None:
    print(f"{work:<62} {measured}" + (f"   (target: {target})" if target else ""), flush=True)
