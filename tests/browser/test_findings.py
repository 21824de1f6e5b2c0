import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser import driving as user


def towns(path, words=20):
    """Simulated: twelve speakers, of whom the six from Sunby say “good” more often."""
    random = np.random.default_rng(0)
    rows = [
        (f"s{speaker}", town, turn, " ".join(random.choice(["good", "bad"], words, p=[p, 1 - p])))
        for speaker, (town, p) in enumerate([("Greyton", 0.4)] * 6 + [("Sunby", 0.7)] * 6)
        for turn in range(20)
    ]
    pd.DataFrame(rows, columns=["speaker", "city", "turn", "text"]).to_csv(path, index=False)
    return path


def open_towns(page, server, file, name):
    user.visit(page, f"{server.url}/upload")
    user.upload(page, file)
    user.visit(page, f"{server.url}/{name}")


def test_two_groups_are_compared_and_the_report_opens_offline(server, new_page, tmp_path):
    page, finding = new_page(), "“Sunby” is higher in mean valence than “Greyton”"
    open_towns(page, server, towns(tmp_path / "towns.csv"), "compare")
    expect(page.get_by_text(finding)).to_be_visible()
    user.click(page, "Word shift", "tab")
    assert set(pd.read_csv(user.downloaded(page, "word_shift.csv"))["word"]) == {"good", "bad"}
    assert user.downloaded(page, "PDF").read_bytes().startswith(b"%PDF")

    reader = new_page(offline=True)
    reader.set_content(user.downloaded(page, "Download the report").read_text("utf-8"))
    expect(reader.get_by_text(finding)).to_be_visible()
    assert reader.evaluate("[...document.images].filter(image => image.naturalWidth).length") > 3


def test_the_report_outlasts_a_comparison_that_cannot_be_made(server, page, tmp_path):
    open_towns(page, server, towns(tmp_path / "towns.csv"), "compare")
    user.click(page, "Two periods", "radio")
    expect(page.get_by_text("paired test on the 12 speakers in both")).to_be_visible()
    user.fill(page, "The second begins at", "soon")
    expect(page.get_by_role("alert")).to_contain_text("not a time within the corpus")
    assert "Methods" in user.downloaded(page, "Download the report").read_text("utf-8")


def test_groups_come_from_an_uploaded_table(server, page, tmp_path):
    table = tmp_path / "teams.csv"
    table.write_text("name;team\n" + "".join(f"s{n};{'AB'[n > 5]}\n" for n in range(11)))
    open_towns(page, server, towns(tmp_path / "towns.csv"), "compare")
    user.click(page, "Groups from another table", "radio")
    user.upload(page, table)
    expect(page.get_by_text("Welch’s test on 5 and 6 speakers")).to_be_visible()
    expect(page.get_by_text("Left out (1)")).to_be_visible()


def test_shuffles_show_progress_and_cancel_while_other_pages_answer(server, new_page, tmp_path):
    page, other = new_page(), new_page()
    open_towns(page, server, towns(tmp_path / "towns.csv", words=400), "checks")
    user.click(page, "Against chance", "tab")
    expect(page.get_by_text("Every speaker")).to_be_visible(timeout=60_000)
    assert pd.read_csv(user.downloaded(page, "speakers.csv"))["variability_p"].count() == 12

    page.get_by_label("Shuffles", exact=True).fill("100000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    user.visit(other, f"{server.url}/coverage")
    expect(user.figure(other, "Lexicon words")).to_have_text("96,000")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_short_diaries_get_settings_that_fit_and_a_caution(server, page, tmp_path):
    rows = [(f"p{n}", "ab"[n % 2], "good sad happy" + " bad" * n) for n in range(8)] * 2
    pd.DataFrame(rows, columns=["person", "group", "text"]).to_csv(tmp_path / "a.csv", index=False)
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "a.csv")
    user.click(page, "Compare groups")
    expect(page.get_by_text("have 6 to 20 scored words each")).to_be_visible()
    user.click(page, "Use a window of 3")
    expect(page.get_by_text("That is little")).to_be_visible()
    expect(page.get_by_text("Welch’s test on 4 and 4 speakers")).to_be_visible()
