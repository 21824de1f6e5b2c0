"""The researcher's study pages, against the real server."""

import json

import krippendorff
import numpy as np
import pandas as pd
from playwright.sync_api import expect

from emodyn_core import read_table
from emodyn_core.studies.building import own_question
from emodyn_core.tables import File
from tests.browser import driving as user
from tests.studies.browsing import Trial, begin, press, saved
from tests.studies.samples import texts

MARKUP = "=1+1 ![](/x.png) <img src=/y.png> *sigh*"


def exported(page, name):
    return read_table(File(name, user.downloaded(page, name).read_bytes()))


def test_three_browsers_finish_and_alpha_is_what_they_clicked(server, page, new_page, tmp_path):
    texts(5).to_csv(tmp_path / "items.csv", index=False)
    user.visit(page, f"{server.url}/new_study")
    user.upload(page, tmp_path / "items.csv")
    user.click(page, "Create the study")
    user.click(page, "Make invite links")
    user.expand(page, "All 3 links")
    links = exported(page, "links.csv")["link"]
    user.click(page, "Progress", "tab")

    clicked = []
    for link, choices in zip(links, ["11010", "11000", "01010"], strict=True):
        browser = new_page()
        begin(browser, link)
        clicked.append({press(browser, "21"[int(choice)]): int(choice) for choice in choices})
        expect(browser.get_by_role("heading", name="Thank you!")).to_be_visible()
    expect(user.figure(page, "Ratings")).to_have_text("15 of 15")

    user.click(page, "Results", "tab")
    page.get_by_role("tabpanel").get_by_role("button", name="Agreement").click()
    alpha = krippendorff.alpha(np.array(pd.DataFrame(clicked)), level_of_measurement="nominal")
    expect(user.figure(page, "Krippendorff’s alpha")).to_have_text(f"{alpha:.3f}")


def test_markup_and_formulas_stay_text(server, page, new_page):
    text = f"{MARKUP}  שלום\nעולם"
    words = dict.fromkeys(["name", "instructions", "warning", "completion_code"], MARKUP)
    scored = {f"{MARKUP}_word_list": json.dumps(text.split()), f"{MARKUP}_wis": "[1,2,3,4,5,6,7]"}
    question = own_question(MARKUP, "single", f"{MARKUP};other")
    trial = Trial(server, texts(1).assign(text=text, **scored), questions=[question], **words)
    labeller = new_page()
    labeller.goto(trial.link(MARKUP))
    expect(labeller.get_by_text(MARKUP, exact=True)).to_have_count(3)
    labeller.keyboard.press("Enter")
    press(labeller, "c")
    labeller.keyboard.insert_text(MARKUP)
    for key in ("Escape", "1", "1", "1"):
        expect(labeller.locator("img, em")).to_have_count(0)
        assert press(labeller, key) == text
    saved(labeller)

    page.goto(trial.researcher_link)
    markup = page.get_by_test_id("stMain").locator("img, em")
    user.visit(page, f"{server.url}/studies")
    for tab in ("Invite", "Results", "Settings", "Progress"):
        user.click(page, tab, "tab")
        expect(markup).to_have_count(0)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    comments = exported(page, "comments.csv")
    assert comments.loc[0, ["text", "annotator", "comment"]].tolist() == [text, MARKUP, MARKUP]
    assert b'"=' not in user.downloaded(page, "comments.csv").read_bytes()
    user.click(page, "Export", "tab")
    for name in ("answers.csv", "by_annotator.csv", "history.csv"):
        assert b'"=' not in user.downloaded(page, name).read_bytes()
        assert {text, MARKUP} <= set(exported(page, name).to_numpy().ravel())


def test_managing_a_study_and_moving_it(server, page, new_page):
    trial, labeller = Trial(server, texts(4)), new_page()
    begin(labeller, trial.link("Annotator 1"))
    press(labeller, "1")
    saved(labeller)
    page.goto(trial.researcher_link)
    user.visit(page, f"{server.url}/studies?view=Progress")
    user.click(page, "Annotator", "combobox")
    user.click(page, "Annotator 1", "option")
    user.click(page, "Leave out of the analysis")
    expect(user.figure(page, "Ratings")).to_have_text("0 of 12")
    user.click(page, "Include again")
    user.click(page, "Revoke the link")
    labeller.reload()
    expect(labeller.get_by_role("heading", name="This link is closed")).to_be_visible()

    user.click(page, "Export", "tab")
    file = user.downloaded(page, "study.json")
    user.visit(page, f"{server.url}/new_study")
    user.upload(page, file, box=1)
    user.click(page, "Progress", "tab")
    expect(page.get_by_text("This study is paused")).to_be_visible()
    expect(user.figure(page, "Ratings")).to_have_text("1 of 12")
