import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Server, find_chromium, launch_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        verdict = pytest.fail if os.environ.get("EMODYN_REQUIRE_BROWSER") else pytest.skip
        verdict("Browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Opens separate browsers. None of them may ask anything of another host."""
    contexts, elsewhere = [], []

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            elsewhere.append(request.url)

    def open_page(**options):
        options.setdefault("viewport", {"width": 1400, "height": 1400})
        contexts.append(browser.new_context(**options))
        contexts[-1].on("request", watch)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not elsewhere


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "workspace") as running:
        yield running
    assert "Traceback" not in running.log.read_text()
