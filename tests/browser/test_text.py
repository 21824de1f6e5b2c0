import pandas as pd
import pytest
import requests
from playwright.sync_api import expect

from emodyn_core import read_table
from emodyn_core.tables import File
from emodyn_core.workspace import Workspace
from tests.browser import driving as user

HOSTILE = "![](http://127.0.0.2/x.png) <img src=//127.0.0.2/y> *sigh*"


def diary(path, speaker="Ana", extra=""):
    """Model-written: 30 glad entries, then 30 sad ones."""
    texts = [f"a good and happy day {extra}"] * 30 + [f"a bad and sad day {extra}"] * 30
    pd.DataFrame({"speaker": speaker, "turn": range(60), "text": texts}).to_csv(path, index=False)
    return path


def test_from_upload_to_a_peak_and_through_a_refresh_and_a_restart(server, page, reference):
    folder = reference / "dynamics"
    expected = pd.read_csv(folder / "expected/valence.csv", index_col="speaker")
    user.visit(page, f"{server.url}/upload")
    user.upload(page, folder / "pride_and_prejudice.csv")
    expect(user.figure(page, "Utterances")).to_have_text("1,270")
    user.visit(page, f"{server.url}/lexicons")
    user.upload(page, folder / "Ratings_Warriner_et_al.csv")

    user.visit(page, f"{server.url}/trajectories")
    user.expand(page, "How words are scored")
    user.choose(page, "Splitting", "Split at spaces only")
    user.choose(page, "Stop words", "None")
    variability = f"{expected.loc['Elizabeth', 'variability']:.3f}"
    expect(user.figure(page, "Variability")).to_have_text(variability)
    saved = pd.read_csv(user.downloaded(page, "speakers.csv"), index_col="speaker")
    assert saved["rise_rate"].tolist() == pytest.approx(expected["rise_rate"].tolist(), nan_ok=True)

    before = page.get_by_text("Peak at step").last.inner_text()
    user.click_peak(page)
    selected = page.get_by_text("above the home base. The displacement").inner_text()
    assert selected != before
    expect(page.locator(".passage mark").first).to_be_visible()

    page.reload()
    expect(page.get_by_text(selected)).to_be_visible()
    server.kill()
    server.start()
    user.visit(page, f"{server.url}/trajectories")
    expect(page.get_by_text(selected)).to_be_visible()
    expect(user.figure(page, "Variability")).to_have_text(variability)


def test_the_example_opens_in_one_click_and_every_view_draws(server, page):
    user.visit(page, server.url)
    user.click(page, "Open the example")
    expect(page.locator(".passage mark").first).to_be_visible()
    for axis, title in [("Time", "date"), ("Share", "Share of the way through")]:
        user.click(page, axis, "radio")
        expect(page.locator(".xtitle")).to_have_text(title)
    user.choose(page, "Speakers", "Ronald Reagan")
    expect(page.locator(".legendtext").get_by_text("Ronald Reagan")).to_be_visible()
    user.click(page, "Valence and arousal", "radio")
    user.click(page, "Use the starter lexicon")
    expect(page.locator(".ytitle")).to_have_text("Arousal")
    with page.expect_download() as image:
        page.locator(".modebar-btn").first.click()
    assert image.value.path().read_bytes().startswith(b"\x89PNG")

    user.visit(page, f"{server.url}/coverage")
    for tab, file in [
        ("Over time", "over_time.csv"),
        ("Words that weigh most", "words.csv"),
        ("Missing words", "missing_words.csv"),
        ("Lexicons side by side", "lexicons.csv"),
    ]:
        user.click(page, tab, "tab")
        assert len(pd.read_csv(user.downloaded(page, f"Download {file}"))) > 1


def test_an_excluded_word_is_gone_from_every_page(server, page, tmp_path):
    user.visit(page, f"{server.url}/upload")
    user.upload(page, diary(tmp_path / "diary.csv"))
    user.click(page, "Check lexicon coverage")
    expect(user.figure(page, "Lexicon words")).to_have_text("120")
    user.click(page, "Words that weigh most", "tab")
    grid = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(grid["x"] + grid["width"] - 55, grid["y"] + 52, delay=100)
    expect(user.figure(page, "Lexicon words")).to_have_text("90")
    user.visit(page, f"{server.url}/trajectories")
    expect(user.figure(page, "Lexicon words")).to_have_text("90")


def test_data_sets_can_be_switched_and_deleted(server, page, tmp_path):
    user.visit(page, f"{server.url}/upload")
    user.upload(page, diary(tmp_path / "first.csv"))
    (tmp_path / "second.txt").write_text("one good line\nand a bad one\n")
    user.upload(page, tmp_path / "second.txt")
    expect(user.figure(page, "Utterances")).to_have_text("2")
    user.choose(page, "Data set", "first.csv")
    expect(user.figure(page, "Utterances")).to_have_text("60")
    user.click(page, "Delete")
    user.click(page, "Yes, delete it")
    expect(user.figure(page, "Utterances")).to_have_text("2")
    assert len(list((server.workspace / "corpora").iterdir())) == 1
    user.click(page, "See trajectories")
    expect(page.get_by_text("No speaker has enough scores")).to_be_visible()


