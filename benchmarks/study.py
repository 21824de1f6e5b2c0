"""A study under load, on loopback: `python -m benchmarks.study [keys] [crowd] [progress]`."""

import http.client
import json
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks.dynamics import NOVELS, copies
from benchmarks.timing import reference, report
from emodyn_core import read_table
from emodyn_core.studies.records import import_study
from emodyn_core.studies.store import set_status
from emodyn_core.tables import File
from emodyn_core.workspace import Workspace
from tests.browser import driving as user
from tests.studies.browsing import Trial, begin, press
from tests.studies.samples import takers, texts

ANNOTATORS, PAUSE_SECONDS = 100, 2

# From the key's own timestamp until the frame that follows it has been drawn.
_TIME_KEYS = """() => {
  window.turns = [];
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() =>
    setTimeout(() => turns.push(performance.now() - timeStamp))));
}"""


def items(count: int) -> pd.DataFrame:
    """The published items again and again, each with two sentences and five explanations."""
    sample = read_table(reference() / "lengthening/human_eval_sample.parquet")
    frame = sample.sample(count, replace=True, random_state=0).reset_index(drop=True)
    return frame.assign(rlf_sent=frame["rlf_sent"] + " " + frame.index.astype(str))


def spread(milliseconds: list[float]) -> str:
    middle, high, most = np.percentile(milliseconds, [50, 95, 100])
    return f"{high:.0f} ms (median {middle:.0f}, longest {most:.0f}, n = {len(milliseconds):,})"


def keys(page: Page, server: Any) -> None:
    trial = Trial(server, items(50))
    begin(page, trial.link("A"))
    page.evaluate(_TIME_KEYS)
    press(page, *"12" * 30)
    report("Key press to next question, 95th percentile", spread(page.evaluate("turns")), "30 ms")


def label(link: str, delay: float, stop: threading.Event) -> list[tuple[float, float]]:
    """Answer at a steady pace. For each confirmed save: when it was due, and when confirmed."""
    address = urlsplit(link)
    saves: list[tuple[float, float]] = []

    def send(**message: Any) -> dict[str, Any]:
        with closing(http.client.HTTPConnection(address.netloc, timeout=60)) as connection:
            connection.request("POST", f"{address.path}/exchange", json.dumps(message))
            return json.load(connection.getresponse())

    time.sleep(delay)
    view = send(start=True, everything=True)
    due = time.perf_counter()
    while view["items"] and not stop.wait((due := due + PAUSE_SECONDS) - time.perf_counter()):
        item = view["items"][0]
        question = [asked["chosen"] for asked in item["questions"]].index(None)
        event = {"id": str(len(saves)), "kind": "answer", "item": item["id"], "made": time.time()}
        view = send(events=[event | {"question": question, "chosen": [0]}])
        if view["saved"][event["id"]]:
            saves.append((due, time.perf_counter()))
    return saves


def under_load(trial: Any, what: str, research: Callable[[], object]) -> None:
    links = [trial.link(f"{what} {n}") for n in range(ANNOTATORS)]
    before, stop = len(trial.answers()), threading.Event()
    delays = np.linspace(0, PAUSE_SECONDS, ANNOTATORS, endpoint=False)
    with ThreadPoolExecutor(ANNOTATORS) as pool:
        labelled = pool.map(partial(label, stop=stop), links, delays)
        try:
            time.sleep(2 * PAUSE_SECONDS)
            start = time.perf_counter()
            research()
        finally:
            stop.set()
        saves = [save for own in labelled for save in own]
    waits = [1000 * (confirmed - due) for due, confirmed in saves if due >= start]
    report(f"Saves {what}, 95th percentile", spread(waits), "100 ms")
    lost = len(saves) - (len(trial.answers()) - before)
    over = sum(count > 3 for count in takers(trial.database, trial.study).values())
    report("  Answers lost, and items over-assigned", f"{lost} and {over}", "0 and 0")


def crowd(page: Page, server: Any) -> None:
    trial, path = Trial(server, items(1000)), server.workspace.parent / "novels.parquet"
    copies(pd.read_csv(NOVELS), 11).to_parquet(path)
    page.goto(trial.researcher_link)
    user.visit(page, f"{server.url}/upload")

    def analyse() -> None:
        user.upload(page, path)
        page.get_by_role("button", name="See trajectories").click(timeout=120_000)
        page.locator(".js-line").first.wait_for(state="attached", timeout=120_000)
        for window in (30, 40):
            user.fill(page, "Window", window)

    under_load(trial, "while 10 million words are analysed", analyse)


def with_answers(trial: Any, count: int) -> Any:
    """A copy of the study in which 100 annotators have given that many answers."""
    content = trial.report.records.model_dump()
    for person in range(100):
        numbers = range(person // 3 * count // 100, (person // 3 + 1) * count // 100)
        given = {"question": "sentiment", "seconds": 2, "made": time.time()}
        content["annotators"].append(
            {"name": f"Annotator {person}", "source": "invite", "access": "active"}
            | {"left_out": False, "started": 0, "history": []}
            | {"assigned": [{"item": n, "state": "done", "comment": ""} for n in numbers]}
            | {"answers": [given | {"item": n, "answer": [str(n % 2)]} for n in numbers]}
        )
    return import_study(trial.database, File("study.json", json.dumps(content).encode()))


def progress(page: Page, server: Any) -> None:
    trial = Trial(server, texts(40_000))
    trial.study = with_answers(trial, 100_000)
    set_status(trial.database, trial.study.id, "open")
    Workspace.at(server.workspace).update({"study": trial.study.id})
    page.goto(trial.researcher_link)
    user.visit(page, f"{server.url}/studies")

    def open_tab(when: str) -> None:
        user.click(page, "Export", "tab")
        start = time.perf_counter()
        page.get_by_role("tab", name="Progress").click()
        page.get_by_role("button", name="annotators.csv").wait_for(timeout=120_000)
        report(f"Progress with 100,000 answers, {when}", f"{time.perf_counter() - start:.1f} s")

    def watch() -> None:
        for _ in range(3):
            open_tab("live")

    open_tab("first opened")
    under_load(trial, "while Progress is drawn", watch)


if __name__ == "__main__":
    parts = {"keys": keys, "crowd": crowd, "progress": progress}
    with (
        tempfile.TemporaryDirectory() as scratch,
        user.Server(Path(scratch, "workspace")) as server,
        sync_playwright() as playwright,
    ):
        chromium = user.launch_chromium(playwright)
        for name in sys.argv[1:] or parts:
            with chromium.new_page(viewport={"width": 1400, "height": 1000}) as tab:
                parts[name](tab, server)
            report("  Load average", f"{os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
