"""Start the real server, and work its pages as a user does."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests
from playwright.sync_api import expect

CHECKOUT = Path(__file__).parents[2]
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


class Server:
    """`emodyn` on a free loopback port."""

    def __init__(self, workspace, *flags, command=(sys.executable, "-m", "emodyn_core")):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.workspace = Path(workspace)
        self.workspace.mkdir(parents=True, exist_ok=True)
        self.log = self.workspace.with_suffix(".log")
        self.command = [*command, f"--port={self.port}", f"--workspace={workspace}", *flags]

    def start(self):
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "PYTHONUNBUFFERED": "1"}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, env=environment, cwd=self.workspace
            )
        for _ in range(1200):
            with suppress(requests.ConnectionError):
                requests.get(f"{self.url}/_stcore/health", timeout=30)
                return self
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.05)
        raise TimeoutError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def settle(page):
    """Wait until the page has stopped running."""
    app = page.get_by_test_id("stApp")
    for _ in range(2):
        page.wait_for_timeout(200)
        expect(app).to_have_attribute("data-test-script-state", "notRunning", timeout=60_000)


def visit(page, url):
    page.goto(url)
    expect(page.get_by_role("heading").first).to_be_visible(timeout=30_000)
    settle(page)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def upload(page, *paths, box=0):
    page.locator("input[type=file]").nth(box).set_input_files(paths)
    page.wait_for_timeout(500)
    settle(page)


def choose(page, label, option):
    """Pick an option in a select box or a multi-select."""
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    box.blur()  # Closes a multi-select's menu. Escape would empty a box that can be emptied.
    settle(page)


def fill(page, label, value):
    page.get_by_label(label, exact=True).fill(str(value))
    page.keyboard.press("Enter")
    settle(page)


def figure(page, label):
    """The value of a headline number."""
    card = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return card.first.get_by_test_id("stMetricValue")


def downloaded(page, name):
    with page.expect_download() as event:
        page.get_by_role("button", name=name).first.click()
    return event.value.path()


def click_peak(page, index=0):
    """Click one of the triangles that mark peaks above the home base."""
    peaks = page.locator(".scatterlayer .trace").filter(has=page.locator(".point")).nth(1)
    peak = peaks.locator(".point").nth(index)
    peak.scroll_into_view_if_needed()
    box = peak.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] * 2 / 3, steps=4)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()
    settle(page)


def expand(page, label):
    page.locator("summary").filter(has_text=label).first.click()
    page.wait_for_timeout(700)  # It unfolds slowly, and a menu closes if its box moves.
