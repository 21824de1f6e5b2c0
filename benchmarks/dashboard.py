"""The novels in a real browser: `python -m benchmarks.dashboard`."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import reference, report
from tests.browser import driving as user

_ARCS = "[...document.querySelectorAll('.js-line')].map(line => line.getAttribute('d')).join()"


def until_redrawn(page: Page, action: Callable[[], object]) -> float:
    before = page.evaluate(_ARCS)
    start = time.perf_counter()
    action()
    page.wait_for_function(f"before => ![before, ''].includes({_ARCS})", arg=before)
    took = time.perf_counter() - start
    user.settle(page)
    return took


def change_window(page: Page, window: int) -> float:
    page.get_by_label("Window", exact=True).fill(str(window))
    return until_redrawn(page, partial(page.keyboard.press, "Enter"))


def add_speaker(page: Page, name: str) -> float:
    box = page.get_by_role("combobox", name="Speakers")
    box.click()
    box.fill(name)
    option = page.get_by_role("option", name=name).first
    option.hover()
    took = until_redrawn(page, option.click)
    page.keyboard.press("Escape")
    return took


def measure(page: Page, url: str) -> None:
    folder = reference() / "dynamics"
    user.visit(page, f"{url}/lexicons")
    user.upload(page, folder / "Ratings_Warriner_et_al.csv")
    user.visit(page, f"{url}/upload")

    user.upload(page, folder / "novels.csv.gz")

    def choose_and_open() -> None:
        """Taking the time column away makes the page order and tokenise everything anew."""
        page.get_by_test_id("stSelectbox").filter(has_text="Time").get_by_label("Clear").click()
        page.get_by_text("Time runs from").wait_for(state="detached")
        page.get_by_role("button", name="See trajectories").click()

    first = until_redrawn(page, choose_and_open)
    report("From choosing the columns to the first chart", f"{first:.2f} s", "3 s")
    windows = [change_window(page, window) for window in (30, 40, 50, 25, 35)]
    report("Redrawn after a changed window", f"{statistics.median(windows):.2f} s", "0.5 s")
    speakers = [add_speaker(page, name) for name in ("Mr. Darcy", "Jo", "Anne Elliot")]
    report("Redrawn after a changed speaker", f"{statistics.median(speakers):.2f} s", "0.5 s")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        user.Server(Path(scratch, "workspace")) as server,
        sync_playwright() as playwright,
    ):
        chromium = user.launch_chromium(playwright)
        measure(chromium.new_page(viewport={"width": 1400, "height": 1000}), server.url)
