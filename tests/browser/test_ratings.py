import pandas as pd
from playwright.sync_api import expect

from emodyn_core import read_table
from emodyn_core.tables import File
from tests.browser import driving as user
from tests.ratings.samples import TEXTS

MARKUP = "![](/x.png) <img src=/y.png> *sigh*"


def saved(page, name):
    return read_table(File(name, user.downloaded(page, name).read_bytes()))


def open_ratings(page, url, frame, tmp_path):
    frame.to_csv(tmp_path / "ratings.csv", index=False)
    user.visit(page, url)
    user.upload(page, tmp_path / "ratings.csv")


def test_from_upload_to_gold_labels_with_a_settled_tie(server, page, tmp_path):
    answers = {"Ana": ["joy", "sad", "anger", "joy"], "Ben": ["joy", "sad", "sad", "joy"]}
    open_ratings(page, f"{server.url}/agreement", pd.DataFrame({"text": TEXTS} | answers), tmp_path)
    expect(user.figure(page, "Percent agreement")).to_have_text("75.0%")
    expect(user.figure(page, "Krippendorff’s alpha")).to_have_text("0.632")  # 1 − 7 × 2 ÷ 38

    user.click(page, "Make gold labels", "link")
    expect(user.figure(page, "Open ties")).to_have_text("1")
    assert saved(page, "labels.csv")["label"].tolist() == ["joy", "sad", "", "joy"]
    user.click(page, "Ties and disputes", "tab")
    user.choose(page, "Gold label", "anger")
    user.click(page, "Keep this")

    user.visit(page, f"{server.url}/vote")
    expect(user.figure(page, "Open ties")).to_have_text("0")
    gold = saved(page, "labels.csv")
    assert gold["label"].tolist() == ["joy", "sad", "anger", "joy"]
    assert gold["decided"].tolist() == gold["tie"].tolist() == ["False", "False", "True", "False"]

    user.click(page, "Ties and disputes", "tab")
    page.get_by_text("Settled (1)").click()
    user.click(page, "Undo")
    expect(user.figure(page, "Open ties")).to_have_text("1")


def test_the_example_is_marked_and_its_ties_can_be_settled(server, page):
    user.visit(page, f"{server.url}/vote")
    user.click(page, "Open the example")
    expect(page.get_by_text("Simulated: a model wrote the texts")).to_be_visible()
    user.click(page, "Ties and disputes", "tab")
    tied = page.get_by_text("Tie: ").first.inner_text().removeprefix("Tie: ")
    user.choose(page, "Gold emotions", tied)
    user.click(page, "Keep this")
    page.reload()
    user.click(page, "All votes", "tab")
    settled = saved(page, "votes.csv").query("decided == 'True' and tie == 'True'")
    assert settled[["emotion", "majority_vote"]].to_numpy().tolist() == [[tied, "1"]]


def test_a_wrong_guess_can_be_corrected(server, page, tmp_path):
    frame = pd.DataFrame({"item": [1, 1, 2, 2], "shift": list("ABAB"), "label": list("xxyy")})
    open_ratings(page, f"{server.url}/agreement", frame, tmp_path)
    expect(page.get_by_text("by unnamed annotators")).to_be_visible()
    expect(page.get_by_text("Columns that were not used: “shift”.")).to_be_visible()
    user.expand(page, "How the file was read")
    user.choose(page, "Annotator", "shift")
    page.reload()
    expect(page.get_by_text("4 ratings of 2 items by 2 annotators")).to_be_visible()


def test_users_text_stays_text(server, page, tmp_path):
    people, labels = ["=1+1", f"Ben {MARKUP}", "Cleo"], ["=2+2", f"sad {MARKUP}"]
    rows = [
        (f"=3+{item} {MARKUP}", name, labels[item > who])
        for item in range(4)
        for who, name in enumerate(people)
    ]
    frame = pd.DataFrame(rows, columns=["text", "annotator", "label"])
    open_ratings(page, f"{server.url}/agreement", frame, tmp_path)
    markup = page.get_by_test_id("stMain").locator("img, em")
    for tab in ("Statistics", "Confused labels", "Disputed texts", "Annotators"):
        user.click(page, tab, "tab")
        expect(page.get_by_test_id("stDataFrame")).to_be_visible()
        expect(markup).to_have_count(0)
    assert saved(page, "annotators.csv")["annotator"].tolist() == people

    user.visit(page, f"{server.url}/vote")
    assert b'"=' not in user.downloaded(page, "labels.csv").read_bytes()
    assert saved(page, "labels.csv").loc[0, ["label", "text"]].tolist() == ["=2+2", rows[0][0]]
    user.click(page, "Ties and disputes", "tab")
    expect(page.get_by_text(f"=3+1 {MARKUP}")).to_be_visible()
    expect(page.get_by_text(f"Ben {MARKUP}: =2+2")).to_be_visible()
    expect(markup).to_have_count(0)