def test_bad_files_get_a_message_and_lose_nothing(server, page, tmp_path):
    user.visit(page, f"{server.url}/upload")
    user.upload(page, diary(tmp_path / "good.csv"))
    for name, content, message in [
        ("empty.csv", b"", "empty"),
        ("header.csv", b"speaker,text\n", "no rows"),
        ("picture.csv", bytes(range(256)) * 20, "binary"),
    ]:
        (tmp_path / name).write_bytes(content)
        user.upload(page, tmp_path / name)
        expect(page.get_by_role("alert").filter(has_text=name)).to_contain_text(message)
        expect(user.figure(page, "Utterances")).to_have_text("60")

    (tmp_path / "dates.csv").write_text("date,text\n01/02/2024,good\n03/02/2024,bad\nsoon,sad\n")
    user.upload(page, tmp_path / "dates.csv")
    user.click(page, "Day first")
    expect(page.get_by_text("Time runs from 2024-02-01 to 2024-02-03")).to_be_visible()
    expect(user.figure(page, "Rows set aside")).to_have_text("1")


def test_ready_made_scores_need_no_text(server, page, tmp_path):
    moods = pd.Series([0, 1] * 20 + [5] * 10)
    pd.DataFrame({"mood": [*moods, "?"]}).to_csv(tmp_path / "moods.csv", index=False)
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "moods.csv")
    user.expand(page, "Ready-made scores, cleaning")
    user.choose(page, "Scores", "mood")
    user.click(page, "See trajectories")
    arc = moods.rolling(20).mean()
    expect(user.figure(page, "Mean")).to_have_text(f"{arc.mean():.3f}")
    expect(user.figure(page, "Scored utterances")).to_have_text("50")
    user.expand(page, "Rows set aside")
    assert pd.read_csv(user.downloaded(page, "set_aside.csv"))["row"].tolist() == [50]


def test_roles_follow_columns_that_another_encoding_respells(server, page, tmp_path):
    (tmp_path / "a.csv").write_bytes("id,текст\n1,a good and happy day\n".encode("cp1251"))
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "a.csv")
    user.expand(page, "Ready-made scores, cleaning")
    user.choose(page, "Read this data set as", "Cyrillic")
    expect(user.figure(page, "Words")).to_have_text("5")
    assert user.downloaded(page, "whole file").read_bytes() == (tmp_path / "a.csv").read_bytes()


def test_any_of_very_many_speakers_can_be_found(server, page, tmp_path):
    speakers = [f"s{number:04}" for number in range(5100)]
    frame = pd.DataFrame({"speaker": speakers, "text": "good bad sad " * 20})
    frame.to_csv(tmp_path / "many.csv", index=False)
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "many.csv")
    user.click(page, "See trajectories")
    user.fill(page, "Find a speaker", "S5099")
    expect(page.locator(".legendtext").get_by_text("s5099")).to_be_visible()


def test_long_stretches_between_scored_words_are_cut(server, page, tmp_path):
    text = " chair " * 2000
    (tmp_path / "book.txt").write_text(text.join(["good"] * 60 + ["bad"] * 10 + ["good"] * 60))
    user.visit(page, f"{server.url}/upload")
    user.upload(page, tmp_path / "book.txt")
    user.click(page, "See trajectories")
    expect(page.locator(".passage")).to_contain_text("chair … chair")
    assert len(page.locator(".passage").inner_text()) < 30_000


def test_a_lexicon_whose_file_is_gone_can_be_deleted(server, page):
    entry = Workspace.at(server.workspace).add("lexicons", "Mine", [File("mine.csv", b"")])
    entry.path.with_name("0").unlink()
    user.visit(page, f"{server.url}/lexicons")
    user.click(page, "Delete")
    user.click(page, "Yes, delete it")
    assert not entry.path.exists()


def test_users_text_stays_text(server, page, tmp_path):
    user.visit(page, f"{server.url}/upload")
    user.upload(page, diary(tmp_path / "diary.csv", f"=1+1 {HOSTILE}", HOSTILE))
    user.click(page, "See trajectories")
    expect(page.locator(".passage").first).to_contain_text("<img src=//127.0.0.2/y> *sigh")
    expect(page.locator(".legendtext").get_by_text(HOSTILE)).to_be_attached()
    expect(page.locator("strong").get_by_text(HOSTILE)).to_be_visible()
    saved = user.downloaded(page, "speakers.csv")
    assert pd.read_csv(saved)["speaker"][0].startswith("'=1+1")
    assert read_table(saved, plain_text=False)["speaker"][0] == f"=1+1 {HOSTILE}"


def test_the_server_answers_only_to_local_names(server):
    assert requests.get(server.url, timeout=30).ok
    for headers in [{"Host": "rebound.example"}, {"Origin": "http://other.example"}]:
        assert requests.get(server.url, headers=headers, timeout=30).status_code == 403
    assert server.url in server.log.read_text()
    assert "Network URL" not in server.log.read_text()
