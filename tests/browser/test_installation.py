"""Installed outside the checkout, the command and the dashboard still work."""

import os
import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import driving as user
from tests.browser.driving import CHECKOUT

pytestmark = pytest.mark.skipif(
    not os.environ.get("EMODYN_TEST_INSTALLATION"),
    reason="Installing afresh takes minutes. Set EMODYN_TEST_INSTALLATION=1 to test it.",
)


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_works(origin, scripts, tmp_path, page):
    source = f"git+{CHECKOUT.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, CHECKOUT)
        source = next(tmp_path.glob("*.whl"))
    run(scripts / "pip", "uninstall", "--quiet", "--yes", "emodyn")
    run(scripts / "pip", "install", "--quiet", source)

    (tmp_path / "lines.txt").write_text("good bad happy\n" * 30)
    run(scripts / "emodyn", "ued", "lines.txt", "--out", "results", cwd=tmp_path)
    assert pd.read_csv(tmp_path / "results/speakers.csv")["steps"].tolist() == [71]

    with user.Server(tmp_path / "workspace", command=[scripts / "emodyn"]) as server:
        user.visit(page, server.url)
        example = page.get_by_role("button", name="Open the example")
        expect(example).to_have_css("background-color", "rgb(23, 105, 166)")
        example.click()
        expect(page.locator(".passage mark").first).to_be_visible()
