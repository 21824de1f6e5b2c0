import re
from importlib.util import find_spec

import pandas as pd
import pytest
from playwright.sync_api import expect

from emodyn_core import read_table
from emodyn_core.classifiers import predict
from tests.browser import driving as user

LONG = 120_000


def ratings(path):
    """Model-written sentences, with three simulated annotators of whom one errs now and then."""
    things = [f"{size} {thing}" for size in ("old", "new", "red") for thing in "abcdefgh"]
    rows = [
        (f"{emotion}-{n}", f"the {thing} made me {word}", name, emotion)
        for emotion, word in [("joy", "smile and laugh"), ("sadness", "weep and mourn")]
        for n, thing in enumerate(things)
        for name in "ABC"
    ]
    frame = pd.DataFrame(rows, columns=["item", "text", "annotator", "label"])
    frame.loc[::9, "label"] = "anger"
    frame.to_csv(path, index=False)
    return path


def test_from_ratings_to_gold_labels_to_a_classifier_to_a_trajectory(server, page, tmp_path):
    texts = ["today I smile and laugh"] * 30 + ["today I weep and mourn"] * 30
    pd.DataFrame({"turn": range(60), "text": texts}).to_csv(tmp_path / "diary.csv", index=False)
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "diary.csv")
    user.visit(page, f"{server.url}/vote")
    user.upload(page, ratings(tmp_path / "ratings.csv"))
    user.click(page, "Train a classifier")

    page.get_by_role("button", name="Train", exact=True).click()
    expect(user.figure(page, "Macro F1")).to_have_text("1.000", timeout=LONG)
    user.click(page, "Score a data set", "tab")
    user.choose(page, "Data set to score", "diary.csv")
    user.click(page, "Score it")
    expect(page.get_by_role("button", name="predictions.csv")).to_be_visible(timeout=LONG)
    shown = pd.read_csv(user.downloaded(page, "predictions.csv"))
    with page.expect_download() as saved:
        page.get_by_role("button", name=re.compile("Download$")).first.click()
    again = predict(saved.value.path(), read_table(tmp_path / "diary.csv"))
    assert shown["prediction"].tolist() == again["prediction"].tolist()
    user.click(page, "Open its trajectories")
    expect(user.figure(page, "Scored utterances")).to_have_text("60", timeout=LONG)
    steps = pd.read_csv(user.downloaded(page, "All steps"))
    assert set(steps["dimension"]) == {"joy"}
    assert steps["value"].iloc[0] > 0.7 > 0.3 > steps["value"].iloc[-1]


def test_the_example_trains_in_one_click_and_every_view_draws(server, page):
    user.visit(page, f"{server.url}/classifier")
    user.click(page, "Open the example posts")
    expect(user.figure(page, "Macro F1")).to_be_visible(timeout=LONG)
    for tab, file in [("Mistakes", "mistakes.csv"), ("Top words", "top_words.csv")]:
        user.click(page, tab, "tab")
        assert len(pd.read_csv(user.downloaded(page, f"Download {file}"))) > 1
    user.click(page, "Try it", "tab")
    user.fill(page, "A text", "I am terrified")
    assert b"fear" in user.downloaded(page, "SVG").read_bytes()


def test_an_accepted_hashtag_labels_more_posts(server, page, tmp_path):
    (tmp_path / "plain.csv").write_text("text\nno tags in this line\nnor in this one\n")
    user.visit(page, f"{server.url}/hashtags")
    user.upload(page, tmp_path / "plain.csv")
    expect(page.get_by_role("alert")).to_contain_text("no hashtags")
    user.expand(page, "Add a data set")
    user.click(page, "Open the example posts")

    def emotional():
        return (pd.read_csv(user.downloaded(page, "labelled.csv"))["label"] != "none").sum()

    assert emotional() == 113
    user.click(page, "More hashtags", "tab")
    user.click(page, "Accept all")
    user.click(page, "Classes", "tab")
    assert emotional() == 120


@pytest.mark.skipif(not find_spec("gensim"), reason="It needs the extra “vectors”.")
def test_vectors_are_imported_explored_and_exported(server, page, tmp_path):
    lines = ["4 3", "peace 1 0 0", "calm 0.9 0.1 0", "tax 0 1 0", "farm 0 0 1"]
    (tmp_path / "tiny.txt").write_text("\n".join(lines) + "\n")
    user.visit(page, f"{server.url}/vectors")
    user.upload(page, tmp_path / "tiny.txt")
    assert pd.read_csv(user.downloaded(page, "neighbours.csv"))["word"][0] == "calm"
    user.click(page, "Map of words", "tab")
    assert b"calm" in user.downloaded(page, "SVG").read_bytes()
    user.click(page, "Export", "tab")
    assert user.downloaded(page, "As word2vec text").read_text().startswith("4 3\npeace 1.0")
