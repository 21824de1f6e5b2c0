import pandas as pd
import pytest
from playwright.sync_api import expect

from emodyn_core import read_table, ued
from emodyn_core.cluster import run
from tests.browser import driving as user
from tests.cluster.posts import posts, save

FOLDER = "A result folder on the computer that runs emodyn"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save(posts(), tmp_path_factory.mktemp("posts"))


def test_each_kind_of_result_opens_and_shows_the_chosen_speakers(server, page, folder, tmp_path):
    for command in ("ued", "coverage", "lengthening"):
        run(command, folder, out=tmp_path / command, scheduler=None)
    user.visit(page, f"{server.url}/large_results")
    user.fill(page, FOLDER, folder)
    expect(page.get_by_role("alert")).to_contain_text("has no readable results.json")

    user.fill(page, FOLDER, f'"{tmp_path / "ued"}"')
    user.fill(page, "Find a speaker", "01")
    user.choose(page, "Speakers", "012")
    expect(page.locator(".legend").get_by_text("012")).to_be_visible()
    shown = pd.read_csv(user.downloaded(page, "speakers.csv"), dtype={"user": str})
    single = ued(read_table(folder)).speakers.set_index("user")
    assert shown.set_index("user")["mean"].to_dict() == pytest.approx(
        single.loc[["big", "012"], "mean"].to_dict()
    )

    user.fill(page, FOLDER, tmp_path / "coverage")
    user.click(page, "Missing words", "tab")
    assert "zebra" in pd.read_csv(user.downloaded(page, "missing_words.csv"))["word"].tolist()
    user.fill(page, FOLDER, tmp_path / "lengthening")
    user.click(page, "Lengthened", "tab")
    assert set(pd.read_csv(user.downloaded(page, "lengthened.csv"))["root"]) == {"love", "good!"}
