import pandas as pd
from playwright.sync_api import expect

from tests.browser import driving as user

LONG = 120_000


def test_the_example_trains_explains_and_changes_a_trajectory(server, page):
    user.visit(page, f"{server.url}/sarcasm")
    user.click(page, "Open the example timelines")
    expect(page.get_by_role("heading", name="likely to be sarcastic")).to_be_visible(timeout=LONG)
    judged = pd.read_csv(user.downloaded(page, "predictions.csv"))
    for tab, file in [
        ("Models", "evaluation"),
        ("Features", "top_features"),
        ("History", "history"),
    ]:
        user.click(page, tab, "tab")
        assert len(pd.read_csv(user.downloaded(page, f"{file}.csv"))) > 4

    user.click(page, "Posts", "tab")
    user.click(page, "Mark them on Trajectories")
    expect(page.locator(".legend").get_by_text("Likely sarcastic")).to_be_visible()
    user.click(page, "Without sarcasm", "tab")
    expect(page.get_by_text(f"{judged['prediction'].sum()} of all 192 utterances")).to_be_visible()
    changes = pd.read_csv(user.downloaded(page, "sarcasm_changes.csv"))
    user.choose(page, "Likely sarcastic utterances", "Leave out")
    speakers = pd.read_csv(user.downloaded(page, "Download speakers.csv"))
    means = changes[changes["metric"] == "mean"].dropna()
    assert speakers["mean"].tolist() == means["without"].tolist() != means["all"].tolist()


def test_a_file_with_no_sarcasm_gets_a_plain_message(server, page, tmp_path):
    (tmp_path / "posts.csv").write_text("user,text\nann,A fine day\nbo,A grey day\n")
    user.visit(page, f"{server.url}/sarcasm")
    user.upload(page, tmp_path / "posts.csv")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("mark 0 posts as sarcastic", timeout=LONG)
    user.visit(page, f"{server.url}/sarcasm")
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
