"""A public demo, and the tour, against the real server."""

import gzip
import os
from contextlib import suppress
from unittest import mock

import pandas as pd
import pytest
import requests
from playwright.sync_api import expect

from emodyn_core.tables import File
from emodyn_core.workspace import Workspace
from pages.common.tour import STOPS
from tests.browser import driving as user
from tests.studies.browsing import begin, press, saved

LONG = 120_000
DIARY = "person,entry\n" + "Ann,a good and happy but sad day\n" * 40


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Started by a researcher who has data, a database and a key."""
    folder = tmp_path_factory.mktemp("demo")
    Workspace.at(folder / "own").add("corpora", "Confidential", [File("a.csv", DIARY.encode())])
    own = {
        "EMODYN_DATABASE_URL": f"sqlite:///{folder}/own/studies.sqlite",
        "EMODYN_RESEARCHER_KEY": "k" * 20,
        "TMPDIR": str(folder),
    }
    before = sorted((folder / "own").rglob("*"))
    with mock.patch.dict(os.environ, own):
        server = user.Server(folder / "own", "--demo").start()
    yield server
    server.process.terminate()
    server.process.wait()
    assert sorted((folder / "own").rglob("*")) == before
    assert not list(folder.glob("emodyn-demo-*"))
    assert "Traceback" not in server.log.read_text()


def take_the_tour(page, url):
    """Yields each page's address, once it has drawn without an error."""
    user.visit(page, url)
    user.click(page, "Take the five-minute tour")
    for number, stop in enumerate(STOPS, 1):
        expect(page.get_by_text(f"Tour, {number} of {len(STOPS)}")).to_be_visible(timeout=LONG)
        user.settle(page)
        assert page.url.split("?")[0].endswith(stop.split("/")[1])
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
        yield stop
        user.click(page, "Next" if number < len(STOPS) else "End the tour")


def test_the_tour_visits_every_page_and_puts_the_researchers_data_back(server, page, tmp_path):
    (tmp_path / "diary.csv").write_text(DIARY)
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "diary.csv")
    visited = set(take_the_tour(page, server.url))
    pages = {f"{p.parent.name}/{p.stem}" for p in (user.CHECKOUT / "pages").glob("*/*.py")}
    assert visited == {p for p in pages if not p.startswith("common")} - {"corpus/home"}
    assert Workspace.at(server.workspace).current("corpora").name == "diary.csv"


def test_every_example_is_ready_and_no_path_is_shown(demo, page):
    for stop in take_the_tour(page, demo.url):
        assert str(demo.workspace.parent) not in page.content()
        if stop in ("language/classifier", "language/sarcasm"):
            expect(user.figure(page, "AUC")).to_be_visible()
            expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    assert str(demo.workspace.parent) not in page.content()


def test_visitors_see_neither_the_researchers_data_nor_each_others(demo, new_page, tmp_path):
    (tmp_path / "diary.csv").write_text(DIARY)
    first, second = new_page(), new_page()
    user.visit(first, f"{demo.url}/upload")
    user.click(first, "Delete")
    user.click(first, "Yes, delete it")
    user.upload(first, tmp_path / "diary.csv")
    user.visit(first, f"{demo.url}/trajectories")
    assert pd.read_csv(user.downloaded(first, "speakers.csv"))["person"].tolist() == ["Ann"]

    user.visit(second, f"{demo.url}/upload")
    expect(user.figure(second, "Speakers")).to_have_text("17")
    second.get_by_role("combobox", name="Data set").click()
    offered = " ".join(second.get_by_role("option").all_inner_texts())
    assert "Reviews" in offered and "diary" not in offered and "Confidential" not in offered


def test_two_visitors_answers_to_the_example_study_stay_apart(demo, new_page):
    answers = []
    for key in "12":
        begin(page := new_page(), f"{demo.url}/try/example")
        press(page, key)
        saved(page)
        user.visit(page, f"{demo.url}/studies?view=Results")
        page.get_by_role("tabpanel").get_by_role("button", name="Agreement").first.click()
        ratings = pd.read_csv(user.downloaded(page, "these ratings"))
        answers += ratings["answer"][~ratings["annotator"].str.startswith("Simulated")].tolist()
    assert len(answers) == len(set(answers)) == 2


def test_nothing_offers_another_host_or_a_path(demo, page):
    user.visit(page, f"{demo.url}/lexicons")
    expect(page.get_by_role("button", name="download")).to_have_count(0)
    user.visit(page, f"{demo.url}/large_results")
    expect(page.get_by_label("result folder")).to_have_count(0)
    user.visit(page, f"{demo.url}/explanations")
    user.expand(page, "Add a model")
    expect(page.get_by_role("combobox", name="Kind")).to_have_count(0)
    user.visit(page, f"{demo.url}/classifier")
    user.choose(page, "Features", "sentence encoder")
    expect(page.get_by_role("alert")).to_contain_text("is off in this demo")


def test_large_uploads_are_refused(demo, page, tmp_path):
    (tmp_path / "large.csv").write_text(DIARY * 5000)
    (tmp_path / "packed.csv.gz").write_bytes(gzip.compress(DIARY.encode() * 20_000))
    user.visit(page, f"{demo.url}/upload")
    user.upload(page, tmp_path / "packed.csv.gz")
    expect(page.get_by_role("alert")).to_contain_text("more than 20 MB")
    user.upload(page, tmp_path / "large.csv")
    expect(page.get_by_text("5.0MB or smaller").first).to_be_attached()


def test_a_visit_has_an_allowance_and_other_sites_are_refused(demo):
    visitor = requests.Session()
    assert visitor.get(demo.url, headers={"accept": "text/html", "host": "demo.example"}).ok
    visitor.get(demo.url, headers={"accept": "text/html"})
    address = f"{demo.url}/join/none/exchange"
    for _ in range(27):
        with suppress(requests.RequestException):  # The last is cut off.
            visitor.post(address, b" " * 1_900_000)
    assert "limit of 50 MB" in visitor.get(demo.url).text
    assert requests.get(demo.url).ok
    assert requests.post(address, headers={"origin": "http://other.example"}).status_code == 403
