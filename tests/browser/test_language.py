"""The Lengthening and Explanations pages, against the real server."""

import shlex
import shutil

import pandas as pd
from playwright.sync_api import expect

from emodyn_core.site import SITE
from emodyn_core.studies.database import Database
from emodyn_core.studies.store import list_studies
from tests.browser import driving as user
from tests.cli.running import run
from tests.explanations.loopback import KEY, ChatServer
from tests.studies.samples import annotator

MARKUP = "<img src=/y.png> ![](/x.png) *sigh* sooo <b>bad</b>"


def repeated(page, file_name):
    """A table as the page's command writes it, and as its Python lines give it."""
    user.expand(page, "Repeat this")
    box = page.get_by_test_id("stExpander").filter(has_text="Repeat this")
    expect(box.get_by_test_id("stCode").locator("code")).to_have_count(2)
    shell, python = box.get_by_test_id("stCode").locator("code").all_inner_texts()
    run(*shlex.split(shell.replace("\\\n", ""))[1:])
    exec(python, names := {})
    return pd.read_csv(f"results/{file_name}"), names["result"].files[file_name]


def test_from_the_example_to_a_studys_results(server, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SITE / "data/reviews.csv", tmp_path)
    user.visit(page, f"{server.url}/lengthening")
    user.click(page, "Open the example reviews")
    expect(user.figure(page, "Documents")).to_have_text("40")
    shown = pd.read_csv(user.downloaded(page, "Download prevalence.csv"))
    for table in repeated(page, "prevalence.csv"):
        pd.testing.assert_frame_equal(table, shown, check_dtype=False)

    user.click(page, "See whether models notice", "link")
    user.fill(page, "Sentences, at most", 4)
    expect(page.locator("table.explained")).to_have_count(4)
    user.click(page, "Scores", "tab")
    shown = pd.read_csv(user.downloaded(page, "Download summary.csv"))
    for table in repeated(page, "summary.csv"):
        pd.testing.assert_frame_equal(table, shown, check_dtype=False)

    user.click(page, "Ask people to judge these")
    expect(page.get_by_role("tab", name="Results")).to_be_visible()
    database = Database(f"sqlite:///{server.workspace / 'studies.sqlite'}")
    (study,) = list_studies(database)
    annotator(database, study, "A").finish()
    database.engine.dispose()
    user.click(page, "Results", "tab")
    expect(page.get_by_text("Explainability score", exact=True)).to_be_visible()
    judged = pd.read_csv(user.downloaded(page, "Download reliability.csv"))
    assert round(judged["explainability"][0], 6) == round(shown["explainability"][0], 6)


def test_text_stays_text_and_leaves_only_on_a_click(server, page, tmp_path):
    pd.DataFrame({"sentence": [MARKUP], "label": [0]}).to_csv(tmp_path / "odd.csv", index=False)
    user.visit(page, f"{server.url}/explanations")
    user.upload(page, tmp_path / "odd.csv")
    with ChatServer() as endpoint:
        user.expand(page, "Add a model")
        user.choose(page, "Kind", "An OpenAI-compatible endpoint")
        user.fill(page, "Model", "<i>m")
        user.fill(page, "Address", endpoint.url)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_text("will be sent to 127.0.0.1")).to_be_visible()
        page.locator("input[type=password]").fill(KEY)
        page.keyboard.press("Enter")
        user.settle(page)
        assert not endpoint.asked
        user.click(page, "Send them")
        expect(page.locator("table.explained th")).to_have_text(["vader", "<i>m"], timeout=60_000)
    assert endpoint.keys == {f"Bearer {KEY}"}
    expect(page.locator("table.explained td[dir]")).to_have_text([MARKUP] * 2)
    expect(page.locator("img[src$='/x.png'], img[src$='/y.png']")).to_have_count(0)
    files = [server.log, *(file for file in server.workspace.rglob("*") if file.is_file())]
    assert not [file for file in files if KEY.encode() in file.read_bytes()]
