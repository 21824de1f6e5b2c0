"""Every page in a real browser, and the server's memory: `python -m benchmarks.pages`."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks import shapes
from benchmarks.timing import report
from pages.common.tour import STOPS
from tests.browser import driving as user

_ON_TEXT = ("coverage", "trajectories", "checks", "compare", "lengthening", "explanations")
_IS_DRAWN = """address => location.pathname.endsWith(address)
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('.stPlotlyChart, .stVegaLiteChart')]
        .every(chart => chart.querySelector('svg, canvas'))"""


@contextmanager
def opened(*flags: str) -> Iterator[tuple[Any, Page, Path]]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        user.Server(Path(scratch, "workspace"), *flags) as server,
        sync_playwright() as playwright,
    ):
        page = user.launch_chromium(playwright).new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(300_000)
        user.visit(page, server.url)
        yield server, page, Path(scratch)


def time_to_draw(page: Page, address: str) -> float:
    """From choosing it in the menu until it has stopped running, and its charts are drawn."""
    link = page.locator(f'[data-testid=stTopNavDropdownLink][href$="/{address}"]')
    for section in page.get_by_test_id("stTopNavSection").all():
        if not link.count():
            section.click()
            page.wait_for_timeout(300)
    title = page.get_by_role("heading", level=1).inner_text()
    start = time.perf_counter()
    link.dispatch_event("click")
    page.wait_for_function(
        "old => ![old, undefined].includes(document.querySelector('h1')?.innerText)", arg=title
    )
    page.wait_for_function(_IS_DRAWN, arg=address)
    taken = time.perf_counter() - start
    user.settle(page)
    return taken


def examples() -> None:
    """The first round is the server's first visit to each page, and the browser's."""
    addresses = [stop.split("/")[1] for stop in STOPS]
    with opened("--demo") as (_, page, _):
        first, *later = ([time_to_draw(page, each) for each in addresses] for _ in range(4))
    for address, cold, *warm in zip(addresses, first, *later, strict=True):
        measured = f"{statistics.median(warm):.2f} s; {cold:.2f} s at first"
        report(f"{address} with its example", measured, "1 s")


def awkward_shapes(words: int = 2_000_000) -> None:
    with opened() as (server, page, scratch):
        for name, shape in shapes.SHAPES.items():
            corpus, lexicon = shapes.write(shape, words, scratch)
            for address, file in [("lexicons", lexicon), ("upload", corpus)]:
                user.visit(page, f"{server.url}/{address}")
                user.upload(page, file)
            times = (f"{address} {time_to_draw(page, address):.1f}" for address in _ON_TEXT)
            report(f"Seconds to draw {words:,} words: {name}", ", ".join(times))


def uploads(count: int = 100) -> None:
    with opened() as (server, page, scratch):
        corpus, _ = shapes.write(shapes.Shape(), 500_000, scratch)
        time_to_draw(page, "upload")
        for done in range(1, count + 1):
            user.upload(page, corpus)
            page.get_by_role("button", name="Delete").click()
            page.get_by_role("button", name="Yes, delete it").click()
            page.get_by_text("No file at hand?").wait_for()
            if done % (count // 5) == 0 or done == 1:
                size = psutil.Process(server.process.pid).memory_info().rss
                work = (
                    f"Memory after {done} uploads of {corpus.stat().st_size / 1e6:.0f} MB, deleted"
                )
                report(work, f"{size / 1e6:.0f} MB", "level")


if __name__ == "__main__":
    parts = {"examples": examples, "shapes": awkward_shapes, "uploads": uploads}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    for part in parser.parse_args().parts:
        parts[part]()
